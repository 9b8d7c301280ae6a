// What the features share: the things that the sets offer, finding sites for them, and what has been built.
#pragma once
#include "land.hpp"
#include <deque>
#include <functional>

namespace probe::tiles {

// The state of one tile that building, animation and triggers change.
struct State {
	int random, frame, animated, stage, layout, colour;
	int shared; // the random bits of its industry or station
	bool operator!=(const State &other) const { return memcmp(this, &other, sizeof other) != 0; }
};

struct Building;

struct Feature {
	virtual void BuildAll() = 0;
	virtual State StateOf(u32) { return {}; }
	// Changes at random what a host may set, and adds it to a "pose" record. Tiles' random bits and frames change only if fully.
	virtual void Pose(Building &, Object &, bool /* fully */) {}
	// Sets off some event in it, and names that in a "trigger" record. Returns false if it has none.
	virtual bool Trigger(Building &, Object &) { return false; }
	// Whether the periodic visit to the tile does anything that is not the host's.
	virtual bool IsVisited(u32) { return false; }
	// Adds to the answer for a tile that has just been drawn.
	virtual void Describe(u32, Object &) {}
	// Poses what its buildings share, in records of its own.
	virtual void PoseShared(bool /* fully */) {}
	// Does at once what the game leaves to its periodic visits, and the library works out as it draws.
	virtual void CatchUp() {}
};

struct Thing {
	int number;
	Feature *feature;
	string kind, label;
	bool from_set;
	int built = 0, forced = 0;
	string refusal;
};

struct Building {
	int number;
	Thing *thing;
	std::vector<u32> tiles;
};

struct BuiltTile {
	Building *building;
	State state; // as last recorded
};

std::deque<Thing> things;
std::deque<Building> buildings;
std::map<u32, BuiltTile> built;
i32 first_date;

int FileOf(GrfFile *file)
{
	for (size_t i = 0; file != nullptr && i < grfs.size(); i++) {
		if (grfs[i]->id() == file->id() && grfs[i]->status() == 4) return i;
	}
	return -1;
}

// The game's own texts are not the library's to give.
void AddText(Object &to, const char *key, u32 text)
{
	if (text >= FIRST_NEWGRF_TEXT) to.Str(key, Text(text));
}

// Numbers a thing. `which` holds the fields that find it.
Thing &Offer(Feature *feature, const char *kind, const string &label, const Object &which, const Object &answer, bool from_set = true)
{
	Thing &thing = things.emplace_back(Thing{int(things.size()), feature, kind, label, from_set});
	Object record = Record("thing").Int("thing", thing.number).Str("feature", kind);
	record.body += "," + which.body;
	WriteAnswered(record, answer);
	return thing;
}

// A thing of the game's own has no file, and its own number for a local ID.
Thing &Offer(Feature *feature, const char *kind, Origin &origin, u16 own_number, const Object &answer)
{
	int file = FileOf(origin.file()), id = file < 0 ? own_number : origin.local_id();
	return Offer(feature, kind, (file < 0 ? "built-in" : GrfId(origin.grfid())) + " " + to_string(id), Object().Int("grf", file).Int("local_id", id), answer, file >= 0);
}

Object StateJson(u32 tile, const State &s)
{
	return Object().Json("at", Position(tile)).NonZero("random", s.random).NonZero("frame", s.frame).Flag("animated", s.animated).NonZero("stage", s.stage)
		.NonZero("layout", s.layout).NonZero("colour", s.colour).NonZero("shared", s.shared);
}

bool IsAnimated(u32 tile) { return (More(tile).m6 & 3) == 3; }

// The tiles whose state is not as last recorded, and those of a new building.
Object Changes(Building *fresh = nullptr)
{
	List changed;
	for (auto &[tile, known] : built) {
		State now = known.building->thing->feature->StateOf(tile);
		if (now != known.state || known.building == fresh) changed.Add(StateJson(tile, now));
		known.state = now;
	}
	return Object().Json("changed", changed);
}

void MoveTo(i32 date)
{
	if (date == _date) return;
	SetDate(date, 0);
	WriteTime();
}

i32 StartOf(i32 year) { return year * 365 + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400; }

// A set may read tiles up to 8 away, and should find land there.
constexpr u32 MARGIN = 9;

// A picture has room for only so many tiles of each feature, and shows only the middle of the map.
size_t tiles_allowed = SIZE_MAX;

bool IsInPicture(u32 tile)
{
	u32 row = XOf(tile) + YOf(tile), column = std::abs(int(XOf(tile) - YOf(tile)));
	return row > _map_size_x / 2 + 6 && row < 3 * _map_size_x / 2 - 8 && column < _map_size_x / 2 - 3;
}

struct Area {
	u32 width, height;

	std::vector<u32> Tiles(u32 north) const
	{
		std::vector<u32> tiles;
		for (u32 n = 0; n < width * height; n++) tiles.push_back(north + TileAt(n % width, n / width));
		return tiles;
	}

	// Whether it is a place to build, and all its tiles pass a test.
	template <class F> bool All(u32 north, F is) const
	{
		if (XOf(north) < MARGIN || YOf(north) < MARGIN || XOf(north) + width + MARGIN > _map_size_x || YOf(north) + height + MARGIN > _map_size_x) return false;
		if (purpose == PICTURE && !IsInPicture(north + TileAt(width / 2, height / 2))) return false;
		std::vector<u32> tiles = Tiles(north);
		return std::all_of(tiles.begin(), tiles.end(), is);
	}
};

// Sets look at their neighbours and their slope, so a site is often beside a recent building, or not level.
enum Siting { BESIDE, SLOPED, IN_TOWN, AT_SEA, ANYWHERE };

Siting AnySiting() { return Pick<Siting>({BESIDE, BESIDE, BESIDE, SLOPED, SLOPED, IN_TOWN, AT_SEA, ANYWHERE}); }

u32 Site(Siting siting, Area area)
{
	if (siting == BESIDE && !buildings.empty()) {
		Building &recent = buildings[buildings.size() - 1 - Below(std::min<size_t>(buildings.size(), 6))];
		u32 tile = Pick(recent.tiles.empty() ? buildings.back().tiles : recent.tiles);
		return Pick<u32>({tile + 1, tile + _map_size_x, tile - area.width, tile - area.height * _map_size_x});
	}
	if (siting == IN_TOWN) {
		u32 reach = 3 + Below(_map_size_x / 12);
		return Pick(towns)->tile() + TileAt(Below(2 * reach), Below(2 * reach)) - TileAt(reach, reach);
	}
	u32 tile;
	int tries = 200;
	do tile = TileAt(Below(_map_size_x - 1), Below(_map_size_x - 1));
	while (tries-- > 0 && (siting == SLOPED ? InfoOf(tile).slope == 0 : siting == AT_SEA && TypeOf(tile) != WATER));
	return tile;
}

// A Plan is one way to build a thing.
struct Plan {
	Area area;
	std::function<Cost(u32 flags, u32 tile)> command;
	std::function<void(u32 tile, Object &)> describe; // adds to the "build" record, once it stands
	bool forced = false; // the set's and the game's rules on where and when it may stand are lifted
};

// Builds it at one place, if the game agrees.
bool BuildAt(Thing &thing, const Plan &plan, u32 north)
{
	constexpr u32 FLAGS_OF_A_PLAYER = NO_DEMOLITION | NO_WATER;
	Player()->clear_limit() = Player()->object_limit() = ~0u;
	dice = rng();
	Cost cost = plan.command(FLAGS_OF_A_PLAYER, north);
	if (!cost.ok()) {
		u32 message = reinterpret_cast<Refusal *>(&cost)->message();
		if (thing.built == 0) thing.refusal = message == NO_TEXT ? "the game refuses it" : Text(message);
		return false;
	}
	variables_read.clear();
	std::map<u32, TileType> before;
	for (u32 tile : plan.area.Tiles(north)) before[tile] = TypeOf(tile);
	Step([&] { plan.command(FLAGS_OF_A_PLAYER | EXECUTE, north); });
	std::for_each(towns.begin(), towns.end(), ClearEconomy);

	Building &building = buildings.emplace_back(Building{int(buildings.size()), &thing});
	for (auto [tile, type] : before) {
		if (TypeOf(tile) == type) continue;
		if (built.count(tile) > 0) built[tile].building->tiles.clear(); // a waypoint takes the place of one tile of track
		built[tile] = {&building};
		building.tiles.push_back(tile);
	}
	if (building.tiles.empty()) Fail(("the game agreed to " + thing.kind + " " + thing.label + ", but built nothing").c_str());
	thing.built++;
	thing.forced += plan.forced;
	Object record = Record("build").Int("building", building.number).Int("thing", thing.number).Json("at", Position(north)).Int("dice", dice).Flag("forced", plan.forced);
	plan.describe(building.tiles[0], record);
	WriteAnswered(record, Changes(&building));
	return true;
}

// Chooses at random, so that what fits in a picture comes from all through a set.
bool IsChosenForPicture(Thing &thing, Area area)
{
	size_t rivals = std::count_if(things.begin(), things.end(), [&](Thing &other) { return other.feature == thing.feature; });
	return built.size() < tiles_allowed && Below(rivals * area.width * area.height) < 2 * (tiles_allowed - built.size());
}

// Looks for a free site, first of the kind that is wanted.
bool Build(Thing &thing, const Plan &plan, Siting wanted, int tries = 600)
{
	static bool passed_over; // a forced plan follows one that was not, and shares its lot
	if (purpose == PICTURE && !plan.forced) passed_over = !IsChosenForPicture(thing, plan.area);
	if (passed_over) return false;
	for (int i = 0; i < tries; i++) {
		u32 north = Site(i < 60 ? wanted : AnySiting(), plan.area);
		if (plan.area.All(north, IsNatural) && BuildAt(thing, plan, north)) return true;
	}
	if (thing.refusal.empty()) thing.refusal = "no room on the map";
	return false;
}

// How often to build each of so many things: a few sets have hundreds, and others only one.
int Copies(size_t count, int least)
{
	count = std::max<size_t>(count, 1);
	if (purpose == RACE) return std::max<int>(_map_size / 64 / count, least);
	return std::clamp<int>(_map_size / 256 / count, least, _map_size / 4096 + least + (purpose == PICTURE ? 8 : 0));
}

// Gives a tile's state new random bits and a new frame, and lists the result.
template <class F> string PoseTiles(Building &building, F pose)
{
	List states;
	for (u32 tile : building.tiles) {
		pose(tile);
		State s = building.thing->feature->StateOf(tile);
		states.Add(Object().Json("at", Position(tile)).NonZero("random", s.random).NonZero("frame", s.frame).NonZero("stage", s.stage));
	}
	return states;
}

// Most animations are short, and some sets keep other state in the frame.
u8 AnyFrame(u8 last) { return OneIn(8) ? Below(256) : Below(std::max(last + 1, 4)); }

void WriteReport()
{
	std::map<string, std::vector<Thing *>> by_kind;
	for (Thing &thing : things) by_kind[thing.kind].push_back(&thing);
	for (auto &[kind, offered] : by_kind) {
		int count = 0, forced = 0;
		List missing;
		for (Thing *thing : offered) {
			count += thing->built > 0;
			forced += thing->built > 0 && thing->forced == thing->built;
			if (thing->built == 0 && purpose != PICTURE) missing.Add(Quote(thing->label + ": " + thing->refusal));
		}
		Record("report").Str("feature", kind).Int("offered", offered.size()).Int("built", count).NonZero("only_forced", forced).Json("missing", missing).Write();
	}
}

} // namespace probe::tiles
