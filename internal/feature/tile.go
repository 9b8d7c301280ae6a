package feature

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// This file has what all the features that stand on the map share.
//
// A tile's make-up is what only building, demolishing and landscaping change. Each
// make-up gets a program, so a quantity with very many values is not marked as part of it.

// The ground, and what stands on it. These can be read at any Place.
var (
	// TileSlope has a bit for each raised corner, from the west anticlockwise, and one for being steep.
	TileSlope = define(Quantity{Name: "slope", Changes: WithMakeUp, Most: 0x1E})
	// TileHeight is that of the lowest corner, in levels.
	TileHeight = define(Quantity{Name: "height", Changes: WithMakeUp, Most: octet})
	// Terrain is 1 for desert, 2 for rainforest and 4 for snow.
	Terrain = define(Quantity{Name: "terrain", Changes: WithMakeUp, Most: 4})
	// TileClass is one of the constants from ClearClass on.
	TileClass = define(Quantity{Name: "tile class", Changes: WithMakeUp, Most: uint32(ObjectClass)})
	// WaterClass is 1 for sea, 2 for a canal and 3 for a river.
	WaterClass = define(Quantity{Name: "water class", Changes: WithMakeUp, Most: 3})

	// SameBuilding and SameSet are 1 if the tile belongs to the subject's own.
	SameBuilding = define(Quantity{Name: "same building", Changes: WithMakeUp, Most: 1})
	SameSet      = define(Quantity{Name: "same set", Changes: WithMakeUp, Most: 1})
	// OnMap is 0 in the build menu.
	OnMap = define(Quantity{Name: "on the map", Changes: WithMakeUp, Most: 1})
)

// The values of [TileClass].
const (
	ClearClass uint8 = iota
	RailClass
	RoadClass
	HouseClass
	TreesClass
	StationClass
	WaterTileClass
	VoidClass
	IndustryClass
	CrossingClass
	ObjectClass
)

// A tile's own state. Where nothing is built, these and its building's are 0.
var (
	Frame      = define(Quantity{Name: "frame", Changes: WithTile, Most: octet})
	TileRandom = define(Quantity{Name: "tile random", Changes: WithTile, Most: octet})
	// TileTriggers are the events that wait to re-roll random bits.
	TileTriggers = define(Quantity{Name: "tile triggers", Changes: WithTile, Most: octet})

	// These three move the sprites of a Layout: see [stencil.Tile].
	ConstructionStage  = define(Quantity{Name: "construction stage", Changes: WithMakeUp, Most: 3})
	OwnSpriteOffset    = define(Quantity{Name: "own sprite offset", Changes: WithMakeUp, Most: word, Twin: product(GroundSpriteOffset, number(game.FamilySprites))})
	GroundSpriteOffset = define(Quantity{Name: "ground sprite offset", Changes: WithMakeUp, Most: word})

	// FromNorthX and FromNorthY count from its building's north corner.
	FromNorthX = define(Quantity{Name: "x from north", Changes: WithMakeUp, Most: word})
	FromNorthY = define(Quantity{Name: "y from north", Changes: WithMakeUp, Most: word})
)

// The state of a tile's building. Its owner is [Company], with [FirstColour] and [SecondColour].
var (
	View           = define(Quantity{Name: "view", Changes: WithMakeUp, Most: octet})
	BuildDate      = define(Quantity{Name: "build date", Changes: WithBuilding, Most: uint32(game.LastDate)})
	BuildingColour = define(Quantity{Name: "building colour", Changes: WithBuilding, Most: octet})
	BuildingRandom = define(Quantity{Name: "building random", Changes: WithBuilding, Most: word})
	// BuildingTriggers are as [TileTriggers].
	BuildingTriggers = define(Quantity{Name: "building triggers", Changes: WithBuilding, Most: octet})
	// BuildingStored is the permanent register in Param.
	BuildingStored = define(Quantity{Name: "building stored", Changes: WithBuilding, Most: dword})
)

// The buildings of the subject's feature that have the LocalID in Param, and are from the Input's Set.
var (
	BuildingCount = define(Quantity{Name: "building count", Changes: WithCensus, Most: word})
	// BuildingDistance is to the north corner of the nearest but the subject's own, along X and Y.
	BuildingDistance = define(Quantity{Name: "building distance", Changes: WithCensus, Most: word})
)

// OwnSet is the Set of an Input that is about the set which asks.
const OwnSet = dword

// NoCompany is the [Company] of what nobody owns.
const NoCompany = 0x10

// Step returns the Place that is so many tiles from an Anchor. A tile's Parent is its building's north corner.
func Step(from Anchor, x, y int16) Place { return Place{from, int32(y)<<16 | int32(uint16(x))} }

// Tiles undoes [Step].
func (p Place) Tiles() (x, y int) { return int(int16(p.Offset)), int(p.Offset >> 16) }

// atStep returns f of the tile that the two halves of the parameter's low byte lead to.
func atStep(step func(low, high int16) Place, f Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		home := r.at
		value := r.each(r.Field(r.param, 0, octet), func(n uint32) symbolic.Expr {
			r.at = step(int16(n&0xF), int16(n>>4))
			return f.value(r)
		})
		r.at = home
		return value
	})
}

func signedHalf(n int16) int16 { return n ^ 8 - 8 }

// nearby returns f of the tile that the parameter names, up to 8 away.
func nearby(f Formula) Formula {
	return atStep(func(x, y int16) Place { return Step(Self, signedHalf(x), signedHalf(y)) }, f)
}

// ofSet is [Quantity.of] for a Quantity that also takes a GRFID, from register 100.
func (q *Quantity) ofSet(param Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		return r.each(r.walk.Register(cargoset.RegisterResult), func(set uint32) symbolic.Expr {
			return r.each(param.value(r), func(n uint32) symbolic.Expr {
				return r.ask(Input{Quantity: q, Param: n, Set: set})
			})
		})
	})
}

// heightForSet is [TileHeight] in the units of the set's format.
var heightForSet = least(product(TileHeight, when(OldFormat, number(heightOfLevel), number(1))), number(octet))

// landInfo returns the Fields that describe a tile. at says which, and the two flags are the feature's.
func landInfo(at func(Formula) Formula, slope, same Formula) fields {
	return fields{
		field("nearby_tile_slope", 0, 5, at(slope)),
		flag("nearby_tile_is_same", 8, at(same)),
		flag("nearby_tile_is_water", 9, at(is(TileClass, WaterTileClass))),
		field("nearby_tile_terrain_type", 10, 3, at(Terrain)),
		field("nearby_tile_water_class", 13, 2, at(WaterClass)),
		field("nearby_tile_height", 16, 8, at(heightForSet)),
		field("nearby_tile_class", 24, 4, at(TileClass)),
	}
}

// tileID is 0xFFFF for a tile that is not of the subject's building, and 0xFFFE for another set's.
var tileID = when(SameBuilding, when(StandIn, sum(StandIn, number(0xFF00-1)), when(SameSet, LocalID, number(0xFFFE))), number(word))

var relativePosition = fields{
	field("relative_x", 0, 8, FromNorthX),
	field("relative_y", 8, 8, FromNorthY),
	field("", 16, 4, FromNorthX),
	field("", 20, 4, FromNorthY),
}

var tileRandomFields = fields{field("waiting_triggers", 0, 8, TileTriggers), field("random_bits", 8, 8, TileRandom)}

// ownFrame is all ones for a tile that is not of the subject's building.
var ownFrame = when(SameBuilding, Frame, number(dword))

// The parameters of a tile's callbacks are mostly random bits. They are no part of the Question, so that one program serves all.
var (
	FirstParam  = define(Quantity{Name: "first parameter", Owner: Shared, Changes: WithTile, Most: dword})
	SecondParam = define(Quantity{Name: "second parameter", Owner: Shared, Changes: WithTile, Most: dword})

	callbackParams = []Variable{
		{Number: 0x10, Unbuilt: asIfBuilt, Fields: whole("extra_callback_info1", 32, when(callback, FirstParam, firstParam))},
		{Number: 0x18, Unbuilt: asIfBuilt, Fields: whole("extra_callback_info2", 32, when(callback, SecondParam, secondParam))},
	}
)

// newTileTable returns a Table whose Parent scope has other variables. In the build menu that scope has only the global ones.
func newTileTable(feature Number, own, parent []Variable) *Table {
	t := newTable(feature, slices.Concat(own, callbackParams))
	t.Parent = newTable(feature, slices.Concat(parent, callbackParams))
	t.Unbuilt.Parent = t.Parent.Unbuilt
	return t
}

// onSite makes rows available to the checks of a site, where they have no value of their own for that.
func onSite(rows []Variable) []Variable {
	for i := range rows {
		if rows[i].Unbuilt == nil {
			rows[i].Unbuilt = asIfBuilt
		}
		if rows[i].If == nil && rows[i].Number != cargoset.VarRandom {
			rows[i].If = OnMap
		}
	}
	return rows
}

func (r *Reader) tileVariable(in symbolic.Read) (symbolic.Expr, bool) {
	table := r.Table
	if in.Scope == cargoset.Parent {
		table = table.Parent
	}
	row := table.Variable(in.Variable)
	if row == nil || row.Since > r.Version || row.If != nil && row.If.value(r) == (symbolic.Expr{}) {
		return symbolic.Expr{}, false
	}
	return r.variable(row)
}

// TileCallback is the row for a callback of a feature that stands on the map. Features share some numbers, but not their masks.
type TileCallback struct {
	Number Callback
	// Name is NML's.
	Name string
	// Mask is the bit that a type must have set in its callback mask to be asked, or 0 if all are.
	Mask uint16
}

// Animation names the callbacks by which a feature's tiles are animated.
type Animation struct{ Control, NextFrame, Speed TileCallback }

// animation takes the numbers of the callbacks, and the masks of the two that have one.
func animation(control, nextFrame, speed Callback, nextFrameMask, speedMask uint16) Animation {
	return Animation{
		TileCallback{control, "anim_control", 0},
		TileCallback{nextFrame, "anim_next_frame", nextFrameMask},
		TileCallback{speed, "anim_speed", speedMask},
	}
}
