// Reads the variables for which a library can only have defaults.
#pragma once
#include "reads.hpp"

namespace probe {

struct Variable { u8 number, parameter; };

// Those of a new vehicle include its history, which a running one is given.
std::vector<Variable> Defaults(bool is_new)
{
	std::vector<Variable> all = {{0x44}, {0x48}, {0x4A}, {0x4C}, {0x63, 0}, {0x63, 1}, {0x63, 2}};
	if (is_new) all.insert(all.end(), {{0x46}, {0x49}, {0x4B}, {0x92}, {0xB4}, {0xBA}, {0xBC}, {0xC0}, {0xC2}, {0xC4}});
	for (int number = 0x80; number <= 0xFF; number++) {
		if (!FollowsFromState(number)) all.push_back({u8(number)});
	}
	return all;
}

string VariablesJson(const std::vector<Variable> &variables)
{
	List list;
	for (Variable variable : variables) list.Add(Numbers({variable.number, variable.parameter}));
	return list;
}

// Returns -1 if the vehicle does not have the variable.
long long ValueOf(Vehicle *v, Variable variable)
{
	Resolver resolver;
	MakeResolver(&resolver, v->engine(), v, 0, false, 0, 0, 0);
	bool available = true;
	u32 value = ReadVariable(GetScope(&resolver, 0, 0), variable.number, variable.parameter, &available);
	return available ? static_cast<long long>(value) : -1;
}

string ValuesJson(Vehicle *v, const std::vector<Variable> &variables)
{
	List list;
	for (Variable variable : variables) {
		long long value = ValueOf(v, variable);
		list.Add(value < 0 ? "null" : to_string(value));
	}
	return list;
}

} // namespace probe
