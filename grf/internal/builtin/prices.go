package builtin

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// BasePrice numbers one of the prices that all others are factors of.
type BasePrice uint8

// The base prices that the loader names.
const (
	stationValue BasePrice = 0

	BuyEngine      BasePrice = 15
	BuyWagon       BasePrice = 16
	BuyAircraft    BasePrice = 17
	BuyRoadVehicle BasePrice = 18
	BuyShip        BasePrice = 19

	RunSteam       BasePrice = 42
	RunDiesel      BasePrice = 43
	RunElectric    BasePrice = 44
	RunAircraft    BasePrice = 45
	RunRoadVehicle BasePrice = 46
	RunShip        BasePrice = 47

	firstAdded  BasePrice = 49
	buildObject BasePrice = 50
	clearObject BasePrice = 51

	// BasePrices is how many there are. As a running cost's base, it stands for none.
	BasePrices BasePrice = 71
)

// All are listed, since a set may base a running cost on any.
var mediumPrices = [BasePrices]resolve.Pounds{
	100, 100, 95, 65, 275, 600, 500, 700, 450, 200,
	180, 600, 200, 200, 350, 400_000, 2000, 700_000, 14_000, 65_000,
	20, 250, 20, 40, 200, 500, 20, -70, 10, 50,
	80, 80, 90, 30, 10_000, 50, 30, 50, 50, 55,
	1600, 40, 5600, 5200, 4800, 9600, 1600, 5600, 1_000_000, 1600,
	40, 40, 600, 80, 350, 50, 1_000_000, 250, 8_000_000, 1_000_000,
	5000, 5000, 10_000, 2000, 7500, 2000, 10, 10, 8, 100,
	5000,
}

// Amount returns the price at the game's default of low costs, doubled so many times. It is never 0.
func (p BasePrice) Amount(doublings int8) resolve.Pounds {
	eighths := mediumPrices[p] * 6
	if p == stationValue { // no setting bears on it
		eighths = mediumPrices[p] * 8
	}
	const headroom = 8 // for the most halvings that a set can ask for
	if amount := eighths << (doublings + headroom) >> (3 + headroom); amount != 0 {
		return amount
	}
	return 1
}

// Feature returns the one whose sets keep a change of the price to themselves, if there is one.
func (p BasePrice) Feature() (feature.Number, bool) {
	switch p {
	case BuyEngine, BuyWagon, RunSteam, RunDiesel, RunElectric:
		return feature.Trains, true
	case BuyRoadVehicle, RunRoadVehicle:
		return feature.RoadVehicles, true
	case BuyShip, RunShip:
		return feature.Ships, true
	case BuyAircraft, RunAircraft:
		return feature.Aircraft, true
	case buildObject, clearObject:
		return feature.Objects, true
	}
	return 0, false
}

var splitFrom = [BasePrices - firstAdded]BasePrice{40, 23, 23, 5, 30, 14, 38, 48, 21, 48, 48, 34, 34, 34, 29, 34, 34, 1, 2, 60, 0, 11}

// Older returns the price that stood for this one before format 8, which for most is itself.
func (p BasePrice) Older() BasePrice {
	if p < firstAdded {
		return p
	}
	return splitFrom[p-firstAdded]
}
