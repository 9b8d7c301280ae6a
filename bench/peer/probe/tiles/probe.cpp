// Preloaded into OpenTTD 15.1 in place of its main loop, to record tiles. bench/README.md describes what it writes.
// This is the one translation unit. Each feature has a header, and a place in the list below.
#include "airports.hpp"
#include "frames.hpp"
#include "houses.hpp"
#include "industries.hpp"
#include "objects.hpp"
#include "picture.hpp"
#include "race.hpp"
#include "roadstops.hpp"
#include "stations.hpp"

namespace probe::tiles {

void MakeMap()
{
	PreventScenery();
	StartGame();
	WriteGame();
	MakeLand();
	if (purpose == PICTURE) BuyVehicles();
	StopEconomy();
	FixDice();
	HideWhatIsTheHosts();
	TakeDownDraws(true);
	first_date = _date;
	SetDate(first_date, 0);
	WriteLand();
	PoseCompany();
	WriteTime();
	PoseTowns();
}

// The largest come first, while there is room.
void BuildEverything()
{
	features = {new Airports, new Industries, new Stations, new RoadStops, new Objects, new Houses, &track};
	for (Feature *feature : features) {
		MoveTo(first_date);
		if (purpose == PICTURE) tiles_allowed = built.size() + _map_size / 5 / std::clamp<size_t>(grfs.size(), 1, 5);
		feature->BuildAll();
	}
	WriteReport();
	PlanVisits();
}

void Trace()
{
	WatchScopes();
	for (u32 tile : SampleOfGround()) WriteTile(tile);
	BuildEverything();
	WriteBuiltTiles();
	PoseAll(false);
	WriteRun(Option("PEER_TICKS"));
	WriteBuiltTiles();
	for (int frame = 0; frame < Option("PEER_FRAMES"); frame++) {
		PoseAll(true);
		WriteBuiltTiles();
	}
}

void Race()
{
	BuildEverything();
	PoseAll(true);
	WriteRun(Option("PEER_TICKS"));
	WriteRace();
	WriteBuiltTiles();
}

void Picture()
{
	LayWaysForVehicles();
	BuildEverything();
	PoseAll(false);
	WriteRun(Option("PEER_TICKS"));
	PoseAll(true);
	WriteBuiltTiles();
	PlaceVehicles();
	WritePictures();
}

void Run(void *)
{
	out = fopen(getenv("PEER_OUT"), "w");
	rng.seed(Option("PEER_SEED"));
	purpose = Option("PEER_PICTURE") ? PICTURE : Option("PEER_TIME_MS") > 0 ? RACE : TRACE;
	MakeMap();
	std::array{Trace, Race, Picture}[purpose]();
	fclose(out);
	_exit(0);
}

__attribute__((constructor)) void Install() { Replace(null_video_vtable, reinterpret_cast<void *>(NullMainLoop), reinterpret_cast<void *>(Run)); }

} // namespace probe::tiles
