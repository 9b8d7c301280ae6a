package crosscheck

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// tileType is the subject for a whole thing on the map. Its states are real Maps, with no value given.
type tileType struct {
	name    string
	kind    tile.Kind
	grfid   resolve.Label
	localID uint16
	parts   []*tile.Type
	poses   []exhibit.Pose
	cargoes []resolve.CargoType
}

func tileTypes(set *grf.Set) (subjects []subject) {
	var cargoes []resolve.CargoType
	for slot := range set.Catalog.Cargoes() {
		cargoes = append(cargoes, slot)
	}
	for _, id := range exhibit.Own(set.Tiles) {
		t := set.Tiles.Type(id)
		s := &tileType{name: t.Name, kind: t.Kind(), grfid: t.GRFID(), localID: t.LocalID, cargoes: cargoes}
		s.poses = append(exhibit.Views(set.Tiles, id), exhibit.States(set.Tiles, id)...)
		if track, ok := t.Spec.(*tile.Track); ok {
			s.grfid, s.localID = track.Label, 0
		}
		for _, part := range exhibit.Parts(set.Tiles, id) {
			s.parts = append(s.parts, set.Tiles.Type(part))
		}
		if len(s.poses) > 0 {
			subjects = append(subjects, s)
		}
	}
	return subjects
}

func (t *tileType) String() string { return fmt.Sprintf("%q (%v %d)", t.name, t.kind, t.localID) }

// in finds the type, if the game offers it.
func (t *tileType) in(set *grf.Set) (tile.TypeID, bool) {
	id, ok := set.Tiles.Find(t.kind, t.grfid, t.localID)
	return id, ok && slices.Contains(exhibit.Own(set.Tiles), id)
}

var tileFeatures = map[byte]tile.Kind{
	0x04: tile.KindStation, 0x07: tile.KindHouse, 0x09: tile.KindIndustryTile, 0x0F: tile.KindObject,
	0x10: tile.KindRail, 0x11: tile.KindAirportTile, 0x12: tile.KindRoad, 0x13: tile.KindTram, 0x14: tile.KindRoadStop,
}

func (t *tileType) isNamed(feature byte, id uint16) bool {
	return slices.ContainsFunc(t.parts, func(p *tile.Type) bool { return p.Kind() == tileFeatures[feature] && p.LocalID == id })
}

// standing is a tile type on its land.
type standing struct {
	of   *tileType
	pose exhibit.Pose
	year int
	// frame is given to every tile, unless it is below 0.
	frame, ticks int
	seed         uint64
}

func (t *tileType) start(rng *rand.Rand) state {
	return standing{of: t, pose: pick(rng, t.poses), year: 1900 + rng.IntN(150), frame: -1, seed: rng.Uint64()}
}

func (s standing) String() string {
	return fmt.Sprintf("%+v in %d, frame %d, after %d ticks, seed %d", s.pose, s.year, s.frame, s.ticks, s.seed)
}

func (s standing) vary(rng *rand.Rand, h hint) state {
	switch rng.IntN(8) {
	case 0:
		s.pose = pick(rng, s.of.poses)
	case 1:
		s.frame = int(oneOf(rng, h.value, rng.Uint32N(16)) % 256)
	case 2:
		s.year = oneOf(rng, 1800+rng.IntN(300), 1+int(h.value%3000))
	case 3:
		s.pose.Platforms, s.pose.Length = 1+rng.IntN(5), 1+rng.IntN(7)
	case 4:
		s.pose.Cargo, s.pose.Waiting = pick(rng, s.of.cargoes), rng.Uint32N(5000)>>rng.IntN(6)
	case 5:
		slope := oneOf(rng, tile.Flat, exhibit.RisesNorthEast, exhibit.RisesNorthWest, exhibit.RisesSouthWest, exhibit.RisesSouthEast)
		s.pose.Land = exhibit.Land{Ground: oneOf(rng, exhibit.Grass, exhibit.Sea), Slope: slope, Row: rng.IntN(3) - 1}
	case 6:
		s.pose.Unfinished, s.ticks = uint8(rng.IntN(4)), rng.IntN(64)
	default:
		s.seed = rng.Uint64()
	}
	return s
}

func (s standing) see(v *version, o cargoset.Observer) scene {
	seen := scene{state: s, ordinary: s.frame < 0}
	id, ok := s.of.in(v.Set)
	if !ok {
		seen.shape = "not offered"
		return seen
	}
	if s.pose.Land.Ground == exhibit.Suitable {
		s.pose.Land.Ground = exhibit.Grass
	}
	e, err := exhibit.Build(v.Tiles, id, s.pose, exhibit.Setting{Date: resolve.DateOf(s.year, 1, 1), Seed: s.seed})
	if err != nil {
		o.Enter(nil, 0)
		return seen
	}
	for range s.ticks {
		e.Map.Tick()
	}
	var shape strings.Builder
	add := func(at any, layout spriteset.Layout) {
		var layers []resolve.Layer
		for _, p := range layout {
			layers = append(layers, resolve.Layer{Sprite: p.Sprite})
			sprite, colours := v.content(p.Sprite), v.colours(p.Recolour)
			p.Sprite, p.Recolour = 0, 0
			fmt.Fprintln(&shape, at, sprite, colours, p)
		}
		seen.sights = append(seen.sights, sight{custom: layers})
	}
	for at := range e.Area.Points() {
		if s.frame >= 0 && e.Building != nil {
			e.Map.SetFrame(at, uint8(s.frame))
		}
	}
	for at := range e.Area.Points() {
		add(at, e.Map.Look(nil, at).Layout)
		// These only steer the edits to what the walks come to.
		for _, p := range probe.OnTile(e.Map, at.X, at.Y) {
			p.Ask(func(_ feature.Input, own uint32) uint32 { return own }, o)
		}
	}
	if s.of.kind == tile.KindObject || s.of.kind == tile.KindStation || s.of.kind == tile.KindRoadStop {
		add("menu", e.Map.MenuLook(nil, id, s.pose.View, resolve.Livery{}).Layout)
	}
	o.Enter(nil, 0)
	seen.shape, seen.basis = "\n"+shape.String(), "built"
	return seen
}

// content tells a sprite by the pixels that it draws, and one that only a base set has by its number.
func (v *version) content(id spriteset.SpriteID) string {
	if len(v.lacking([]resolve.Layer{{Sprite: id}})) > 0 {
		return fmt.Sprint("base ", id)
	}
	if _, known := v.contents[id]; !known {
		sum, picture := crc32.NewIEEE(), v.renderers[0].Sprite(resolve.Layer{Sprite: id}).Image()
		for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
			for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
				if c := picture.RGBAAt(x, y); c.A != 0 {
					_, _ = sum.Write([]byte{byte(x), byte(y), c.R, c.G, c.B})
				}
			}
		}
		v.contents[id] = fmt.Sprintf("%08x", sum.Sum32())
	}
	return v.contents[id]
}

func (v *version) colours(id spriteset.SpriteID) uint32 {
	if file, _ := game.Locate(id); file < 0 {
		m, _ := v.RecolourMap(resolve.Recolour(id))
		return crc32.ChecksumIEEE(m[:])
	}
	m, _ := v.MapIn(id)
	return crc32.ChecksumIEEE(m[:])
}

func (t *tileType) diff(before, after *version) (verdict, error) {
	report, err := diff.Compare(before.Set, after.Set, diff.Options{
		Only: func(*grf.Set, resolve.VehicleTypeID) bool { return false },
		OnlyTiles: func(set *grf.Set, id tile.TypeID) bool {
			own, ok := t.in(set)
			return ok && own == id || isTrack(set.Tiles.Type(id))
		},
	})
	// What lies round it may be among the replaced sprites, which only a whole comparison has.
	if err == nil && len(report.Tiles)+len(report.Unfinished) == 0 {
		whole, err := diff.Compare(before.Set, after.Set, diff.Options{})
		if err != nil || len(whole.BaseSprites) > 0 {
			return verdict{outcome: agrees}, err
		}
	}
	switch {
	case err != nil:
		return verdict{}, err
	case len(report.Tiles) > 0:
		return verdict{outcome: agrees}, nil
	case len(report.Unfinished) > 0:
		return verdict{cutShort, report.Unfinished[0].Why}, nil
	}
	return verdict{outcome: wrong}, nil
}

// isTrack is for the types whose sprites also lie under stations and beside houses.
func isTrack(t *tile.Type) bool {
	_, ok := t.Spec.(*tile.Track)
	return ok
}

func (t *tileType) looks(in *version, scenes []scene) (verdict, error) {
	id, ok := t.in(in.Set)
	if !ok {
		return verdict{}, nil
	}
	ids := slices.DeleteFunc(exhibit.Own(in.Tiles), func(other tile.TypeID) bool { return other != id && !isTrack(in.Tiles.Type(other)) })
	all, err := inspect.TileLooks(in.Set, ids, nil, 1, nil)
	if err != nil {
		return verdict{}, err
	}
	listed := map[spriteset.SpriteID]bool{}
	for _, found := range all {
		if !found.Complete {
			return verdict{cutShort, found.Limits[0]}, nil
		}
		for _, look := range found.Looks {
			explained, err := inspect.ExplainTile(in.Set, look.State)
			if err != nil || !slices.Equal(explained.Pieces, look.Pieces) {
				return verdict{wrong, fmt.Sprintf("%v does not show its look: %v", look.State.Args(), err)}, nil
			}
			for _, sprite := range look.Sprites() {
				listed[sprite] = true
			}
		}
	}
	isMissed := func(l resolve.Layer) bool {
		file, _ := game.Locate(l.Sprite)
		return file >= 0 && !listed[l.Sprite]
	}
	for _, seen := range scenes {
		for _, sight := range seen.sights {
			if i := slices.IndexFunc(sight.custom, isMissed); i >= 0 {
				return verdict{wrong, fmt.Sprintf("no look has %v\nstate: %v", sight.custom[i], seen.state)}, nil
			}
		}
	}
	return verdict{outcome: agrees}, nil
}

func (t *tileType) check(in *version, scenes []scene) (verdict, error) {
	hasMark := func(s sight) bool { return slices.Contains(s.custom, resolve.Layer{Sprite: stencil.QueryMark}) }
	faulty := slices.IndexFunc(scenes, func(s scene) bool { return s.ordinary && slices.ContainsFunc(s.sights, hasMark) })
	id, ok := t.in(in.Set)
	if !ok || faulty < 0 {
		return verdict{}, nil
	}
	report, err := check.Run(in.Set, check.Options{})
	// A layout that names no sprite set is the file's fault.
	isAbout := func(f check.Finding) bool {
		return f.Kind == check.Ignored || f.Tile != nil && *f.Tile == choose.IdentifyTile(in.Tiles.Type(id))
	}
	switch {
	case err != nil:
		return verdict{}, err
	case slices.ContainsFunc(report.Faults, isAbout):
		return verdict{outcome: agrees}, nil
	case len(report.Unfinished) > 0:
		return verdict{cutShort, report.Unfinished[0].Why}, nil
	}
	return verdict{wrong, fmt.Sprint("it shows a question mark\nstate: ", scenes[faulty].state)}, nil
}
