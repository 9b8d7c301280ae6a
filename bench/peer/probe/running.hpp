// Lets the game's own loop run each consist, and writes down what it is like on the way.
#pragma once
#include "routes.hpp"
#include "states.hpp"
#include <sys/wait.h>

namespace probe {

constexpr int TICKS_TO_RUN = 3000, TICKS_BETWEEN_RECORDS = 257;

// Does something in a copy of the game, so that only what it writes remains.
template <class Work> void InCopy(Work work)
{
	u32 seed = rng();
	fflush(out);
	if (fork() == 0) {
		rng.seed(seed);
		work();
		fflush(out);
		_exit(0);
	}
	int status = 1;
	wait(&status);
	if (status != 0) Fail("a copy of the game has failed");
}

// Where the game anchors the vehicle's sprites, in pixels at 4x, as it faces each way. The vehicle is left turned.
string Anchors(Vehicle *v)
{
	static constexpr void (*update_box[])(Vehicle *) = {UpdateTrainBox, UpdateRoadBox, UpdateShipBox, UpdateAircraftBox};
	List list;
	v->shown().count = 0; // with no sprites, its place on the screen starts at the anchor
	for (u8 direction = 0; direction < 8; direction++) {
		v->direction() = direction;
		if (v->kind() == SHIP) v->ship_rotation() = direction;
		update_box[v->kind()](v);
		UpdateScreenBox(v, true);
		list.Add(List().Add(to_string(v->screen_left())).Add(to_string(v->screen_top())));
	}
	return list;
}

// Its anchor in the depot window, from the middle of the consist's left edge, which this moves on.
string PlaceInDepot(Vehicle *v, int &left)
{
	i32 offset[2];
	int width = (v->kind() == TRAIN ? TrainWidth : RoadWidth)(v, offset);
	string place = List().Add(to_string(left + offset[0])).Add(to_string(offset[1]));
	left += width;
	return place;
}

bool IsLoading(Vehicle *front) { return (front->order() & 15) == 3; }
bool IsBetweenOrders(Vehicle *front) { return (front->order() & 15) != 1 && !IsLoading(front); } // as it leaves a station
bool IsHidden(Vehicle *v) { return v->status() & 1; }

// Whether the whole consist is out on one straight line.
bool IsStraight(Vehicle *front)
{
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		int dx = v->x() - front->x(), dy = v->y() - front->y();
		const int *along = step[front->direction()];
		if (IsHidden(v) || v->direction() != front->direction() || dx * along[1] != dy * along[0]) return false;
	}
	return true;
}

// Sets off some events. Adds the numbers that each drew, and the random bits and waiting triggers that it left.
string Triggers(Vehicle *front)
{
	constexpr u8 NEW_CARGO = 1, DEPOT = 2, EMPTIED = 4, PERIODIC = 16;
	std::vector<Vehicle *> drawn;
	for (Vehicle *v = front; v != nullptr && IsDrawn(v); v = v->next()) drawn.push_back(v);
	List events;
	for (int i = 0; i < 5; i++) {
		u8 event = Pick<u8>({NEW_CARGO, DEPOT, EMPTIED, PERIODIC});
		Vehicle *target = event == DEPOT || event == EMPTIED ? front : Pick(drawn);
		Dice before = _random;
		Trigger(target, event);
		std::vector<u32> draws, after;
		for (u32 draw : DrawsSince(before)) draws.push_back(u16(draw));
		for (Vehicle *v = front; v != nullptr; v = v->next()) after.push_back(v->random() << 8 | v->triggers());
		events.Add(Object().Int("position", Position(target)).Int("event", event).Json("random", Numbers(draws)).Json("after", Numbers(after)));
	}
	return events;
}

// This changes the consist, so it is for a copy of the game. Rolled has what the last tick added to each motion counter.
void WriteRunning(Vehicle *front, const std::vector<u32> &rolled, const string &track)
{
	WriteClock();
	std::vector<Variable> variables = Defaults(false);
	std::vector<Object> vehicles;
	bool straight = front->kind() <= ROAD && IsStraight(front);
	int left = 0;
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		Object o = State(v);
		o.Int("movement", ValueOf(v, {0xE2})).Json("values", ValuesJson(v, variables));
		if (!rolled.empty()) o.Int("rolled", rolled[vehicles.size()]);
		if (v->kind() == AIRCRAFT) o.Int("ground", GroundHeight(v->x(), v->y()));
		if (v->kind() <= ROAD && rolled.empty()) o.Json("in_depot", PlaceInDepot(v, left));
		if (straight && v != front) o.Int("spacing", std::max(abs(v->x() - v->previous()->x()), abs(v->y() - v->previous()->y())));
		v->triggers() = 0;
		vehicles.push_back(o);
	}
	Object o = Record("running");
	o.Flag("loading", IsLoading(front)).Str("track", track).Json("variables", VariablesJson(variables));
	o.Flag("slowed", front->kind() == TRAIN && !rolled.empty() && (!straight || IsAtPlatform(front)));
	o.Json("triggers", Triggers(front));
	List list;
	for (Vehicle *v = front; v != nullptr; v = v->next()) list.Add(vehicles[Position(v)].Json("anchors", Anchors(v)));
	o.Json("vehicles", list).Write();
}

void WriteUnloading(Vehicle *front, const string &track); // in statistics.hpp

void RunOne(Engine *e, const std::vector<Engine *> &stock)
{
	Vehicle *front = BuildConsist(e, BuildRoute(e), stock);
	if (front == nullptr) return;
	string track = e->kind() == TRAIN ? Label(_railtypes[e->railtype()].label()) : "";
	InCopy([&] { WriteRunning(front, {}, track); });
	OrderToEveryStation(front);
	if (!StartStop(EXECUTE, front->index(), false).ok()) return;
	bool has_loaded = false;
	for (int tick = 1; tick <= TICKS_TO_RUN; tick++) {
		std::vector<u32> rolled;
		for (Vehicle *v = front; v != nullptr; v = v->next()) rolled.push_back(v->motion());
		RunTick();
		for (Vehicle *v = front; v != nullptr; v = v->next()) rolled[Position(v)] = v->motion() - rolled[Position(v)];
		bool due = tick % TICKS_BETWEEN_RECORDS == 0 || (IsLoading(front) && !has_loaded);
		if (IsLoading(front) && !has_loaded) InCopy([&] { WriteUnloading(front, track); });
		has_loaded |= IsLoading(front);
		if (due && !IsBetweenOrders(front)) InCopy([&] { WriteRunning(front, rolled, track); });
	}
}

// Each consist has a copy of the game to itself, so that none can meet another.
void RunEach(size_t consists)
{
	std::vector<Engine *> stock = Stock(), leads = Leads(stock);
	for (size_t i = 0; !leads.empty() && i < consists; i++) InCopy([&] { RunOne(leads[i % leads.size()], stock); });
}

} // namespace probe
