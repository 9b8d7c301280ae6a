// Rail stations and waypoints.
#pragma once
#include "goods.hpp"
#include "track.hpp"

namespace probe::tiles {

struct StationSpec { FIELD(Origin, origin, 8) FIELD(u32, name, 48) FIELD(u8, barred_counts, 52) FIELD(u8, barred_lengths, 53) FIELD(u16, callbacks, 96) FIELD(u8, last_frame, 152) };

extern std::vector<Class<StationSpec>> station_classes asm("_ZN11NewGRFClassI11StationSpec14StationClassIDLS1_65535EE7classesE");
Cost BuildWaypoint(u32, u32 tile, u8 axis, u8 width, u8 height, u16 group, u16 look, u16 join, bool adjacent) asm("_Z20CmdBuildRailWaypoint" FLAGS TILE "4Axishh14StationClassIDt" STATION_ID "b");
bool DrawStationInMenu(int x, int y, u8 railtype, u8 axis, u16 group, u32 look) asm("_Z15DrawStationTileii8RailType4Axis14StationClassIDj");

struct Stations : Feature {
	static constexpr u16 AVAILABILITY = 1, SLOPE_CHECK = 1 << 4;

	struct Look { Thing *thing; u16 group, index; StationSpec *spec; }; // the game's own has no spec
	std::map<Thing *, StationSpec *> specs;

	Look Offered(Class<StationSpec> &group, u16 index)
	{
		StationSpec *spec = group.specs[index];
		bool waypoint = IsForWaypoints(group);
		Object answer = Object().Str("class", Label(group.label));
		AddText(answer, "class_name", group.name);
		if (spec != nullptr) AddText(answer, "name", spec->name());
		List menu;
		for (u8 axis : {0, 1}) {
			menu.Add(DrawsInMenu([&] {
				if (!DrawStationInMenu(0, 0, 0, axis, group.index, index)) DrawBuiltInStationInMenu(0, 0, waypoint ? RAIL_WAYPOINT : RAIL_STATION, 0, 0xFF, (waypoint ? 0 : 2) + axis);
			}));
		}
		static char no_origin[40];
		Thing &thing = Offer(this, waypoint ? "waypoint" : "station", spec != nullptr ? spec->origin() : reinterpret_cast<Origin &>(no_origin), 0, answer.Json("menu", menu));
		specs[&thing] = spec;
		return {&thing, group.index, index, spec};
	}

	// A size that the set allows: no more than `most`, if it allows any so small.
	static u8 Size(u8 barred, u8 most)
	{
		std::vector<u8> allowed;
		for (u8 n = 1; n <= 8; n++) {
			if (!(barred >> (n - 1) & 1) && (n <= most || allowed.empty())) allowed.push_back(n);
		}
		return allowed.empty() ? 1 : Pick(allowed);
	}

	static u8 AnyRailType()
	{
		u8 type = 0;
		if (OneIn(2)) {
			do type = Below(64); while (_railtypes[type].label() == 0);
		}
		return type;
	}

	static void AddPlatforms(Object &o, u32 tile, u8 axis, u8 count, u8 length)
	{
		o.Int("station", Bytes(tile).m2).NonZero("axis", axis).Int("platforms", count).Int("length", length).Str("track", Label(_railtypes[More(tile).m8 & 63].label()));
	}

	bool BuildPlatforms(Look look, u8 axis, bool large, bool forced)
	{
		u8 count = Size(look.spec != nullptr ? look.spec->barred_counts() : 0, large ? 5 : 2);
		u8 length = Size(look.spec != nullptr ? look.spec->barred_lengths() : 0, large ? 7 : 3);
		u8 type = AnyRailType();
		Area area = axis == 0 ? Area{length, count} : Area{count, length};
		bool stands = Build(*look.thing, {area,
			[&](u32 flags, u32 tile) { return BuildRailStation(flags, tile, type, axis, count, length, look.group, look.index, StationBeside(tile, area, false), true); },
			[&](u32 tile, Object &o) { AddPlatforms(o, tile, axis, count, length); }, forced}, AnySiting(), forced ? 2000 : 200);
		if (!stands) return false;
		// Sets look for track that carries on from a platform.
		u32 step = axis == 0 ? 1 : _map_size_x;
		for (u32 end : {buildings.back().tiles.front() - step, buildings.back().tiles.back() + step}) {
			if (OneIn(3) && Area{1, 1}.All(end, IsNatural)) BuildAt(track.Rail(type), Track::RailPlan(type, {u8(OneIn(3) ? Below(6) : axis)}), end);
		}
		return true;
	}

	// It goes on track, which is laid first.
	bool BuildWaypointOver(Look look, u8 axis, bool forced)
	{
		u8 count = 1 + Below(3), type = AnyRailType();
		Area area = axis == 0 ? Area{1, count} : Area{count, 1};
		Siting siting = AnySiting();
		for (int i = 0; i < 600; i++) {
			u32 north = Site(i < 60 ? siting : ANYWHERE, area);
			auto suits = [&](u32 tile) { return TypeOf(tile) == CLEAR && InfoOf(tile).z == InfoOf(north).z && InfoOf(tile).slope == 0; };
			if (!area.All(north, suits)) continue;
			area.All(north, [&](u32 tile) { return BuildAt(track.Rail(type), Track::RailPlan(type, {axis}), tile); });
			return BuildAt(*look.thing, {area,
				[&](u32 flags, u32 tile) { return BuildWaypoint(flags, tile, axis, area.width, area.height, look.group, look.index, NEW_STATION, true); },
				[&](u32 tile, Object &o) { AddPlatforms(o, tile, axis, count, 1); }, forced}, north);
		}
		return false;
	}

	void BuildOne(Look look, int copy)
	{
		auto build = [&](bool forced) { return look.thing->kind == "waypoint" ? BuildWaypointOver(look, copy % 2, forced) : BuildPlatforms(look, (copy + look.index) % 2, copy % 3 == 1, forced); };
		if (build(false) || look.spec == nullptr) return;
		Changed unchecked(look.spec->callbacks(), look.spec->callbacks() & ~(AVAILABILITY | SLOPE_CHECK));
		Changed any_count(look.spec->barred_counts(), look.spec->barred_counts() == 0xFF ? 0 : look.spec->barred_counts());
		Changed any_length(look.spec->barred_lengths(), look.spec->barred_lengths() == 0xFF ? 0 : look.spec->barred_lengths());
		build(true);
	}

	void BuildAll() override
	{
		bool any_from_set = false;
		for (auto &group : station_classes) {
			for (StationSpec *spec : group.specs) any_from_set |= spec != nullptr;
		}
		if (!any_from_set && !grfs.empty()) return;
		std::vector<Look> looks;
		for (auto &group : station_classes) {
			for (u16 index = 0; index < group.specs.size(); index++) looks.push_back(Offered(group, index));
		}
		for (int copy = 0; copy < Copies(looks.size(), 3); copy++) {
			MoveTo(first_date + copy % 3 * 365 * 30); // sets offer some only in some years
			for (Look look : looks) BuildOne(look, copy);
		}
	}

	State StateOf(u32 tile) override { return {Bytes(tile).m3 >> 4, More(tile).m7, IsAnimated(tile), 0, Bytes(tile).m5, 0, StationAt(tile)->random()}; }

	void PoseShared(bool fully) override { PoseStations(fully); }

	void Pose(Building &building, Object &record, bool fully) override
	{
		if (!fully) return;
		bool reserved = OneIn(4);
		StationSpec *spec = specs[building.thing];
		record.Flag("reserved", reserved).Json("tiles", PoseTiles(building, [&](u32 tile) {
			SetBits(Bytes(tile).m3, 4, 4, rng());
			SetBits(More(tile).m6, 2, 1, reserved);
			More(tile).m7 = AnyFrame(spec != nullptr ? spec->last_frame() : 0);
		}));
	}

	bool Trigger(Building &building, Object &record) override
	{
		u32 tile = Pick(building.tiles);
		const StationEvent &event = STATION_EVENTS[KindAt(tile) == RAIL_WAYPOINT ? 6 : Below(7)];
		TriggerAtStation(tile, event, record);
		return true;
	}

	bool IsVisited(u32) override { return true; }

	void Describe(u32 tile, Object &answer) override
	{
		u8 bits = Bytes(tile).m3;
		answer.Json("flags", Object().Flag("blocked", bits & 1).Flag("wires", bits & 2).Flag("pylons", bits & 4));
	}
};

} // namespace probe::tiles
