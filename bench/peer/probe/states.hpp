// Puts consists in random states, and writes down what the game would draw.
#pragma once
#include "engines.hpp"

namespace probe {

inline void Image(Vehicle *v, u32 view, Layers *layers)
{
	static constexpr void (*by_kind[])(Vehicle *, u8, u32, Layers *) = {TrainImage, RoadImage, ShipImage, AircraftImage};
	by_kind[v->kind()](v, v->direction(), view, layers);
}

constexpr int step[8][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}};

void Shuffle(Vehicle *front)
{
	bool loading = OneIn(3), reversed = OneIn(4), unloading = loading && OneIn(2), crashed = OneIn(40), bends = OneIn(2);
	u32 fill = Below(4), motion = rng() & 0xFFFFFF, track = front->tile();
	i32 built = std::max<i32>(1, _cur_year - Below(50)), x = 500 + Below(500), y = 500 + Below(500), z = 16 + 8 * Below(4);
	u8 direction = Below(8);
	if (front->kind() == TRAIN && OneIn(2)) {
		do track = rail_depots[Below(64)]; while (track == 0);
	}
	front->order() = loading ? 3 : 1;
	front->speed() = loading || OneIn(6) ? 0 : Below(front->kind() == AIRCRAFT ? 900 : 250);
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		if (v != front && v->kind() <= ROAD) {
			if (bends && OneIn(3)) direction = (direction + (OneIn(2) ? 1 : 7)) % 8;
			int gap = (v->length() + v->previous()->length()) / (direction % 2 == 0 ? 4 : 2);
			x -= step[direction][0] * gap;
			y -= step[direction][1] * gap;
			if (OneIn(8)) z += Below(5) - 2;
		}
		if (OneIn(4) && (v->kind() == TRAIN && !(v->subtype() & 2))) built = std::max<i32>(1, _cur_year - Below(50));
		v->x() = x; v->y() = y; v->z() = z;
		v->direction() = direction;
		v->motion() = v == front ? motion : 0;
		v->random() = rng();
		v->build_year() = built;
		v->age() = (_cur_year - built) * 365 + Below(365);
		v->last_service() = std::max<i32>(0, _date - Below(400));
		v->load() = v->load_kept() = fill == 0 ? 0 : fill == 1 ? v->capacity() : Below(v->capacity() + 1);
		v->status() = (v->status() & 0x2C) | (crashed ? 0x80 : 0) | (OneIn(30) ? 1 : 0) | (v == front && front->speed() == 0 && OneIn(3) ? 2 : 0);
		v->flags() = (v->flags() & ~2) | (unloading ? 2 : 0);
		v->variable_cache() = 0;
		v->recolour_cache() = 0;
		if (v->kind() == SHIP) v->ship_rotation() = direction;
		if (v->kind() != TRAIN) continue;
		v->tile() = track;
		v->train_track() = direction % 2 == 1 ? (direction % 4 == 1 ? 1 : 2) : direction % 4 == 0 ? 16 : 4;
		v->train_flags() = (v->train_flags() & ~128) | (reversed && v == front ? 128 : 0);
	}
	if (front->kind() != AIRCRAFT) return;
	front->air_state() = loading ? 2 : 1 + Below(18);
	if (front->air_state() >= 12) front->z() += Below(200);
	if (Vehicle *rotor = front->next()->next()) rotor->air_state() = Below(4);
}

Object State(Vehicle *v)
{
	Object o = Shape(v);
	o.NonZero("load", v->load()).Int("direction", v->direction()).Json("at", List().Add(to_string(v->x())).Add(to_string(v->y())).Add(to_string(v->z())))
		.NonZero("speed", v->speed()).NonZero("motion", v->motion()).Int("random", v->random()).Int("built", v->build_year()).Int("age", v->age())
		.Int("max_age", v->max_age()).Int("serviced", v->last_service()).Flag("hidden", v->status() & 1).Flag("stopped", v->status() & 2)
		.Flag("crashed", v->status() & 0x80).Flag("unloading", v->flags() & 2).Flag("reversed", v->kind() == TRAIN && v->train_flags() & 128);
	if (strcmp(Role(v), "rotor") == 0) o.Int("frame", v->air_state());
	return o;
}

void WriteConsist(Vehicle *front, u32 view)
{
	List vehicles;
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		bool crashed = v->status() & 0x80;
		Object o = State(v);
		if (IsDrawn(v)) {
			Layers layers;
			reads = reads_in_motion[v];
			Image(v, view, &layers);
			o.Json("layers", LayersJson(layers, VehicleRecolour(v), crashed));
			if (!IsCustom(layers)) o.Json("built_in", BuiltInJson(layers, crashed ? CRASH_RECOLOUR : VehicleRecolour(v)));
			if (v->kind() == AIRCRAFT && v->subtype() == 0) {
				RotorImage(v, view, &layers);
				o.Json("rotor", LayersJson(layers, 0, false));
				// Windows do not come this way for the built-in rotor: DrawAircraftImage shows it at rest.
				if (!IsCustom(layers) && view == 0) o.Json("built_in_rotor", BuiltInJson(layers, 0));
			}
			AddReads(o);
		}
		vehicles.Add(o);
	}
	Object o = Record("consist");
	o.NonZero("view", view).Flag("loading", front->order() == 3);
	if (front->kind() == TRAIN) o.Str("track", Label(_railtypes[std::find(rail_depots, rail_depots + 64, front->tile()) - rail_depots].label()));
	o.Json("vehicles", vehicles).Write();
}

void WriteClock()
{
	Record("frame").Int("date", _date).Int("tick", u16(_tick_counter)).Int("colour1", company->colour1()).Int("colour2", company->colour2()).Write();
}

void WriteFrame(i32 start, const Fleet &fleet)
{
	SetDate(start + Below(365 * 80), 0);
	_tick_counter = Below(65536);
	company->colour1() = Below(16);
	company->colour2() = Below(16);
	WriteClock();
	for (Vehicle *front : fleet) Shuffle(front);
}

} // namespace probe
