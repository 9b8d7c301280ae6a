// What every part of the probe uses: the build, options, random choices and hooks.
#pragma once
#if GAME == 15
#include "openttd15.hpp"
#else
#include "openttd13.hpp"
#endif
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <random>
#include <set>
#include <sys/mman.h>
#include <unistd.h>

namespace probe {

using std::string;
using std::to_string;

std::mt19937 rng;
Company *company;
std::vector<GrfConfig *> grfs;

u32 Below(u32 n) { return rng() % n; }
bool OneIn(u32 n) { return Below(n) == 0; }
template <class T> T Pick(const std::vector<T> &from) { return from[Below(from.size())]; }
int Option(const char *name) { return atoi(getenv(name)); }

[[noreturn]] void Fail(const char *why) { fprintf(stderr, "peer: %s\n", why); _exit(1); }

void Replace(void **vtable, void *old_entry, void *new_entry)
{
	while (*vtable != old_entry) vtable++;
	mprotect(reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(vtable) & ~uintptr_t{4095}), 4096, PROT_READ | PROT_WRITE);
	*vtable = new_entry;
}

using Fleet = std::vector<Vehicle *>; // the fronts

} // namespace probe
