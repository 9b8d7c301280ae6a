// Notes the variables that a lookup reads.
#pragma once
#include "json.hpp"

namespace probe {

using Read = std::tuple<int, int, u32, long long>; // position, variable, parameter, value (-1: not available)
std::set<Read> reads;
std::map<Vehicle *, std::set<Read>> reads_in_motion;
bool timed;

// Whether the state in a trace is enough to work the variable out.
bool FollowsFromState(int variable)
{
	static const std::set<int> known = {0x25, 0x40, 0x41, 0x42, 0x43, 0x45, 0x46, 0x47, 0x49, 0x4B, 0x4D, 0x5F, 0x60, 0x61, 0x62, 0x80, 0x92, 0x93, 0x9A, 0x9B, 0x9C, 0x9D,
		0x9E, 0x9F, 0xB4, 0xB5, 0xB9, 0xBA, 0xBB, 0xBC, 0xBD, 0xC0, 0xC1, 0xC2, 0xC3, 0xC4, 0xC6, 0xC7, 0xC8, 0xF2, 0xF3, 0xFA, 0xFB};
	return known.count(variable) > 0 || (HAS_BADGES && (variable == 0x64 || variable == 0x65 || variable == 0x7A));
}

int Position(Vehicle *v) { return v->previous() == nullptr ? 0 : 1 + Position(v->previous()); }

u32 RecordVariable(Scope *scope, u8 variable, u32 parameter, bool *available)
{
	u32 value = ReadVariable(scope, variable, parameter, available);
	Vehicle *v = scope->vehicle();
	if (v != nullptr && variable == 0x61 && v->kind() <= ROAD) {
		for (i32 n = _temp_store[0x10F]; v != nullptr && n != 0; n += n < 0 ? 1 : -1) v = n < 0 ? v->previous() : v->next();
		if (v == nullptr) return value;
		variable = parameter;
		parameter = _temp_store[0x10E];
	}
	if (variable < 0x60 || variable >= 0x80) parameter = 0;
	if (!timed || !FollowsFromState(variable)) reads.emplace(v != nullptr ? Position(v) : -1, variable, parameter, *available ? static_cast<long long>(value) : -1);
	return value;
}

void AddReads(Object &to)
{
	List derived, given;
	for (auto [position, variable, parameter, value] : reads) {
		(FollowsFromState(variable) ? derived : given).Add(List().Add(to_string(position)).Add(to_string(variable)).Add(to_string(parameter)).Add(value < 0 ? "null" : to_string(value)));
	}
	if (!given.body.empty()) to.Json("given", given);
	if (!derived.body.empty()) to.Json("reads", derived);
}

void WatchReads(bool on)
{
	void *plain = reinterpret_cast<void *>(ReadVariable), *watching = reinterpret_cast<void *>(RecordVariable);
	Replace(vehicle_scope_vtable, on ? plain : watching, on ? watching : plain);
}

} // namespace probe
