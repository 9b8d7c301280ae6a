package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A Category is one kind of answer.
type Category string

// The categories.
const (
	Active     Category = "active"    // which files the game accepts
	Sprites    Category = "sprites"   // of vehicles and rotors
	Recolours  Category = "recolours" // of vehicles
	BuiltIn    Category = "built-in"  // layers of vehicles to which no set gives any
	Purchase   Category = "purchase"  // layers in the purchase list
	Engines    Category = "engines"   // which vehicle types exist in the climate
	Names      Category = "names"
	Refits     Category = "refits"
	Parts      Category = "parts" // of a newly bought vehicle
	Pixels     Category = "pixels"
	Changes    Category = "changes"  // of sprites during a timed run
	Dates      Category = "dates"    // of introduction
	Defaults   Category = "defaults" // of the variables that a host may supply
	Triggers   Category = "triggers"
	Anchors    Category = "anchors"
	Spacing    Category = "spacing"
	Motion     Category = "motion" // what a tick adds to each counter
	Statistics Category = "statistics"
	Lists      Category = "lists" // in the purchase window
	Rules      Category = "rules" // of coupling and starting
	Effects    Category = "effects"
	Liveries   Category = "liveries"
	Order      Category = "order" // of drawing, in a scene
	// Skipped counts the values of variables that were recorded but not compared.
	Skipped Category = "skipped"
)

var categories = []Category{
	Active, Sprites, Recolours, BuiltIn, Purchase, Engines, Names, Refits, Parts, Pixels, Changes,
	Descriptions, CargoNames, RefitLists, Couplings, Starts,
	Dates, Defaults, Triggers, Anchors, Spacing, Motion,
	Statistics, Lists, Rules, Effects, Liveries,
	Order,
}

// A Mismatch is one wrong answer.
type Mismatch struct {
	Trace     string
	Line      int
	Category  Category
	Want, Got string
	// Place says which part of the line it is, and what the game read on the way.
	Place string
}

func (m Mismatch) String() string {
	return fmt.Sprintf("%s:%d: %s: want %s, got %s: %s", m.Trace, m.Line, m.Category, m.Want, m.Got, m.Place)
}

// A Score is the result of marking.
type Score struct {
	Asked map[Category]int
	Wrong []Mismatch
	// Timing is the speed that the program reported, if it was asked.
	Timing Timing
	Sorts  []Sort
}

// String gives the right answers in each category, as in "sprites 899/900, names 9/9".
func (s *Score) String() string {
	wrong := map[Category]int{}
	for _, m := range s.Wrong {
		wrong[m.Category]++
	}
	var counts []string
	for _, c := range slices.Concat(categories, tileCategories) {
		if n := s.Asked[c]; n > 0 {
			counts = append(counts, fmt.Sprintf("%s %d/%d", c, n-wrong[c], n))
		}
	}
	if n := s.Asked[Skipped]; n > 0 {
		counts = append(counts, fmt.Sprintf("%d values skipped", n))
	}
	if n := s.Asked[SkippedDraws]; n > 0 {
		counts = append(counts, fmt.Sprintf("sprites skipped on %d built-in tiles", n))
	}
	return strings.Join(counts, ", ")
}

// Mark compares a program's output with the game's answers. It fails only if
// the output is not one line of JSON for each question.
func (t *Trace) Mark(output []byte) (*Score, error) {
	answers, err := parseRecords(output)
	if err != nil {
		return nil, fmt.Errorf("answers to %s: %w", t.name, err)
	}
	if len(answers) != len(t.records) {
		return nil, fmt.Errorf("%s: %d answers to %d questions", t.name, len(answers), len(t.records))
	}
	score := &Score{Asked: map[Category]int{}, Timing: timingIn(answers), Sorts: sorts(t.records, answers)}
	for i := range t.records {
		compare(&t.records[i], &answers[i], func(c Category, place string, want, got any) {
			score.Asked[c]++
			if w, g := fmt.Sprint(want), fmt.Sprint(got); w != g {
				score.Wrong = append(score.Wrong, Mismatch{t.name, i + 1, c, w, g, place})
			}
		})
	}
	return score, nil
}

// check counts one answer, which is right if it prints as the game's does.
type check func(c Category, place string, want, got any)

func compare(want, got *record, check check) {
	compareNamed(want.Answers, got.Answers, check)
	switch want.Type {
	case "game":
		var active []bool
		for _, grf := range want.GRFs {
			active = append(active, grf.Active)
		}
		check(Active, "the files", active, got.Active)
	case "engine":
		compareEngine(want, got, check)
	case "consist":
		compareConsist(want.Vehicles, got.Vehicles, check)
	case "running":
		compareRunning(want, got, check)
	case "cargoes", "texts", "depot":
		compareTexts(want, got, check)
	case "scene":
		compareOrders(want.Order, got.Order, check)
	case "recolour":
		if !isBase(plain(want.Name)) { // those are the base set's own art
			check(Pixels, plain(want.Name), want.Map, got.Map)
		}
	case "sprite":
		fingerprint := func(which string, w, g json.RawMessage) {
			if w != nil {
				check(Pixels, plain(want.Name)+" "+which, string(w), cmp.Or(strings.ReplaceAll(string(g), " ", ""), "null"))
			}
		}
		fingerprint("indexed_1x", want.Indexed1x, got.Indexed1x)
		fingerprint("indexed_4x", want.Indexed4x, got.Indexed4x)
		fingerprint("best_1x", want.Best1x, got.Best1x)
		fingerprint("best_4x", want.Best4x, got.Best4x)
	case "timing", "race":
		check(Changes, "the timed run", deref(want.Changes), deref(got.Changes))
	}
	compareTiles(want, got, check)
}

func compareEngine(want, got *record, check check) {
	place := fmt.Sprintf("engine %d (%s)", want.Engine, plain(want.Name))
	check(Engines, place, want.Enabled, got.Enabled)
	if want.Name != nil { // 15 has no text for a vehicle that no set has named
		check(Names, place, plain(want.Name), plain(got.Name))
	}
	if want.Enabled {
		check(Refits, place, []any{deref(want.Cargo), want.Refits}, []any{deref(got.Cargo), got.Refits})
	}
	if want.Purchase != nil {
		check(Purchase, fmt.Sprintf("%s reads %s", place, want.Reads), want.Purchase, excuse(want.Purchase, got.Purchase))
	}
	if want.Parts != nil {
		check(Parts, place, shapes(want.Parts), shapes(got.Parts))
		compareDefaults(want, want.Parts, slices.Concat(got.Parts, make(vehicles, len(want.Parts))), check)
	}
	if want.Introduced != nil {
		check(Dates, place, *want.Introduced, deref(got.Introduced))
	}
}

func shapes(parts vehicles) (list [][]any) {
	for _, p := range parts {
		list = append(list, []any{p.Engine, p.Role, p.Length, p.Flipped})
	}
	return list
}

func compareConsist(want, got vehicles, check check) {
	got = slices.Concat(got, make(vehicles, len(want)))
	for i, w := range want {
		place := fmt.Sprintf("position %d reads %s", i, w.Reads)
		if w.Layers != nil {
			check(Sprites, place, column(w.Layers, 0), column(excuse(w.Layers, got[i].Layers), 0))
		}
		if w.Rotor != nil {
			check(Sprites, "rotor at "+place, column(w.Rotor, 0), column(excuse(w.Rotor, got[i].Rotor), 0))
		}
		if len(w.Layers) > 0 {
			check(Recolours, place, column(w.Layers, 1), column(got[i].Layers, 1))
		}
		if w.BuiltIn != nil {
			check(BuiltIn, place, w.BuiltIn, got[i].BuiltIn)
		}
		if w.BuiltInRotor != nil {
			check(BuiltIn, "rotor at "+place, w.BuiltInRotor, got[i].BuiltInRotor)
		}
	}
}

func isBase(name string) bool { return strings.HasPrefix(name, "base:") }

// excuse lets any sprite pass for a set's placeholder: the game loads nothing
// there, and so cannot say which file it is from.
func excuse(want, got []layer) []layer {
	got = slices.Clone(got)
	for i := range min(len(want), len(got)) {
		if isBase(want[i][0]) {
			got[i][0] = want[i][0]
		}
	}
	return got
}

func column(layers []layer, i int) (names []string) {
	for _, l := range layers {
		names = append(names, l[i])
	}
	return names
}

func deref[T any](p *T) any {
	if p == nil {
		return "nothing"
	}
	return *p
}

// plain takes the game's colour and font codes out of a name.
func plain(name *string) string {
	if name == nil {
		return ""
	}
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if '\ue000' <= r && r <= '\ue2ff' {
			return -1
		}
		return r
	}, *name)), " ")
}
