package judge

import (
	"fmt"
	"slices"
)

// variable is a vehicle variable's number and its parameter.
type variable [2]int

// running holds the answers for a vehicle that the game has just built, or is running.
type running struct {
	Values  []*uint32
	Rolled  *int
	Spacing *int
	Anchors [][2]int
	InDepot []int `json:"in_depot"`
}

type trigger struct {
	Position, Event int
	After           []uint32
}

// Variables that no state in a trace tells, and that a host must supply if a set is to see them.
var (
	// chosenByGame are vehicle and airport numbers, and reliability, which is drawn at random.
	chosenByGame = []int{0x84, 0x85, 0xDA, 0xFC, 0xFD, 0xE3, 0xCE, 0xCF}
	// ofWholeTrain are top speed, acceleration and power. A coupled vehicle keeps what it had on its own, but only until the game is saved and loaded.
	ofWholeTrain = []int{0x98, 0x99, 0xB7, 0xF4, 0xF5, 0xF6, 0xF7}
	// journey are orders, stations, counters, profits, value and the like, which start alike and then run on.
	journey = []int{0x8B, 0x8C, 0x8D, 0x90, 0x91, 0x96, 0x97, 0xB6, 0xBE, 0xBF, 0xC9, 0xD2, 0xD3, 0xD4, 0xD5, 0xDC, 0xDD, 0xDE, 0xDF, 0xE4, 0xE5}
	// unsetOnShadows are left blank, or worked out from nonsense, on shadows and rotors. No sprite is chosen by them.
	unsetOnShadows = []int{0x49, 0x4B, 0x92, 0xC4, 0xE2, 0xE6}
)

const (
	varSpeedLimit = 0x4C
	varOrder      = 0x8A
	varStatus     = 0xB2
	varAction     = 0xE6
)

// openBits are the station's number in an order, and the flag of a train that brakes for a signal or the end of the line.
var openBits = map[int]uint32{varOrder: 0xFF00, varStatus: 0x10}

// isOpen reports whether a variable's value does not follow from the question.
func isOpen(number int, r *record, v *vehicle, position int) bool {
	switch {
	case slices.Contains(chosenByGame, number):
		return true
	case slices.Contains(journey, number):
		return v.Rolled != nil // it has left the depot
	case (v.Role == "shadow" || v.Role == "rotor") && slices.Contains(unsetOnShadows, number):
		return true
	case number == varSpeedLimit:
		return r.Slowed
	case slices.Contains(ofWholeTrain, number):
		return position > 0 && (v.Role == "engine" || v.Role == "wagon")
	case number == varAction:
		return v.Ground != nil && (v.Movement == 6 || v.Movement == 7) // taxiways lead to several places
	}
	return false
}

func compareDefaults(r *record, want, got vehicles, check check) {
	for i := range want {
		w := &want[i]
		values := slices.Concat(got[i].Values, make([]*uint32, len(w.Values)))
		for n, variable := range r.Variables[:min(len(r.Variables), len(w.Values))] {
			if isOpen(variable[0], r, w, i) {
				check(Skipped, "", nil, nil)
				continue
			}
			value := w.Values[n]
			if value != nil {
				value = new(*value &^ openBits[variable[0]])
			}
			place := fmt.Sprintf("variable %02X:%02X of engine %d at position %d", variable[0], variable[1], w.Engine, i)
			check(Defaults, place, deref(value), deref(values[n]))
		}
	}
}

func compareRunning(want, got *record, check check) {
	answers := slices.Concat(got.Vehicles, make(vehicles, len(want.Vehicles)))
	compareDefaults(want, want.Vehicles, answers, check)
	for i, w := range want.Vehicles {
		place := fmt.Sprintf("engine %d at position %d", w.Engine, i)
		check(Anchors, place, w.Anchors, answers[i].Anchors)
		if w.InDepot != nil {
			check(Anchors, place+" in the depot", w.InDepot, answers[i].InDepot)
		}
		if w.Spacing != nil {
			check(Spacing, place, *w.Spacing, deref(answers[i].Spacing))
		}
		if w.Rolled != nil && !w.Hidden { // out of sight, the game's counters stand still
			check(Motion, place, *w.Rolled, deref(answers[i].Rolled))
		}
	}
	after := slices.Concat(got.Triggers, make([]trigger, len(want.Triggers)))
	for i, w := range want.Triggers {
		check(Triggers, fmt.Sprintf("event %d at position %d", w.Event, w.Position), w.After, after[i].After)
	}
}
