// Writes down each type of vehicle, and one newly bought.
#pragma once
#include "build.hpp"
#include "names.hpp"
#include "variables.hpp"

namespace probe {

const char *Role(Vehicle *v)
{
	if (v->kind() == AIRCRAFT) return v->subtype() == 4 ? "shadow" : v->subtype() == 6 ? "rotor" : "engine";
	if (v->kind() == SHIP) return "engine";
	if (v->subtype() & 2) return "articulated";
	if (v->kind() == ROAD || v->subtype() & 8) return "engine";
	return v->subtype() & 32 ? "rear_head" : "wagon";
}

Object Shape(Vehicle *v)
{
	Object o;
	o.Int("engine", v->engine()).Str("role", Role(v)).Int("cargo", v->cargo()).NonZero("subtype", v->cargo_subtype()).NonZero("capacity", v->capacity());
	if (v->kind() <= ROAD) o.Int("length", v->length());
	if (v->kind() == TRAIN) o.Flag("flipped", v->train_flags() & 16).NonZero("user_data", v->train_user_data());
	return o;
}

// Draws again what the game has drawn since its dice were as given.
std::vector<u32> DrawsSince(Dice dice)
{
	std::vector<u32> draws;
	while (memcmp(&dice, &_random, sizeof dice) != 0) draws.push_back(Roll(&dice));
	return draws;
}

// Buying draws each part's random bits, then a die if the part answers callback 162.
void AddDice(Object &to, Vehicle *front, Dice dice)
{
	std::vector<u32> draws = DrawsSince(dice);
	List thrown;
	size_t next = 0, parts = 0;
	for (Vehicle *v = front; v != nullptr; v = v->next(), parts++) {
		if (next == draws.size() || u16(draws[next++]) != v->random()) Fail("cannot tell which dice a purchase threw");
		bool threw = next < draws.size() && (v->next() == nullptr || u16(draws[next]) != v->next()->random());
		thrown.Add(threw ? to_string(u64{draws[next++]} * 100 >> 32) : "null");
	}
	if (draws.size() > parts) to.Json("dice", thrown);
}

void WriteEngine(Engine *e, bool with_defaults)
{
	static const char *kinds[] = {"train", "road", "ship", "aircraft"};
	static const char *rail_classes[] = {"engine", "dual_headed", "wagon"};
	List refits;
	for (int i = 0; i < 64; i++) {
		if (e->refits() >> i & 1) refits.Add(to_string(i));
	}
	Object o = Record("engine");
	o.Int("engine", e->index()).Str("kind", kinds[e->kind()]).Int("grf", GrfOf(e)).Str("scope", GrfId(ScopeOf(e)))
		.Int("local_id", e->local_id()).Flag("enabled", IsEnabled(e));
	if (!IsEnabled(e)) return o.Write();

	if (e->name() != NO_TEXT) o.Str("name", Text(e->name())); // asking for it would end the game
	o.Int("introduced", e->introduced()).Int("cargo", e->cargo()).Flag("carries", CanCarryCargo(e)).Json("refits", refits).NonZero("misc_flags", e->misc_flags());
	if (e->kind() == TRAIN) o.Str("class", rail_classes[e->rail_class()]);
	if (e->kind() == AIRCRAFT) o.Flag("helicopter", (e->air_subtype() & 1) == 0);
	if (e->image() >= 0xFD) {
		Layers layers;
		reads.clear();
		PurchaseImage(e->index(), 6, 0x20, &layers);
		o.Json("purchase", LayersJson(layers, EngineRecolour(e->index(), 0), false));
		AddReads(o);
	}
	Dice before = _random;
	if (Vehicle *front = Build(e, DepotFor(e))) {
		List parts, random;
		for (Vehicle *v = front; v != nullptr; v = v->next()) {
			parts.Add(with_defaults ? Shape(v).Json("values", ValuesJson(v, Defaults(true))) : Shape(v));
			random.Add(to_string(v->random()));
		}
		o.Json("random", random).Json("parts", parts);
		if (with_defaults) o.Json("variables", VariablesJson(Defaults(true)));
		if (FLIPS_BY_CHANCE && e->kind() == TRAIN) AddDice(o, front, before);
		Sell(EXECUTE, front->index(), true, false, 1);
	}
	o.Write();
}

} // namespace probe
