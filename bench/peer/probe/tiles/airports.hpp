// Airports.
#pragma once
#include "goods.hpp"

namespace probe::tiles {

struct AirportLayoutTile { int16_t x, y; u8 type; };
struct AirportLayout { std::vector<AirportLayoutTile> tiles; u8 rotation; };

struct AirportSpec {
	char bytes[152];
	FIELD(std::vector<AirportLayout>, layouts, 16) FIELD(u8, width, 56) FIELD(u8, height, 57) FIELD(i32, first_year, 60) FIELD(u32, name, 68) FIELD(bool, enabled, 82) FIELD(Origin, origin, 88)
};
struct AirportTileSpec { char bytes[80]; FIELD(u8, last_frame, 0) FIELD(Origin, origin, 16) };

extern AirportSpec airport_specs[128] asm("_ZN11AirportSpec5specsE");
extern AirportTileSpec airport_tile_specs[256] asm("_ZN15AirportTileSpec5tilesE");
u32 AirportPreview(AirportSpec *, u8 layout) asm("_Z22GetCustomAirportSpritePK11AirportSpech");
u32 AirportText(AirportSpec *, u8 layout, u16 callback) asm("_Z22GetAirportTextCallbackPK11AirportSpecht");
bool DrawSetsAirportTile(TileInfo *, Station *, AirportTileSpec *) asm("_Z18DrawNewAirportTileP8TileInfoP7StationPK15AirportTileSpec");
bool AnimateAirport(Station *, u8 event, u8 cargo) asm("_Z23TriggerAirportAnimationP7Station23AirportAnimationTriggerh");
bool AnimateAirportTile(Station *, u32 tile, u8 event) asm("_Z27TriggerAirportTileAnimationP7Station" TILE_AFTER_POINTER "23AirportAnimationTrigger");

struct Airports : Feature {
	static constexpr u16 FIRST_SET_TILE = 74, TEXT = 0x155, LAYOUT_NAME = 0x156;

	static u16 Replaced(u8 type)
	{
		u16 replacement = airport_tile_specs[type].origin().replacement();
		return replacement < 0xFF ? replacement : type;
	}

	static u16 TypeAt(u32 tile) { return Replaced(Bytes(tile).m5); }

	// One of the game's own counts if a set draws any of its tiles.
	static bool IsOffered(AirportSpec &spec)
	{
		bool from_set = spec.origin().file() != nullptr;
		for (AirportLayout &layout : spec.layouts()) {
			for (AirportLayoutTile &tile : layout.tiles) from_set |= Replaced(tile.type) >= FIRST_SET_TILE;
		}
		return from_set && spec.enabled() && !spec.layouts().empty();
	}

	Thing &Offered(AirportSpec &spec)
	{
		Object answer;
		AddText(answer, "name", spec.name());
		List previews, names, texts;
		for (u8 layout = 0; layout < spec.layouts().size(); layout++) {
			u32 name = AirportText(&spec, layout, LAYOUT_NAME), text = AirportText(&spec, layout, TEXT);
			previews.Add(Quote(SpriteName(AirportPreview(&spec, layout))));
			names.Add(Quote(name >= FIRST_NEWGRF_TEXT ? Text(name) : ""));
			texts.Add(Quote(text >= FIRST_NEWGRF_TEXT ? Text(text) : ""));
		}
		return Offer(this, "airport", spec.origin(), &spec - airport_specs, answer.Json("previews", previews).Json("layout_names", names).Json("texts", texts));
	}

	void BuildAll() override
	{
		std::vector<std::pair<Thing *, AirportSpec *>> offered;
		for (AirportSpec &spec : airport_specs) {
			if (IsOffered(spec)) offered.emplace_back(&Offered(spec), &spec);
		}
		for (u8 copy = 0; copy < 8; copy++) {
			for (auto [thing, spec] : offered) {
				if (copy >= std::max<size_t>(spec->layouts().size(), 3)) continue;
				u8 layout = copy % spec->layouts().size();
				Area area{spec->width(), spec->height()};
				if (spec->layouts()[layout].rotation % 4 == 2) std::swap(area.width, area.height);
				MoveTo(std::max(first_date, StartOf(spec->first_year())));
				Build(*thing, {area,
					[=, type = spec - airport_specs](u32 flags, u32 tile) { return BuildAirport(flags, tile, type, layout, NEW_STATION, true); },
					[=](u32 tile, Object &o) { o.Int("station", Bytes(tile).m2).NonZero("layout", layout); }}, AnySiting(), 5000);
			}
		}
	}

	State StateOf(u32 tile) override { return {Bytes(tile).m3 >> 4, More(tile).m7, IsAnimated(tile), 0, 0, 0, StationAt(tile)->random()}; }

	void Pose(Building &building, Object &record, bool fully) override
	{
		if (!fully) return;
		record.Json("tiles", PoseTiles(building, [&](u32 tile) {
			SetBits(Bytes(tile).m3, 4, 4, rng());
			// The game's own radars and flags look their frames up in short tables.
			AirportTileSpec &spec = airport_tile_specs[TypeAt(tile)];
			if (IsVisited(tile) && airport_tile_specs[spec.origin().substitute()].last_frame() == 0) More(tile).m7 = AnyFrame(spec.last_frame());
		}));
	}

	bool Trigger(Building &building, Object &record) override
	{
		u8 event = Below(4), cargo = event < 2 ? Pick(Cargoes()) : NO_CARGO;
		u32 tile = Pick(building.tiles);
		record.Str("event", std::array{"new cargo", "cargo taken", "acceptance", "arrives"}[event]).Json("at", Position(tile));
		if (cargo != NO_CARGO) record.Int("cargo", cargo);
		if (event < 3) AnimateAirport(StationAt(tile), 2 + event, cargo);
		else AnimateAirportTile(StationAt(tile), tile, 2 + event);
		return true;
	}

	bool IsVisited(u32 tile) override { return TypeAt(tile) >= FIRST_SET_TILE; }

	void Describe(u32 tile, Object &answer) override
	{
		u16 type = TypeAt(tile);
		AirportTileSpec &spec = airport_tile_specs[type];
		bool from_set = type >= FIRST_SET_TILE && spec.origin().group() != nullptr;
		if (from_set) DrawsIn(InfoOf(tile), [&] { from_set = DrawSetsAirportTile(&drawn, StationAt(tile), &spec); });
		if (!from_set) answer.Int("built_in", type < FIRST_SET_TILE ? type : spec.origin().substitute());
	}
};

} // namespace probe::tiles
