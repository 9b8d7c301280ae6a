package feature

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
)

// The tables of airports, and of their tiles. An airport's own graph is asked only in the menu, which has no town.
var (
	AirportTable     = newTileTable(Airports, airportVariables, []Variable{{Number: cargoset.VarRandom, Unbuilt: zero}})
	AirportTileTable = newTileTable(AirportTiles, airportTileVariables, airportVariables)
)

var airportVariables = slices.Concat(baseStationVariables, []Variable{
	{Number: 0x40, Unbuilt: asIfBuilt, Fields: whole("layout", 8, View)},
	{Number: cargoset.VarRandom, Unbuilt: zero, Fields: fields{field("random_bits", 8, 16, BuildingRandom)}},
	{Number: 0x7A, Since: 15, Unbuilt: asIfBuilt, Fields: whole("has_badge", 32, BuildingHasBadge.of(param))},
	{Number: 0x7C, Fields: whole("LOAD_PERM", 32, BuildingStored.of(param))},
	{Number: VarOtherFacilities, Fields: whole("facilities", 8, stationFacilities)},
	{Number: 0xFA, Fields: fields{field("build_date_since_1920", 0, 16, shortDate(BuildDate)).in(InDateSince1920)}},
})

var airportTileVariables = []Variable{
	{Number: 0x41, Fields: whole("terrain_type", 8, Terrain)},
	{Number: 0x42, Fields: whole("town_radius_group", 3, NearestTownZone)},
	{Number: 0x43, Fields: relativePosition},
	{Number: 0x44, Fields: whole("animation_frame", 8, Frame)},
	{Number: cargoset.VarRandom, Fields: fields{
		field("random_bits_station", 8, 16, BuildingRandom),
		field("random_bits_tile", 24, 4, TileRandom),
	}},
	{Number: 0x60, Fields: landInfo(nearby, TileSlope, SameBuilding)},
	{Number: 0x61, Fields: whole("nearby_tile_animation_frame", 32, nearby(ownFrame))},
	{Number: 0x62, Fields: whole("nearby_tile_airporttile_id", 16, nearby(tileID))},
	{Number: 0x7A, Since: 15, Fields: whole("has_badge", 32, HasBadge.of(param))},
}

// The callbacks of airports, and of their tiles.
var (
	AirportText       = TileCallback{0x155, "additional_text", 0}
	AirportLayoutName = TileCallback{0x156, "layout_name", 0}
	AirportFoundation = TileCallback{0x150, "foundations", 1 << 5}
	AirportAnimation  = animation(0x152, 0x153, 0x154, 1<<0, 1<<1)
)

var ofAirports = propertiesOf(Airports)

// The properties of airports.
var (
	PropAirportSubstitute  = ofAirports("override", u8(0x08))
	PropAirportLayouts     = ofAirports("layouts", OwnForm.at(0x0A))
	PropAirportYears       = ofAirports("years_available", u32(0x0C))
	PropAirportSize        = ofAirports("ttd_airport_type", u8(0x0D))
	PropAirportCatchment   = ofAirports("catchment_area", u8(0x0E))
	PropAirportNoise       = ofAirports("noise_level", u8(0x0F))
	PropAirportName        = ofAirports("name", u16(0x10))
	PropAirportMaintenance = ofAirports("maintenance_cost", u16(0x11))
	PropAirportBadges      = ofAirports("badges", WordList.at(0x12).since(15))
)

var ofAirportTiles = propertiesOf(AirportTiles)

// The properties of airports' tiles.
var (
	PropAirportTileSubstitute = ofAirportTiles("substitute", u8(0x08))
	PropAirportTileOverride   = ofAirportTiles("override", u8(0x09))
	PropAirportTileCallbacks  = ofAirportTiles("callback_flags", u8(0x0E))
	PropAirportTileFrames     = ofAirportTiles("animation_info", u16(0x0F))
	PropAirportTileSpeed      = ofAirportTiles("animation_speed", u8(0x10))
	PropAirportTileTriggers   = ofAirportTiles("animation_triggers", u8(0x11))
	PropAirportTileBadges     = ofAirportTiles("badges", WordList.at(0x12).since(15))
)
