// The game's side of a race.
#pragma once
#include "states.hpp"

namespace probe {

constexpr int TICKS = 256;

template <class Visit> void EachDrawn(Vehicle *front, Visit visit)
{
	for (Vehicle *v = front; v != nullptr && IsDrawn(v); v = v->next()) visit(v);
}

// Moves consist number c on by one tick, and says whether the game would look its sprites up again.
inline bool Advance(Vehicle *front, int c, int tick)
{
	bool new_day = tick % 74 == 0, loads = front->order() == 3 && (tick + c) % 40 == 0, moves = front->speed() > 0;
	if (!new_day && !loads && !moves) return false;
	const int *by = step[front->direction()];
	if (moves) front->motion() += front->speed();
	if (moves && (tick + c) % 4 == 0) front->speed() = front->speed() % 900 + 1;
	int position = 0;
	for (Vehicle *v = front; v != nullptr; v = v->next(), position++) {
		if (new_day) v->age()++;
		if (loads) v->load() = v->load_kept() = (v->load() + 5) % (v->capacity() + 1);
		if (!moves) continue;
		v->x() += by[0];
		v->y() += by[1];
		if ((tick + 7 * c + 60 * position) % 64 != 0) continue;
		v->direction() = (v->direction() + 1) % 8;
		if (v->kind() == SHIP) v->ship_rotation() = v->direction();
	}
	return loads || moves;
}

// Runs the ticks, calling visit(front, changed) on each consist, then puts everything back. Returns nanoseconds.
template <class Visit> double RunTicks(const Fleet &fleet, Visit visit)
{
	std::vector<std::pair<Vehicle *, string>> saved;
	for (Vehicle *front : fleet) {
		for (Vehicle *v = front; v != nullptr; v = v->next()) saved.emplace_back(v, string(reinterpret_cast<char *>(v), Vehicle::MOVING_BYTES));
	}
	i32 date = _date;
	auto start = std::chrono::steady_clock::now();
	for (int tick = 1; tick <= TICKS; tick++) {
		_tick_counter++;
		if (tick % 74 == 0) SetDate(_date + 1, 0);
		for (size_t c = 0; c < fleet.size(); c++) visit(fleet[c], Advance(fleet[c], c, tick));
	}
	std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
	_tick_counter -= TICKS;
	SetDate(date, 0);
	for (auto &[v, bytes] : saved) {
		memcpy(static_cast<void *>(v), bytes.data(), bytes.size());
		if (v->kind() == SHIP) v->ship_rotation() = v->direction();
	}
	return took.count();
}

// Counts how often a vehicle's sprites differ from the tick before, and notes what is read on the way.
long long CountChanges(const Fleet &fleet)
{
	std::map<Vehicle *, std::vector<u32>> shown;
	long long changes = 0;
	auto look = [&](Vehicle *v) {
		Layers layers;
		reads.swap(reads_in_motion[v]);
		Image(v, 0, &layers);
		reads.swap(reads_in_motion[v]);
		std::vector<u32> sprites;
		for (u32 i = 0; IsCustom(layers) && i < layers.count; i++) sprites.push_back(layers.at[i].sprite);
		changes += sprites != shown[v];
		shown[v] = sprites;
	};
	for (Vehicle *front : fleet) EachDrawn(front, look);
	changes = 0;
	RunTicks(fleet, [&](Vehicle *front, bool) { EachDrawn(front, look); });
	return changes;
}

template <class Pass> double Median(Pass pass)
{
	std::vector<double> passes;
	for (double total = 0; total < Option("PEER_TIME_MS") * 1e6 || passes.size() < 3; total += passes.back()) passes.push_back(pass());
	std::sort(passes.begin(), passes.end());
	return passes[passes.size() / 2];
}

void WriteTiming(const Fleet &fleet, long long changes)
{
	Layers layers;
	std::vector<Vehicle *> drawn;
	for (Vehicle *front : fleet) EachDrawn(front, [&](Vehicle *v) { drawn.push_back(v); });
	if (drawn.empty()) return;
	auto resolve = [&](Vehicle *v) { Image(v, 0, &layers); };
	double still = Median([&] {
		auto start = std::chrono::steady_clock::now();
		for (Vehicle *v : drawn) resolve(v);
		return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
	});
	double moving = Median([&] { return RunTicks(fleet, [&](Vehicle *front, bool changed) { if (changed) EachDrawn(front, resolve); }); });
	Record("timing").Int("vehicles", drawn.size()).Int("ticks", TICKS).Json("resolve_ns", to_string(still / drawn.size()))
		.Json("tick_ns", to_string(moving / drawn.size() / TICKS)).Int("changes", changes).Write();
}

} // namespace probe
