package feature

import "github.com/newgrf-go/newgrf/cargoset"

// The town of a tile's building or, if it has none, the nearest.
var (
	TownIndex = define(Quantity{Name: "town index", Changes: WithTown, Most: word})
	// TownTile numbers its centre as the game does, row by row.
	TownTile       = define(Quantity{Name: "town tile", Changes: WithTown, Most: dword})
	TownPopulation = define(Quantity{Name: "town population", Changes: WithTown, Most: dword, Default: 1000})
	TownHouses     = define(Quantity{Name: "town houses", Changes: WithTown, Most: dword, Default: 60})
	// TownIsCity is 2 in a game with no cities.
	TownIsCity = define(Quantity{Name: "town is city", Changes: WithTown, Most: 2})
	// TownRadius is the square of the radius of the zone in Param.
	TownRadius = define(Quantity{Name: "town radius", Changes: WithTown, Most: dword})
	// TownStored is the permanent register in Param, of the Input's Set.
	TownStored = define(Quantity{Name: "town stored", Changes: WithTown, Most: dword})
	// TownEconomy is the variable in Param, one of those that are Hosted.
	TownEconomy = define(Quantity{Name: "town economy", Changes: WithTown, Most: dword})

	// These say where a tile lies in it. The distance is along X and Y, and the square is as the crow flies.
	TownZone            = define(Quantity{Name: "town zone", Changes: WithTown, Most: 4})
	TownDistance        = define(Quantity{Name: "town distance", Changes: WithTown, Most: word})
	TownDistanceSquared = define(Quantity{Name: "town distance squared", Changes: WithTown, Most: dword})
)

var placeInTown = fields{field("town_manhattan_dist", 0, 16, TownDistance), field("town_zone", 16, 8, TownZone)}

// VarTownFunding counts the months for which new buildings are funded.
const VarTownFunding cargoset.Variable = 0xD5

// townVariables are the Parent scope of most tiles.
var townVariables = func() []Variable {
	clamped := func(variable cargoset.Variable, name string, value Formula) Variable {
		return Variable{Number: variable, Bytes: 2, Fields: whole(name, 16, least(value, number(word)))}
	}
	economy := func(variable cargoset.Variable, name string, width uint8) Variable {
		return Variable{Number: variable, Fields: fields{field(name, 0, width, TownEconomy.of(number(variable))).hosted(0)}}
	}
	upper := func(variable cargoset.Variable, base Formula) Variable {
		return Variable{Number: variable, Fields: whole("", 8, part(base, 8, octet))}
	}
	rows := []Variable{
		{Number: 0x40, Fields: whole("is_city", 2, TownIsCity)},
		{Number: 0x41, Fields: whole("town_index", 16, TownIndex)},
		{Number: cargoset.VarRandom},
		{Number: 0x7C, Fields: whole("LOAD_PERM", 32, TownStored.ofSet(param))},
		{Number: 0x80, Fields: whole("", 32, TownTile)},
		upper(0x81, TownTile),
		clamped(0x82, "population", TownPopulation),
		economy(0x8A, "", 16),
		economy(0x92, "flags", 8),
		{Number: 0x93},
		economy(0xAE, "", 16),
		economy(0xB2, "", 16),
		{Number: 0xB6, Fields: whole("num_houses", 16, least(TownHouses, number(word)))},
		economy(0xB9, "", 16),
		economy(0xCA, "percent_transported_passengers", 8),
		economy(0xCB, "percent_transported_mail", 8),
		economy(0xD4, "", 8),
		economy(VarTownFunding, "", 8),
	}
	for zone := range cargoset.Variable(5) {
		rows = append(rows, clamped(0x94+2*zone, "town_zone_radius_square", TownRadius.of(number(zone))))
	}
	// Ratings, which are signed, then what was made and carried, then what was delivered.
	for _, run := range []struct {
		first, last cargoset.Variable
		width       uint8
	}{{0x9E, 0xAC, 32}, {0xBA, 0xC8, 16}, {0xCC, 0xD2, 16}} {
		for n := run.first; n <= run.last; n += 2 {
			rows = append(rows, economy(n, "", run.width), upper(n+1, TownEconomy.of(number(n))))
		}
	}
	return onSite(rows)
}()

// Towns holds the variables of a town.
var Towns = newTable(Count, townVariables)
