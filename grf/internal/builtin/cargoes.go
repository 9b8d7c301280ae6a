package builtin

import "github.com/newgrf-go/newgrf/resolve"

// The cargo classes that the game's own cargoes and vehicles use.
const (
	passengers resolve.CargoClasses = 1 << iota
	mail
	express
	armoured
	bulk
	pieceGoods
	liquid
	refrigerated

	potable    resolve.CargoClasses = 1 << 13
	nonPotable resolve.CargoClasses = 1 << 14
)

// ClassMail is listed right after passengers.
const ClassMail = mail

// ClassSpecial marks a cargo that is only a trick, such as regearing.
const ClassSpecial resolve.CargoClasses = 1 << 15

// CargoSlots is how many slots the game's own cargoes may take.
const CargoSlots = 12

var climateCargoes = [...][CargoSlots]resolve.Label{
	resolve.Temperate: {"PASS", "COAL", "MAIL", "OIL_", "LVST", "GOOD", "GRAI", "WOOD", "IORE", "STEL", "VALU", ""},
	resolve.Arctic:    {"PASS", "COAL", "MAIL", "OIL_", "LVST", "GOOD", "WHEA", "WOOD", "", "PAPR", "GOLD", "FOOD"},
	resolve.Tropic:    {"PASS", "RUBR", "MAIL", "OIL_", "FRUT", "GOOD", "MAIZ", "WOOD", "CORE", "WATR", "DIAM", "FOOD"},
	resolve.Toyland:   {"PASS", "SUGR", "MAIL", "TOYS", "BATT", "SWET", "TOFF", "COLA", "CTCD", "BUBL", "PLST", "FZDR"},
}

var cargoes = map[resolve.Label]struct {
	bit, weight uint8
	classes     resolve.CargoClasses
	perTonne    uint16 // how many units fit in the room for a tonne of coal
}{
	"PASS": {0, 1, passengers, 4},
	"COAL": {1, 16, bulk | nonPotable, 1},
	"MAIL": {2, 4, mail, 2},
	"OIL_": {3, 16, liquid | nonPotable, 1},
	"LVST": {4, 3, pieceGoods | nonPotable, 1},
	"GOOD": {5, 8, express, 2},
	"GRAI": {6, 16, bulk | potable, 1},
	"WHEA": {6, 16, bulk | potable, 1},
	"MAIZ": {6, 16, bulk | potable, 1},
	"WOOD": {7, 16, pieceGoods, 1},
	"IORE": {8, 16, bulk | nonPotable, 1},
	"STEL": {9, 16, pieceGoods, 1},
	"VALU": {10, 2, armoured, 1},
	"GOLD": {10, 8, armoured, 1},
	"DIAM": {10, 2, armoured, 1},
	"PAPR": {11, 16, pieceGoods, 1},
	"FOOD": {12, 16, express | refrigerated | potable, 1},
	"FRUT": {13, 16, bulk | refrigerated | potable, 1},
	"CORE": {14, 16, bulk | nonPotable, 1},
	"WATR": {15, 16, liquid | potable, 1},
	"RUBR": {16, 16, liquid | nonPotable, 1},
	"SUGR": {17, 16, bulk | potable, 1},
	"TOYS": {18, 2, pieceGoods, 1},
	"BATT": {19, 4, pieceGoods, 1},
	"SWET": {20, 5, express, 2},
	"TOFF": {21, 16, bulk, 1},
	"COLA": {22, 16, liquid, 1},
	"CTCD": {23, 16, bulk, 1},
	"BUBL": {24, 1, pieceGoods, 1},
	"PLST": {25, 16, liquid, 1},
	"FZDR": {26, 2, pieceGoods, 1},
}

// CargoLabels returns the label in each of a climate's slots, empty for an unused one.
func CargoLabels(climate resolve.Climate) [CargoSlots]resolve.Label { return climateCargoes[climate] }

// Cargo returns the game's own cargo with a label, or an unused one.
func Cargo(label resolve.Label, version resolve.Version) resolve.Cargo {
	c, ok := cargoes[label]
	if !ok {
		return resolve.Cargo{Unused: true, Bit: 0xFF}
	}
	if version < resolve.Version15 {
		c.classes &^= potable | nonPotable
	}
	return resolve.Cargo{Label: label, Bit: c.bit, Weight: c.weight, Classes: c.classes, Multiplier: c.perTonne << 8, Freight: c.classes&(passengers|mail) == 0}
}

// CargoChoices returns the labels that a vehicle's default cargo may have from
// version 14 on, best first. Before that, only its slot counts.
func (v *Vehicle) CargoChoices() []resolve.Label {
	if v.Cargo == noCargo {
		return nil
	}
	if v.Traits.Has(Refittable) {
		return goods // A cargo ship is made for them even in toyland, which has none.
	}
	home := resolve.Temperate
	for !v.Climates.Has(home) {
		home++
	}
	switch own := climateCargoes[home][v.Cargo : v.Cargo+1]; own[0] {
	case "GRAI":
		return grains
	case "VALU":
		return Valuables
	default:
		return own
	}
}

var (
	goods  = []resolve.Label{"GOOD"}
	grains = []resolve.Label{"GRAI", "WHEA", "MAIZ"}
)

// Valuables are the cargoes of the armoured vehicles, one for each climate.
var Valuables = []resolve.Label{"VALU", "GOLD", "DIAM"}

// Refits are the classes of cargo that a vehicle takes if no set says.
type Refits struct{ Allowed, Refused resolve.CargoClasses }

// The Refits of aircraft and of locomotives with room for cargo.
var (
	AircraftRefits   = Refits{passengers | mail | armoured | express, liquid}
	LocomotiveRefits = Refits{passengers | freight | liquid, 0}
)

const freight = mail | armoured | express | bulk | pieceGoods

// ShipRefits returns the Refits of a ship made for a cargo.
func ShipRefits(cargo resolve.Label, climate resolve.Climate) Refits {
	switch {
	case cargo == "PASS":
		return Refits{passengers, 0}
	case cargo == "OIL_":
		return Refits{liquid, 0}
	case climate == resolve.Toyland: // which has no tankers
		return Refits{freight | liquid, passengers}
	}
	return Refits{freight, liquid | passengers}
}

// WagonRefits returns the Refits of a wagon or road vehicle made for a cargo.
func WagonRefits(cargo resolve.Label, climate resolve.Climate) Refits {
	for _, w := range wagonRefits {
		if w.cargo == cargo && w.climates.Has(climate) {
			return w.Refits
		}
	}
	return Refits{}
}

var wagonRefits = []struct {
	cargo    resolve.Label
	climates Climates
	Refits
}{
	{"PASS", anywhere, Refits{passengers, 0}},
	{"MAIL", earthly, Refits{mail, 0}},
	{"MAIL", toyland, Refits{mail | armoured, liquid}},
	{"VALU", earthly, Refits{armoured, liquid}},
	{"COAL", temperate | arctic, Refits{bulk, 0}},
	{"CORE", tropic, Refits{bulk, 0}},
	{"SUGR", toyland, Refits{bulk, 0}},
	{"OIL_", earthly, Refits{liquid, 0}},
	{"COLA", toyland, Refits{liquid, 0}},
	{"FOOD", arctic | tropic, Refits{refrigerated, 0}},
	{"GOOD", temperate, Refits{pieceGoods | express, liquid | passengers}},
	{"GOOD", arctic | tropic, Refits{pieceGoods | express, liquid | passengers | refrigerated}},
	{"SWET", toyland, Refits{pieceGoods | express, liquid | passengers}},
}
