package load

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/resolve"
)

// status is how far a file has got in the current pass.
type status uint8

const (
	unseen   status = iota // its Action 8 has never been run
	pending                // it will be active, but its turn has not come
	active                 // its Action 8 has been run in this pass
	disabled               // for good
)

// file is a GRF and all that it has set up so far.
type file struct {
	*about.GRF
	data *container.File
	// number is the GRFID as skips compare it.
	number uint32
	// static is set for a file that may change only how the game looks.
	static bool
	// listed is false for a file that other sets cannot even see.
	listed      bool
	status      status
	description description

	// labels holds, for each label, the sprites that define it, in order.
	labels  map[uint8][]int
	patched map[int][]byte
	params  params
	// steps counts work that the size of the file does not bound.
	steps    int64
	reported map[int]int // from a sprite to its place in Messages
	loaded   int         // the first sprite of the furthest Action 1 so far
	// runs has the sprites of each Action 1, and emptySets those of stations that have none.
	runs      []spriteRun
	emptySets []*cargoset.Sprites

	env        resolve.Environment
	published  *resolve.Environment
	cargoTable []resolve.Label
	// madeTable is set if cargoTable is the one that labelCargo makes for a file without.
	madeTable bool
	texts     *text.Table
	// trackIDs holds the file's own numbers for rail, road and tram types.
	trackIDs [3]map[int]resolve.TrackID
	badgeIDs map[int]string
	// reserved maps a sprite that asked for sprite numbers to those that it got.
	reserved map[int]reservation
	pricing  pricing
}

func newFile(data *container.File, place int, texts *text.Table) *file {
	return &file{
		GRF:      &about.GRF{File: data.Name, Container: data.Version, Sprites: data.Len()},
		data:     data,
		labels:   map[uint8][]int{},
		patched:  map[int][]byte{},
		reported: map[int]int{},
		env:      resolve.Environment{File: place},
		texts:    texts,
		trackIDs: [3]map[int]resolve.TrackID{{0: 0, 1: 1, 2: 2, 3: 3}, {0: plainRoad}, {0: plainTram}},
		badgeIDs: map[int]string{},
		reserved: map[int]reservation{},
	}
}

// adviceRebuild is for faults that no setting can work around.
const adviceRebuild = "get another release of the set, or tell its author"

// disable stops a file for good. The first reason is the one that counts.
func (f *file) disable(sprite int, reason, advice string) {
	if f.status != disabled {
		f.status = disabled
		f.Problem = &about.Problem{Sprite: sprite, Reason: reason, Advice: advice}
	}
}

// announce sets the status that an Action 8 gives in a pass.
func (f *file) announce(p pass) {
	switch {
	case f.status == disabled:
	case p == initialise:
		f.status = pending
	case p > initialise:
		f.status = active
	}
}

// conclude records the outcome, once all passes have run.
func (f *file) conclude() {
	f.Active = f.status == active
	if !f.Active {
		f.disable(0, "it skips its own Action 8", anything.advice())
	}
}

// noLabel is what a table holds where it names nothing.
const noLabel resolve.Label = "\x00\x00\x00\x00"

func readLabel(r *action.Reader) resolve.Label { return resolve.Label(r.Bytes(4)) }
