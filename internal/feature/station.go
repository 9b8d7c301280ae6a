package feature

import (
	"slices"
	"sort"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// The tiles of rail stations and waypoints. These can be read at any Place.
var (
	IsPlatform = define(Quantity{Name: "is platform", Changes: WithMakeUp, Most: 1})
	// StationTile numbers a platform's layout, or a road stop's view.
	StationTile = define(Quantity{Name: "station tile", Changes: WithMakeUp, Most: octet})
	// AlongY is its lowest bit.
	AlongY = define(Quantity{Name: "along y", Changes: WithMakeUp, Most: 1, Twin: part(StationTile, 0, 1)})
	// IsCustom is 0 for the game's own stations and stops.
	IsCustom = define(Quantity{Name: "is custom", Changes: WithMakeUp, Most: 1})
	// HasRail is 1 if trains can use any of the pieces of track in Param.
	HasRail  = define(Quantity{Name: "has rail", Changes: WithMakeUp, Most: 1})
	Reserved = define(Quantity{Name: "reserved", Changes: WithTile, Most: 1})
)

// The subject's own.
var (
	// HasAxis is 0 where the game does not say which way a station that is not yet built will run.
	HasAxis = define(Quantity{Name: "has axis", Changes: WithMakeUp, Most: 1})
	// RailNumber is the set's own number for the type of track.
	RailNumber = define(Quantity{Name: "rail number", Changes: WithMakeUp, Most: octet})
	// RailIsOverlaid is 1 if that is drawn over plain ground.
	RailIsOverlaid = define(Quantity{Name: "rail is overlaid", Changes: WithMakeUp, Most: 1})

	// These measure a line of the station's tiles through the subject, up to 15. Param is a PlatformLine.
	LineFromNorth = define(Quantity{Name: "line from north", Changes: WithMakeUp, Most: 0xF})
	LineFromSouth = define(Quantity{Name: "line from south", Changes: WithMakeUp, Most: 0xF})
	LineLength    = define(Quantity{
		Name: "line length", Changes: WithMakeUp, Most: 0xF,
		Twin: least(sum(LineFromNorth.of(param), number(1), LineFromSouth.of(param)), number(0xF)),
	})
	// LineFromMiddle is signed.
	LineFromMiddle = define(Quantity{Name: "line from middle", Changes: WithMakeUp, Most: 0xF})

	// ShownAmount is how much waits of the cargo that it shows, and CargoThreshold the most that counts as a little.
	ShownAmount    = define(Quantity{Name: "shown amount", Changes: WithBuilding, Most: uint32(mostWaiting)})
	CargoThreshold = define(Quantity{Name: "cargo threshold", Most: word})

	// StationSize is the width plus the length of its platforms' area. It is only kept, for ShownAmount.
	StationSize = define(Quantity{Name: "station size", Changes: WithBuilding, Most: word})
)

// PlatformLine says which way a line of tiles runs, and what ends it besides the station's edge.
type PlatformLine uint32

// The bits of a PlatformLine.
const (
	AcrossPlatforms PlatformLine = 1 << iota
	// WithinSection keeps to the tiles that were built together.
	WithinSection
	WithinAxis
)

// StationTable holds the variables of rail stations and waypoints.
var StationTable = func() *Table {
	t := newTileTable(Stations, slices.Concat(stationVariables, stopVariables(part(TileRandom, 0, 0xF))), townVariables)
	// The walk for foundations has a second parameter too, which must not split its programs.
	row := Variable{Number: 0x18, Fields: whole("extra_callback_info2", 32, onlyIf(either(callback, secondParam), SecondParam))}
	t.add(row)
	t.Parent.add(row)
	return t
}()

// ForFoundations is the Question for a station's. Its Param2 only marks it: variable 18 is [SecondParam].
var ForFoundations = Question{Param1: 2, Param2: 1}

// alongTrack is nearby, with the parameter's low half counting along the subject's track.
func alongTrack(f Formula) Formula {
	return when(AlongY, atStep(func(y, x int16) Place { return Step(Self, signedHalf(x), signedHalf(y)) }, f), nearby(f))
}

func platformInfo(variable cargoset.Variable, line PlatformLine, centred bool) Variable {
	const onePlatformOfTile2 = 0x2110000
	along, across := number(line), number(line|AcrossPlatforms)
	position := fields{
		field("platform_position_from_start", 0, 4, LineFromNorth.of(along)),
		field("platform_position_from_end", 4, 4, LineFromSouth.of(along)),
		field("platform_number_from_start", 8, 4, LineFromNorth.of(across)),
		field("platform_number_from_end", 12, 4, LineFromSouth.of(across)),
	}
	if centred {
		position = fields{
			field("platform_position_from_middle", 0, 4, LineFromMiddle.of(along)),
			field("platform_number_from_middle", 4, 4, LineFromMiddle.of(across)),
		}
	}
	return Variable{Number: variable, Unbuilt: number(onePlatformOfTile2), Fields: append(position,
		field("platform_length", 16, 4, LineLength.of(along)),
		field("platform_count", 20, 4, LineLength.of(across)),
		field("tile_type", 24, 8, StationTile),
	)}
}

// railContinuation has a bit for each of the eight tiles around if its track leads here, and another if it has any.
func railContinuation() fields {
	// The pieces that a train can take when it enters a tile heading each way.
	const southWest, northEast, southEast, northWest, anyPiece = 0b100101, 0b011001, 0b010110, 0b101010, 0b111111
	at := func(x, y int16, pieces uint32) Formula {
		return atStep(func(int16, int16) Place { return Step(Self, x, y) }, HasRail.of(number(pieces)))
	}
	all := fields{field("rail_continuation", 0, 8, nil), field("rail_present", 8, 8, nil)}
	for i, next := range []struct {
		along, across int16
		onX, onY      uint32
	}{
		{1, 0, southWest, southEast}, {-1, 0, northEast, northWest}, {0, 1, southEast, southWest}, {0, -1, northWest, northEast},
		{1, 1, southWest, southEast}, {-1, 1, northEast, northWest}, {1, -1, southWest, southEast}, {-1, -1, northEast, northWest},
	} {
		all = append(all,
			flag("", uint8(i), when(AlongY, at(next.across, next.along, next.onY), at(next.along, next.across, next.onX))),
			flag("", uint8(i+8), when(AlongY, at(next.across, next.along, anyPiece), at(next.along, next.across, anyPiece))),
		)
	}
	return all
}

// slopeAlongTrack swaps the west and east corners if the subject runs along Y.
var slopeAlongTrack = when(ofSubject(AlongY), either(part(TileSlope, 0, 0b11010), part(TileSlope, 2, 1), product(part(TileSlope, 0, 1), number(4))), TileSlope)

// ofSubject returns a Quantity of the subject, from within a Formula for another Place.
func ofSubject(q *Quantity) Formula {
	return formula(func(r *Reader) symbolic.Expr { return r.quantity(q, Place{}, 0, nil) })
}

// neighbourInfo is variable 68. at gives all ones where there is no such tile.
func neighbourInfo(at func(Formula) Formula, turned Formula, more ...Field) fields {
	return append(fields{
		field("", 0, 8, at(onlyIf(IsCustom, least(LocalID, number(octet))))),
		flag("nearby_tile_same_grf", 8, at(onlyIf(IsCustom, SameSet))),
		flag("nearby_tile_other_grf", 9, at(onlyIf(IsCustom, not(SameSet)))),
		flag("nearby_tile_same_station", 10, at(SameBuilding)),
		flag("nearby_tile_perpendicular", 11, at(turned)),
	}, more...)
}

var (
	neighbourGRFID = onlyIf(IsCustom, GRFID)
	neighbourID    = when(onlyIf(IsCustom, SameSet), LocalID, number(0xFFFE))
)

var muchWaits = formula(func(r *Reader) symbolic.Expr {
	amount, threshold := ShownAmount.value(r), CargoThreshold.value(r).Value
	if amount.IsConstant() {
		return symbolic.Constant(Bit(amount.Value > threshold))
	}
	return r.Select(amount, []symbolic.Arm{{High: threshold}, {High: dword, Next: symbolic.Constant(1)}})
})

// waitingStage says how far the amount is through those on its side of the threshold, in as many steps as the parameter says.
var waitingStage = formula(func(r *Reader) symbolic.Expr {
	amount, little := ShownAmount.value(r), CargoThreshold.value(r).Value
	return r.each(r.Field(r.param, 0, word), func(stages uint32) symbolic.Expr {
		stageOf := func(n uint32) symbolic.Expr {
			if n > little {
				return symbolic.Constant((n - little) * stages / (ShownAmount.Most + 1 - little))
			}
			return symbolic.Constant(n * stages / (little + 1))
		}
		if amount.IsConstant() {
			return stageOf(amount.Value)
		}
		// A program tests the amount itself, and does not divide.
		var arms []symbolic.Arm
		for low := uint32(0); low <= ShownAmount.Most; {
			end := ShownAmount.Most + 1
			if low <= little {
				end = min(end, little+1)
			}
			stage := stageOf(low)
			low += uint32(sort.Search(int(end-low), func(i int) bool { return stageOf(low+uint32(i)) != stage }))
			arms = append(arms, symbolic.Arm{High: low - 1, Next: stage})
		}
		return r.Select(amount, arms)
	})
})

func nearbyPlatform(f Formula) Formula { return alongTrack(when(IsPlatform, f, allOnes)) }

var stationVariables = []Variable{
	platformInfo(0x40, 0, false),
	platformInfo(0x41, WithinSection, false),
	{Number: 0x42, Unbuilt: zero, Fields: fields{field("terrain_type", 0, 8, Terrain), field("track_type", 8, 8, RailNumber)}},
	{Number: 0x43, Unbuilt: asIfBuilt, Fields: companyInfo},
	{Number: 0x44, Unbuilt: number(2), Fields: fields{
		flag("pbs_reserved", 0, Reserved),
		flag("pbs_reserved_or_disabled", 1, Reserved),
		flag("pbs_enabled", 2, number(1)),
	}},
	{Number: 0x45, Fields: railContinuation()},
	platformInfo(0x46, 0, true),
	platformInfo(0x47, WithinSection, true),
	platformInfo(0x49, WithinAxis, false),
	{Number: 0x4A, Fields: whole("animation_frame", 8, Frame)},

	{Number: 0x66, Fields: whole("nearby_tile_animation_frame", 32, nearbyPlatform(ownFrame))},
	{Number: 0x67, Unbuilt: asIfBuilt, If: HasAxis, Fields: landInfo(alongTrack, slopeAlongTrack, zero)},
	{Number: 0x68, Fields: neighbourInfo(nearbyPlatform, difference(AlongY, ofSubject(AlongY)),
		field("nearby_tile_tile_type", 12, 2, nearbyPlatform(part(StationTile, 1, 3))),
		field("", 14, 18, nearbyPlatform(zero)),
	)},
	{Number: 0x6A, Fields: whole("nearby_tile_grfid", 32, nearbyPlatform(neighbourGRFID))},
	{Number: 0x6B, Since: 14, Fields: whole("nearby_tile_station_id", 32, nearbyPlatform(neighbourID))},

	{Number: 0x82, Fields: whole("", 8, number(50))},
	{Number: VarStationName, Fields: whole("", 32, StationStatus.of(number(VarStationName)))},
	{Number: 0x86},
	{Number: VarOtherFacilities, Fields: whole("facilities", 8, stationFacilities)},

	// With no cargo to count, the game takes the first of the sprites for a lot.
	{Number: cargoset.VarLoading, Unbuilt: number(1), Fields: whole("", 1, when(IsWaypoint, number(1), muchWaits))},
	{Number: cargoset.VarStage, Unbuilt: zero, Fields: whole("", 16, onlyIf(TakesGoods, waitingStage))},
	{Number: VarForFoundations, Fields: whole("", 1, secondParam)},
	{Number: VarStationTile, Unbuilt: View, Fields: whole("", 8, StationTile)},
}

// The callbacks of stations.
var (
	StationAvailable  = TileCallback{0x13, "availability", 1 << 0}
	StationLayout     = TileCallback{0x14, "select_sprite_layout", 1 << 1}
	StationTileType   = TileCallback{0x24, "select_tile_type", 0}
	StationSlopeCheck = TileCallback{0x149, "tile_check", 1 << 4}
	StationAnimation  = animation(0x140, 0x141, 0x142, 1<<2, 1<<3)
)

var ofStops = propertiesOf(Stations, RoadStops)

// The properties of stations and road stops.
var (
	PropStopClass         = ofStops("class", OneLabel.at(0x08), OneLabel.at(0x08))
	PropStopName          = ofStops("name", u16(0x1C).since(14), u16(0x0A))
	PropStopClassName     = ofStops("classname", u16(0x1D).since(14), u16(0x0B))
	PropStopCallbacks     = ofStops("callback_flags", u8(0x0B), u8(0x11))
	PropStopCargoTriggers = ofStops("cargo_random_triggers", u32(0x12), u32(0x0D))
	PropStopFlags         = ofStops("general_flags", u8(0x13), u32(0x12))
	PropStopFrames        = ofStops("animation_info", u16(0x16), u16(0x0E))
	PropStopSpeed         = ofStops("animation_speed", u8(0x17), u8(0x0F))
	PropStopTriggers      = ofStops("animation_triggers", u16(0x18), u16(0x10))
	PropStopBadges        = ofStops("badges", WordList.at(0x1F).since(15), WordList.at(0x16).since(15))
	PropStopBridgeHeights = ofStops("minimum_bridge_height", OwnForm.at(0x20).since(15), OwnForm.at(0x13).since(15))
	PropStopBridgePillars = ofStops("bridge_pillars_flags", OwnForm.at(0x21).since(15), OwnForm.at(0x14).since(15))

	PropStationLayouts         = ofStops("", OwnForm.at(0x09))
	PropStationCopyLayouts     = ofStops("", ExtendedByte.at(0x0A))
	PropStationBarredCounts    = ofStops("disabled_platforms", u8(0x0C))
	PropStationBarredLengths   = ofStops("disabled_length", u8(0x0D))
	PropStationPlans           = ofStops("station_layouts", OwnForm.at(0x0E))
	PropStationCopyPlans       = ofStops("", ExtendedByte.at(0x0F))
	PropStationThreshold       = ofStops("cargo_threshold", u16(0x10))
	PropStationPylons          = ofStops("draw_pylon_tiles", u8(0x11))
	PropStationNoWires         = ofStops("hide_wire_tiles", u8(0x14))
	PropStationBlocked         = ofStops("non_traversable_tiles", u8(0x15))
	PropStationAdvancedLayouts = ofStops("sprite_layouts", OwnForm.at(0x1A))
	PropStationOldHeights      = ofStops("", LabelPair.at(0x1B))
	PropStationTileFlags       = ofStops("tile_flags", OwnForm.at(0x1E).since(15))

	PropRoadStopServes   = ofStops("availability_type", absent, u8(0x09))
	PropRoadStopDrawMode = ofStops("draw_mode", absent, u8(0x0C))
	_                    = ofStops("cost_multipliers", absent, u16(0x15))
)
