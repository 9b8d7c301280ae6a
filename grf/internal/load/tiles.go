package load

import (
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// tileFeature is how the loader treats one of the features that stand on the map.
type tileFeature struct {
	// These are for Action 0. ids is how many a file can have. The setter that defines one must call defineTile.
	ids     func(resolve.Version) int
	newSpec func() tile.Spec
	setters setters[*tileType]
	// setGraphics takes one entry of an Action 3, for the thing with an ID. If nil, it is setTileGraphics.
	setGraphics func(l *loader, feat feature.Number, id int, purpose int, set cargoset.CargoSet)
	// finish adds the feature's Types to the Builder, once all files have run. If nil, another feature's adds them.
	finish func(l *loader, b *tile.Builder)
}

// tileFeatures is filled by the init function of each feature's file.
var tileFeatures [feature.Count]*tileFeature

// tileType is a Type that a file is defining.
type tileType struct {
	tile.Type
	file            *file
	feat            feature.Number
	name, className textRef
	// hasGraphics is set once an Action 3 has given it a default.
	hasGraphics bool
	// byCargo has its Action 3's other entries, by the file's numbers.
	byCargo map[uint8]cargoset.CargoSet

	// These are kept until it is finished: an object's mask of climates, a house's of climates and parts of a town, and an industry's numbers.
	climates uint8
	zones    uint16
	draft    industryDraft
}

// tileTypes holds those that files have defined.
type tileTypes struct {
	byFile map[tileOwner]map[int]*tileType
	count  int64

	changesToOwn [feature.Count]*changesToOwn
	// These are in the order that they were defined, by which layouts know them.
	industryTiles, airportTiles []*tileType
}

type tileOwner struct {
	file *file
	feat feature.Number
}

// tileType returns one of the current file's, or nil.
func (l *loader) tileType(feat feature.Number, id int) *tileType {
	return l.tiles.byFile[tileOwner{l.file, feat}][id]
}

// defineTile makes a Type count. Until then, what its properties set is lost.
func (l *loader) defineTile(t *tileType) {
	owner := tileOwner{t.file, t.feat}
	if l.tiles.byFile == nil {
		l.tiles.byFile = map[tileOwner]map[int]*tileType{}
	}
	if l.tiles.byFile[owner] == nil {
		l.tiles.byFile[owner] = map[int]*tileType{}
	}
	if l.tiles.byFile[owner][int(t.LocalID)] == nil {
		l.tiles.count++
		l.check(limits.TileTypes, l.tiles.count)
	}
	l.tiles.byFile[owner][int(t.LocalID)] = t
}

// isDefined reports whether a property has any effect on a Type.
func (l *loader) isDefined(t *tileType) bool { return l.tileType(t.feat, int(t.LocalID)) == t }

func (l *loader) setTileProperties(r *action.Reader, in items) {
	f := tileFeatures[in.feat]
	if ids := f.ids(l.Version); in.properties > 0 && r.Len() > 0 && in.first+in.count > ids {
		l.reject(fmt.Sprintf("it changes ID %d of feature %02X, and the last is %d", in.first+in.count-1, uint8(in.feat), ids-1))
		return
	}
	f.setters.apply(l, r, in, func(id int) *tileType {
		if t := l.tileType(in.feat, id); t != nil {
			return t
		}
		return &tileType{Type: tile.Type{Spec: f.newSpec(), LocalID: uint16(id)}, file: l.file, feat: in.feat}
	})
}

// idsSince14 returns the ids of a feature that had fewer before version 14.
func idsSince14(before, since int) func(resolve.Version) int {
	return func(v resolve.Version) int {
		if v < resolve.Version14 {
			return before
		}
		return since
	}
}

func idsInAnyVersion(count int) func(resolve.Version) int { return idsSince14(count, count) }

// onceDefined has every property but the defining one disable the file if it comes too soon.
func onceDefined(what string, defining *feature.Property, all setters[*tileType]) setters[*tileType] {
	checked := setters[*tileType]{}
	for property, set := range all {
		checked[property] = func(l *loader, t *tileType, v value) {
			if property != defining && !l.isDefined(t) {
				l.rejectID(what, int(t.LocalID))
				return
			}
			set(l, t, v)
		}
	}
	return checked
}

// These setters serve several features.

// usualSpeed is that of an animation whose set gives none.
const usualSpeed = 2

func setTileName(l *loader, t *tileType, v value)      { t.name = l.textRef(v) }
func setTileClassName(l *loader, t *tileType, v value) { t.className = l.textRef(v) }
func setTileCallbacks(_ *loader, t *tileType, v value) { t.Callbacks = uint16(v.n) }
func setTileBadges(l *loader, t *tileType, v value)    { t.Badges = l.badges(v) }
func setTileSpeed(_ *loader, t *tileType, v value)     { t.Animation.Speed = uint8(v.n) }
func setTileTriggers(_ *loader, t *tileType, v value)  { t.Animation.Triggers = uint16(v.n) }

func setLowCallbacks(_ *loader, t *tileType, v value) { t.Callbacks = t.Callbacks&0xFF00 | uint16(v.n) }
func setHighCallbacks(_ *loader, t *tileType, v value) {
	t.Callbacks = t.Callbacks&0xFF | uint16(v.n)<<8
}

// setTileClass also defines the Type.
func setTileClass(l *loader, t *tileType, v value) {
	t.Class = v.label()
	l.defineTile(t)
}

func setTileFrames(_ *loader, t *tileType, v value) {
	const looping = 1
	t.Animation.LastFrame, t.Animation.Loops = uint8(v.n), v.n>>8 == looping
}

// setStartingFrames is for the features whose tiles, if they have an animation, start it when they are built.
func setStartingFrames(l *loader, t *tileType, v value) {
	const noAnimation = 0xFF
	setTileFrames(l, t, v)
	t.Animation.Starts = v.n>>8 != noAnimation
}

// The purposes of an Action 3's entries that are no cargoes.
const (
	forMenu    = 0xFF
	forDefault = -1
)

// readIDs reads those of an Action 3 that is not for vehicles.
func (l *loader) readIDs(r *action.Reader, count uint8) []int {
	ids := make([]int, count)
	for i := range ids {
		if l.Version >= resolve.Version14 {
			ids[i] = int(r.Extended())
		} else {
			ids[i] = int(r.Byte())
		}
	}
	return ids
}

// defineTileGraphics runs an Action 3, from its list of IDs on.
func (l *loader) defineTileGraphics(r *action.Reader, feat feature.Number, count uint8) {
	ids := l.readIDs(r, count)
	give := tileFeatures[feat].setGraphics
	if give == nil {
		give = setTileGraphics
	}
	entry := func(purpose int) {
		// Track has no use for a default, so NML writes any number there.
		if purpose == forDefault && (feat == feature.RailTypes || feat == feature.RoadTypes || feat == feature.TramTypes) {
			return
		}
		known := len(l.file.Dropped)
		set := l.readRoot(r, nil)
		if len(l.file.Dropped) > known {
			l.file.Dropped[known].ForTiles = true
		}
		if set == nil {
			return
		}
		for _, id := range ids {
			give(l, feat, id, purpose, set)
		}
		l.countEntries(len(ids))
	}
	for range r.Byte() {
		entry(int(r.Byte()))
	}
	entry(forDefault)
}

func setTileGraphics(l *loader, feat feature.Number, id, purpose int, set cargoset.CargoSet) {
	switch t := l.tileType(feat, id); {
	case t == nil:
	case purpose == forDefault:
		t.Graphics, t.hasGraphics = set, true
	case purpose == forMenu:
		t.Menu = set
	case t.byCargo == nil:
		t.byCargo = map[uint8]cargoset.CargoSet{uint8(purpose): set}
	default:
		t.byCargo[uint8(purpose)] = set
	}
}

// finishedTiles returns a feature's Types from the active files in order, with their names, Environments and badges.
func (l *loader) finishedTiles(feat feature.Number) (all []*tileType) {
	classNames := map[resolve.Label]string{}
	for _, f := range l.files {
		if f.status != active {
			continue
		}
		types := l.tiles.byFile[tileOwner{f, feat}]
		for _, id := range slices.Sorted(maps.Keys(types)) {
			t := types[id]
			t.Environment, t.Name = f.published, t.name.Line()
			t.EnglishName = l.inEnglish(t.name)
			if t.className != (textRef{}) {
				classNames[t.Class] = t.className.Line()
			}
			if l.Version >= resolve.Version15 {
				t.Badges = append(t.Badges, setBadge(f))
			}
			all = append(all, t)
		}
	}
	for _, t := range all {
		t.ClassName = classNames[t.Class]
	}
	return all
}

// buildTiles follows build. The Builder's Game is for the caller to fill in.
func (l *loader) buildTiles() *tile.Builder {
	b := new(tile.Builder)
	for _, f := range tileFeatures {
		if f != nil && f.finish != nil {
			f.finish(l, b)
		}
	}
	return b
}
