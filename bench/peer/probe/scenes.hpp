// Has the game's sorter put random scenes in order, and times it.
#pragma once
#include "states.hpp"

void SetAircraftPosition(Vehicle *, int x, int y, int z) asm("_Z19SetAircraftPositionP8Aircraftiii");

// The game's ParentSpriteToDraw, with our own number where the sprite's would be.
struct alignas(16) Sortable { i32 min[3], x, max[3], y; u32 number; char rest[28]; };
void SortSprites(std::vector<Sortable *> *) asm("_Z30ViewportSortParentSpritesSSE41PSt6vectorIP18ParentSpriteToDrawSaIS1_EE");

namespace probe {

using Boxes = std::vector<Sortable>;

void AddBox(Boxes &boxes, i32 x, i32 y, i32 z, i32 width, i32 depth, i32 height)
{
	boxes.push_back({{x, y, z}, 0, {x + width - 1, y + depth - 1, z + height - 1}, 0, u32(boxes.size())});
}

// Adds the box that the game keeps around a vehicle. Its fields lie just after the direction.
void AddVehicleBox(Boxes &boxes, Vehicle *v)
{
	static constexpr void (*update_box[])(Vehicle *) = {UpdateTrainBox, UpdateRoadBox, UpdateShipBox, UpdateAircraftBox};
	update_box[v->kind()](v);
	const int8_t *b = reinterpret_cast<int8_t *>(&v->direction()) + 3;
#if GAME == 15
	AddBox(boxes, v->x() + b[0], v->y() + b[1], v->z() + b[2], b[3], b[4], b[5]); // origin, extent
#else
	AddBox(boxes, v->x() + b[5] + b[3], v->y() + b[6] + b[4], v->z(), b[0] - b[3], b[1] - b[4], b[2]); // extent, box's offset, sprite's
#endif
}

string BoxesJson(const Boxes &boxes)
{
	List list;
	for (const Sortable &b : boxes) {
		List box;
		for (int axis = 0; axis < 3; axis++) box.Add(to_string(b.min[axis]));
		for (int axis = 0; axis < 3; axis++) box.Add(to_string(b.max[axis] - b.min[axis] + 1));
		list.Add(box);
	}
	return list;
}

// Adds the boxes' numbers from back to front, and the median time of a sort.
void AddOrder(Object &scene, Boxes &boxes)
{
	using Clock = std::chrono::steady_clock;
	std::vector<Sortable *> sorted;
	std::vector<long long> times;
	auto end = Clock::now() + std::chrono::milliseconds(Option("PEER_TIME_MS"));
	do {
		sorted.clear();
		for (Sortable &b : boxes) sorted.push_back(&b);
		auto start = Clock::now();
		SortSprites(&sorted);
		times.push_back(std::chrono::nanoseconds(Clock::now() - start).count());
	} while (Clock::now() < end);
	std::sort(times.begin(), times.end());
	std::vector<u32> order;
	for (Sortable *b : sorted) order.push_back(b->number);
	scene.Json("order", Numbers(order));
	if (Option("PEER_TIME_MS") > 0) scene.Flag("timed", true).Int("sort_ns", times[times.size() / 2]);
}

// Brings a consist's front to a place. For an aircraft, adds its phase of flight and the land that its shadow may fall on.
void Gather(Vehicle *front, i32 x, i32 y, List &aircraft)
{
	constexpr int FLYING = 14, TOUCHING_DOWN = 18, SHADOW_REACH = 32;
	i32 dx = x - front->x(), dy = y - front->y(), dz = GroundHeight(x, y) + (OneIn(4) ? Below(12) : 0) - front->z();
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		v->x() += dx; v->y() += dy; v->z() += dz;
	}
	if (front->kind() != AIRCRAFT) return;
	if (front->air_state() == TOUCHING_DOWN) front->air_state() = FLYING; // in a hangar, variable E2 does not tell them apart
	SetAircraftPosition(front, x, y, front->z() + (OneIn(2) ? 1 : Below(120)));
	std::vector<u32> land;
	for (int back = 0; back < SHADOW_REACH; back++) land.push_back(GroundHeight(x, y - back + 1));
	aircraft.Add(Object().Int("movement", ValueOf(front, {0xE2})).Json("land", Numbers(land)));
}

// Crowds the fleet and some buildings into a square. The sorter gets them in that order, each shadow before its aircraft.
void WriteScene(const Fleet &fleet)
{
	i32 side = 16 << Below(4), corner = 400 + Below(1000);
	auto place = [&] { return corner + i32(Below(side)); };
	Boxes boxes;
	for (int n = Below(20); n > 0; n--) {
		i32 x = place(), y = place();
		AddBox(boxes, x, y, GroundHeight(x, y) + (OneIn(3) ? Below(20) : 0), Below(17), Below(17), Below(40));
	}
	Object scene = Record("scene").Json("boxes", BoxesJson(boxes));
	List aircraft;
	for (Vehicle *front : fleet) {
		i32 x = place(), y = place();
		Gather(front, x, y, aircraft);
		WriteConsist(front, 0);
		for (Vehicle *v = front; v != nullptr; v = v->next()) {
			if (!IsDrawn(v) || v->status() & 1) continue;
			if (v->kind() == AIRCRAFT) AddVehicleBox(boxes, v->next());
			AddVehicleBox(boxes, v);
			if (v->kind() == AIRCRAFT && v->next()->next() != nullptr) AddVehicleBox(boxes, v->next()->next());
		}
	}
	scene.Json("aircraft", aircraft);
	AddOrder(scene, boxes);
	scene.Write();
}

// Adds n boxes the size of vehicles, in no order, in a square. One in ten flies.
void AddTraffic(Boxes &boxes, int n, i32 side)
{
	static constexpr i32 sizes[][2] = {{3, 3}, {8, 3}, {3, 8}, {4, 3}, {3, 4}, {8, 3}, {3, 8}, {32, 6}, {6, 32}, {24, 24}};
	while (n-- > 0) {
		i32 kind = Below(10), x = Below(side), y = Below(side);
		AddBox(boxes, x, y, kind == 9 ? 60 + Below(100) : 8 * Below(2), sizes[kind][0], sizes[kind][1], 6);
	}
}

// Adds a square of tiles, row by row as the game does, each with a house or with two platforms and a roof.
void AddTown(Boxes &boxes, i32 tiles)
{
	for (i32 row = 0; row < 2 * tiles - 1; row++) {
		for (i32 y = std::max(0, row - tiles + 1); y <= std::min(row, tiles - 1); y++) {
			i32 x = row - y;
			if (y % 3 != 0) {
				AddBox(boxes, 16 * x, 16 * y, 0, 16, 16, 20 + Below(60));
				continue;
			}
			AddBox(boxes, 16 * x, 16 * y, 0, 16, 5, 2);
			AddBox(boxes, 16 * x, 16 * y + 11, 0, 16, 5, 2);
			AddBox(boxes, 16 * x, 16 * y, 16, 16, 16, 10);
		}
	}
}

// Each scene has two boxes to a tile, but a jam has 32.
void RaceSorter()
{
	for (string name : {"town", "traffic", "jam"}) {
		for (int n : {100, 1000, 5000, 10000, 50000}) {
			Boxes boxes;
			i32 tiles = sqrt(n / 2);
			if (name == "town") AddTown(boxes, tiles);
			AddTraffic(boxes, n - boxes.size(), (name == "jam" ? 4 : 16) * tiles);
			Object scene = Record("scene").Str("name", name).Json("boxes", BoxesJson(boxes));
			AddOrder(scene, boxes);
			scene.Write();
		}
	}
}

void WriteScenes(int scenes)
{
	if (Option("PEER_TIME_MS") > 0) return RaceSorter();
	Fleet fleet = BuildFleet(Option("PEER_VEHICLES"));
	for (i32 start = _date; scenes > 0; scenes--) {
		std::shuffle(fleet.begin(), fleet.end(), rng);
		WriteFrame(start, fleet);
		WriteScene(fleet);
	}
}

} // namespace probe
