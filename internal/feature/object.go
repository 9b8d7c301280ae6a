package feature

import "github.com/newgrf-go/newgrf/cargoset"

// ObjectTable holds the variables of objects.
var ObjectTable = newTileTable(Objects, objectVariables, townVariables)

// objectID is 0xFFFF where there is no object, and 0xFFFE for another set's.
var objectID = when(is(TileClass, ObjectClass), when(SameSet, LocalID, number(0xFFFE)), number(word))

var objectVariables = []Variable{
	{Number: 0x40, Fields: relativePosition},
	{Number: 0x41, Unbuilt: asIfBuilt, If: OnMap, Fields: fields{
		field("terrain_type", 0, 3, Terrain),
		field("tile_slope", 8, 5, TileSlope),
	}},
	{Number: 0x42, Unbuilt: Date, Fields: fields{field("build_date", 0, 32, BuildDate).in(InDate)}},
	{Number: 0x43, Fields: whole("animation_frame", 8, Frame)},
	{Number: 0x44, Unbuilt: asIfBuilt, Fields: whole("owner", 8, Company)},
	{Number: 0x45, Unbuilt: asIfBuilt, If: OnMap, Fields: placeInTown},
	{Number: 0x46, Unbuilt: asIfBuilt, If: OnMap, Fields: whole("town_euclidean_dist", 32, TownDistanceSquared)},
	{Number: 0x47, Fields: whole("colour", 8, BuildingColour)},
	{Number: 0x48, Unbuilt: asIfBuilt, Fields: whole("view", 8, View)},
	{Number: cargoset.VarRandom, Unbuilt: zero, Fields: fields{field("random_bits", 8, 8, TileRandom)}},

	{Number: 0x60, Unbuilt: asIfBuilt, If: OnMap, Fields: fields{
		field("nearby_tile_object_type", 0, 16, nearby(objectID)),
		field("nearby_tile_object_view", 16, 4, nearby(onlyIf(is(TileClass, ObjectClass), onlyIf(SameSet, View)))),
	}},
	{Number: 0x61, Unbuilt: asIfBuilt, If: OnMap, Fields: whole("nearby_tile_random_bits", 8, nearby(onlyIf(SameBuilding, TileRandom)))},
	{Number: 0x62, Unbuilt: asIfBuilt, If: OnMap, Fields: landInfo(nearby, TileSlope, SameBuilding)},
	{Number: 0x63, Fields: whole("nearby_tile_animation_frame", 8, nearby(onlyIf(SameBuilding, Frame)))},
	{Number: 0x64, Unbuilt: asIfBuilt, If: OnMap, Fields: fields{
		field("object_distance", 0, 16, BuildingDistance.ofSet(lowByte(param))),
		field("object_count", 16, 16, BuildingCount.ofSet(lowByte(param))),
	}},
	{Number: 0x7A, Since: 15, Unbuilt: asIfBuilt, Fields: whole("has_badge", 32, HasBadge.of(param))},
}

// The callbacks of objects.
var (
	ObjectSlopeCheck = TileCallback{0x157, "tile_check", 1 << 0}
	ObjectColour     = TileCallback{0x15B, "colour", 1 << 3}
	ObjectText       = TileCallback{0x15C, "additional_text", 1 << 4}
	ObjectAnimation  = animation(0x159, 0x158, 0x15A, 1<<1, 1<<2)
)

var ofObjects = propertiesOf(Objects)

// The properties of objects.
var (
	PropObjectClass     = ofObjects("class", OneLabel.at(0x08))
	PropObjectClassName = ofObjects("classname", u16(0x09))
	PropObjectName      = ofObjects("name", u16(0x0A))
	PropObjectClimates  = ofObjects("climates_available", u8(0x0B))
	PropObjectSize      = ofObjects("size", u8(0x0C))
	_                   = ofObjects("build_cost_multiplier", u8(0x0D))
	PropObjectFrom      = ofObjects("introduction_date", u32(0x0E))
	PropObjectUntil     = ofObjects("end_of_life_date", u32(0x0F))
	PropObjectFlags     = ofObjects("object_flags", u16(0x10))
	PropObjectFrames    = ofObjects("animation_info", u16(0x11))
	PropObjectSpeed     = ofObjects("animation_speed", u8(0x12))
	PropObjectTriggers  = ofObjects("animation_triggers", u16(0x13))
	_                   = ofObjects("remove_cost_multiplier", u8(0x14))
	PropObjectCallbacks = ofObjects("callback_flags", u16(0x15))
	PropObjectHeight    = ofObjects("height", u8(0x16))
	PropObjectViews     = ofObjects("num_views", u8(0x17))
	_                   = ofObjects("count_per_map256", u8(0x18))
	PropObjectBadges    = ofObjects("badges", WordList.at(0x19).since(15))
)
