package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// landscape is the state that a trace of tiles has built up so far.
type landscape struct {
	*Game
	m         *tile.Map
	dice      dice
	livery    resolve.Livery // of the one company
	things    map[int]*thing
	buildings map[int]*building
	stations  map[int]tile.Station
	// sites are the built tiles, row by row.
	sites  []*site
	siteAt map[tile.Point]*site
	// posed is set if the trace may have set tiles' states since they were last answered.
	posed bool
}

// site is a built tile.
type site struct {
	at       tile.Point
	id       tile.TypeID
	building *building
	state    tileState // as last answered
	// kept is its Look, as a game keeps it: from Map.Changed alone.
	kept tile.Look
}

// dice is every random number of one step.
type dice uint32

func (d *dice) Uint64() uint64 { return uint64(*d) }

// line is one question. Each handler decodes the fields that it needs.
type line []byte

func decode[T any](l line) (fields T, err error) {
	err = json.Unmarshal(l, &fields)
	return fields, err
}

// point is a tile.Point as a trace has it.
type point [2]int

func (p point) tile() tile.Point { return tile.Point{X: p[0], Y: p[1]} }

// answer is what goes under that key.
type answer map[string]any

// tileRecords has a handler for each type of record. A feature may add its own.
var tileRecords = map[string]func(*landscape, line) (answer, error){
	"land":    (*landscape).shape,
	"clock":   (*landscape).setClock,
	"town":    (*landscape).setTown,
	"thing":   (*landscape).offer,
	"build":   (*landscape).build,
	"pose":    (*landscape).poseBuilding,
	"trigger": (*landscape).trigger,
	"tick":    (*landscape).answerTick,
	"tile":    (*landscape).answerTile,
	"picture": (*landscape).picture,
	"report":  func(*landscape, line) (answer, error) { return nil, nil },
}

// replayTiles gives a line that fails an error for its answer, and goes on, so that one fault does not hide the rest.
func (g *Game) replayTiles(data []byte, answers io.Writer) error {
	g.land = &landscape{Game: g, things: map[int]*thing{}, buildings: map[int]*building{}, stations: map[int]tile.Station{}, siteAt: map[tile.Point]*site{}}
	lines := slices.Collect(bytes.Lines(data))
	types := make([]string, len(lines))
	// A picture's trace has vehicles too.
	others := map[int]*record{}
	var all []*record
	for i, l := range lines {
		head, err := decode[struct{ Type string }](l)
		types[i] = head.Type
		if err == nil && slices.Contains([]string{"game", "engine", "frame", "consist"}, head.Type) {
			others[i] = new(record)
			all = append(all, others[i])
			err = json.Unmarshal(l, others[i])
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if types[0] != "game" {
		return errors.New("line 1: want a game record")
	}
	return writeAnswers(answers, len(lines), func(i int) (any, error) {
		if others[i] != nil {
			return g.answer(others[i], all)
		}
		return g.land.answerLine(types[i], lines[i])
	})
}

func (l *landscape) answerLine(kind string, q line) (any, error) {
	handle := tileRecords[kind]
	switch {
	case l.m == nil && kind != "land":
		return nil, errors.New("want a land record")
	case kind == "race":
		return l.race(q)
	case handle == nil:
		return answer{"error": fmt.Sprintf("unknown type of record %q", kind)}, nil
	}
	a, err := handle(l, q)
	if err != nil {
		return answer{"error": err.Error()}, nil //nolint:nilerr // the judge reports it
	}
	return answer{"answer": a}, nil
}

// tileState is what building, animation and triggers change. The judge takes a zero as absent.
type tileState struct {
	At       point  `json:"at"`
	Random   uint8  `json:"random,omitzero"`
	Frame    uint8  `json:"frame,omitzero"`
	Animated bool   `json:"animated,omitzero"`
	Stage    uint8  `json:"stage,omitzero"`
	Layout   uint8  `json:"layout,omitzero"`
	Colour   uint8  `json:"colour,omitzero"`
	Shared   uint16 `json:"shared,omitzero"`
}

// changes lists the tiles whose state is not as last answered, and those of a new building.
func (l *landscape) changes(fresh *building) answer {
	changed := []tileState{}
	for _, s := range l.sites {
		now := tileState{At: point{s.at.X, s.at.Y}, Random: l.m.Random(s.at), Frame: l.m.Frame(s.at), Animated: l.m.Animated(s.at)}
		if add := s.building.feature.state; add != nil {
			add(l, s.at, &now)
		}
		if now != s.state || s.building == fresh {
			changed = append(changed, now)
		}
		s.state = now
	}
	return answer{"changed": changed}
}

// startStep comes before a tick or a trigger, whose answer must not list what a pose has changed.
func (l *landscape) startStep(d dice) {
	if l.posed {
		l.changes(nil)
	}
	l.dice, l.posed = d, false
}

// keepLooks brings the kept Looks up to date.
func (l *landscape) keepLooks() {
	for at, look := range l.m.Changed() {
		if s := l.siteAt[at]; s != nil {
			look.Layout = append(s.kept.Layout[:0], look.Layout...)
			s.kept = look
		}
	}
}

func (l *landscape) answerTick(q line) (answer, error) {
	r, err := decode[struct{ Dice dice }](q)
	l.startStep(r.Dice)
	l.m.Tick()
	l.keepLooks()
	return l.changes(nil), err
}

// lookUps is how often a tile is looked up: enough to pay for a program, so that the game judges both evaluators.
const lookUps = 24

func (l *landscape) answerTile(q line) (answer, error) {
	r, err := decode[struct{ At point }](q)
	if err != nil {
		return nil, err
	}
	l.keepLooks()
	at := r.At.tile()
	look := l.m.Look(nil, at)
	again := make(spriteset.Layout, 0, len(look.Layout))
	for range lookUps {
		if later := l.m.Look(again, at); !sameLook(look, later) {
			return nil, fmt.Errorf("one lookup gives %v, but a later one %v", look, later)
		}
	}
	_, lowest := l.m.Slope(at)
	a := answer{"draws": l.draws(look, look.Z-int(lowest)*tile.Level), "z": l.heights(at)}
	if look.BuiltIn != (tile.BuiltIn{}) {
		a["built_in"] = look.BuiltIn.Number
	}
	s := l.siteAt[at]
	switch {
	case s == nil:
	case s.kept.Layout == nil && len(look.Layout) == 1: // it may look just like the land that it was built on
	case !sameLook(look, s.kept):
		return nil, fmt.Errorf("a lookup gives %v, but the list of changes has left %v", look, s.kept)
	case s.building.feature.describeTile != nil:
		err = s.building.feature.describeTile(l, s, a)
	}
	return a, err
}

func sameLook(a, b tile.Look) bool {
	return a.Z == b.Z && a.BuiltIn == b.BuiltIn && slices.Equal(a.Layout, b.Layout)
}
