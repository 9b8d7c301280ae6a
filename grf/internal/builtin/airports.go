package builtin

import "github.com/newgrf-go/newgrf/resolve"

// Airport is one of the game's own.
type Airport struct {
	Name  string
	Class resolve.Label
	// Size is what sets are told of it.
	Size                uint8
	FirstYear, LastYear uint16
	Catchment, Noise    uint8
	Maintenance         uint16
	// Rows have the numbers of its tiles, each row running along X.
	Rows [][]uint8
}

// AirportTiles is how many types of tile the game has of its own.
const AirportTiles = 74

// AirportClasses names them.
var AirportClasses = map[resolve.Label]string{"SMAL": "Small airports", "LARG": "Large airports", "HUB_": "Hub airports", "HELI": "Helicopter airports"}

// Airports are by their numbers. The last is an oil rig's, which has no tiles.
var Airports = [...]Airport{
	{"Small", "SMAL", 0, 0, 1959, 4, 3, 7, [][]uint8{{35, 34, 33, 43}, {39, 38, 37, 36}, {42, 41, 41, 40}}},
	{"City", "LARG", 1, 1955, 0, 5, 5, 24, [][]uint8{
		{23, 1, 25, 1, 1, 24}, {19, 28, 21, 26, 0, 2}, {22, 3, 27, 5, 12, 13},
		{32, 4, 6, 9, 11, 20}, {30, 5, 7, 8, 10, 31}, {18, 14, 15, 16, 17, 18},
	}},
	{"Heliport", "HELI", 2, 1963, 0, 4, 1, 4, [][]uint8{{44}}},
	{"Metropolitan", "LARG", 1, 1980, 0, 6, 8, 28, [][]uint8{
		{23, 1, 25, 1, 1, 24}, {19, 28, 21, 26, 0, 2}, {22, 3, 27, 5, 12, 13},
		{52, 0, 0, 0, 0, 20}, {45, 46, 46, 46, 46, 45}, {18, 15, 15, 15, 15, 18},
	}},
	{"International", "HUB_", 1, 1990, 0, 8, 17, 42, [][]uint8{
		{49, 50, 50, 50, 50, 50, 49}, {32, 0, 0, 0, 0, 0, 24}, {22, 0, 3, 19, 3, 0, 2},
		{24, 0, 3, 19, 3, 0, 53}, {48, 0, 3, 47, 3, 0, 53}, {48, 0, 0, 0, 0, 0, 51},
		{18, 15, 15, 15, 15, 15, 18},
	}},
	{"Commuter", "SMAL", 0, 1983, 0, 4, 4, 20, [][]uint8{{47, 22, 54, 54, 24}, {48, 0, 0, 0, 2}, {48, 3, 3, 3, 2}, {18, 15, 15, 15, 18}}},
	{"Helidepot", "HELI", 0, 1976, 0, 4, 2, 7, [][]uint8{{63, 24}, {61, 62}}},
	{"Intercontinental", "HUB_", 1, 2002, 0, 10, 25, 72, [][]uint8{
		{52, 59, 50, 50, 50, 50, 50, 50, 57}, {59, 15, 15, 15, 15, 15, 15, 58, 56}, {56, 29, 48, 0, 0, 0, 0, 32, 56},
		{48, 71, 48, 47, 55, 55, 0, 1, 2}, {48, 0, 0, 3, 23, 3, 0, 69, 24}, {24, 69, 0, 3, 19, 3, 0, 0, 2},
		{48, 0, 0, 3, 22, 3, 0, 0, 2}, {48, 65, 0, 3, 21, 3, 2, 72, 2}, {48, 73, 48, 0, 0, 0, 2, 29, 56},
		{48, 59, 50, 50, 50, 50, 50, 50, 58}, {60, 15, 15, 15, 15, 15, 15, 58, 29},
	}},
	{"Helistation", "HELI", 0, 1980, 0, 4, 3, 14, [][]uint8{{24, 64, 68, 67}, {70, 65, 65, 66}}},
	{Name: "Oil rig", Class: "HELI", Size: 3, Catchment: 4},
}

// AirportAnimation returns the last frame of a type of tile, and its speed. Only radars and flags have more than one.
func AirportAnimation(tile int) (lastFrame, speed uint8) {
	switch tile {
	case 31, 51, 52:
		return 11, 2
	case 39, 73:
		return 3, 1
	}
	return 0, 0
}
