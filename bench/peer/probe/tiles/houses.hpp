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

struct FileFormat { FIELD(u8, version, 36) };
struct Registers { i32 *first; size_t count; };
u16 AskHouse(u32 callback, u32, u32, u16 type, Town *, u32 tile, Registers, bool unbuilt, u8 random, u64 cargoes = 0, int view = 0)
	asm("_Z16GetHouseCallback10CallbackIDjjtP4Town" TILE_AFTER_CONST_POINTER "St4spanIiLm18446744073709551615EEbhmi");
u8 ZoneIn(Town *, u32 tile) asm("_Z18GetTownRadiusGroupPK4Town" TILE_AFTER_CONST_POINTER);
string TextWithValues(GrfFile *, u32 id, Registers)
	asm("_Z25GetGRFStringWithTextStackB5cxx11PK7GRFFileN10StrongType7TypedefIj14GRFStringIDTagJNS2_7CompareENS2_7IntegerEEEESt4spanIKiLm18446744073709551615EE");

// Adds the text that a callback names, if it names one.
template <class F> void AddNamedText(Object &to, const char *key, GrfFile *file, F ask)
{
	constexpr u16 NO_NAME = 0x400, IN_REGISTER = 0x40F;
	i32 values[16] = {};
	u16 answer = ask(Registers{values, std::size(values)});
	ForgetStores();
	if (answer >= NO_NAME && answer != IN_REGISTER) return;
	size_t taken = answer == IN_REGISTER;
	string text = TextWithValues(file, taken ? values[0] : 0xD000 + answer, {values + taken, std::size(values) - taken});
	std::replace(text.begin(), text.end(), '\n', ' ');
	to.Str(key, text);
}

// Construction takes thousands of ticks, so this event runs a tile's periodic visits in a row.
bool VisitOften(u32 tile, u32 most, Object &record)
{
	u32 visits = 1 + Below(most);
	record.Str("event", "visits").Json("at", Position(tile)).Int("visits", visits);
	Changed nobody(_current_company, NOBODY);
	while (visits-- > 0) _tile_type_procs[TypeOf(tile)]->loop(tile);
	return true;
}

struct Houses : Feature {
	static constexpr u32 SITE_CHECK = 0x17, NAME = 0x14D;
	static constexpr u8 ONE_TILE = 1, TWO_ALONG_X = 4, TWO_ALONG_Y = 8, FOUR_TILES = 16, ANIMATED = 32, FINISHED = 0x80;
	static constexpr u16 FIRST_SET_HOUSE = 110, CHECKS_SITE = 1 << 0, DESTRUCTION = 1 << 7, PRODUCTION = 1 << 9;

	static HouseSpec &SpecAt(u32 tile) { return _house_specs[More(tile).m8 & 0xFFF]; }
	static Area AreaOf(HouseSpec &spec) { return {spec.flags() & (TWO_ALONG_X | FOUR_TILES) ? 2u : 1u, spec.flags() & (TWO_ALONG_Y | FOUR_TILES) ? 2u : 1u}; }

	static bool IsOffered(HouseSpec &spec)
	{
		constexpr u16 by_climate[] = {0x1000, 0x2800, 0x4000, 0x8000};
		bool is_first_tile = spec.flags() & (ONE_TILE | TWO_ALONG_X | TWO_ALONG_Y | FOUR_TILES);
		return spec.origin().replacement() == 0xFFFF && spec.enabled() && is_first_tile && spec.zones() & by_climate[_settings_game.climate()];
	}

	// The menu has one picture for each of its tiles, in the order of their IDs, and then one of the first in its last view.
	Thing &Offered(HouseSpec &spec)
	{
		Object answer;
		AddText(answer, "name", spec.name());
		List menu;
		for (HouseSpec *part = &spec; part < &spec + AreaOf(spec).width * AreaOf(spec).height; part++) {
			menu.Add(DrawsInMenu([&] { DrawHouseInMenu(0, 0, part, part - _house_specs.data(), 0); }));
		}
		u16 type = &spec - _house_specs.data();
		menu.Add(DrawsInMenu([&] { DrawHouseInMenu(0, 0, &spec, type, 3); }));
		AddNamedText(answer, "menu_name", spec.origin().file(), [&](Registers to) { return AskHouse(NAME, 1, 0, type, nullptr, NO_TILE, to, true, 0); });
		return Offer(this, "house", spec.origin(), 0, answer.Json("menu", menu));
	}

	static u32 Distance(u32 a, u32 b) { return std::abs(int(XOf(a) - XOf(b))) + std::abs(int(YOf(a) - YOf(b))); }

	// Whether a town would choose it for a site, as in TryBuildTownHouse.
	static bool Suits(HouseSpec &spec, u32 tile)
	{
		Town *town = *std::min_element(towns.begin(), towns.end(), [&](Town *a, Town *b) { return Distance(a->tile(), tile) < Distance(b->tile(), tile); });
		u32 top = std::max({Bytes(tile).height, Bytes(tile + 1).height, Bytes(tile + _map_size_x).height, Bytes(tile + _map_size_x + 1).height});
		u16 zones = 1 << ZoneIn(town, tile) | (_settings_game.climate() != ARCTIC ? 0 : top > HighestSnowLine() ? 0x800 : 0x2000);
		if ((spec.zones() & zones) != zones || _cur_year < spec.first_year() || _cur_year > spec.last_year()) return false;
		if (!(spec.callbacks() & CHECKS_SITE)) return true;
		u16 answer = AskHouse(SITE_CHECK, 0, 0, &spec - _house_specs.data(), town, tile, {}, true, dice);
		return reinterpret_cast<FileFormat *>(spec.origin().file())->version() < 8 ? u8(answer) != 0 : answer != 0;
	}

	void BuildAll() override
	{
		std::vector<std::pair<Thing *, HouseSpec *>> offered;
		for (HouseSpec &spec : _house_specs) {
			// These belong to the economy.
			spec.callbacks() &= ~(DESTRUCTION | PRODUCTION);
			spec.population() = spec.mail() = 0;
			if (IsOffered(spec) && spec.origin().file() != nullptr) offered.emplace_back(&Offered(spec), &spec);
		}
		// Sets can count the game's own houses, and see them as neighbours.
		for (size_t type = 0; type < FIRST_SET_HOUSE && purpose == TRACE && !offered.empty(); type += 1 + Below(12)) {
			HouseSpec &spec = _house_specs[type];
			spec.flags() &= ~ANIMATED; // a lift draws numbers until it gets another floor, which fixed dice never give
			if (IsOffered(spec)) offered.emplace_back(&Offer(this, "house", spec.origin(), type, {}), &spec);
		}
		for (int copy = 0; copy < Copies(offered.size(), 3); copy++) {
			for (auto [thing, spec] : offered) {
				bool finished = !OneIn(3), suits = false;
				_settings_game.place_houses() = finished ? 2 : 1;
				Build(*thing, {AreaOf(*spec),
					[&, spec = spec](u32 flags, u32 tile) {
						if (flags & EXECUTE) suits = Suits(*spec, tile);
						return PlaceHouse(flags, tile, spec - _house_specs.data(), false, false);
					},
					[&](u32, Object &o) { o.Flag("finished", finished).Flag("unsuited", !suits); }}, OneIn(3) ? IN_TOWN : AnySiting());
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
		u8 stage = purpose == RACE || OneIn(2) ? 3 : Below(3), age = stage < 3 ? 0 : Below(OneIn(4) ? 256 : 30);
		record.NonZero("age", age).Json("tiles", PoseTiles(building, [&](u32 tile) {
			Bytes(tile).m1 = rng();
			SetBits(Bytes(tile).m3, 7, 1, stage == 3);
			Bytes(tile).m5 = stage == 3 ? age : stage << 3;
			More(tile).m7 = AnyFrame(SpecAt(tile).last_frame());
		}));
	}

	bool Trigger(Building &building, Object &record) override
	{
		u32 tile = Pick(building.tiles);
		u64 watched = SpecAt(tile).watched();
		if (watched == 0 || OneIn(2)) return VisitOften(OneIn(2) ? tile : building.tiles[0], 26, record);
		record.Str("event", "accepted").Json("at", Position(tile)).Int("cargo", __builtin_ctzll(watched));
		AcceptWatchedCargo(tile, watched & -watched);
		return true;
	}

	bool IsVisited(u32) override { return true; }

	void Describe(u32 tile, Object &answer) override
	{
		Origin &origin = SpecAt(tile).origin();
		if (origin.group() == nullptr) answer.Int("built_in", origin.file() == nullptr ? More(tile).m8 & 0xFFF : origin.substitute());
		Town *town = _town_pool.at()[Bytes(tile).m2];
		AddNamedText(answer, "name", origin.file(), [&](Registers to) { return AskHouse(NAME, StateOf(tile).stage == 3, 0, More(tile).m8 & 0xFFF, town, tile, to, false, 0); });
	}
};

} // namespace probe::tiles
