package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// tileFeature is what one kind of thing adds to a replay. Only kind and build are needed.
type tileFeature struct {
	kind tile.Kind
	// find takes the place of Catalog.Find.
	find func(l *landscape, q line) (tile.TypeID, error)
	// describe adds to the answer for a thing, which has its names and class.
	describe func(l *landscape, t *thing, a answer) error
	build    func(l *landscape, b *building, p tile.Placement, q line) error
	// state adds to a tile's, which has its random bits and its animation.
	state func(l *landscape, at tile.Point, s *tileState)
	// pose follows the setting of its tiles' random bits and frames.
	pose    func(l *landscape, b *building, q line) error
	trigger func(l *landscape, b *building, q line) error
	// describeTile adds to the answer for a tile, which has its draws.
	describeTile func(l *landscape, s *site, a answer) error
}

// tileFeatures are by their names in a trace. Each has a file, which adds it.
var tileFeatures = map[string]*tileFeature{}

type thing struct {
	id      tile.TypeID
	feature *tileFeature
}

// building is what one "build" record made.
type building struct {
	*thing
	number int
	tiles  []tile.Point
}

func (l *landscape) offer(q line) (answer, error) {
	r, err := decode[struct {
		Thing   int
		Feature string
	}](q)
	if err != nil {
		return nil, err
	}
	t := &thing{feature: tileFeatures[r.Feature]}
	switch {
	case t.feature == nil:
		err = fmt.Errorf("unknown feature %q", r.Feature)
	case t.feature.find != nil:
		t.id, err = t.feature.find(l, q)
	default:
		t.id, err = l.findThing(t.feature.kind, q)
	}
	if err != nil {
		return nil, err
	}
	l.things[r.Thing] = t
	found := l.Set.Tiles.Type(t.id)
	if found.Disabled {
		return nil, fmt.Errorf("%q is disabled", found.Name)
	}
	a := answer{"name": found.Name, "class": found.Class, "class_name": found.ClassName}
	if t.feature.describe != nil {
		err = t.feature.describe(l, t, a)
	}
	return a, err
}

func (l *landscape) findThing(kind tile.Kind, q line) (tile.TypeID, error) {
	r, err := decode[struct {
		GRF     int
		LocalID uint16 `json:"local_id"`
	}](q)
	if err != nil {
		return 0, err
	}
	var grfid resolve.Label
	if r.GRF >= 0 && r.GRF < len(l.Set.GRFs) {
		grfid = l.Set.GRFs[r.GRF].GRFID
	}
	id, ok := l.Set.Tiles.Find(kind, grfid, r.LocalID)
	if !ok {
		return 0, fmt.Errorf("the Catalog has no %v %d of set %q", kind, r.LocalID, grfid)
	}
	return id, nil
}

func (l *landscape) build(q line) (answer, error) {
	r, err := decode[struct {
		Building, Thing int
		At              point
		Dice            dice
		View            uint8
		Forced, Unowned bool
	}](q)
	if err != nil {
		return nil, err
	}
	b := &building{thing: l.things[r.Thing], number: r.Building}
	if b.thing == nil {
		return nil, fmt.Errorf("thing %d is unknown", r.Thing)
	}
	l.dice = r.Dice
	p := tile.Placement{At: r.At.tile(), View: r.View, Owner: l.livery, Unchecked: r.Forced}
	if r.Unowned {
		p.Owner = resolve.Livery{Company: tile.NoCompany}
	}
	err = b.feature.build(l, b, p, q)
	if errors.Is(err, tile.ErrDoesNotFit) && !p.Unchecked {
		// That is wrong, since the game built it, but later answers need not be.
		p.Unchecked = true
		err = errors.Join(err, b.feature.build(l, b, p, q))
	}
	l.buildings[r.Building] = b
	l.findTiles(b, p.At)
	return l.changes(b), err
}

// findTiles notes the tiles that have been built on to the south of a building's north corner.
func (l *landscape) findTiles(b *building, north tile.Point) {
	const reach = 32 // further than any layout goes
	for at := range (tile.Area{North: north, South: north.Add(reach, reach)}).Points() {
		id, ok := l.m.TypeAt(at)
		if !ok {
			continue
		}
		s := l.siteAt[at]
		if s == nil {
			s = l.addSite(at)
		} else if l.Set.Tiles.Type(s.id).Kind() == l.Set.Tiles.Type(id).Kind() {
			continue
		}
		s.id, s.building = id, b
		b.tiles = append(b.tiles, at)
	}
}

func byRows(a, b tile.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

func (l *landscape) addSite(at tile.Point) *site {
	s := &site{at: at}
	l.siteAt[at] = s
	i, _ := slices.BinarySearchFunc(l.sites, at, func(s *site, at tile.Point) int { return byRows(s.at, at) })
	l.sites = slices.Insert(l.sites, i, s)
	return s
}

func (l *landscape) buildingIn(q line) (*building, error) {
	r, err := decode[struct{ Building int }](q)
	b := l.buildings[r.Building]
	if err == nil && (b == nil || len(b.tiles) == 0) {
		err = fmt.Errorf("building %d was not built", r.Building)
	}
	return b, err
}

func (l *landscape) poseBuilding(q line) (answer, error) {
	b, err := l.buildingIn(q)
	if err != nil {
		return nil, err
	}
	r, err := decode[struct{ Tiles []tileState }](q)
	for _, s := range r.Tiles {
		l.m.SetRandom(s.At.tile(), s.Random)
		l.m.SetFrame(s.At.tile(), s.Frame)
	}
	if err == nil && b.feature.pose != nil {
		err = b.feature.pose(l, b, q)
	}
	return nil, err
}

func (l *landscape) trigger(q line) (answer, error) {
	b, err := l.buildingIn(q)
	if err != nil {
		return nil, err
	}
	r, err := decode[struct{ Dice dice }](q)
	if err != nil {
		return nil, err
	}
	if b.feature.trigger == nil {
		return nil, fmt.Errorf("a %v has no triggers", b.feature.kind)
	}
	l.startStep(r.Dice)
	err = b.feature.trigger(l, b, q)
	return l.changes(nil), err
}
