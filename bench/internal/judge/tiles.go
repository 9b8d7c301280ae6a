package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// The categories that only tiles have.
const (
	Things    Category = "things" // what a set's properties say of each
	Menus     Category = "menus"
	Builds    Category = "builds" // the state of new tiles
	Tiles     Category = "tiles"
	Animation Category = "animation" // what each tick changes
	// Errors counts the lines with no answer of their own that the program could not carry out.
	Errors Category = "errors"
	// SkippedDraws counts the tiles of the game's own buildings, whose sprites are the host's to give.
	SkippedDraws Category = "skipped draws"
)

var tileCategories = []Category{Things, Menus, Builds, Tiles, Animation, Errors}

// tileRecord is the part of a record that only a trace of tiles has.
type tileRecord struct {
	At              json.RawMessage
	Thing, Building *int
	Event           string
	Answer          map[string]json.RawMessage
	// Error is why a program has no answer.
	Error string
}

func (r *record) place() string {
	place := r.Type
	if r.Event != "" {
		place += fmt.Sprintf(" %q", r.Event)
	}
	if r.Building != nil {
		place += fmt.Sprintf(" (building %d)", *r.Building)
	}
	if r.Thing != nil {
		place += fmt.Sprintf(" (thing %d)", *r.Thing)
	}
	if r.At != nil {
		place += " at " + string(r.At)
	}
	if r.Reads != nil {
		place += " reads " + string(r.Reads)
	}
	return place
}

func compareTiles(want, got *record, check check) {
	category := cmp.Or(map[string]Category{"thing": Things, "build": Builds, "tile": Tiles, "tick": Animation, "trigger": Triggers}[want.Type], Errors)
	if got.Error != "" {
		check(category, want.place(), "an answer", got.Error)
		return
	}
	if want.Answer == nil {
		return
	}
	place := want.place()
	if w, g := want.Answer["built_in"], got.Answer["built_in"]; w != nil || g != nil {
		check(category, "built_in of "+place, cmp.Or(string(w), "none"), cmp.Or(string(g), "none"))
		check(SkippedDraws, "", nil, nil)
		return
	}
	for _, key := range slices.Sorted(maps.Keys(want.Answer)) {
		w, g := want.Answer[key], got.Answer[key]
		place := key + " of " + place
		switch key {
		case "name", "class_name", "menu_name", "text":
			check(Names, place, plain(decode[*string](w)), plain(decode[*string](g)))
		case "layout_names":
			checkList(check, Names, place, plainList(w), plainList(g))
		case "draws":
			checkList(check, category, place, sprites(decode[[]draw](w)), sprites(decode[[]draw](g)))
		case "menu":
			views, given := decode[[][]draw](w), decode[[][]draw](g)
			given = append(given, make([][]draw, len(views))...)
			for i, view := range views {
				checkList(check, Menus, fmt.Sprintf("view %d in the %s", i, place), sprites(view), sprites(given[i]))
			}
		case "changed":
			checkList(check, category, place, decode[[]any](w), decode[[]any](g))
		default:
			check(category, place, decode[any](w), decode[any](g))
		}
	}
}

// decode gives the zero value for what is absent or of another type, which then counts as wrong.
func decode[T any](data json.RawMessage) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}

func plainList(data json.RawMessage) (names []string) {
	for _, name := range decode[[]*string](data) {
		names = append(names, plain(name))
	}
	return names
}

// checkList counts a list as one answer, and shows only the first item that differs.
func checkList[T any](check check, c Category, place string, want, got []T) {
	item := func(list []T, i int) string {
		if i >= len(list) {
			return "no more"
		}
		return fmt.Sprint(list[i])
	}
	i := 0
	for i < max(len(want), len(got)) && item(want, i) == item(got, i) {
		i++
	}
	check(c, fmt.Sprintf("item %d in the %s", i, place), item(want, i), item(got, i))
}
