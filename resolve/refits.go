package resolve

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

// This file lists what the game's refit window offers.

// Refit is one choice in the refit window. Its Cargo and Subtype are for [Vehicle.Refit] and [Consist.Refit].
type Refit struct {
	Cargo   CargoType
	Subtype uint8
	// Name is the cargo's with the subtype's after it, as in "Passengers (Night livery)".
	Name string
	// SubtypeName is the set's text alone. It is empty if the set names no subtypes for the cargo.
	SubtypeName string
}

// Refits lists what the game's refit window offers today for the vehicle and its further parts, in the window's order.
// Each cargo has a Refit for each of its [Vehicle.Subtypes], or else one for subtype 0.
func (v *Vehicle) Refits() []Refit { return listRefits(v.Parts()) }

// Refits is [Vehicle.Refits] for the whole consist. It has only the subtypes on which its vehicles agree.
func (c *Consist) Refits() []Refit {
	if c.check() != nil {
		return nil
	}
	return listRefits(c.vehicles)
}

func listRefits(parts []*Vehicle) (refits []Refit) {
	var offered CargoMask
	for _, part := range parts {
		if part.carries() {
			offered |= part.Type().Refits
		}
	}
	c := parts[0].match.catalog
	byRank := func(a, b CargoType) int { return cmp.Compare(c.Cargo(a).Rank, c.Cargo(b).Rank) }
	for _, cargo := range slices.SortedStableFunc(offered.All(), byRank) {
		name, subtypes := c.Cargo(cargo).Name, listSubtypes(parts, cargo)
		if len(subtypes) == 0 {
			refits = append(refits, Refit{Cargo: cargo, Name: name})
		}
		for _, s := range subtypes {
			refits = append(refits, Refit{cargo, s.subtype, oneLine(name + s.text), oneLine(s.text)})
		}
	}
	return refits
}

// Subtypes returns those that the game's refit window offers today for the
// vehicle and a cargo, in order: none unless the set gives them texts.
func (v *Vehicle) Subtypes(cargo CargoType) (subtypes []uint8) {
	for _, s := range listSubtypes(v.Parts(), cargo) {
		subtypes = append(subtypes, s.subtype)
	}
	return subtypes
}

// SubtypeName returns the set's text for the vehicle's present subtype, such as "(Night livery)". It may be empty.
func (v *Vehicle) SubtypeName() string {
	named, _ := v.subtypeText()
	return oneLine(named.bare())
}

// listSubtypes follows the game's BuildRefitList: the first part that takes the cargo makes the list, and others can only shorten it.
func listSubtypes(parts []*Vehicle, cargo CargoType) (offered []namedSubtype) {
	first := true
	for _, part := range parts {
		if !part.carries() || !part.Type().Refits.Has(cargo) {
			continue
		}
		switch {
		case first:
			offered = distinct(part.namedSubtypes(cargo))
		case len(offered) > 0 && part.Type().Callbacks&AnswersSubtypeText != 0:
			named := part.namedSubtypes(cargo)
			offered = slices.DeleteFunc(offered, func(s namedSubtype) bool { return int(s.subtype) >= len(named) || named[s.subtype].id != s.id })
		}
		first = false
	}
	return offered
}

type namedSubtype struct {
	subtype uint8
	id      stringID
	text    string
}

// stringID tells strings apart as the game does. Those that are not defined all have the zero value.
type stringID struct {
	set Label
	id  uint16
}

// namedSubtypes lists subtypes up to the first with no text.
func (v *Vehicle) namedSubtypes(cargo CargoType) (all []namedSubtype) {
	if v.Type().Callbacks&AnswersSubtypeText == 0 {
		return nil
	}
	defer v.fit(v.fitting())
	for subtype := range uint8(keepSubtype) {
		v.fit(fitting{cargo, subtype})
		named, ok := v.subtypeText()
		if !ok {
			break
		}
		s := namedSubtype{subtype: subtype, text: named.bare()}
		if s.text != game.UndefinedText {
			s.id = stringID{v.match.env.GRFID, named.id}
		}
		all = append(all, s)
	}
	return all
}

// distinct leaves out each subtype whose string is an earlier one's.
func distinct(all []namedSubtype) (kept []namedSubtype) {
	for _, s := range all {
		if !slices.ContainsFunc(kept, func(earlier namedSubtype) bool { return earlier.id == s.id }) {
			kept = append(kept, s)
		}
	}
	return kept
}

// subtypeText is the game's GetCargoSubtypeText.
func (v *Vehicle) subtypeText() (namedText, bool) {
	if v.Type().Callbacks&AnswersSubtypeText == 0 {
		return namedText{}, false
	}
	walked := v.walkCallback(feature.SubtypeText)
	if walked.Answer == oldNoText && v.match.env.before8() {
		return namedText{}, false
	}
	return v.textNamed(walked)
}
