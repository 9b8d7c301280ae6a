// Makes the land and its towns: terraces that rise from the sea to above the snow line, with rough patches.
#pragma once
#include "draws.hpp"
#include <array>

namespace probe::tiles {

struct Town {
	using Ratings = std::array<int16_t, 15>;
	FIELD(u16, index, 0) FIELD(u32, tile, 4) FIELD(u32, houses, 8) FIELD(u32, population, 12) FIELD(u32, first_radius, 36)
	FIELD(u8, flags, 184) FIELD(Ratings, ratings, 210) FIELD(std::vector<u8>, supplied, 240) FIELD(u16, until_growth, 426) FIELD(bool, city, 432) FIELD(std::vector<Storage *>, storage, 440)
	u32 *radii() { return &first_radius(); }
};

extern "C" Pool<Town> _town_pool;
std::tuple<Cost, int64_t, u16> FoundTown(u32, u32 tile, u8 size, bool city, u8 layout, bool anywhere, u32 name_parts, const string &name)
	asm("_Z12CmdFoundTown" FLAGS TILE "8TownSizeb10TownLayoutbjRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE");
void ClearHouse(Town *, u32 tile) asm("_Z14ClearTownHouseP4Town" TILE_AFTER_POINTER);
void RepaintObjects(Company *) asm("_Z19UpdateObjectColoursPK7Company");
void FillWithSea() asm("_Z32ConvertGroundTilesIntoWaterTilesv");

enum Purpose { TRACE, RACE, PICTURE } purpose;
std::vector<Town *> towns;

// The game is to start with nothing on its map.
void PreventScenery()
{
	Silence<1>("_Z13GenerateTowns10TownLayoutSt8optionalIjE");
	for (const char *name : {"_Z13GenerateTreesv", "_Z15GenerateObjectsv", "_Z18GenerateIndustriesv"}) Silence(name);
}

// Floods, the growth of towns and the flow of cargo are the host's, so nothing of them may happen unrecorded.
void StopEconomy()
{
	for (const char *name : {"_Z14TileLoop_Water" TILE_FIRST, "_Z16UpdateTownRadiusP4Town", "_Z23UpdateStationAcceptanceP7Stationb", "_Z26ErrorUnknownCallbackResultjtt",
		"_Z18MoveGoodsToStationhj6SourceRKSt3setIP7Station14StationCompareSaIS2_EE6PoolID" COMPANY_ID}) Silence(name);
}

void MakeGrass()
{
	for (u32 tile = 0; tile < _map_size; tile++) {
		if (TypeOf(tile) == HOUSE) ClearHouse(_town_pool.at()[Bytes(tile).m2], tile);
	}
	for (u32 tile = 0; tile < _map_size; tile++) {
		constexpr u8 FULL_GRASS = 3;
		Bytes(tile) = TypeOf(tile) == VOID ? TileBytes{VOID << 4, 1} : TileBytes{CLEAR << 4, 1, 0, NOBODY, 0, 0, FULL_GRASS};
		More(tile) = {};
	}
	_animated_tiles.clear();
}

void FoundTowns()
{
	Changed editing(_game_mode, EDITING);
	Changed nobody(_current_company, NOBODY);
	u32 across = _map_size_x < 256 ? 2 : 3, apart = _map_size_x / across;
	for (u32 i = 1; i < across * across; i++) { // the first would be at sea
		u32 tile = TileAt(i % across * apart + apart / 2 + Below(7) - 3, i / across * apart + apart / 2 + Below(7) - 3);
		auto [cost, money, id] = FoundTown(EXECUTE, tile, 0, i % 3 == 0, 0, false, 0, "Town " + to_string(i));
		if (!cost.ok()) Fail("cannot found a town");
		towns.push_back(_town_pool.at()[id]);
	}
}

void RaiseTerraces()
{
	u32 side = _map_size_x, width = std::max(16u, side / 8), across = side / width;
	for (u32 i = 0; i < across * across; i++) {
		u32 band = i % across + i / across, height = band < 2 ? 0 : 1 + 6 * (band - 2) / (2 * across - 4) + Below(2);
		if (purpose == PICTURE && i == across + 1) height = 0; // a bay, since the open sea is out of view
		u32 rough = OneIn(3) ? width / 2 : 5, zone = _settings_game.climate() == TROPIC ? (i + i / across) % 3 : 0;
		for (u32 n = 0; n < width * width; n++) {
			u32 x = n % width, y = n / width;
			TileBytes &tile = Bytes(TileAt(i % across * width + x, i / across * width + y));
			bool is_rough = width - x <= rough && width - y <= rough;
			tile.height = height + (is_rough ? Below(4) : 0);
			tile.type |= zone;
			if (tile.type >> 4 == CLEAR && OneIn(is_rough ? 4 : 100)) SetBits(tile.m5, 2, 3, 1 + Below(2)); // rough land or rocks
		}
	}
	// No corner may be more than one level above the next.
	auto limit = [](u32 tile, u32 by) { Bytes(tile).height = std::min<int>(Bytes(tile).height, Bytes(by).height + 1); };
	for (u32 tile = 0; tile < _map_size; tile++) {
		if (XOf(tile) > 0) limit(tile, tile - 1);
		if (YOf(tile) > 0) limit(tile, tile - side);
	}
	for (u32 tile = _map_size; tile-- > 0;) {
		if (XOf(tile) < side - 1) limit(tile, tile + 1);
		if (YOf(tile) < side - 1) limit(tile, tile + side);
	}
}

void MakeLand()
{
	MakeGrass();
	FoundTowns();
	MakeGrass();
	RaiseTerraces();
	FillWithSea();
	_settings_game.snow_line() = 4;
	// The game itself spreads the snow, the desert and the shore.
	Changed nobody(_current_company, NOBODY);
	for (int tick = 0; tick < 256 * 8; tick++) {
		_tick_counter++;
		RunTileLoop();
	}
}

bool IsNatural(u32 tile) { return TypeOf(tile) == CLEAR || TypeOf(tile) == WATER; }

char GroundLetter(u32 tile)
{
	if (TypeOf(tile) == VOID) return 'v';
	if (TypeOf(tile) == WATER) return Bytes(tile).m5 >> 4 == 0 ? 'w' : 'c';
	bool snow = Bytes(tile).m3 & 0x10;
	return (snow ? "GRKFSD" : "grkfsd")[Bytes(tile).m5 >> 2 & 7];
}

template <class F> string Rows(F letter)
{
	List rows;
	for (u32 y = 0; y < _map_size / _map_size_x; y++) {
		string row;
		for (u32 x = 0; x < _map_size_x; x++) row += letter(TileAt(x, y));
		rows.Add(Quote(row));
	}
	return rows;
}

void WriteLand()
{
	Object o = Record("land").Int("snow_line", SnowLine());
	o.Json("heights", Rows([](u32 tile) { return '0' + Bytes(tile).height; })).Json("ground", Rows(GroundLetter));
	o.Json("density", Rows([](u32 tile) { return '0' + (TypeOf(tile) == CLEAR ? Bytes(tile).m5 & 3 : 0); }));
	if (_settings_game.climate() == TROPIC) o.Json("zones", Rows([](u32 tile) { return '0' + (Bytes(tile).type & 3); }));
	o.Write();
}

// A few tiles of each kind of ground on each slope.
std::vector<u32> SampleOfGround()
{
	std::vector<u32> all, sample;
	for (u32 tile = 0; tile < _map_size; tile++) {
		if (IsNatural(tile)) all.push_back(tile);
	}
	std::shuffle(all.begin(), all.end(), rng);
	std::map<std::tuple<char, u8, u8>, int> seen;
	for (u32 tile : all) {
		u8 slope = InfoOf(tile).slope;
		if (seen[{GroundLetter(tile), Bytes(tile).m5 & 3, slope}]++ < (slope == 0 ? 6 : 1)) sample.push_back(tile);
	}
	std::sort(sample.begin(), sample.end());
	return sample;
}

// The slots that are not zero.
string StoredValues(Storage *storage)
{
	Object values;
	for (int i = 0; storage != nullptr && i < 256; i++) values.NonZero(to_string(i).c_str(), storage->values()[i]);
	return values;
}

// Building changes some of these, but they are the host's to set.
void ClearEconomy(Town *town)
{
	town->houses() = 1 + town->population() / 20;
	town->flags() = town->until_growth() = 0;
	town->ratings() = {};
	town->supplied().clear();
}

void PoseTowns()
{
	for (Town *town : towns) {
		u32 reach = 6 + Below(_map_size_x / 10);
		for (u32 zone = 0; zone < 5; zone++) town->radii()[zone] = reach * reach * (5 - zone) * (5 - zone) / 25;
		town->population() = 20 + Below(OneIn(2) ? 1500 : 20000);
		ClearEconomy(town);
		Object stored;
		for (Storage *storage : town->storage()) stored.Json(GrfId(storage->grfid()).c_str(), StoredValues(storage));
		Record("town").Int("town", town->index()).Json("at", Position(town->tile())).Flag("city", town->city()).Int("population", town->population()).Int("houses", town->houses())
			.Json("radii", Numbers({town->radii(), town->radii() + 5})).Json("storage", stored).Write();
	}
}

void WriteTime()
{
	Record("clock").Int("date", _date).Int("tick", _tick_counter).Int("snow_line", SnowLine()).Int("colour1", company->colour1()).Int("colour2", company->colour2()).Write();
}

void PoseCompany()
{
	Player()->colour() = _company_colours[0] = company->colour1() = Below(16);
	company->colour2() = Below(16);
	RepaintObjects(company);
}

} // namespace probe::tiles
