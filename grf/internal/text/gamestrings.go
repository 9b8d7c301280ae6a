package text

import (
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/game"
)

// This file gives the strings of the game that a set can name by their IDs.

// Each of these starts a run of IDs: one for no cargo, and then one for each of gameCargoes.
const (
	cargoNames   = 0x0E
	cargoSingles = 0x2E
	cargoUnits   = 0x4E
	cargoAmounts = 0x6E
	cargoLetters = 0x8E
	cargoRun     = 0x20
)

// unit is what a cargo is counted in.
type unit uint8

const (
	items unit = iota
	passengers
	tonnes
	bags
	litres
	crates
	// itself is for a cargo whose amount has no other word, as in "3 toys".
	itself
)

type gameCargo struct {
	label   game.Label
	letters string
	unit    unit
}

var gameCargoes = []gameCargo{
	{"PASS", "PS", passengers}, {"COAL", "CL", tonnes}, {"MAIL", "ML", bags}, {"OIL_", "OL", litres},
	{"LVST", "LV", items}, {"GOOD", "GD", crates}, {"GRAI", "GR", tonnes}, {"WOOD", "WD", tonnes},
	{"IORE", "OR", tonnes}, {"STEL", "ST", tonnes}, {"VALU", "VL", bags}, {"CORE", "CO", tonnes},
	{"MAIZ", "MZ", tonnes}, {"FRUT", "FT", tonnes}, {"DIAM", "DM", bags}, {"FOOD", "FD", tonnes},
	{"PAPR", "PR", tonnes}, {"GOLD", "GD", bags}, {"WATR", "WR", litres}, {"WHEA", "WH", tonnes},
	{"RUBR", "RB", litres}, {"SUGR", "SG", tonnes}, {"TOYS", "TY", itself}, {"SWET", "SW", bags},
	{"COLA", "CL", litres}, {"CTCD", "CF", tonnes}, {"BUBL", "BU", itself}, {"TOFF", "TF", tonnes},
	{"BATT", "BA", itself}, {"PLST", "PL", litres}, {"FZDR", "FZ", itself},
}

// GameCargo returns the strings of the game's own cargo with a label, or none.
func (t *Table) GameCargo(label game.Label) Cargo {
	place := uint16(1 + slices.IndexFunc(gameCargoes, func(c gameCargo) bool { return c.label == label }))
	if place == 0 {
		return Cargo{}
	}
	return Cargo{t.Ref(cargoNames + place), t.Ref(cargoUnits + place), t.Ref(cargoAmounts + place)}
}

// unit returns the one that a string counts in, if it is the game's own for that, and otherwise items.
func (r Ref) unit() unit {
	place := int(r.id) - cargoUnits - 1
	if r.inSet || place < 0 || place >= len(gameCargoes) || gameCargoes[place].unit == itself {
		return items
	}
	return gameCargoes[place].unit
}

// gameString returns nothing for an ID that the game does not map, and for its news and errors.
func (l *Language) gameString(id uint16) []piece {
	for first, names := range gameNames {
		if id >= first && int(id-first) < len(names) {
			return literal(names[id-first])
		}
	}
	w := l.words()
	run, place := (id-cargoNames)/cargoRun*cargoRun+cargoNames, int((id-cargoNames)%cargoRun)-1
	switch {
	case id < cargoNames:
	case run == cargoUnits:
		return w.counted(w.units[Ref{id: id}.unit()])
	case place < 0:
	case run == cargoNames:
		return literal(w.cargoes[place].many())
	case run == cargoSingles:
		return literal(w.cargoes[place].one())
	case run == cargoAmounts:
		return w.amount(place)
	case run == cargoLetters:
		return literal(gameCargoes[place].letters)
	}
	return nil
}

func (w *words) counted(n noun) []piece {
	forms := map[uint8][]piece{0: literal(n.many()), 1: literal(n.one())}
	return []piece{{code: comma}, {text: noBreak}, {code: pluralForms, forms: forms, grammar: &grammar{plural: w.plural}}}
}

func (w *words) amount(cargo int) []piece {
	name := w.cargoes[cargo]
	if !w.capitalNouns {
		name = noun(strings.ToLower(string(name)))
	}
	of := piece{text: w.of + name.many()}
	switch u := gameCargoes[cargo].unit; u {
	case passengers, itself:
		return w.counted(name)
	case tonnes:
		return []piece{{code: weight}, of}
	case litres:
		return []piece{{code: volume}, of}
	default:
		return append(w.counted(w.units[u]), of)
	}
}

// gameNames has the names of the colours, houses and industries, by the ID of the first in each run.
var gameNames = map[uint16][]string{
	0x00D1: {
		"Dark Blue", "Pale Green", "Pink", "Yellow", "Red", "Light Blue", "Green", "Dark Green",
		"Blue", "Cream", "Mauve", "Purple", "Orange", "Brown", "Grey", "White",
	},
	0x200F: {
		"Tall office block", "Office block", "Small block of flats", "Church", "Large office block", "Town houses", "Hotel", "Statue",
		"Fountain", "Park", "Office block", "Shops and offices", "Modern office building", "Warehouse", "Office block", "Stadium", "Old houses",
	},
	0x2036: {
		"Cottages", "Houses", "Flats", "Tall office block", "Shops and offices", "Shops and offices",
		"Theatre", "Stadium", "Offices", "Houses", "Cinema", "Shopping centre",
	},
	0x2059: {"Igloo", "Tepees", "Teapot-House", "Piggy-Bank"},
	0x4802: {
		"Coal Mine", "Power Station", "Sawmill", "Forest", "Oil Refinery", "Oil Rig", "Factory", "Printing Works", "Steel Mill", "Farm",
		"Copper Ore Mine", "Oil Wells", "Bank", "Food Processing Plant", "Paper Mill", "Gold Mine", "Bank", "Diamond Mine", "Iron Ore Mine",
		"Fruit Plantation", "Rubber Plantation", "Water Supply", "Water Tower", "Factory", "Farm", "Lumber Mill", "Candyfloss Forest",
		"Sweet Factory", "Battery Farm", "Cola Wells", "Toy Shop", "Toy Factory", "Plastic Fountains", "Fizzy Drink Factory",
		"Bubble Generator", "Toffee Quarry", "Sugar Mine",
	},
}
