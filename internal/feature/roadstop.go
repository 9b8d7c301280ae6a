package feature

import "slices"

// The tiles of road stops and road waypoints.
var (
	// IsRoadStop and StopKind can be read at any Place. That is 0 for buses, 1 for lorries and 2 for a waypoint.
	IsRoadStop = define(Quantity{Name: "is road stop", Changes: WithMakeUp, Most: 1})
	StopKind   = define(Quantity{Name: "stop kind", Changes: WithMakeUp, Most: 2})
	// FirstStop is only kept: it has the X and Y of the stop that the variable in Param is about.
	FirstStop = define(Quantity{Name: "first stop", Changes: WithBuilding, Most: dword, Default: dword})
	// RoadNumber and TramNumber are the set's own for the subject's types, or all ones where it has none.
	RoadNumber = define(Quantity{Name: "road number", Changes: WithMakeUp, Most: dword})
	TramNumber = define(Quantity{Name: "tram number", Changes: WithMakeUp, Most: dword})
)

// RoadStopTable holds the variables of road stops and road waypoints.
var RoadStopTable = newTileTable(RoadStops, slices.Concat(roadStopVariables, stopVariables(onlyIf(TakesGoods, TileRandom))), townVariables)

func nearbyStop(f Formula) Formula { return nearby(when(IsRoadStop, f, allOnes)) }

var roadStopVariables = []Variable{
	{Number: 0x40, Unbuilt: asIfBuilt, Fields: whole("view", 8, StationTile)},
	{Number: 0x41, Unbuilt: asIfBuilt, Fields: whole("stop_type", 8, StopKind)},
	{Number: 0x42, Unbuilt: zero, Fields: fields{field("terrain_type", 0, 8, Terrain), field("tile_slope", 8, 5, TileSlope)}},
	{Number: 0x43, Unbuilt: asIfBuilt, Fields: whole("road_type", 32, RoadNumber)},
	{Number: 0x44, Unbuilt: asIfBuilt, Fields: whole("tram_type", 32, TramNumber)},
	{Number: 0x45, Unbuilt: zero, Fields: placeInTown},
	{Number: 0x46, Unbuilt: zero, Fields: whole("town_euclidean_dist", 32, TownDistanceSquared)},
	{Number: 0x47, Unbuilt: asIfBuilt, Fields: companyInfo},
	{Number: 0x49, Unbuilt: zero, Fields: whole("animation_frame", 8, Frame)},
	{Number: 0x50, Since: 15, Unbuilt: asIfBuilt, Fields: fields{flag("drawn_in_gui", 4, not(OnMap))}},

	{Number: 0x66, Unbuilt: allOnes, Fields: whole("nearby_tile_animation_frame", 32, nearbyStop(ownFrame))},
	{Number: 0x67, Unbuilt: zero, Fields: landInfo(nearby, TileSlope, zero)},
	{Number: 0x68, Unbuilt: allOnes, Fields: neighbourInfo(nearbyStop, not(not(difference(StationTile, ofSubject(StationTile)))),
		field("nearby_tile_view", 12, 4, nearbyStop(StationTile)),
		field("nearby_tile_stop_type", 16, 4, nearbyStop(StopKind)),
		flag("nearby_tile_same_stop_type", 20, nearbyStop(not(difference(StopKind, ofSubject(StopKind))))),
		field("", 21, 11, nearbyStop(zero)),
	)},
	{Number: 0x6A, Unbuilt: allOnes, Fields: whole("nearby_tile_grfid", 32, nearbyStop(neighbourGRFID))},
	{Number: 0x6B, Unbuilt: allOnes, Fields: whole("nearby_tile_road_stop_id", 32, nearbyStop(neighbourID))},
	{Number: VarOtherFacilities, Unbuilt: zero, Fields: whole("facilities", 8, stationFacilities)},
}

// RoadStopAnimation names the callbacks of road stops, which also have [StationAvailable].
var RoadStopAnimation = animation(0x140, 0x141, 0x142, 1<<1, 1<<2)
