package judge

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// The categories of a trace of texts, besides Names.
const (
	Descriptions Category = "descriptions"
	CargoNames   Category = "cargo names"
	RefitLists   Category = "refit lists"
	Couplings    Category = "couplings" // whether each is allowed, and the set's reason if not
	Starts       Category = "starts"
)

// texts holds the answers in a trace of texts.
type texts struct {
	Names       []string
	Description string
	CargoNames  []namedRow `json:"cargo_names"`
	RefitRows   []namedRow `json:"refit_rows"`
	Couplings   []verdict
	Start       *verdict
	Bought      []struct{ Engine int }
}

type namedRow struct {
	Cargo, Subtype int
	Name           string
}

func (r namedRow) String() string {
	return fmt.Sprintf("%d/%d %q", r.Cargo, r.Subtype, onOneLine(r.Name))
}

type verdict struct {
	Refused bool
	Reason  string
}

func (v verdict) String() string {
	return fmt.Sprintf("refused: %t %q", v.Refused, onOneLine(v.Reason))
}

func compareTexts(want, got *record, check check) {
	place := fmt.Sprintf("engine %d", want.Engine)
	switch want.Type {
	case "cargoes":
		for i, row := range want.CargoNames {
			check(CargoNames, "the cargoes", row, at(got.CargoNames, i))
		}
	case "texts":
		for i, name := range want.Names {
			check(Names, place, onOneLine(name), at(got.Names, i))
		}
		if want.Names == nil { // The game's own names are in English alone here.
			check(Skipped, place, "", "")
		}
		if text := readable(want.Description); text != "" || got.Description != "" {
			check(Descriptions, place, fmt.Sprintf("%q", text), fmt.Sprintf("%q", got.Description))
		}
	case "depot":
		place = fmt.Sprintf("engines %v", want.Bought)
		check(RefitLists, place, want.RefitRows, got.RefitRows)
		for i, v := range want.Couplings {
			check(Couplings, place, v, at(got.Couplings, i))
		}
		if want.Start != nil {
			check(Starts, place, *want.Start, deref(got.Start))
		}
	}
}

func at[T any](list []T, i int) T { return slices.Concat(list, make([]T, i+1))[i] }

// readable takes out the game's codes for colours, fonts and pictograms, and space at either end. Other space counts.
func readable(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if '\ue000' <= c && c <= '\ue2ff' || unicode.IsControl(c) && c != '\n' {
			return -1
		}
		return c
	}, text))
}

func onOneLine(text string) string { return strings.ReplaceAll(readable(text), "\n", " ") }
