// The game's side of a race on tiles.
#pragma once
#include "../timing.hpp"
#include "frames.hpp"

namespace probe::tiles {

constexpr int TIMED_RUNS = 5;

// While it is timed, the game draws into this in place of a viewport, which would cull and sort.
struct Kept { u32 image, recolour; i32 x, y, z; } kept[256];
u8 kept_count;

void Keep(u32 image, u32 recolour, i32 x, i32 y, i32 z) { kept[kept_count++] = {image, recolour, x, y, z}; }

void KeepDraws(bool on)
{
	static Hook hooks[] = {
		{"_Z16DrawGroundSpritejjPK9SubSpriteii", Keep},
		{"_Z18DrawGroundSpriteAtjjiiiPK9SubSpriteii", Keep},
		{"_Z23AddSortableSpriteToDrawjjiiiRK12SpriteBoundsbPK9SubSprite", Keep},
		{"_Z20AddChildSpriteScreenjjiibPK9SubSpritebb", Keep},
		{"_Z18OffsetGroundSpriteii", +[] {}},
		{"_Z18StartSpriteCombinev", +[] {}},
		{"_Z16EndSpriteCombinev", +[] {}},
	};
	for (Hook &hook : hooks) hook.Set(on);
}

// The tiles that are timed, each with what the game works out before it draws one.
std::vector<TileInfo> raced;

inline void Redraw(TileInfo info)
{
	kept_count = 0;
	_tile_type_procs[TypeOf(info.tile)]->draw(&info);
}

// The game keeps no layouts. It marks tiles, and draws those again.
std::vector<TileInfo *> to_mark, marked;

void Mark(u32 tile)
{
	if (to_mark[tile] == nullptr) return;
	marked.push_back(to_mark[tile]);
	to_mark[tile] = nullptr;
}

void RedrawMarked()
{
	for (TileInfo *info : marked) {
		Redraw(*info);
		to_mark[info->tile] = info;
	}
	marked.clear();
}

template <class F> double Nanoseconds(F run)
{
	auto start = std::chrono::steady_clock::now();
	run();
	return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

template <class F> void RunTicks(F after_each)
{
	for (int tick = 0; tick < TICKS; tick++) {
		dice = u16(_tick_counter) * 2654435761u;
		Tick();
		after_each();
	}
}

// Counts how often a tile's draws differ from the tick before.
long long CountTileChanges()
{
	std::vector<string> shown;
	for (TileInfo &info : raced) shown.push_back(DrawsOf(info.tile));
	long long changes = 0;
	RunTicks([&] {
		for (size_t i = 0; i < raced.size(); i++) {
			string now = DrawsOf(raced[i].tile);
			changes += now != shown[i];
			shown[i] = now;
		}
	});
	return changes;
}

void WriteRace()
{
	// The track that leads to a station is not the set's.
	bool only_track = std::all_of(buildings.begin(), buildings.end(), [](Building &b) { return b.tiles.empty() || TypeOf(b.tiles[0]) <= STREET; });
	List places;
	for (auto &[tile, known] : built) {
		bool from_set = TypeOf(tile) <= STREET ? only_track : known.building->thing->from_set || TypeOf(tile) == INDUSTRY || known.building->thing->kind == "airport";
		if (!from_set || IsBuiltIn(tile)) continue;
		raced.push_back(InfoOf(tile));
		places.Add(Position(tile));
	}
	if (raced.empty()) return;
	long long changes = CountTileChanges();

	TakeDownDraws(false);
	KeepDraws(true);
	double resolve = Median([] { return Nanoseconds([] { std::for_each(raced.begin(), raced.end(), Redraw); }); });
	ForgetStores();
	to_mark.resize(_map_size);
	for (TileInfo &info : raced) to_mark[info.tile] = &info;
	Hook("_Z19MarkTileDirtyByTile" TILE_FIRST "ii", Mark).Set(true);
	std::vector<double> runs;
	for (int run = 0; run < TIMED_RUNS; run++) runs.push_back(Nanoseconds([] { RunTicks(RedrawMarked); }));
	std::sort(runs.begin(), runs.end());
	ForgetStores();
	KeepDraws(false);
	TakeDownDraws(true);

	bool is_animated = changes > 0 && !_animated_tiles.empty();
	Record("race").Json("places", places).Int("ticks", TICKS).Int("runs", TIMED_RUNS).Json("resolve_ns", to_string(resolve / raced.size()))
		.Json("tick_ns", to_string(is_animated ? runs[TIMED_RUNS / 2] / raced.size() / TICKS : 0)).Int("changes", changes).Write();
}

} // namespace probe::tiles
