// What rail stations, road stops and airports share: the station that they belong to, and its cargo.
#pragma once
#include "things.hpp"
#include <list>

namespace probe::tiles {

// The game's list of waiting cargo. Its one packet is there only so that the list is not empty.
struct Waiting {
	u32 count;
	u64 total_age;
	std::map<u16, std::list<const void *>> packets;
	u32 reserved;
	std::map<u16, int> flows;
};

struct Goods { u32 most; u16 node, graph; u8 status, since_pickup, rating, last_speed, last_age, fraction; Waiting *waiting; };
struct StopState { u32 tile; u8 random, frame; };

struct Station {
	FIELD(u16, index, 8) FIELD(u32, tile, 12) FIELD(Town *, town, 112) FIELD(u8, facilities, 121) FIELD(u16, random, 180) FIELD(std::vector<StopState>, stops, 232)
	FIELD(Storage *, airport_storage, 312) FIELD(u8, visited_by, 392) FIELD(Goods, first_goods, 424)
	bool is_waypoint() { return facilities() & 0x80; }
	bool has_airport() { return facilities() & 0x08; }
	Goods *goods() { return &first_goods(); }
};

extern "C" Pool<Station> _station_pool;

Station *StationAt(u32 tile) { return _station_pool.at()[Bytes(tile).m2]; }

std::vector<u8> Cargoes()
{
	std::vector<u8> slots;
	for (u8 slot = 0; slot < 64; slot++) {
		if (cargoes[slot].bit() != 0xFF) slots.push_back(slot);
	}
	return slots;
}

// The station of a tile beside the area, if it has one of that sort. The game would join an airport too, but the library cannot.
u16 StationBeside(u32 north, Area area, bool waypoint)
{
	for (u32 tile : {north - 1, north - _map_size_x, north + area.width, north + area.height * _map_size_x}) {
		if (TypeOf(tile) == STATION && StationAt(tile)->is_waypoint() == waypoint && !StationAt(tile)->has_airport()) return Bytes(tile).m2;
	}
	return NEW_STATION;
}

string PoseGoods(Station *station)
{
	constexpr u8 ACCEPTED = 1, RATED = 2;
	static const std::vector<u8> packet(64, 0xFF);
	u32 one_in = Pick<u32>({1, 3, 3, 10, 1000});
	List list;
	for (u8 slot : Cargoes()) {
		Goods &g = station->goods()[slot];
		delete g.waiting;
		g = {0, g.node, g.graph, 0, 255, 175, 0, 255, 0, nullptr};
		if (!OneIn(one_in)) continue;
		u32 count = OneIn(5) ? 0 : Below(Pick<u32>({30, 300, 1500, 5000})), age = count > 0 ? Below(40) : 0;
		g = {0, g.node, g.graph, u8(RATED | Below(2) * ACCEPTED | Below(16) << 2), u8(Below(256)), u8(Below(256)), u8(1 + Below(255)), u8(Below(40)), 0, nullptr};
		g.waiting = new Waiting{count, u64{count} * age, {{0xFFFF, {packet.data()}}}};
		list.Add(Object().Int("cargo", slot).NonZero("waiting", count).NonZero("age", age).Int("status", g.status).NonZero("since_pickup", g.since_pickup)
			.NonZero("rating", g.rating).Int("last_speed", g.last_speed).NonZero("last_age", g.last_age));
	}
	return list;
}

void PoseStations(bool fully)
{
	for (size_t i = 0; i < _station_pool.size(); i++) {
		Station *station = _station_pool.at()[i];
		if (station == nullptr || TypeOf(station->tile()) != STATION) continue; // a picture's aircraft come from one that is gone
		Object record = Record("station").Int("station", i);
		if (fully) {
			station->random() = rng();
			record.Int("shared", station->random());
		}
		if (!station->is_waypoint()) {
			station->visited_by() = Below(32) << 1;
			record.NonZero("visited_by", station->visited_by()).Json("goods", PoseGoods(station));
		}
		record.Write();
	}
}

// What may happen at a platform or a road stop, with the game's numbers for it. Randomisation comes first.
struct StationEvent { const char *name; int randomisation, animation; bool has_cargo, everywhere; };

constexpr StationEvent STATION_EVENTS[] = {
	{"new cargo", 0, 1, true, true}, {"cargo taken", 1, 2, true, true}, {"arrives", 2, 3}, {"departs", 3, 4}, {"loads", 4, 5},
	{"acceptance", -1, 6, false, true}, {"reserved", 5, 8},
};

#define STATION_TRIGGER(name, kind) asm(name "P11BaseStation" TILE_AFTER_POINTER kind "h")
void RandomisePlatforms(Station *, u32, u8, u8) STATION_TRIGGER("_Z27TriggerStationRandomisation", "20StationRandomTrigger");
void AnimatePlatforms(Station *, u32, u8, u8) STATION_TRIGGER("_Z23TriggerStationAnimation", "23StationAnimationTrigger");
void RandomiseStops(Station *, u32, u8, u8) STATION_TRIGGER("_Z28TriggerRoadStopRandomisation", "20StationRandomTrigger");
void AnimateStops(Station *, u32, u8, u8) STATION_TRIGGER("_Z24TriggerRoadStopAnimation", "23StationAnimationTrigger");
void DrawBuiltInStationInMenu(int x, int y, u8 kind, u8 railtype, u8 roadtype, int layout) asm("_Z23StationPickerDrawSpriteii11StationType8RailType8RoadTypei");

enum StationKind : u8 { RAIL_STATION, AIRPORT, LORRY_STOP, BUS_STOP, RAIL_WAYPOINT = 7, ROAD_WAYPOINT };

StationKind KindAt(u32 tile) { return StationKind(More(tile).m6 >> 3 & 15); }

// What happens to a whole station reaches its platforms, and then its road stops.
void TriggerAtStation(u32 tile, const StationEvent &event, Object &record)
{
	u8 cargo = event.has_cargo ? Pick(Cargoes()) : NO_CARGO;
	record.Str("event", event.name).Json("at", Position(tile));
	if (event.has_cargo) record.Int("cargo", cargo);
	Station *station = StationAt(tile);
	u32 where = event.everywhere ? station->tile() : tile;
	bool is_rail = KindAt(tile) == RAIL_STATION || KindAt(tile) == RAIL_WAYPOINT;
	if (event.everywhere || is_rail) {
		if (event.randomisation >= 0) RandomisePlatforms(station, where, event.randomisation, cargo);
		AnimatePlatforms(station, where, event.animation, cargo);
	}
	if (event.everywhere || !is_rail) {
		if (event.randomisation >= 0) RandomiseStops(station, where, event.randomisation, cargo);
		AnimateStops(station, where, event.animation, cargo);
	}
}

template <class Spec> bool IsForWaypoints(const Class<Spec> &group) { return Label(group.label) == "WAYP" || group.label >> 24 == 0xFF; }

} // namespace probe::tiles
