// Objects.
#pragma once
#include "things.hpp"

namespace probe::tiles {

struct ObjectSpec {
	char bytes[96];
	FIELD(u16, group, 0) FIELD(Origin, origin, 8) FIELD(u8, last_frame, 40) FIELD(u32, name, 48) FIELD(u8, climates, 52) FIELD(u8, size, 53)
	FIELD(i32, introduced, 56) FIELD(i32, withdrawn, 60) FIELD(u16, flags, 64) FIELD(u8, callbacks, 66) FIELD(u8, views, 68)
};
struct MapObject { FIELD(u16, type, 4) FIELD(Town *, town, 8) FIELD(i32, built, 24) FIELD(u8, colour, 28) };

extern "C" { extern std::vector<ObjectSpec> _object_specs; extern Pool<MapObject> _object_pool; }
extern std::vector<Class<ObjectSpec>> object_classes asm("_ZN11NewGRFClassI10ObjectSpec13ObjectClassIDLS1_65535EE7classesE");
Cost BuildObject(u32, u32 tile, u16 type, u8 view) asm("_Z14CmdBuildObject" FLAGS TILE "th");
void DrawObjectInMenu(int x, int y, ObjectSpec *, u8 view) asm("_Z22DrawNewObjectTileInGUIiiPK10ObjectSpech");

struct Objects : Feature {
	static constexpr u16 ONLY_IN_EDITOR = 1, SLOPE_CHECK = 1;

	static MapObject *At(u32 tile) { return _object_pool.at()[Bytes(tile).m2 | Bytes(tile).m5 << 16]; }

	Thing &Offered(ObjectSpec &spec)
	{
		Object answer;
		AddText(answer, "name", spec.name());
		if (spec.group() < object_classes.size()) {
			answer.Str("class", Label(object_classes[spec.group()].label));
			AddText(answer, "class_name", object_classes[spec.group()].name);
		}
		List menu;
		for (u8 view = 0; view < spec.views(); view++) menu.Add(DrawsInMenu([&] { DrawObjectInMenu(0, 0, &spec, view); }));
		return Offer(this, "object", spec.origin(), 0, answer.Json("menu", menu));
	}

	void BuildOne(Thing &thing, ObjectSpec &spec, u8 view)
	{
		bool in_editor = spec.flags() & ONLY_IN_EDITOR;
		Changed mode(_game_mode, in_editor ? EDITING : PLAYING);
		Changed owner(_current_company, in_editor ? NOBODY : 0);
		Area area{spec.size() & 15u, u32(spec.size() >> 4)};
		if (view & 1) std::swap(area.width, area.height);
		Plan plan{area,
			[&](u32 flags, u32 tile) { return BuildObject(flags, tile, &spec - _object_specs.data(), view); },
			[&](u32, Object &o) { o.NonZero("view", view).Flag("unowned", in_editor); }};
		if (Build(thing, plan, AnySiting())) return;
		Changed unchecked(spec.callbacks(), spec.callbacks() & ~SLOPE_CHECK);
		Changed never_withdrawn(spec.withdrawn(), 0);
		plan.forced = true;
		Build(thing, plan, AnySiting(), 3000);
	}

	void BuildAll() override
	{
		std::vector<std::pair<Thing *, ObjectSpec *>> offered;
		for (ObjectSpec &spec : _object_specs) {
			bool exists = spec.origin().file() != nullptr && spec.views() > 0 && spec.climates() >> _settings_game.climate() & 1;
			if (exists) offered.emplace_back(&Offered(spec), &spec);
		}
		for (auto [thing, spec] : offered) {
			bool too_late = spec->withdrawn() > spec->introduced() + 365 && first_date >= spec->withdrawn();
			MoveTo(too_late ? spec->withdrawn() - 1 : std::max(first_date, spec->introduced() + 1));
			for (int copy = 0; copy < Copies(offered.size(), std::max<int>(spec->views(), 2)); copy++) BuildOne(*thing, *spec, copy % spec->views());
		}
	}

	State StateOf(u32 tile) override { return {Bytes(tile).m3, More(tile).m7, IsAnimated(tile), 0, 0, At(tile)->colour()}; }

	void Pose(Building &building, Object &record, bool fully) override
	{
		if (!fully) return;
		MapObject *object = At(building.tiles[0]);
		record.Json("tiles", PoseTiles(building, [&](u32 tile) {
			Bytes(tile).m3 = rng();
			More(tile).m7 = AnyFrame(_object_specs[object->type()].last_frame());
		}));
	}

	bool IsVisited(u32) override { return true; }
};

} // namespace probe::tiles
