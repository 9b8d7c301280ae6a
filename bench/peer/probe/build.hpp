// Builds depots, and buys, refits and couples vehicles, with the game's own commands.
#pragma once
#include "game.hpp"

namespace probe {

u32 rail_depots[64], road_depots[64], ship_depot, hangar;

template <class Build> u32 FirstTileWhere(Build build, u32 from = 0)
{
	for (u32 tile = std::max(from, _map_size_x + 1); tile < _map_size - _map_size_x; tile++) {
		if (build(0, tile).ok() && build(EXECUTE, tile).ok()) return tile;
	}
	return 0;
}

void BuildDepots()
{
	hangar = FirstTileWhere([](u32 flags, u32 tile) { return BuildAirport(flags, tile, 0, 0, NEW_STATION, true); }) + 3;
	ship_depot = FirstTileWhere([](u32 flags, u32 tile) { return BuildShipDepot(flags, tile, 0); });
	for (u8 i = 0; i < 64; i++) {
		if (_railtypes[i].label() != 0) rail_depots[i] = FirstTileWhere([i](u32 flags, u32 tile) { return BuildRailDepot(flags | NO_DEMOLITION | NO_WATER, tile, i, 0); });
		if (i < 63 && _roadtypes[i].label() != 0) road_depots[i] = FirstTileWhere([i](u32 flags, u32 tile) { return BuildRoadDepot(flags | NO_DEMOLITION | NO_WATER, tile, i, 0); });
	}
}

u32 DepotFor(Engine *e)
{
	switch (e->kind()) {
		case TRAIN: return rail_depots[e->railtype() & 63];
		case ROAD: return road_depots[e->roadtype() & 63];
		case SHIP: return ship_depot;
		default: return hangar;
	}
}

Vehicle *Build(Engine *e, u32 depot)
{
	u32 id = std::get<1>(BuildVehicle(EXECUTE, depot, e->index(), false, 0xFF, 1));
	if (id == NO_VEHICLE) return nullptr;
	Vehicle *v = _vehicle_pool.at()[id];
	if (v->index() != id || v->engine() != e->index()) Fail("this is not the build that the probe knows");
	return v;
}

void RefitAtRandom(Vehicle *v)
{
	std::vector<u8> choices;
	for (u8 i = 0; i < 64; i++) {
		if (_engine_pool.at()[v->engine()]->refits() >> i & 1) choices.push_back(i);
	}
	if (!choices.empty() && !OneIn(4)) Refit(EXECUTE, v->index(), Pick(choices), OneIn(3) ? Below(6) : 0, false, false, 1);
}

Vehicle *Last(Vehicle *v) { return v->next() == nullptr ? v : Last(v->next()); }

void AddWagons(Vehicle *front, const std::vector<Engine *> &stock)
{
	std::vector<Engine *> wagons, engines, overridden;
	for (Engine *e : stock) {
		if (e->kind() != TRAIN) continue;
		(IsWagon(e) ? wagons : engines).push_back(e);
		for (WagonOverride &o : e->overrides()) {
			if (std::count(o.engines.begin(), o.engines.end(), front->engine()) > 0) overridden.push_back(e);
		}
	}
	for (int runs = Below(5); runs > 0; runs--) {
		Engine *e = !overridden.empty() && !OneIn(3) ? Pick(overridden) : wagons.empty() || OneIn(8) ? Pick(engines) : Pick(wagons);
		for (int n = IsWagon(e) ? 1 + Below(4) : 1; n > 0; n--) {
			Vehicle *v = Build(e, front->tile());
			if (v == nullptr) break;
			if (!Couple(EXECUTE, v->index(), Last(front)->index(), false).ok()) {
				Sell(EXECUTE, v->index(), false, false, 1);
				break;
			}
			RefitAtRandom(v);
			if (OneIn(10)) Reverse(EXECUTE, v->index(), true);
		}
	}
}

bool IsDrawn(Vehicle *v) { return v->kind() != AIRCRAFT || v->previous() == nullptr; }

// The types that the sets have made or changed, with the game's own locomotives if wagons need them.
std::vector<Engine *> Stock()
{
	std::vector<Engine *> stock;
	for (Engine *e : Engines()) {
		if (IsEnabled(e) && DepotFor(e) != 0 && (grfs.empty() || e->grf() != nullptr || !e->overrides().empty())) stock.push_back(e);
	}
	auto is_train = [](Engine *e) { return e->kind() == TRAIN; };
	bool has_locomotive = std::any_of(stock.begin(), stock.end(), [&](Engine *e) { return is_train(e) && !IsWagon(e); });
	if (std::any_of(stock.begin(), stock.end(), is_train) && !has_locomotive) {
		for (Engine *e : Engines()) {
			if (is_train(e) && !IsWagon(e) && IsEnabled(e)) stock.push_back(e);
		}
	}
	return stock;
}

std::vector<Engine *> Leads(const std::vector<Engine *> &stock)
{
	std::vector<Engine *> leads;
	std::copy_if(stock.begin(), stock.end(), std::back_inserter(leads), [](Engine *e) { return !IsWagon(e); });
	std::shuffle(leads.begin(), leads.end(), rng);
	return leads;
}

Vehicle *BuildConsist(Engine *e, u32 depot, const std::vector<Engine *> &stock)
{
	Vehicle *front = Build(e, depot);
	if (front == nullptr) return nullptr;
	RefitAtRandom(front);
	if (e->kind() == TRAIN) AddWagons(front, stock);
	if (e->kind() == TRAIN && OneIn(8)) Reverse(EXECUTE, front->index(), true);
	return front;
}

Fleet BuildFleet(size_t vehicles)
{
	std::vector<Engine *> stock = Stock(), leads = Leads(stock);
	Fleet fleet;
	for (size_t n = 0, tries = 0; !leads.empty() && n < vehicles && tries < vehicles * 2; tries++) {
		Engine *e = leads[tries % leads.size()];
		Vehicle *front = BuildConsist(e, DepotFor(e), stock);
		if (front == nullptr) continue;
		for (Vehicle *v = front; v != nullptr; v = v->next()) n += IsDrawn(v);
		fleet.push_back(front);
	}
	return fleet;
}

} // namespace probe
