// Diverts the game's functions, fixes its random numbers, and notes the variables that it reads.
#pragma once
#include "openttd.hpp"
#include <dlfcn.h>

namespace probe::tiles {

void *Symbol(const string &name)
{
	void *found = dlsym(RTLD_DEFAULT, name.c_str());
	if (found == nullptr) Fail(("the game has no " + name).c_str());
	return found;
}

// The game calls its own functions directly, so a hook overwrites their first bytes with a jump.
class Hook {
	u8 *target, original[12], jump[12] = {0x48, 0xB8, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xE0}; // mov rax, ...; jmp rax

public:
	template <class F> Hook(const char *name, F *ours) : target(static_cast<u8 *>(Symbol(name)))
	{
		memcpy(jump + 2, &ours, 8);
		memcpy(original, target, sizeof original);
		mprotect(reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(target) & ~uintptr_t{4095}), 8192, PROT_READ | PROT_WRITE | PROT_EXEC);
	}
	void Set(bool on) { memcpy(target, on ? jump : original, sizeof jump); }
};

// Makes a function of the game's do nothing, and return a constant.
template <int result = 0> void Silence(const char *name) { Hook(name, +[] { return result; }).Set(true); }

// Gives a variable another value until the end of the scope.
template <class T> class Changed {
	T &variable, old;

public:
	template <class U> Changed(T &variable, U value) : variable(variable), old(variable) { variable = value; }
	~Changed() { variable = old; }
};

// Every number that the game draws during one step is the same, so the order of its draws is no part of a question.
u32 dice;

void FixDice() { Hook("_ZN10Randomizer4NextEv", +[] { return dice; }).Set(true); }

// What a set stores lasts only if it is stored during a step.
template <class F> void Step(F act)
{
	SwitchStorage(0, false);
	act();
	SwitchStorage(1, false);
}

void ForgetStores() { Step([] {}); }

constexpr const char *SCOPES[] = {"Town", "Object", "House", "Industries", "IndustryTile", "Station", "RoadStop", "Airport", "AirportTile", "RailType", "RoadType"};
using Reader = u32(void *scope, u8 variable, u32 parameter, bool *available);
Reader *readers[std::size(SCOPES)];
std::vector<std::tuple<int, u8, u32, long long>> variables_read; // scope, variable, parameter, value (-1: not available)

template <int scope> u32 NoteRead(void *self, u8 variable, u32 parameter, bool *available)
{
	u32 value = readers[scope](self, variable, parameter, available);
	std::tuple read{scope, variable, parameter, *available ? static_cast<long long>(value) : -1};
	if (variables_read.size() < 60 && std::count(variables_read.begin(), variables_read.end(), read) == 0) variables_read.push_back(read);
	return value;
}

template <int scope = 0> void WatchScopes()
{
	string name = string(SCOPES[scope]) + "ScopeResolver";
	name = to_string(name.size()) + name;
	readers[scope] = reinterpret_cast<Reader *>(Symbol("_ZNK" + name + "11GetVariableEhjRb"));
	Replace(static_cast<void **>(Symbol("_ZTV" + name)), reinterpret_cast<void *>(readers[scope]), reinterpret_cast<void *>(NoteRead<scope>));
	if constexpr (scope + 1 < std::size(SCOPES)) WatchScopes<scope + 1>();
}

// Writes a record with its answer, and the variables read since the list was last cleared.
void WriteAnswered(Object record, const Object &answer)
{
	string text;
	for (auto [scope, variable, parameter, value] : variables_read) {
		char read[64];
		int n = snprintf(read, sizeof read, variable >= 0x60 && variable < 0x80 ? "%s %02X[%X]" : "%s %02X", SCOPES[scope], variable, parameter);
		snprintf(read + n, sizeof read - n, value < 0 ? " not available" : "=%llX", value);
		text += (text.empty() ? "" : ", ") + string(read);
	}
	record.Json("answer", answer);
	if (!text.empty()) record.Str("reads", text);
	record.Write();
	variables_read.clear();
}

template <class... T> string Ints(T... numbers)
{
	List list;
	(list.Add(to_string(numbers)), ...);
	return list;
}

string Position(u32 tile) { return Ints(XOf(tile), YOf(tile)); }

} // namespace probe::tiles
