// Houses.
#pragma once
#include "things.hpp"

namespace probe::tiles {

struct HouseSpec {
	char bytes[160];
	FIELD(i32, first_year, 0) FIELD(i32, last_year, 4) FIELD(u8, population, 8) FIELD(u32, name, 12) FIELD(u8, mail, 18) FIELD(u8, flags, 51) FIELD(u16, zones, 52) FIELD(bool, enabled, 54)
	FIELD(Origin, origin, 56) FIELD(u16, callbacks, 96) FIELD(u8, last_frame, 106) FIELD(u64, watched, 112)
};

extern "C" std::vector<HouseSpec> _house_specs;
Cost PlaceHouse(u32, u32 tile, u16 type, bool is_protected, bool replace) asm("_Z13CmdPlaceHouse" FLAGS TILE "tbb");
void DrawHouseInMenu(int x, int y, HouseSpec *, u16 type, int view) asm("_Z21DrawNewHouseTileInGUIiiPK9HouseSpecti");
void AcceptWatchedCargo(u32 tile, u64 cargoes) asm("_Z42TriggerHouseAnimation_WatchedCargoAccepted" TILE_FIRST "m");

struct Houses : Feature {
	static constexpr u8 ONE_TILE = 1, TWO_ALONG_X = 4, TWO_ALONG_Y = 8, FOUR_TILES = 16, FINISHED = 0x80;
	static constexpr u16 DESTRUCTION = 1 << 7, PRODUCTION = 1 << 9;

	static HouseSpec &SpecAt(u32 tile) { return _house_specs[More(tile).m8 & 0xFFF]; }
	static Area AreaOf(HouseSpec &spec) { return {spec.flags() & (TWO_ALONG_X | FOUR_TILES) ? 2u : 1u, spec.flags() & (TWO_ALONG_Y | FOUR_TILES) ? 2u : 1u}; }

	static bool IsOffered(HouseSpec &spec)
	{
		constexpr u16 by_climate[] = {0x1000, 0x2800, 0x4000, 0x8000};
		bool is_first_tile = spec.flags() & (ONE_TILE | TWO_ALONG_X | TWO_ALONG_Y | FOUR_TILES);
		return spec.origin().file() != nullptr && spec.enabled() && is_first_tile && spec.zones() & by_climate[_settings_game.climate()];
	}

	// The menu has one picture for each of its tiles, in the order of their IDs.
	Thing &Offered(HouseSpec &spec)
	{
		Object answer;
		AddText(answer, "name", spec.name());
		List menu;
		for (HouseSpec *part = &spec; part < &spec + AreaOf(spec).width * AreaOf(spec).height; part++) {
			menu.Add(DrawsInMenu([&] { DrawHouseInMenu(0, 0, part, part - _house_specs.data(), 0); }));
		}
		return Offer(this, "house", spec.origin(), 0, answer.Json("menu", menu));
	}

	void BuildAll() override
	{
		std::vector<std::pair<Thing *, HouseSpec *>> offered;
		for (HouseSpec &spec : _house_specs) {
			// These belong to the economy.
			spec.callbacks() &= ~(DESTRUCTION | PRODUCTION);
			spec.population() = spec.mail() = 0;
			if (IsOffered(spec)) offered.emplace_back(&Offered(spec), &spec);
		}
		for (int copy = 0; copy < Copies(offered.size(), 3); copy++) {
			for (auto [thing, spec] : offered) {
				bool finished = !OneIn(3);
				_settings_game.place_houses() = finished ? 2 : 1;
				Build(*thing, {AreaOf(*spec),
					[type = spec - _house_specs.data()](u32 flags, u32 tile) { return PlaceHouse(flags, tile, type, false, false); },
					[=](u32, Object &o) { o.Flag("finished", finished); }}, OneIn(3) ? IN_TOWN : AnySiting());
			}
		}
	}

	State StateOf(u32 tile) override
	{
		TileBytes &b = Bytes(tile);
		return {b.m1, More(tile).m7, IsAnimated(tile), b.m3 & FINISHED ? 3 : b.m5 >> 3 & 3};
	}

	void Pose(Building &building, Object &record, bool fully) override
	{
		if (!fully) return;
		u8 stage = OneIn(2) ? 3 : Below(3), age = stage < 3 ? 0 : Below(OneIn(4) ? 256 : 30);
		record.NonZero("age", age).Json("tiles", PoseTiles(building, [&](u32 tile) {
			Bytes(tile).m1 = rng();
			SetBits(Bytes(tile).m3, 7, 1, stage == 3);
			Bytes(tile).m5 = stage == 3 ? age : stage << 3;
			More(tile).m7 = AnyFrame(SpecAt(tile).last_frame());
		}));
	}

	bool Trigger(Building &building, Object &record) override
	{
		u32 tile = building.tiles[0];
		u64 watched = SpecAt(tile).watched();
		if (watched == 0) return false;
		record.Str("event", "accepted").Json("at", Position(tile)).Int("cargo", __builtin_ctzll(watched));
		AcceptWatchedCargo(tile, watched & -watched);
		return true;
	}

	bool IsVisited(u32) override { return true; }

	void Describe(u32 tile, Object &answer) override
	{
		Origin &origin = SpecAt(tile).origin();
		if (origin.group() == nullptr) answer.Int("built_in", origin.substitute());
	}
};

} // namespace probe::tiles
