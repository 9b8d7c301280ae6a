package naming

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/resolve"
)

// SubtypeName returns a set's text for a subtype without the brackets or dash that set it off from the cargo's name.
func SubtypeName(text string) string {
	text = strings.Join(strings.Fields(strings.TrimLeft(text, " -–:,")), " ")
	inner, opens := strings.CutPrefix(text, "(")
	inner, closes := strings.CutSuffix(inner, ")")
	if opens && closes && strings.Index(inner, "(") <= strings.Index(inner, ")") {
		return strings.TrimSpace(inner)
	}
	return text
}

// namedRefits returns those of a vehicle's Refits that pass a test and have a subtype with a name, and the names.
func namedRefits(all []resolve.Refit, wanted func(resolve.Refit) bool) (refits []resolve.Refit, names []string) {
	for _, refit := range all {
		if name := SubtypeName(refit.SubtypeName); name != "" && wanted(refit) {
			refits, names = append(refits, refit), append(names, name)
		}
	}
	return refits, names
}

// Subtype finds by its name a subtype that the refit window offers for a vehicle's
// present cargo. If anyCargo is set and there is none, the first cargo that has one will do.
func Subtype(catalog *resolve.Catalog, v *resolve.Vehicle, typed string, anyCargo bool) (resolve.Refit, error) {
	all, cargo := v.Refits(), v.Cargo()
	typed = SubtypeName(typed)
	refits, names := namedRefits(all, func(r resolve.Refit) bool { return anyCargo || r.Cargo == cargo })
	if len(names) == 0 {
		return resolve.Refit{}, fmt.Errorf("no cargo or subtype is called %q: for %s, its subtypes have only numbers", typed, catalog.Cargo(cargo).Label)
	}
	found := fitting(typed, names)
	if len(found) == 0 {
		return resolve.Refit{}, nameError("cargo or subtype", typed, names, nil, func(i int) string { return names[i] })
	}
	if !slices.ContainsFunc(found, func(i int) bool { return refits[i].Cargo == cargo }) {
		cargo = refits[found[0]].Cargo
	}
	refits, names = namedRefits(all, func(r resolve.Refit) bool { return r.Cargo == cargo })
	i, err := Among("subtype", typed, names)
	return refits[i], err
}

// Subtypes returns the names of those that the refit window offers for a vehicle's present cargo.
func Subtypes(v *resolve.Vehicle) map[uint32]string {
	refits, names := namedRefits(v.Refits(), func(r resolve.Refit) bool { return r.Cargo == v.Cargo() })
	byNumber := map[uint32]string{}
	for i, refit := range refits {
		byNumber[uint32(refit.Subtype)] = names[i]
	}
	return byNumber
}

// SubtypeReference returns the name by which [Subtype] finds one for a vehicle's present cargo, or nothing if there is none.
func SubtypeReference(v *resolve.Vehicle, subtype uint8) string {
	names := Subtypes(v)
	name := names[uint32(subtype)]
	if SubtypeName(name) != name || len(fitting(name, slices.Collect(maps.Values(names)))) != 1 {
		return ""
	}
	return name
}
