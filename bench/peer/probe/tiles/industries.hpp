// Industries.
#pragma once
#include "houses.hpp"

namespace probe::tiles {

struct LayoutTile { int16_t x, y; u16 type; };

struct IndustrySpec {
	char bytes[776];
	FIELD(std::vector<std::vector<LayoutTile>>, layouts, 0) FIELD(u8, first_conflict, 36) FIELD(u8, site_check, 39) FIELD(u8, least_to_move, 72)
	FIELD(u32, behaviour, 604) FIELD(u32, name, 612) FIELD(u16, callbacks, 644) FIELD(bool, enabled, 646) FIELD(Origin, origin, 648)
};
struct IndustryTileSpec { char bytes[136]; FIELD(u8, callbacks, 36) FIELD(u8, last_frame, 37) FIELD(Origin, origin, 48) };
struct Output { u8 cargo; u16 waiting; u8 rate; struct { u16 produced, moved; } months[61]; };
struct Input { u8 cargo; u16 waiting; u32 total; i32 last_accepted; void *history; };

struct Industry {
	FIELD(u32, north, 4) FIELD(u8, type, 92) FIELD(std::vector<Output>, outputs, 40) FIELD(std::vector<Input>, inputs, 64) FIELD(u8, level, 88) FIELD(u16, counter, 90)
	FIELD(u8, colour, 94) FIELD(i32, last_produced, 96) FIELD(u8, delivered, 100) FIELD(u8, locks, 101) FIELD(u8, founder, 184) FIELD(u8, layout, 193)
	FIELD(u16, random, 232) FIELD(Storage *, storage, 240)
};

extern "C" { extern IndustrySpec _industry_specs[240]; extern IndustryTileSpec _industry_tile_specs[512]; extern Pool<Industry> _industry_pool; }
Cost BuildIndustry(u32, u32 tile, u8 type, u32 layout_before, bool fund, u32 seed) asm("_Z16CmdBuildIndustry" FLAGS TILE "hjbj");
bool DrawSetsIndustryTile(TileInfo *, Industry *, u16 type, IndustryTileSpec *) asm("_Z19DrawNewIndustryTileP8TileInfoP8IndustrytPK16IndustryTileSpec");
void RandomiseIndustry(Industry *, u8 event) asm("_Z28TriggerIndustryRandomisationP8Industry21IndustryRandomTrigger");
bool AnimateIndustry(Industry *, u8 event) asm("_Z24TriggerIndustryAnimationPK8Industry24IndustryAnimationTrigger");
u16 AskIndustry(u32 callback, u32, u32, Industry *, u8 type, u32 tile, Registers)
	asm("_Z19GetIndustryCallback10CallbackIDjjP8Industryh" TILE_AFTER_CONST_POINTER "St4spanIiLm18446744073709551615EE");

struct Industries : Feature {
	static constexpr u32 MENU_TEXT = 0x38, TEXT = 0x3A;
	static constexpr u16 HAS_MENU_TEXT = 1 << 7, HAS_TEXT = 1 << 8;
	static constexpr u16 FIRST_SET_TILE = 175, WATER_CHECK = 0xFF, LOCATION_CHECK = 1 << 3, SHAPE_CHECK = 1 << 4;
	static constexpr u32 NEEDS_TOWN = 0b111 << 3, PLANTS_FIELDS = 1 << 6;

	static Industry *At(u32 tile) { return _industry_pool.at()[Bytes(tile).m2]; }

	static u16 Replaced(u16 type)
	{
		u16 replacement = _industry_tile_specs[type].origin().replacement();
		return replacement < std::size(_industry_tile_specs) ? replacement : type;
	}

	static u16 TypeAt(u32 tile) { return Replaced(Bytes(tile).m5 | (More(tile).m6 >> 2 & 1) << 8); }

	// One of the game's own counts if a set draws any of its tiles.
	static bool IsOffered(IndustrySpec &spec)
	{
		bool from_set = spec.origin().file() != nullptr;
		for (auto &layout : spec.layouts()) {
			for (LayoutTile &tile : layout) from_set |= tile.type != WATER_CHECK && Replaced(tile.type) >= FIRST_SET_TILE;
		}
		return from_set && spec.enabled() && !spec.layouts().empty();
	}

	// Room for any of its layouts, since the game goes on to the next if one does not suit the site.
	static Area AreaOf(IndustrySpec &spec)
	{
		Area area{1, 1};
		for (auto &layout : spec.layouts()) {
			for (LayoutTile &tile : layout) {
				if (tile.type != WATER_CHECK) area = {u32(std::max<int>(area.width, tile.x + 1)), u32(std::max<int>(area.height, tile.y + 1))};
			}
		}
		return area;
	}

	static void AddEconomy(Industry *industry, Object &to)
	{
		List outputs, inputs;
		for (Output &o : industry->outputs()) {
			outputs.Add(Object().Int("cargo", o.cargo).NonZero("waiting", o.waiting).NonZero("rate", o.rate)
				.Json("produced", Ints(o.months[0].produced, o.months[1].produced)).Json("moved", Ints(o.months[0].moved, o.months[1].moved)));
		}
		for (Input &i : industry->inputs()) inputs.Add(Object().Int("cargo", i.cargo).NonZero("waiting", i.waiting).NonZero("last_accepted", i.last_accepted));
		to.Json("economy", Object().Int("level", industry->level()).Int("counter", industry->counter()).Int("last_produced", industry->last_produced())
			.Flag("delivered", industry->delivered()).NonZero("locks", industry->locks()).Json("outputs", outputs).Json("inputs", inputs).Json("storage", StoredValues(industry->storage())));
	}

	void BuildOne(Thing &thing, IndustrySpec &spec, u32 layout)
	{
		u32 layout_before = (layout + spec.layouts().size() - 1) % spec.layouts().size();
		Plan plan{AreaOf(spec),
			[&](u32 flags, u32 tile) { return BuildIndustry(flags, tile, &spec - _industry_specs, layout_before, true, dice); },
			[&](u32 tile, Object &o) {
				o.NonZero("layout", At(tile)->layout() - 1).Flag("unowned", At(tile)->founder() != 0);
				AddEconomy(At(tile), o);
			}};
		if (OneIn(2) && Build(thing, plan, AnySiting(), 300)) return;
		Changed owner(_current_company, NOBODY);
		if (Build(thing, plan, AnySiting(), 300)) return;

		Changed unchecked(spec.callbacks(), spec.callbacks() & ~LOCATION_CHECK);
		Changed anywhere(spec.site_check(), 0);
		Changed no_town(spec.behaviour(), spec.behaviour() & ~NEEDS_TOWN);
		std::deque<Changed<u8>> lifted;
		for (int i = 0; i < 3; i++) lifted.emplace_back((&spec.first_conflict())[i], 0xFF);
		for (IndustryTileSpec &tile : _industry_tile_specs) lifted.emplace_back(tile.callbacks(), tile.callbacks() & ~SHAPE_CHECK);
		plan.forced = true;
		Build(thing, plan, AnySiting(), 5000);
	}

	static bool IsSets(u32 tile) { return TypeAt(tile) >= FIRST_SET_TILE; }

	static u32 FirstTile(Industry *industry)
	{
		auto &layout = _industry_specs[industry->type()].layouts()[industry->layout() - 1];
		LayoutTile &first = *std::find_if(layout.begin(), layout.end(), [](LayoutTile &tile) { return tile.type != WATER_CHECK; });
		return industry->north() + TileAt(first.x, first.y);
	}

	// The game's own tiles only go through their stages, since their animation is the host's.
	// An industry produces every 256 ticks, and the probe takes the library's time for that.
	static inline void (*games_visit)(u32);
	static void Visit(u32 tile)
	{
		u8 &work = Bytes(tile).m1;
		if (IsSets(tile)) {
			games_visit(tile);
		} else if (!(work & 0x80)) {
			work += (work & 0xC) == 0xC ? 1 - 0xC : 4;
			if ((work & 3) == 3) work |= 0x80;
		}
		if (tile != FirstTile(At(tile))) return;
		RandomiseIndustry(At(tile), 1);
		AnimateIndustry(At(tile), 2);
	}

	void BuildAll() override
	{
		_settings_game.industry_platform() = 255; // too wide to level, so the land stays as recorded
		Silence<1>("_Z30GetIndustryProbabilityCallbackh28IndustryAvailabilityCallTypej"); // when it is offered is the host's
		TileProcs *procs = _tile_type_procs[INDUSTRY];
		games_visit = procs->loop;
		Replace(reinterpret_cast<void **>(procs), reinterpret_cast<void *>(games_visit), reinterpret_cast<void *>(Visit));
		std::vector<std::pair<Thing *, IndustrySpec *>> offered;
		for (IndustrySpec &spec : _industry_specs) {
			if (!IsOffered(spec)) continue;
			spec.behaviour() &= ~PLANTS_FIELDS;
			spec.least_to_move() = 255; // so none of its cargo ever is
			Object answer;
			AddText(answer, "name", spec.name());
			if (spec.callbacks() & HAS_MENU_TEXT) {
				AddNamedText(answer, "text", spec.origin().file(), [&](Registers to) { return AskIndustry(MENU_TEXT, 0, 0, nullptr, &spec - _industry_specs, NO_TILE, to); });
			}
			offered.emplace_back(&Offer(this, "industry", spec.origin(), &spec - _industry_specs, answer.Int("layouts", spec.layouts().size())), &spec);
		}
		size_t least = Copies(8 * offered.size(), 2);
		for (size_t copy = 0; copy < std::max<size_t>(least, 6); copy++) {
			for (auto [thing, spec] : offered) {
				if (copy < std::max(spec->layouts().size(), least)) BuildOne(*thing, *spec, (copy + thing->number) % spec->layouts().size());
			}
		}
	}

	State StateOf(u32 tile) override
	{
		TileBytes &b = Bytes(tile);
		State s{b.m3, More(tile).m7, IsAnimated(tile), b.m1 & 0x80 ? 3 : b.m1 & 3, 0, At(tile)->colour(), At(tile)->random()};
		if (!IsSets(tile)) s.frame = s.animated = 0; // the game's own animations are not the library's
		return s;
	}

	void Pose(Building &building, Object &record, bool fully) override
	{
		Industry *industry = At(building.tiles[0]);
		bool idle = OneIn(3);
		auto amount = [idle] { return idle ? 0 : Below(OneIn(3) ? 2000 : 100); };
		for (Output &o : industry->outputs()) {
			o.waiting = amount();
			for (int month : {0, 1}) {
				o.months[month].produced = amount();
				o.months[month].moved = Below(o.months[month].produced + 1);
			}
		}
		for (Input &i : industry->inputs()) {
			i.waiting = amount();
			i.last_accepted = idle ? 0 : _date - Below(200);
		}
		industry->level() = OneIn(2) ? 16 : 4 + Below(125);
		industry->delivered() = !idle;
		industry->locks() = OneIn(4) ? Below(8) : 0;
		industry->last_produced() = _cur_year - (idle ? Below(6) : 0);
		for (int i = 0; industry->storage() != nullptr && i < 32; i++) {
			if (OneIn(4)) industry->storage()->values()[i] = Below(OneIn(2) ? 4 : 300);
		}
		AddEconomy(industry, record);
		if (!fully) return;
		u8 stage = purpose != RACE && OneIn(3) ? Below(3) : 3;
		industry->random() = rng();
		industry->colour() = Below(16);
		record.Int("shared", industry->random()).Int("colour", industry->colour()).Json("tiles", PoseTiles(building, [&](u32 tile) {
			Bytes(tile).m1 = (Bytes(tile).m1 & 0x70) | stage | (stage == 3 ? 0x80 : 0);
			Bytes(tile).m3 = rng();
			if (IsSets(tile)) More(tile).m7 = AnyFrame(_industry_tile_specs[TypeAt(tile)].last_frame());
		}));
	}

	// As in TriggerIndustryProduction and TileLoop_Industry.
	bool Trigger(Building &building, Object &record) override
	{
		if (OneIn(2)) return VisitOften(Pick(building.tiles), 14, record);
		Industry *industry = At(building.tiles[0]);
		bool received = OneIn(2);
		record.Str("event", received ? "received" : "distributed");
		if (received) {
			industry->delivered() = true;
			RandomiseIndustry(industry, 2);
		}
		AnimateIndustry(industry, received ? 3 : 4);
		return true;
	}

	bool IsVisited(u32) override { return true; }

	void Describe(u32 tile, Object &answer) override
	{
		u16 type = TypeAt(tile);
		IndustryTileSpec &spec = _industry_tile_specs[type];
		bool from_set = type >= FIRST_SET_TILE && spec.origin().group() != nullptr;
		if (from_set) DrawsIn(InfoOf(tile), [&] { from_set = DrawSetsIndustryTile(&drawn, At(tile), type, &spec); });
		if (!from_set) answer.Int("built_in", type < FIRST_SET_TILE ? type : spec.origin().substitute());
		Industry *industry = At(tile);
		IndustrySpec &whole = _industry_specs[industry->type()];
		if (tile != built[tile].building->tiles[0] || !(whole.callbacks() & HAS_TEXT)) return;
		AddNamedText(answer, "text", whole.origin().file(), [&](Registers to) { return AskIndustry(TEXT, 0, 0, industry, industry->type(), industry->north(), to); });
	}
};

} // namespace probe::tiles
