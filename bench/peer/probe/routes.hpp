// Lays out somewhere for each kind of vehicle to run, and gives it its orders.
#pragma once
#include "build.hpp"

namespace probe {

enum Side : u8 { NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST };
enum Piece : u8 { ALONG_X, ALONG_Y, LEFT = 4, RIGHT = 5 };

constexpr u32 FIELD_SIZE = 32;
u32 field_x, field_y; // the north corner of a level square of land

u32 At(u32 x, u32 y) { return (field_y + y) * _map_size_x + field_x + x; }

void Must(Cost cost, int line = __builtin_LINE())
{
	if (!cost.ok()) Fail(("cannot build the route at line " + to_string(line) + " of routes.hpp").c_str());
}

bool FieldIsFree()
{
	for (u32 y = 0; y < FIELD_SIZE; y++) {
		for (u32 x = 0; x < FIELD_SIZE; x++) {
			if (GroundHeight(16 * (field_x + x), 16 * (field_y + y)) != 8 || !BuildRailDepot(NO_DEMOLITION | NO_WATER, At(x, y), 0, 0).ok()) return false;
		}
	}
	return true;
}

// Finds the field, and builds what aircraft and ships share. New aircraft then come from a large airport.
void BuildPorts()
{
	for (field_x = field_y = 24; !FieldIsFree(); field_x++, field_y++) {
		if (field_x + FIELD_SIZE + 2 > _map_size_x) Fail("the map has no level field");
	}
	constexpr u8 CITY_AIRPORT = 1;
	if (_cur_year < 1955) Fail("a run needs a --year from 1955 on, when the game has the airport that it uses");
	Must(BuildAirport(EXECUTE, At(0, 24), CITY_AIRPORT, 0, NEW_STATION, true));
	Must(BuildAirport(EXECUTE, At(24, 24), CITY_AIRPORT, 0, NEW_STATION, true));
	hangar = At(5, 24);
	u32 dock = FirstTileWhere([](u32 flags, u32 tile) { return BuildDock(flags | NO_DEMOLITION, tile, NEW_STATION, true); });
	ship_depot = FirstTileWhere([](u32 flags, u32 tile) { return BuildShipDepot(flags, tile, ALONG_X); }, dock - 2 * _map_size_x - 8);
}

// From a depot through a station, across the corners of some tiles, and on to a terminus.
u32 BuildRailway(u8 type)
{
	Must(BuildRailDepot(EXECUTE, At(0, 0), type, SOUTH_WEST));
	for (u32 x = 1; x < 12; x++) Must(BuildRail(EXECUTE, At(x, 0), type, ALONG_X, false));
	Must(BuildRailStation(EXECUTE, At(12, 0), type, ALONG_X, 1, 4, 0, 0, NEW_STATION, true));
	for (u32 i = 0; i < 6; i++) {
		Must(BuildRail(EXECUTE, At(16 + i, i), type, RIGHT, false));
		Must(BuildRail(EXECUTE, At(16 + i, i + 1), type, i < 5 ? LEFT : ALONG_Y, false));
	}
	for (u32 y = 7; y < 14; y++) Must(BuildRail(EXECUTE, At(21, y), type, ALONG_Y, false));
	Must(BuildRailStation(EXECUTE, At(21, 14), type, ALONG_Y, 1, 4, 0, 0, NEW_STATION, true));
	return At(0, 0);
}

bool IsAtPlatform(Vehicle *v) { return (v->tile() >= At(12, 0) && v->tile() <= At(15, 0)) || v->tile() >= At(21, 14); }

// From a depot through stops for buses and lorries, round a corner, and through two more.
u32 BuildStreet(u8 type)
{
	constexpr u8 X = 0b1010, Y = 0b0101, CORNER = 0b1100;
	Must(BuildRoadDepot(EXECUTE, At(0, 0), type, SOUTH_WEST));
	for (u32 i = 1; i < 8; i++) {
		Must(BuildRoad(EXECUTE, At(i, 0), X, type, 0, NO_TOWN));
		Must(BuildRoad(EXECUTE, At(8, i), Y, type, 0, NO_TOWN));
	}
	Must(BuildRoad(EXECUTE, At(8, 0), CORNER, type, 0, NO_TOWN));
	for (u8 for_lorries : {0, 1}) {
		Must(BuildThroughStop(At(4 + for_lorries, 0), for_lorries, NORTH_EAST, type));
		Must(BuildThroughStop(At(8, 4 + for_lorries), for_lorries, SOUTH_EAST, type));
	}
	return At(0, 0);
}

// Returns the depot.
u32 BuildRoute(Engine *e)
{
	return e->kind() == TRAIN ? BuildRailway(e->railtype()) : e->kind() == ROAD ? BuildStreet(e->roadtype()) : DepotFor(e);
}

// The game refuses the stations that do not suit the vehicle. Station 0 is the small airport.
void OrderToEveryStation(Vehicle *front)
{
	u8 count = 0;
	for (u16 station = 1; station < 10; station++) {
		Order order{};
		order.type() = 0x21; // go to a station, and stop at its far end
		order.destination() = station;
		order.refit() = 0xFE; // none
		order.max_speed() = 0xFFFF;
		count += InsertOrder(EXECUTE, front->index(), count, order).ok();
	}
}

} // namespace probe
