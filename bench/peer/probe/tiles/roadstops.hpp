// Road stops and road waypoints.
#pragma once
#include "goods.hpp"
#include "track.hpp"

namespace probe::tiles {

struct StopSpec { FIELD(Origin, origin, 8) FIELD(u32, name, 48) FIELD(u8, serves, 52) FIELD(u8, callbacks, 54) FIELD(u8, flags, 55) FIELD(u8, last_frame, 64) };

extern std::vector<Class<StopSpec>> stop_classes asm("_ZN11NewGRFClassI12RoadStopSpec15RoadStopClassIDLS1_65535EE7classesE");
Cost BuildRoadWaypoint(u32, u32 tile, u8 axis, u8 width, u8 height, u16 group, u16 look, u16 join, bool adjacent) asm("_Z20CmdBuildRoadWaypoint" FLAGS TILE "4Axishh15RoadStopClassIDt" STATION_ID "b");
void DrawStopInMenu(int x, int y, u8 roadtype, StopSpec *, u8 kind, int view) asm("_Z16DrawRoadStopTileii8RoadTypePK12RoadStopSpec11StationTypei");

struct RoadStops : Feature {
	static constexpr u8 AVAILABILITY = 1, ONLY_THROUGH = 1 << 3, ONLY_ROAD = 1 << 5, ONLY_TRAM = 1 << 6, FIRST_THROUGH_VIEW = 4;
	enum Serves : u8 { BUSES, LORRIES, BOTH };

	struct Look { Thing *thing; u16 group, index; StopSpec *spec; }; // the game's own has no spec
	std::map<Thing *, StopSpec *> specs;

	static StopState *StateAt(u32 tile)
	{
		for (StopState &state : StationAt(tile)->stops()) {
			if (state.tile == tile) return &state;
		}
		return nullptr;
	}

	// The menu has the four bays and then the two ways through, or for a waypoint only those two.
	Look Offered(Class<StopSpec> &group, u16 index)
	{
		StopSpec *spec = group.specs[index];
		StationKind kind = IsForWaypoints(group) ? ROAD_WAYPOINT : spec != nullptr && spec->serves() == LORRIES ? LORRY_STOP : BUS_STOP;
		Object answer = Object().Str("class", Label(group.label));
		AddText(answer, "class_name", group.name);
		if (spec != nullptr) AddText(answer, "name", spec->name());
		List menu;
		for (int view = kind == ROAD_WAYPOINT ? FIRST_THROUGH_VIEW : 0; view < 6; view++) {
			menu.Add(DrawsInMenu([&] { spec != nullptr ? DrawStopInMenu(0, 0, 0, spec, kind, view) : DrawBuiltInStationInMenu(0, 0, kind, 0xFF, 0, view); }));
		}
		static char no_origin[40];
		Thing &thing = Offer(this, kind == ROAD_WAYPOINT ? "road waypoint" : "road stop", spec != nullptr ? spec->origin() : reinterpret_cast<Origin &>(no_origin), 0, answer.Json("menu", menu));
		specs[&thing] = spec;
		return {&thing, group.index, index, spec};
	}

	static u8 AnyRoadType(u8 flags)
	{
		bool tram = flags & ONLY_TRAM || (!(flags & ONLY_ROAD) && OneIn(4));
		u8 type;
		do type = Below(63); while (_roadtypes[type].label() == 0 || Track::IsTram(type) != tram);
		return type;
	}

	bool BuildStop(Look look, u8 view, bool forced)
	{
		u8 flags = look.spec != nullptr ? look.spec->flags() : 0, serves = look.spec != nullptr ? look.spec->serves() : BOTH, type = AnyRoadType(flags);
		bool waypoint = look.thing->kind == "road waypoint", lorries = !waypoint && (serves == BOTH ? OneIn(2) : serves == LORRIES);
		if (waypoint || flags & ONLY_THROUGH || Track::IsTram(type)) view = FIRST_THROUGH_VIEW + view % 2;
		Area area{1, 1};
		Plan plan{area,
			[&](u32 how, u32 tile) {
				if (waypoint) return BuildRoadWaypoint(how, tile, view % 2, 1, 1, look.group, look.index, NEW_STATION, true);
				return BuildRoadStop(how, tile, 1, 1, lorries, view >= FIRST_THROUGH_VIEW, view % 4, type, look.group, look.index, StationBeside(tile, area, false), true);
			},
			[&](u32 tile, Object &o) { o.Int("station", Bytes(tile).m2).NonZero("view", view).Flag("lorries", lorries).Flag("tram", Track::IsTram(type)).Str("track", Label(_roadtypes[type].label())); }, forced};
		if (!waypoint) return Build(*look.thing, plan, AnySiting());
		return Build(track.Road(type), Track::RoadPlan(type, view % 2 == 0 ? 0b1010 : 0b0101), OneIn(2) ? IN_TOWN : ANYWHERE) && BuildAt(*look.thing, plan, buildings.back().tiles[0]);
	}

	void BuildAll() override
	{
		bool any_from_set = false;
		for (auto &group : stop_classes) {
			for (StopSpec *spec : group.specs) any_from_set |= spec != nullptr;
		}
		if (!any_from_set && !grfs.empty()) return;
		std::vector<Look> looks;
		for (auto &group : stop_classes) {
			for (u16 index = 0; index < group.specs.size(); index++) looks.push_back(Offered(group, index));
		}
		for (Look look : looks) {
			for (int copy = 0; copy < Copies(looks.size(), 6); copy++) {
				if (BuildStop(look, copy % 6, false) || look.spec == nullptr) continue;
				Changed unchecked(look.spec->callbacks(), look.spec->callbacks() & ~AVAILABILITY);
				BuildStop(look, copy % 6, true);
			}
		}
	}

	State StateOf(u32 tile) override
	{
		StopState *state = StateAt(tile);
		return {state != nullptr ? state->random : 0, state != nullptr ? state->frame : 0, IsAnimated(tile), 0, 0, 0, StationAt(tile)->random()};
	}

	void Pose(Building &building, Object &record, bool fully) override
	{
		StopSpec *spec = specs[building.thing];
		if (!fully || spec == nullptr) return;
		record.Json("tiles", PoseTiles(building, [&](u32 tile) {
			if (StopState *state = StateAt(tile)) *state = {tile, u8(rng()), AnyFrame(spec->last_frame())};
		}));
	}

	bool Trigger(Building &building, Object &record) override
	{
		u32 tile = building.tiles[0];
		if (KindAt(tile) == ROAD_WAYPOINT) return false;
		TriggerAtStation(tile, STATION_EVENTS[Below(6)], record);
		return true;
	}

	bool IsVisited(u32) override { return true; }
};

} // namespace probe::tiles
