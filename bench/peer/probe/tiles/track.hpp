// Rail, road and tram types.
#pragma once
#include "things.hpp"

namespace probe::tiles {

struct RailLooks { FIELD(u32, name, 212) FIELD(GrfFile *, first_file, 328) };
struct RoadLooks { FIELD(u32, name, 48) FIELD(GrfFile *, first_file, 200) };

extern "C" u64 _roadtypes_tram;
u32 RailSprite(RailType *, u32 tile, u8 group, u8 context, u32 *count) asm("_Z19GetCustomRailSpritePK12RailTypeInfo" TILE "19RailTypeSpriteGroup11TileContextPj");
u32 RoadSprite(RoadType *, u32 tile, u8 group, u8 context, u32 *count) asm("_Z19GetCustomRoadSpritePK12RoadTypeInfo" TILE "19RoadTypeSpriteGroup11TileContextPj");
u32 SignalSprite(RailType *, u32 tile, u8 type, u8 variant, u8 state, bool in_menu) asm("_Z21GetCustomSignalSpritePK12RailTypeInfo" TILE "10SignalType13SignalVariant11SignalStateb");

struct Track : Feature {
	static constexpr u8 FIRST_SET_RAIL = 4, FIRST_SET_ROAD = 2, NO_ROAD = 63;
	static constexpr const char *RAIL_GROUPS[] = {"icons", "overlay", "underlay", "tunnel", "wires", "pylons", "bridge", "crossing", "depot", "fences", "portal", nullptr, "complete"};
	static constexpr const char *ROAD_GROUPS[] = {"icons", "overlay", "underlay", "tunnel", "catenary-front", "catenary-back", "bridge", nullptr, "depot", nullptr, "stop", "one-way"};

	std::map<u8, Thing *> rails, roads;

	static bool IsTram(u8 type) { return _roadtypes_tram >> type & 1; }

	// The first sprite and the count of each group that a set gives. Signals are by type, then variant, then state.
	static string RailSprites(u8 type, u32 tile)
	{
		Object groups;
		for (u8 group = 0; group < std::size(RAIL_GROUPS); group++) {
			u32 count = 0, first = RAIL_GROUPS[group] != nullptr ? RailSprite(&_railtypes[type], tile, group, 0, &count) : 0;
			if (first != 0) groups.Json(RAIL_GROUPS[group], List().Add(Quote(SpriteName(first))).Add(to_string(count)));
		}
		List signals;
		bool any = false;
		for (u8 i = 0; i < 6 * 2 * 2; i++) {
			u32 first = SignalSprite(&_railtypes[type], tile, i / 4, i / 2 % 2, i % 2, tile == NO_TILE);
			signals.Add(Quote(first != 0 ? SpriteName(first) : ""));
			any |= first != 0;
		}
		return any ? groups.Json("signals", signals) : groups;
	}

	static string RoadSprites(u8 type, u32 tile)
	{
		Object groups;
		for (u8 group = 0; group < std::size(ROAD_GROUPS); group++) {
			u32 count = 0, first = ROAD_GROUPS[group] != nullptr ? RoadSprite(&_roadtypes[type], tile, group, 0, &count) : 0;
			if (first != 0) groups.Json(ROAD_GROUPS[group], List().Add(Quote(SpriteName(first))).Add(to_string(count)));
		}
		return groups;
	}

	Thing &Offered(const char *kind, u32 label, u32 name, const string &sprites)
	{
		Object answer;
		AddText(answer, "name", name);
		return Offer(this, kind, Label(label), Object().Str("label", Label(label)), answer.Json("sprites", sprites));
	}

	Thing &Rail(u8 type)
	{
		if (rails.count(type) == 0) rails[type] = &Offered("rail", _railtypes[type].label(), reinterpret_cast<RailLooks &>(_railtypes[type]).name(), RailSprites(type, NO_TILE));
		return *rails[type];
	}

	Thing &Road(u8 type)
	{
		if (roads.count(type) == 0) roads[type] = &Offered(IsTram(type) ? "tram" : "road", _roadtypes[type].label(), reinterpret_cast<RoadLooks &>(_roadtypes[type]).name(), RoadSprites(type, NO_TILE));
		return *roads[type];
	}

	// Two visits grow the grass, bring the snow and lay the pavement. Some track is left bare.
	static void Settle(u32 tile)
	{
		for (int visits = OneIn(8) ? 0 : 2; visits > 0; visits--) _tile_type_procs[TypeOf(tile)]->loop(tile);
	}

	// The snow line may have moved. A pavement is the host's, so it stays as it is.
	void CatchUp() override
	{
		constexpr u8 SHORE = 13;
		for (auto &[tile, known] : built) {
			u8 ground = Bytes(tile).m4 & 15, side = More(tile).m6 >> 3 & 7;
			if (TypeOf(tile) == RAILWAY ? ground == 0 || ground == SHORE : TypeOf(tile) != STREET || side == 0) continue;
			_tile_type_procs[TypeOf(tile)]->loop(tile);
			if (TypeOf(tile) == STREET) SetBits(More(tile).m6, 3, 3, side);
		}
	}

	// Lays the first of the pieces, and each of the others that the slope allows.
	static Plan RailPlan(u8 type, std::vector<u8> pieces)
	{
		return {{1, 1},
			[=](u32 flags, u32 tile) {
				Cost cost = BuildRail(flags, tile, type, pieces[0], false);
				if (!(flags & EXECUTE)) return cost;
				for (u8 piece : pieces) {
					if (BuildRail(flags & ~EXECUTE, tile, type, piece, false).ok()) BuildRail(flags, tile, type, piece, false);
				}
				Settle(tile);
				return cost;
			},
			[](u32 tile, Object &o) {
				u8 ground = Bytes(tile).m4 & 15;
				o.Int("pieces", Bytes(tile).m5 & 63).Str("ground", ground == 0 ? "bare" : ground < 12 ? "grass" : std::array{"snow or desert", "shore", "half snow"}[ground - 12]);
			}};
	}

	// A tram type may be laid along with a road type.
	static Plan RoadPlan(u8 type, u8 pieces, u8 tram = NO_ROAD)
	{
		return {{1, 1},
			[=](u32 flags, u32 tile) {
				Cost cost = BuildRoad(flags, tile, pieces, type, 0, NO_TOWN);
				if (!(flags & EXECUTE)) return cost;
				u8 tram_pieces = OneIn(2) ? pieces : 1 + Below(15);
				if (tram != NO_ROAD && BuildRoad(flags & ~EXECUTE, tile, tram_pieces, tram, 0, NO_TOWN).ok()) BuildRoad(flags, tile, tram_pieces, tram, 0, NO_TOWN);
				Settle(tile);
				return cost;
			},
			[=](u32 tile, Object &o) {
				u8 side = More(tile).m6 >> 3 & 7, tram_pieces = Bytes(tile).m3 & 15;
				o.Int("pieces", IsTram(type) ? tram_pieces : Bytes(tile).m5 & 15).Str("ground", More(tile).m7 & 0x20 ? "snow or desert" : side == 0 ? "bare" : "grass").Flag("paved", side > 1);
				if (!IsTram(type) && tram_pieces != 0) o.Str("tram", Label(_roadtypes[tram].label())).Int("tram_pieces", tram_pieces);
			}};
	}

	// The game's own types count only when a set draws them, or there is no set.
	template <class Looks, class Type> static std::vector<u8> Offers(Type *types, u8 count, u8 first_from_set, int groups)
	{
		std::vector<u8> offered;
		for (u8 type = 0; type < count; type++) {
			GrfFile **files = &reinterpret_cast<Looks &>(types[type]).first_file();
			bool from_set = type >= first_from_set || std::any_of(files, files + groups, [](GrfFile *file) { return FileOf(file) >= 0; });
			if (types[type].label() != 0 && (from_set || grfs.empty())) offered.push_back(type);
		}
		return offered;
	}

	void BuildAll() override
	{
		std::vector<u8> rail_types = Offers<RailLooks>(_railtypes, 64, FIRST_SET_RAIL, 13), road_types = Offers<RoadLooks>(_roadtypes, 63, FIRST_SET_ROAD, 12), trams;
		std::copy_if(road_types.begin(), road_types.end(), std::back_inserter(trams), IsTram);
		int copies = 12 * Copies(rail_types.size() + road_types.size(), 1) / (1 + (rail_types.size() + road_types.size()) / 12);
		auto siting = [] { return Pick<Siting>({SLOPED, SLOPED, SLOPED, BESIDE, IN_TOWN, AT_SEA, ANYWHERE}); };
		for (u8 type : rail_types) {
			for (int copy = 0; copy < copies; copy++) {
				std::vector<u8> pieces(OneIn(2) ? 1 : 2 + Below(OneIn(3) ? 8 : 2));
				for (u8 &piece : pieces) piece = Below(6);
				Build(Rail(type), RailPlan(type, pieces), siting());
			}
		}
		for (u8 type : road_types) {
			for (int copy = 0; copy < copies; copy++) {
				u8 tram = !IsTram(type) && !trams.empty() && OneIn(3) ? Pick(trams) : NO_ROAD;
				Build(Road(type), RoadPlan(type, 1 + Below(15), tram), siting());
			}
		}
	}

	// A type's other sprites, on one tile in eight.
	void Describe(u32 tile, Object &answer) override
	{
		if (built[tile].building->number % 8 != 0) return;
		u8 road = Bytes(tile).m4 & 63, tram = More(tile).m8 >> 6 & 63;
		answer.Json("sprites", TypeOf(tile) == RAILWAY ? RailSprites(More(tile).m8 & 63, tile) : RoadSprites(road != NO_ROAD ? road : tram, tile));
	}
};

Track track;

} // namespace probe::tiles
