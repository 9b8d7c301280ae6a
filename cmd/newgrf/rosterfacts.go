package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/newgrf-go/newgrf/cmd/newgrf/internal/roster"
	"github.com/newgrf-go/newgrf/resolve"
)

// factList leaves out what is zero or empty.
type factList struct {
	all     []roster.Fact
	summary []string
}

var english = message.NewPrinter(language.English)

func (l *factList) add(name, value string) {
	if value != "" {
		l.all = append(l.all, roster.Fact{Name: name, Value: value})
	}
}

// headline also puts the value in the summary.
func (l *factList) headline(name, value string) {
	l.add(name, value)
	if value != "" {
		l.summary = append(l.summary, value)
	}
}

func (l *factList) years(from int, retired *int) {
	if from != 0 {
		l.headline("Introduced", fmt.Sprint(from))
	}
	if retired != nil {
		l.add("Retired", fmt.Sprint(*retired))
	}
}

func amount[T ~int | ~int64 | ~uint8](format string, n T) string {
	if n == 0 {
		return ""
	}
	return english.Sprintf(format, int64(n))
}

func (v *listedVehicle) describe(catalog *resolve.Catalog) (summary string, facts []roster.Fact) {
	var l factList
	l.years(v.Year, v.Retired)
	l.headline("Speed", amount("%d km/h", v.Speed))
	l.headline("Power", amount("%d hp", v.Power))
	var capacities []string
	for _, c := range v.Capacities {
		capacities = append(capacities, english.Sprintf("%d %s", c.Units, cargoNames(catalog, c.Cargo)))
	}
	l.headline("Capacity", strings.Join(capacities, ", "))
	l.add("Weight", amount("%d t", v.Weight))
	l.add("Tractive effort", amount("%d kN", v.TractiveEffort))
	l.add("Cost", amount("£%d", v.Cost))
	l.add("Running cost", amount("£%d a year", v.RunningCost))
	l.add("Life", amount("%d years", v.Life))
	l.add("Cargoes", cargoNames(catalog, v.Cargoes...))
	return strings.Join(l.summary, " · "), l.all
}

func (t *listedTile) describe(catalog *resolve.Catalog) (summary string, facts []roster.Fact) {
	var l factList
	l.years(t.Year, t.Retired)
	if len(t.Views) > 0 {
		l.headline("Size", fmt.Sprintf("%d × %d", t.Views[0][0], t.Views[0][1]))
	}
	l.add("Class", t.Class)
	l.headline("Cargoes", cargoNames(catalog, t.Cargoes...))
	return strings.Join(l.summary, " · "), l.all
}

func cargoNames(catalog *resolve.Catalog, labels ...resolve.Label) string {
	var names []string
	for _, label := range labels {
		if slot, ok := catalog.FindCargo(label); ok {
			names = append(names, cmp.Or(catalog.Cargo(slot).Name, label.String()))
		}
	}
	return strings.Join(names, ", ")
}

// familyOf returns the type at the top of a variant's parents. A set may have made a ring of them.
func familyOf(catalog *resolve.Catalog, id resolve.VehicleTypeID) resolve.VehicleTypeID {
	const deepest = 64
	for depth := 0; depth < deepest && catalog.VehicleType(id).IsVariant; depth++ {
		id = catalog.VehicleType(id).VariantOf
	}
	return id
}

// inPurchaseOrder puts each kind as the game lists it, with a parent before its variants.
func inPurchaseOrder(catalog *resolve.Catalog, vehicles []listedVehicle) []listedVehicle {
	rank := func(v listedVehicle) []int {
		family := familyOf(catalog, v.id)
		ranks := []int{int(v.Kind), catalog.VehicleType(family).ListPosition, int(family)}
		if family != v.id {
			ranks = append(ranks, catalog.VehicleType(v.id).ListPosition)
		}
		return ranks
	}
	return slices.SortedStableFunc(slices.Values(vehicles), func(a, b listedVehicle) int { return slices.Compare(rank(a), rank(b)) })
}
