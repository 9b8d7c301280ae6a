// Writes down the purchase window's figures and lists, and what happens as consists are put together.
#pragma once
#include "running.hpp"
#if GAME != 15
namespace probe {
void WriteStatistics(size_t) { Fail("statistics are recorded only from 15.1"); }
void WriteUnloading(Vehicle *, const string &) {}
} // namespace probe
#else
#include "statistics15.hpp"

namespace probe {

// Makes one of the game's functions jump to ours, for good: so it is for a copy of the game.
void Divert(void *function, void *to)
{
	u8 jump[12] = {0x48, 0xB8, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xE0}; // mov rax, to; jmp rax
	memcpy(jump + 2, &to, sizeof to);
	mprotect(reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(function) & ~uintptr_t{4095}), 8192, PROT_READ | PROT_WRITE | PROT_EXEC);
	memcpy(function, jump, sizeof jump);
}

u32 loaded_dice;
void LoadDice() { Divert(reinterpret_cast<void *>(Roll), reinterpret_cast<void *>(+[] { return loaded_dice; })); }

string Bool(bool b) { return b ? "true" : "false"; }

string CapacitiesJson(const Capacities &capacities)
{
	List list;
	for (u32 cargo = 0; cargo < 64; cargo++) {
		if (capacities.by_cargo[cargo] != 0) list.Add(Numbers({cargo, capacities.by_cargo[cargo]}));
	}
	return list;
}

// The purchase window takes a ship's from another part of the answer, since the list is wrong for mail.
template <class Bought> string CapacitiesShown(Engine *e, u8 cargo, const Bought &bought)
{
	Capacities capacities = std::get<4>(bought);
	if (e->kind() == SHIP) capacities.by_cargo[cargo & 63] = std::get<2>(bought);
	return CapacitiesJson(capacities);
}

std::vector<u8> RefitsOf(Engine *e)
{
	std::vector<u8> refits;
	for (u8 cargo = 0; cargo < 64; cargo++) {
		if (e->refits() >> cargo & 1) refits.push_back(cargo);
	}
	return refits;
}

// These are the functions behind the script API's AIEngine, and the query that the purchase window makes.
void WriteOffer(Engine *e)
{
	Object figures;
	figures.Int("cost", EngineCost(e).pounds).Int("running_cost", EngineRunningCost(e).pounds).Int("speed", KmPerHour(EngineSpeed(e), e->kind())).Int("life", EngineLife(e) / 366);
	if (e->kind() <= ROAD) figures.Int("power", EnginePower(e)).Int("weight", EngineWeight(e)).Int("tractive_effort", EngineEffort(e) / 1000);
	if (e->kind() == AIRCRAFT) figures.Int("range", EngineRange(e));
	Object o = Record("offer").Int("engine", e->index());
	auto plain = BuildVehicle(QUERY_COST, DepotFor(e), e->index(), false, 0xFF, 0);
	if (std::get<0>(plain).ok()) figures.Json("capacities", CapacitiesShown(e, e->cargo(), plain));
	if (std::vector<u8> refits = RefitsOf(e); !refits.empty() && CanCarryCargo(e)) {
		u8 cargo = Pick(refits);
		auto refitted = BuildVehicle(QUERY_COST, DepotFor(e), e->index(), false, cargo, 0);
		if (std::get<0>(refitted).ok()) {
			o.Json("refit", Numbers({cargo, 0}));
			figures.Int("refitted_cost", As<CostView>(&std::get<0>(refitted)).pounds()).Json("refitted_capacities", CapacitiesShown(e, cargo, refitted));
		}
	}
	o.Json("answers", Object().Json("statistics", figures)).Write();
}

string TrackOf(Engine *e)
{
	return e->kind() == TRAIN ? Label(_railtypes[e->railtype()].label()) : e->kind() == ROAD ? Label(_roadtypes[e->roadtype()].label()) : "";
}

// Opens the purchase window, unfolded, in a game that starts in some month and in which every die falls lowest.
void WritePurchaseList(Engine *e)
{
	bool any_track = OneIn(4);
	SetDate(DateOf(1900 + Below(200), Below(12), 1), 0);
	LoadDice();
	IntroduceEngines();
	company->railtypes() = company->roadtypes() = ~u64{0};
	for (Engine *each : Engines()) As<EngineView>(each).list_flags() &= ~FOLDED;
	OpenPurchaseWindow(any_track ? NO_TILE : DepotFor(e), e->kind());
	List list;
	for (u32 window_class = 0; window_class < 256; window_class++) {
		PurchaseWindow *window = FindWindow(window_class);
		if (window == nullptr || window->vtable() != purchase_window_vtable + 2) continue;
		u32 last = ~0u;
		for (ListItem item : window->items()) {
			// An unfolded group repeats its own type as its first line.
			if (item.engine != last) list.Add(Numbers({item.engine, item.indent, (item.flags & SHADED) != 0}));
			last = item.engine;
		}
	}
	Record("purchase_list").Int("engine", e->index()).Int("date", _date).Str("track", any_track ? "" : TrackOf(e))
		.Json("answers", Object().Json("lists", Object().Json("lines", list))).Write();
}

// Answers are by the name of what was asked, with the number of the step or vehicle.
struct Answers {
	Object statistics, rules, effects, liveries;
	operator string() const { return Object().Json("statistics", statistics).Json("rules", rules).Json("effects", effects).Json("liveries", liveries); }
};

void Put(Object &to, const char *name, size_t n, const string &json) { to.Json((name + (" " + to_string(n))).c_str(), json); }

// Buys a vehicle, perhaps refits it, and tries to couple it behind a train. Returns nullptr if it cannot be bought.
Vehicle *Purchase(Engine *e, u32 depot, Vehicle *train, std::vector<Object> &steps, Answers &answers)
{
	Dice before = _random;
	Vehicle *v = Build(e, depot);
	if (v == nullptr) return nullptr;
	std::vector<u32> random;
	for (Vehicle *part = v; part != nullptr; part = part->next()) random.push_back(part->random());
	Object step = Object().Int("engine", e->index()).Json("random", Numbers(random));
	if (e->kind() == TRAIN) AddDice(step, v, before);
	if (std::vector<u8> refits = RefitsOf(e); !refits.empty() && CanCarryCargo(e) && !OneIn(3)) {
		u8 cargo = Pick(refits), subtype = OneIn(3) ? Below(4) : 0;
		auto refitted = Refit(EXECUTE, v->index(), cargo, subtype, false, false, 0);
		step.Json("refit", Numbers({cargo, subtype}));
		Put(answers.statistics, "refit_cost", steps.size(), to_string(As<CostView>(&std::get<0>(refitted)).pounds()));
	}
	if (train != nullptr) {
		bool joins = Couple(EXECUTE, v->index(), Last(train)->index(), false).ok();
		Put(answers.rules, "couples", steps.size(), Bool(joins));
		if (!joins) Sell(EXECUTE, v->index(), false, false, 1);
	}
	steps.push_back(step);
	return v;
}

string Figures(Vehicle *front)
{
	static constexpr Money (*running_cost[])(Vehicle *) = {TrainRunningCost, RoadRunningCost, ShipRunningCost, AircraftRunningCost};
	static constexpr int (*speed[])(Vehicle *) = {TrainSpeed, RoadSpeed, ShipSpeed, AircraftSpeed};
	Capacities capacities{};
	for (Vehicle *v = front; v != nullptr; v = v->next()) capacities.by_cargo[v->cargo() & 63] += v->capacity();
	int top = speed[front->kind()](front);
	Object o;
	o.Int("running_cost", running_cost[front->kind()](front).pounds >> 8).Int("speed", top == 0xFFFF ? 0 : KmPerHour(top, front->kind()));
	VehicleView &v = As<VehicleView>(front);
	if (front->kind() <= ROAD) o.Int("power", v.power()).Int("weight", v.weight()).Int("tractive_effort", v.effort() / 1000);
	return o.Json("capacities", CapacitiesJson(capacities));
}

std::map<Vehicle *, List> given_off;

// Returns what each vehicle gives off in one tick.
std::map<Vehicle *, List> GiveOff(Vehicle *front, u8 tick, u32 dice)
{
	given_off.clear();
	loaded_dice = dice;
	for (Vehicle *v = front; v != nullptr; v = v->next()) As<VehicleView>(v).ticks() = tick;
	ShowEffects(front);
	return given_off;
}

// Sets the consist creeping along open track. The low bits of the dice must let every chance come up.
void AddEffects(Vehicle *front, u8 direction, u32 dice, Answers &answers)
{
	Engine *e = _engine_pool.at()[front->engine()];
	u32 tile = e->kind() == ROAD ? FirstTileWhere([e](u32 flags, u32 at) { return BuildRoad(flags | NO_DEMOLITION | NO_WATER, at, 0b1010, e->roadtype(), 0, NO_TOWN); })
		: FirstTileWhere([e](u32 flags, u32 at) { return BuildRail(flags | NO_DEMOLITION | NO_WATER, at, e->kind() == TRAIN ? e->railtype() : 0, ALONG_X, false); });
	front->speed() = 2;
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		v->tile() = tile;
		v->direction() = direction;
		v->status() &= ~3;
		v->variable_cache() = 0;
		if (v->kind() == TRAIN) v->train_track() = 1;
	}
	LoadDice();
	Divert(reinterpret_cast<void *>(CreateEffect), reinterpret_cast<void *>(+[](Vehicle *v, int x, int y, int z, u8 kind) {
		given_off[v].Add(List().Add(to_string(kind)).Add(to_string(x)).Add(to_string(y)).Add(to_string(z)));
	}));
	// Only steam takes no chance, and only diesel minds no tick.
	auto all = GiveOff(front, 0, dice), steam = GiveOff(front, 0, dice | 0xF800), diesel = GiveOff(front, 1, dice);
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		if (all.count(v) > 0) Put(answers.effects, "rhythm", Position(v), to_string(steam.count(v) > 0 ? 1 : diesel.count(v) > 0 ? 2 : 3));
		Put(answers.effects, "places", Position(v), all[v]);
	}
}

// Gives most schemes colours of their own, and returns each as its number and two colours.
string PaintSchemes()
{
	constexpr u32 AS_COMPANY = 0xFF;
	List list;
	for (u32 scheme = 1; scheme <= 22; scheme++) {
		bool own = !OneIn(5);
		u32 first = own ? scheme % 16 : AS_COMPANY, second = own ? 1 + scheme / 16 : AS_COMPANY;
		SetColour(EXECUTE, scheme, true, first);
		SetColour(EXECUTE, scheme, false, second);
		if (own) list.Add(Numbers({scheme, first, second}));
	}
	return list;
}

void WriteMakeUp(Engine *e, const std::vector<Engine *> &stock)
{
	std::vector<Object> steps;
	Answers answers;
	Vehicle *front = Purchase(e, DepotFor(e), nullptr, steps, answers);
	if (front == nullptr) return;
	std::vector<Engine *> trains, overridden;
	for (Engine *other : stock) {
		if (e->kind() == TRAIN && other->kind() == TRAIN) trains.push_back(other);
		for (WagonOverride &o : other->overrides()) {
			if (e->kind() == TRAIN && std::count(o.engines.begin(), o.engines.end(), e->index()) > 0) overridden.push_back(other);
		}
	}
	for (int n = trains.empty() ? 0 : Below(8); n > 0; n--) Purchase(Pick(overridden.empty() || OneIn(3) ? trains : overridden), front->tile(), front, steps, answers);
	answers.statistics.Json("empty", Figures(front));
	// The command also refuses a train with no power, which is not the set's doing.
	if (e->kind() != TRAIN || As<VehicleView>(front).power() > 0) answers.rules.Json("starts", Bool(StartStop(0, front->index(), true).ok()));

	std::vector<u32> loads;
	for (Vehicle *v = front; v != nullptr; v = v->next()) loads.push_back(v->load() = v->load_kept() = Below(v->capacity() + 1));
	if (e->kind() <= ROAD) (e->kind() == TRAIN ? WeighTrain : WeighRoadVehicle)(front);
	answers.statistics.Json("loaded", Figures(front));

	string schemes = PaintSchemes();
	for (Vehicle *v = front; v != nullptr && IsDrawn(v); v = v->next()) {
		Put(answers.liveries, "colours", Position(v), List().Add(to_string(ValueOf(v, {0x43}) >> 24)).Add(Quote(RecolourName(VehicleRecolour(v)))));
	}
	u32 direction = Below(8), dice = rng() & 0xFFFF07FF;
	if (e->kind() != AIRCRAFT) AddEffects(front, direction, dice, answers);
	List step_list;
	for (Object &step : steps) step_list.Add(step);
	Record("make_up").Str("track", TrackOf(e)).Json("steps", step_list).Json("loads", Numbers(loads)).Json("schemes", schemes)
		.Int("direction", direction).Int("effect_bits", dice).Json("answers", answers).Write();
}

std::map<Vehicle *, u32> unloaded;

// Lets a consist that has just reached a station unload once, as if it had no end of cargo.
void WriteUnloading(Vehicle *front, const string &track)
{
	static Vehicle *consist = front;
	Divert(reinterpret_cast<void *>(Unload), reinterpret_cast<void *>(+[](char *cargo, u32 most) {
		for (Vehicle *v = consist; v != nullptr; v = v->next()) {
			if (size_t(cargo - reinterpret_cast<char *>(v)) < Vehicle::MOVING_BYTES) unloaded[v] = most;
		}
		return 0;
	}));
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		v->flags() |= 2;
		As<VehicleView>(v).to_transfer() = 0xFFFF;
	}
	for (int tick = 0; tick < TICKS_BETWEEN_RECORDS && unloaded.empty(); tick++) RunTick();
	WriteClock();
	List vehicles;
	Answers answers;
	for (Vehicle *v = front; v != nullptr; v = v->next()) {
		vehicles.Add(State(v));
		if (unloaded.count(v) > 0) Put(answers.statistics, "loading_speed", Position(v), to_string(unloaded[v]));
	}
	Record("unloading").Flag("loading", true).Str("track", track).Json("vehicles", vehicles).Json("answers", answers).Write();
}

void WriteStatistics(size_t consists)
{
	constexpr size_t CONSISTS_FOR_EACH_LIST = 5;
	std::vector<Engine *> stock = Stock(), leads = Leads(stock);
	InCopy([&] {
		for (Engine *e : Engines()) {
			if (IsEnabled(e)) WriteOffer(e);
		}
	});
	for (size_t i = 0; !leads.empty() && i < consists; i++) {
		InCopy([&] { WriteMakeUp(leads[i % leads.size()], stock); });
		if (i % CONSISTS_FOR_EACH_LIST == 0) InCopy([&] { WritePurchaseList(leads[i % leads.size()]); });
	}
}

} // namespace probe
#endif
