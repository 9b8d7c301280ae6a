// Poses what has been built, lets time pass, and writes down each tile.
#pragma once
#include "things.hpp"

namespace probe::tiles {

std::vector<Feature *> features;

Object AnswerFor(u32 tile)
{
	Object answer = Object().Json("draws", DrawsOf(tile));
	if (built.count(tile) > 0) built[tile].building->thing->feature->Describe(tile, answer);
	return answer;
}

// Whether one of the game's own buildings stands in for a set's.
bool IsBuiltIn(u32 tile) { return AnswerFor(tile).body.find("\"built_in\":") != string::npos; }

void WriteTile(u32 tile)
{
	variables_read.clear();
	Object answer = AnswerFor(tile);
	List heights;
	for (u32 i = 1; i <= 4; i++) heights.Add(to_string(GroundHeight(16 * XOf(tile) + (XOf(tile) + 5 * i) % 16, 16 * YOf(tile) + (YOf(tile) + 3 * i * i) % 16)));
	answer.Json("z", heights);
	WriteAnswered(Record("tile").Json("at", Position(tile)), answer);
}

void WriteBuiltTiles()
{
	for (Feature *feature : features) feature->CatchUp();
	for (auto &[tile, known] : built) WriteTile(tile);
}

// Changes the date, the company's colours and the economy, and if fully the tiles' own state.
void PoseAll(bool fully)
{
	SetDate(_date + Below(365 * 30), 0);
	_tick_counter += Below(65536);
	PoseCompany();
	WriteTime();
	PoseTowns();
	for (Feature *feature : features) feature->PoseShared(fully);
	for (Building &building : buildings) {
		Object record = Record("pose").Int("building", building.number);
		size_t bare = record.body.size();
		if (!building.tiles.empty()) building.thing->feature->Pose(building, record, fully);
		if (record.body.size() > bare) record.Write();
	}
	Changes();
}

// The game visits each tile once in 256 ticks, in an order that no set can know. The probe takes the library's.
std::vector<u32> visits[256];

void PlanVisits()
{
	for (Building &building : buildings) {
		for (u32 tile : building.tiles) {
			if (building.thing->feature->IsVisited(tile)) visits[(XOf(tile) * 97 + YOf(tile) * 59) % 256].push_back(tile);
		}
	}
}

// As in StateGameLoop.
void Tick()
{
	Changed nobody(_current_company, NOBODY);
	Step([] {
		AnimateTiles();
		_tick_counter++;
		for (u32 tile : visits[_tick_counter % 256]) _tile_type_procs[TypeOf(tile)]->loop(tile);
	});
}

void WriteTrigger(Building &building)
{
	dice = rng();
	variables_read.clear();
	Object record = Record("trigger").Int("building", building.number).Int("dice", dice);
	bool happened = false;
	Step([&] { happened = !building.tiles.empty() && building.thing->feature->Trigger(building, record); });
	if (happened) WriteAnswered(record, Changes());
}

// Each building has about two events in a run.
void WriteRun(u32 ticks)
{
	for (u32 tick = 0, events = 0; tick < ticks; tick++) {
		dice = rng();
		Tick();
		variables_read.clear();
		WriteAnswered(Record("tick").Int("dice", dice), Changes());
		for (; events * ticks < 2 * buildings.size() * tick; events++) WriteTrigger(buildings[Below(buildings.size())]);
	}
}

} // namespace probe::tiles
