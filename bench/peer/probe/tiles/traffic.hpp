// The vehicles in a picture: bought in depots that are then taken away, and stood on track, at platforms, at sea or in the air.
#pragma once
#include "../timing.hpp"
#include "track.hpp"

namespace probe::tiles {

void PlaceAircraft(Vehicle *, int x, int y, int z) asm("_Z19SetAircraftPositionP8Aircraftiii");
void PlaceOnScreen(Vehicle *, bool mark) asm("_ZN7Vehicle14UpdateViewportEb");

Fleet fleet;
std::map<Vehicle *, std::pair<u32, u8>> ways; // the north tile and the axis of a straight line for each consist

constexpr u32 WAY_LENGTH = 5;
constexpr u8 HIDDEN = 1;

void BuyVehicles()
{
	std::vector<TileBytes> bytes(tile_bytes, tile_bytes + _map_size);
	std::vector<MoreTileBytes> more(more_tile_bytes, more_tile_bytes + _map_size);
	BuildDepots();
	company->colour1() = 4;
	company->colour2() = 8;
	for (Engine *e : Engines()) {
		e->available_to() = 0xFFFF;
		e->flags() = 1;
	}
	if (!Stock().empty()) {
		for (Engine *e : Engines()) WriteEngine(e, false);
		// Each set has its share, however few types it has. The rest stay hidden.
		std::map<int, size_t> shown;
		for (Vehicle *front : BuildFleet(600)) {
			if (shown[GrfOf(_engine_pool.at()[front->engine()])]++ < 8 && fleet.size() < 32) fleet.push_back(front);
		}
	}
	std::copy(bytes.begin(), bytes.end(), tile_bytes);
	std::copy(more.begin(), more.end(), more_tile_bytes);
	_animated_tiles.clear();
}

void LayWaysForVehicles()
{
	for (Vehicle *front : fleet) {
		u8 axis = Below(2);
		Area area = front->kind() > ROAD ? Area{1, 1} : axis == 0 ? Area{WAY_LENGTH, 1} : Area{1, WAY_LENGTH};
		for (int i = 0; i < 5000 && ways.count(front) == 0; i++) {
			u32 north = Site(ANYWHERE, area);
			if (area.All(north, [&](u32 tile) { return TypeOf(tile) == (front->kind() == SHIP ? WATER : CLEAR) && InfoOf(tile).slope == 0; })) ways[front] = {north, axis};
		}
		if (ways.count(front) == 0 || front->kind() > ROAD) continue;
		Engine *e = _engine_pool.at()[front->engine()];
		area.All(ways[front].first, [&](u32 tile) {
			if (front->kind() == TRAIN) return BuildAt(track.Rail(e->railtype()), Track::RailPlan(e->railtype(), {axis}), tile);
			return BuildAt(track.Road(e->roadtype()), Track::RoadPlan(e->roadtype(), axis == 0 ? 0b1010 : 0b0101), tile);
		});
	}
}

// Every other train goes to a platform, where there are any.
void MoveTrainsToPlatforms()
{
	std::vector<u32> platforms;
	for (Building &building : buildings) {
		if (building.thing->kind == "station" && building.tiles.size() > 1) platforms.push_back(building.tiles[0]);
	}
	std::shuffle(platforms.begin(), platforms.end(), rng);
	for (auto front : fleet) {
		if (front->kind() != TRAIN || platforms.empty() || OneIn(2)) continue;
		ways[front] = {platforms.back(), Bytes(platforms.back()).m5 & 1};
		platforms.pop_back();
	}
}

// An aircraft's box depends on its phase of flight, so that is given whether or not its set reads it.
void SetPhase(Vehicle *aircraft, bool flies)
{
	constexpr u8 AT_TERMINAL = 2, FLYING = 14, MOVEMENT = 0xE2;
	aircraft->air_state() = flies ? FLYING : AT_TERMINAL;
	reads_in_motion[aircraft] = {{0, MOVEMENT, 0, ValueOf(aircraft, {MOVEMENT})}};
}

// It faces north-east or north-west, with its front in the way's north tile. Ships and aircraft keep their random direction.
void Stand(Vehicle *front, u32 tile, u8 axis)
{
	static constexpr void (*update_box[])(Vehicle *) = {UpdateTrainBox, UpdateRoadBox, UpdateShipBox, UpdateAircraftBox};
	bool flies = front->kind() == AIRCRAFT && OneIn(2);
	if (front->kind() == AIRCRAFT) SetPhase(front, flies);
	i32 at[2] = {i32(16 * XOf(tile) + 8), i32(16 * YOf(tile) + 8)};
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		if (v != front && v->kind() <= ROAD) at[axis] += (v->length() + v->previous()->length()) / 2;
		at[axis] = std::min<i32>(at[axis], 16 * _map_size_x - 32);
		v->status() &= ~HIDDEN;
		v->x() = at[0];
		v->y() = at[1];
		v->z() = GroundHeight(at[0], at[1]);
		if (v->kind() <= ROAD) v->direction() = axis == 0 ? 1 : 7;
		if (v->kind() <= ROAD) v->tile() = tile;
		if (v->kind() == TRAIN) v->train_track() = 1 << axis;
		update_box[v->kind()](v);
	}
	if (front->kind() == TRAIN) rail_depots[More(tile).m8 & 63] = tile; // WriteConsist finds the type of track there
	EachDrawn(front, [](Vehicle *v) { Image(v, 0, &v->shown()); });
	if (front->kind() == AIRCRAFT) PlaceAircraft(front, at[0], at[1], front->z() + 1 + flies * Below(80));
	for (Vehicle *v = front; v != nullptr; v = v->next()) PlaceOnScreen(v, false);
}

void PlaceVehicles()
{
	MoveTrainsToPlatforms();
	WatchReads(true);
	if (!fleet.empty()) WriteClock();
	for (Vehicle *front : fleet) {
		Shuffle(front);
		if (ways.count(front) == 0) {
			for (Vehicle *v = front; v != nullptr; v = v->next()) v->status() |= HIDDEN;
			continue;
		}
		Stand(front, ways[front].first, ways[front].second);
		WriteConsist(front, 0);
	}
}

} // namespace probe::tiles
