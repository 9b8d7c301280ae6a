package tile

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/spriteset"
)

// ownPlatforms are the game's eight tiles: a bare platform, one with a building, and the two halves of a roof.
var ownPlatforms = []*cargoset.Layout{
	ownPlatform(AlongX, 1070, 2, 1072, 2, 0), ownPlatform(AlongY, 1071, 2, 1069, 2, 0),
	ownPlatform(AlongX, 1073, 15, 1072, 2, 0), ownPlatform(AlongY, 1074, 15, 1069, 2, 0),
	ownPlatform(AlongX, 1076, 7, 1072, 2, 1079), ownPlatform(AlongY, 1077, 2, 1069, 2, 1080),
	ownPlatform(AlongX, 1070, 2, 1078, 2, 1081), ownPlatform(AlongY, 1071, 2, 1075, 2, 1082),
}

var ownWaypoints = []*cargoset.Layout{ownPlatform(AlongX, 4974, 16, 4975, 16, 0), ownPlatform(AlongY, 4976, 16, 4977, 16, 0)}

// ownPlatform takes the sprite and height of what stands behind the track and in front of it, and any roof.
func ownPlatform(axis uint8, far spriteset.SpriteID, farHeight uint8, near spriteset.SpriteID, nearHeight uint8, roof spriteset.SpriteID) *cargoset.Layout {
	const trackAlongX, roofToGlass = game.RailSprites + 1, 4
	layout := cargoset.Pieces(spriteset.Piece{Sprite: trackAlongX - spriteset.SpriteID(axis)})
	add := func(p spriteset.Piece) {
		if axis == AlongY {
			p.X, p.Y, p.Width, p.Length = p.Y, p.X, p.Length, p.Width
		}
		layout.Parts = append(layout.Parts, cargoset.Part{Piece: p, Recoloured: true})
	}
	add(spriteset.Piece{Kind: spriteset.Box, Sprite: far, Width: 16, Length: 5, Height: farHeight})
	add(spriteset.Piece{Kind: spriteset.Box, Sprite: near, Y: 11, Width: 16, Length: 5, Height: nearHeight})
	if roof != 0 {
		add(spriteset.Piece{Kind: spriteset.Box, Sprite: roof, Z: 16, Width: 16, Length: 16, Height: 10})
		add(spriteset.Piece{Kind: spriteset.Child, Sprite: roof + roofToGlass, Recolour: spriteset.SpriteID(game.DarkenRecolour), Translucent: true})
	}
	return layout
}

// prepareLayouts makes the graphs that pick a Layout, on the map and in the menu.
func (r *RailStation) prepareLayouts(e *entry) {
	const shownInMenu = 2
	layouts := slices.Clone(r.Layouts)
	for i := range layouts {
		layouts[i] = cmp.Or(layouts[i], ownPlatforms[i%len(ownPlatforms)])
	}
	onMap, inMenu := layouts, layouts
	switch {
	case len(layouts) > 0:
	case !r.Waypoint:
		onMap, inMenu = ownPlatforms, ownPlatforms
	case r.custom:
		onMap, inMenu = ownWaypoints, ownPlatforms
	default:
		onMap, inMenu = ownWaypoints, ownWaypoints
	}
	byNumber := cargoset.On(cargoset.Term{Variable: feature.VarStationTile, Mask: 0xFF}, byAxis(onMap[0], onMap[1]), cargoset.Case{Set: onMap[0]})
	for n, layout := range onMap[1:min(len(onMap), 0x100)] {
		byNumber.Cases = append(byNumber.Cases, cargoset.Case{Low: uint32(n + 1), High: uint32(n + 1), Set: layout})
	}
	usual := inMenu[shownInMenu%len(inMenu):]
	menu := &eval.Layouts{Numbering: e.layouts.Numbering, Choosing: feature.StationLayout.Number, GroundApart: r.Flags&stationGroundApart != 0}
	if r.Sprites != nil {
		menu.Order = &stencil.Order{Sprites: r.Sprites}
	}
	e.layouts = *menu
	e.layouts.Chooser, e.layouts.Waypoint = byNumber, r.Waypoint
	menu.Chooser, menu.Menu = byAxis(usual[0], usual[1]), true
	if e.answers(feature.StationLayout) {
		menu.Chooser = byCallback(e.unbuilt.other.Root, inMenu, menu.Chooser)
		if len(layouts) > 0 {
			e.layouts.Chooser = byCallback(e.built.other.Root, layouts, byNumber)
		}
	}
	e.unbuilt.layout.Layouts = menu
	e.more = []*eval.Graph{{Root: menu.Chooser, Table: e.table.Unbuilt}}
}

func byAxis(alongX, alongY cargoset.CargoSet) cargoset.CargoSet {
	return cargoset.On(cargoset.Term{Variable: feature.VarStationTile, Mask: 1}, alongY, cargoset.Case{Set: alongX})
}

// byCallback picks the pair of Layouts that a graph's answer names, or the first if there is no such pair.
func byCallback(root cargoset.CargoSet, layouts []*cargoset.Layout, ifFailed cargoset.CargoSet) cargoset.CargoSet {
	along := func(axis int) cargoset.CargoSet {
		failed := cargoset.Case{Low: uint32(cargoset.Failed), High: uint32(cargoset.Failed), Set: ifFailed}
		s := cargoset.On(cargoset.Term{Variable: cargoset.VarProcedure, Procedure: root, Mask: 0xFFFF}, layouts[axis], failed)
		for n := 2; n < len(layouts); n += 2 {
			s.Cases = append(s.Cases, cargoset.Case{Low: uint32(n), High: uint32(n + 1), Set: layouts[n+axis]})
		}
		return withLastValueCleared(s)
	}
	return byAxis(along(0), along(1))
}

func drawPlatform(s *subject) {
	t := s.self
	if t.is(isInMenu) {
		t.shape, t.rail = uint16(t.building.view&1), 1
	}
	if s.slope != Flat && !s.addStationFoundation() {
		s.addFoundation(levelled)
	}
	ground := len(s.look.Layout)
	s.addLayout(t.building.ownersRecolour())
	s.dependsOn(layoutSlot)
	switch {
	case ground == len(s.look.Layout) || s.look.Layout[ground].Kind != spriteset.Ground:
		// The game's DrawTile_Station does not leave out a hidden ground, but draws sprite 0.
		s.addGround(0)
		s.moveDown(ground, len(s.look.Layout)-1)
	case s.rail().usesOverlays():
		s.overlayRail(ground)
	}
}

// rail returns the subject's type of track. Only the menu of a game that has none lacks one.
func (s *subject) rail() *trackType { return cmp.Or(s.m.catalog.railType(s.self.rail), &plainRail) }

var plainRail trackType

// overlayRail turns a Piece that is the base set's ground with rails into plain ground, under the subject's own track.
func (s *subject) overlayRail(place int) {
	t, ground := s.self, &s.look.Layout[place]
	alongX, snowy, hasRails := stencil.RailGround(ground.Sprite)
	switch {
	case !hasRails || *ground != spriteset.Piece{Sprite: ground.Sprite}:
		return
	case t.is(isInMenu):
	case s.m.game.Climate == game.Arctic:
		snowy = s.look.Z > int(s.m.snowLine)*Level
	case s.m.game.Climate == game.Tropic:
		snowy = s.m.Ground(t.point()).Zone == DesertZone
	}
	ground.Sprite = game.GrassSprites
	if snowy {
		ground.Sprite = fullSnowSprites
	}
	s.addGround(s.trackSprite(s.rail(), TrackUnderlay, firstOwnSlot) + feature.Bit(!alongX))
	s.moveDown(place+1, len(s.look.Layout)-1)
}

// foundationParts has, for each slope, a bit for each of a set's eight parts that it takes.
var foundationParts = [allRaised]uint8{0, 0xD1, 0xE4, 0xE0, 0xCA, 0xC9, 0xC4, 0xC0, 0xD2, 0x91, 0xE4, 0xA0, 0x4A, 0x09, 0x44}

// addStationFoundation reports false if the game's own is to serve.
func (s *subject) addStationFoundation() bool {
	t, spec := s.self, s.self.railStation()
	if spec.Flags&stationFoundations == 0 || s.slope >= allRaised {
		return false
	}
	hidden := s.hiddenWalls()
	if p := t.programs[secondOwnSlot]; p == nil || !p.IsConstant {
		number := uint32(t.tileNumber())
		if answer := s.ask(feature.StationLayout, 0, 0, noSlot); answer != cargoset.Failed {
			number = uint32(answer&^1) + uint32(t.axis())
		}
		s.params[1] = number | uint32(hidden)<<16
	}
	result := s.evaluator.Result(spec.foundations, feature.ForFoundations, s.kept(secondOwnSlot))
	s.params[1] = 0
	s.dependsOn(secondOwnSlot)
	run := s.m.catalog.subsets[result.Number]
	parts := uint16(foundationParts[s.slope] &^ (uint8(hidden) << 6))
	if spec.Flags&stationWholeFoundations != 0 {
		// The ten are for the slopes with two or three corners raised, in order.
		const drawn uint16 = 0b111_1110_1110_1000
		parts = drawn >> s.slope & 1 << bits.OnesCount16(drawn&(1<<s.slope-1))
	}
	if parts == 0 || result.Value >= uint32(run.Count) {
		return false
	}
	piece := spriteset.Piece{Kind: spriteset.Foundation, Z: -Level, Width: 16, Length: 16, Height: Level - 1}
	order := t.layouts.Order
	for first := order.Place(run.First) + result.Value; parts != 0; parts &= parts - 1 {
		piece.Sprite = order.Sprite(first + uint32(bits.TrailingZeros16(parts)))
		s.look.Layout = append(s.look.Layout, piece)
		piece = spriteset.Piece{Z: -Level}
	}
	s.slope = Flat
	s.look.Z += Level
	return true
}
