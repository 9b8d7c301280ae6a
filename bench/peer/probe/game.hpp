// Starts a game, and says what the sets have made of it.
#pragma once
#include "json.hpp"

namespace probe {

void DrawParameters(GrfConfig *grf)
{
	for (ParamInfo *p : grf->param_info()) {
		if (p == nullptr || p->max() < p->min()) continue;
		u32 value = p->is_bool() ? Below(2) : p->min() + rng() % (u64{p->max()} - p->min() + 1);
		u32 mask = (p->bits() >= 32 ? ~0u : (1u << p->bits()) - 1) << p->first_bit();
		u32 &slot = grf->param(p->slot());
		slot = (slot & ~mask) | (value << p->first_bit() & mask);
	}
}

void StartGame()
{
	for (int i = 0; i < 4; i++) GameLoop();
	for (GrfConfig *grf : Listed(_grfconfig_newgame)) {
		if (!grf->params().empty()) continue;
		SetParameterDefaults(grf);
		if (Option("PEER_RANDOM_PARAMS")) DrawParameters(grf);
	}
	StartNewGame(Option("PEER_SEED"));
	for (int i = 0; i < 4; i++) GameLoop();
	if (_game_mode != 1) Fail("no game started");
	grfs = Listed(_grfconfig);
	company = _company_pool.size() > 0 ? _company_pool.at()[0] : NewCompany(false, 0);
	_current_company = _local_company = 0;
	company->money() = int64_t{1} << 60;
	company->railtypes() = company->roadtypes() = ~u64{0};
	_railtypes_hidden_mask = _roadtypes_hidden_mask = 0;
}

std::vector<Engine *> Engines()
{
	std::vector<Engine *> all;
	for (size_t i = 0; i < _engine_pool.size(); i++) {
		if (_engine_pool.at()[i] != nullptr) all.push_back(_engine_pool.at()[i]);
	}
	return all;
}

int GrfOf(Engine *e)
{
	for (size_t i = 0; e->grf() != nullptr && i < grfs.size(); i++) {
		if (grfs[i]->id() == e->grf()->id()) return i;
	}
	return -1;
}

bool IsWagon(Engine *e) { return e->kind() == TRAIN && e->rail_class() == 2; }

void WriteGame()
{
	List files, cargo_list, railtypes, roadtypes;
	for (GrfConfig *grf : grfs) {
		files.Add(Object().Str("file", strrchr(grf->file(), '/') != nullptr ? strrchr(grf->file(), '/') + 1 : grf->file())
			.Str("grfid", GrfId(grf->id())).Str("name", GrfName(grf)).Flag("active", grf->status() == 4)
			.Str("palette", grf->palette() & 1 ? "windows" : "dos").Json("params", Numbers(grf->params())));
	}
	for (int i = 0; i < 64; i++) {
		Cargo &c = cargoes[i];
		if (c.bit() != 0xFF) cargo_list.Add(Object().Int("slot", i).Str("label", Label(c.label())).Int("bit", c.bit()).Int("classes", c.classes()).Int("weight", c.weight()));
		if (_railtypes[i].label() != 0) railtypes.Add(Quote(Label(_railtypes[i].label())));
		if (i < 63 && _roadtypes[i].label() != 0) roadtypes.Add(Quote(Label(_roadtypes[i].label())));
	}
	Object o = Record("game");
	if (Option("PEER_TEXTS")) o.Str("language", getenv("PEER_LANGUAGE"));
	o.Int("version", _openttd_newgrf_version).Str("climate", getenv("PEER_CLIMATE")).Int("seed", Option("PEER_SEED")).Int("date", _date).Json("grfs", files)
		.Json("cargoes", cargo_list).Json("railtypes", railtypes).Json("roadtypes", roadtypes).Write();
}

} // namespace probe
