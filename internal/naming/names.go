// Package naming finds vehicles and cargoes by what a person types, and says what to call them.
//
// Names match whatever their case, and any part of a name will do if it fits
// only one. A name that is wrong or ambiguous gives an error that lists the nearest.
package naming

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/newgrf-go/newgrf/resolve"
)

// maxCandidates is how many names an error offers.
const maxCandidates = 8

// Fold returns text without its differences of case, spacing and Unicode form.
func Fold(name string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(name))), " ")
}

// Among returns the index of the one name that the typed text equals or, failing that, is part of.
func Among(what, typed string, names []string) (int, error) {
	// Some sets have labels that differ only in case.
	if i := slices.Index(names, typed); i >= 0 && typed != "" {
		return i, nil
	}
	found := fitting(typed, names)
	if len(found) == 1 {
		return found[0], nil
	}
	return 0, nameError(what, typed, names, found, func(i int) string { return names[i] })
}

// fitting returns the indices of the names that equal the typed text, or else of those that contain it.
func fitting(typed string, names []string) []int {
	var equal, containing []int
	typed = Fold(typed)
	for i, name := range names {
		switch name := Fold(name); {
		case typed == "":
		case name == typed:
			equal = append(equal, i)
		case strings.Contains(name, typed):
			containing = append(containing, i)
		}
	}
	if len(equal) > 0 {
		return equal
	}
	return containing
}

// nameError lists the names that were found, or else the nearest. describe gives each as it can be typed.
func nameError(what, typed string, names []string, found []int, describe func(int) string) error {
	matches := len(found)
	if matches == 0 {
		found = nearest(typed, names)
	}
	var quoted []string
	for _, i := range found[:min(len(found), maxCandidates)] {
		quoted = append(quoted, strconv.Quote(describe(i)))
	}
	switch list := strings.Join(quoted, ", "); {
	case matches > len(quoted):
		return fmt.Errorf("%s %q could be %s or %d more", what, typed, list, matches-len(quoted))
	case matches > 0:
		return fmt.Errorf("%s %q could be any of %s", what, typed, list)
	case list != "":
		return fmt.Errorf("no %s is called %q; the nearest are %s", what, typed, list)
	}
	return fmt.Errorf("no %s is called %q", what, typed)
}

// nearest ranks names by their distance from the typed text, or that of their nearest word.
func nearest(typed string, names []string) []int {
	typed = Fold(typed)
	order, distance := make([]int, len(names)), make([]int, len(names))
	for i, name := range names {
		name = Fold(name)
		order[i], distance[i] = i, levenshtein.ComputeDistance(typed, name)
		for word := range strings.FieldsSeq(name) {
			distance[i] = min(distance[i], levenshtein.ComputeDistance(typed, word))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance[a], distance[b]) })
	var distinct []int // a set may give a hundred variants one name
	for _, i := range order {
		if len(distinct) < 3 && !slices.ContainsFunc(distinct, func(j int) bool { return names[j] == names[i] }) {
			distinct = append(distinct, i)
		}
	}
	return distinct
}

// Cargo finds a cargo by its label, its name or its English name.
func Cargo(catalog *resolve.Catalog, typed string) (resolve.CargoType, error) {
	var (
		slots          []resolve.CargoType
		names, english []string
	)
	for slot, cargo := range catalog.Cargoes() {
		if Fold(cargo.Label.String()) == Fold(typed) || strings.EqualFold(cargo.Label.Hex(), typed) {
			return slot, nil
		}
		english = append(english, cargo.EnglishName)
		slots, names = append(slots, slot), append(names, cmp.Or(cargo.Name, cargo.Label.String()))
	}
	// A whole name in English goes before part of the player's.
	found, isWhole := fitting(typed, english), func(name string) bool { return Fold(name) == Fold(typed) }
	if len(found) == 1 && !slices.ContainsFunc(names, isWhole) && (isWhole(english[found[0]]) || len(fitting(typed, names)) == 0) {
		return slots[found[0]], nil
	}
	i, err := Among("cargo", typed, names)
	if err != nil {
		return 0, err
	}
	return slots[i], nil
}

// Own returns the vehicle types that can be bought and that a set has defined or changed.
func Own(catalog *resolve.Catalog) []resolve.VehicleTypeID {
	return slices.Clone(indexOf(catalog).own.ids)
}

// Name returns a vehicle type's name, or its kind and number if it has none.
func Name(t *resolve.VehicleType) string {
	return cmp.Or(strings.Join(strings.Fields(t.Name), " "), number(t))
}

func number(t *resolve.VehicleType) string { return fmt.Sprintf("%v %d", t.Kind, t.LocalID) }

func namesOf(catalog *resolve.Catalog, ids []resolve.VehicleTypeID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = Name(catalog.VehicleType(id))
	}
	return names
}

// numberSyntax is "116", "train 116" or "train 116 of GRFID", with perhaps a
// name in brackets after it as a reminder.
var numberSyntax = regexp.MustCompile(`^(?:(train|road|ship|aircraft) ?)?#?(\d+)(?: of (\w{8}))?(?: \(.*\))?$`)

// Scope returns in hex the GRFID that a type's number belongs to: FFFFFFFF for the game's own.
func Scope(t *resolve.VehicleType) string { return cmp.Or(t.Scope, "\xFF\xFF\xFF\xFF").Hex() }

// numbered returns the types that the text gives the number of, and whether it gives a kind too.
func numbered(catalog *resolve.Catalog, typed string) (found []resolve.VehicleTypeID, hasKind bool) {
	m := numberSyntax.FindStringSubmatch(Fold(typed))
	if m == nil {
		return nil, false
	}
	for _, id := range indexOf(catalog).byNumber[m[2]] {
		if t := catalog.VehicleType(id); (m[1] == "" || m[1] == t.Kind.String()) && (m[3] == "" || strings.EqualFold(m[3], Scope(t))) {
			found = append(found, id)
		}
	}
	// A number most likely comes from the list of a set's own vehicles.
	if own := slices.DeleteFunc(slices.Clone(found), func(id resolve.VehicleTypeID) bool { return catalog.VehicleType(id).Scope == "" }); len(own) > 0 {
		found = own
	}
	return found, m[1] != ""
}

// lookUp returns the types that the text best fits: by kind and number, whole
// name, bare number, or part of a name. A set's vehicles hide the game's own.
// If wide is set, a whole name does not hide the longer names that contain it.
func lookUp(catalog *resolve.Catalog, typed string, wide bool) []resolve.VehicleTypeID {
	byNumber, hasKind := numbered(catalog, typed)
	if hasKind && len(byNumber) > 0 {
		return byNumber
	}
	x, name := indexOf(catalog), Fold(typed)
	for _, tier := range []*nameIndex{&x.own, &x.english, &x.builtIn} {
		switch found := tier.called(name); {
		case len(found) > 0 && wide:
			return tier.containing(name)
		case len(found) > 0:
			return found
		}
	}
	if len(byNumber) > 0 {
		return byNumber
	}
	for _, tier := range []*nameIndex{&x.own, &x.english} {
		if found := tier.containing(name); len(found) > 0 {
			return found
		}
	}
	return x.builtIn.containing(name)
}

// Vehicle finds one vehicle type by its name, by part of its name, or by its
// number: "116", "train 116" or "train 116 of 4E47444D".
func Vehicle(catalog *resolve.Catalog, typed string) (resolve.VehicleTypeID, error) {
	found := lookUp(catalog, typed, false)
	if len(found) != 1 {
		return 0, vehicleError(catalog, typed, found)
	}
	return found[0], nil
}

// VehicleBehind is like [Vehicle], but of several that fit takes the one that
// can run with a train's front: wagons for each kind of track often share a name.
func VehicleBehind(catalog *resolve.Catalog, typed string, front *resolve.VehicleType) (resolve.VehicleTypeID, error) {
	const firstTrack = 1 // what an empty mask stands for
	own := cmp.Or(front.Tracks, firstTrack)
	usable := own
	for i, track := range catalog.Tracks(resolve.Train) {
		if own.Has(resolve.TrackID(i)) {
			usable |= track.Compatible
		}
	}
	found := slices.DeleteFunc(lookUp(catalog, typed, false), func(id resolve.VehicleTypeID) bool {
		t := catalog.VehicleType(id)
		return t.Kind != resolve.Train || cmp.Or(t.Tracks, firstTrack)&usable == 0
	})
	if len(found) == 1 {
		return found[0], nil
	}
	return Vehicle(catalog, typed)
}

// Vehicles finds all the types that any of the patterns fit, in the Catalog's
// order. A pattern is what [Vehicle] takes, or a kind such as "ship".
// With no patterns, it returns [Own].
func Vehicles(catalog *resolve.Catalog, patterns ...string) ([]resolve.VehicleTypeID, error) {
	if len(patterns) == 0 {
		return Own(catalog), nil
	}
	var all []resolve.VehicleTypeID
	for _, pattern := range patterns {
		found := lookUp(catalog, pattern, true)
		var kind resolve.Kind
		if err := kind.UnmarshalText([]byte(strings.TrimSuffix(Fold(pattern), "s"))); err == nil {
			found = slices.DeleteFunc(Own(catalog), func(id resolve.VehicleTypeID) bool { return catalog.VehicleType(id).Kind != kind })
		}
		if len(found) == 0 {
			return nil, vehicleError(catalog, pattern, nil)
		}
		all = append(all, found...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

func vehicleError(catalog *resolve.Catalog, typed string, found []resolve.VehicleTypeID) error {
	ids, indices := found, make([]int, len(found))
	for i := range found {
		indices[i] = i
	}
	if len(found) == 0 {
		ids = Own(catalog)
	}
	if len(ids) == 0 {
		ids = indexOf(catalog).builtIn.ids
	}
	return nameError("vehicle", typed, namesOf(catalog, ids), indices, func(i int) string { return Reference(catalog, ids[i]) })
}

// Reference returns words by which [Vehicle] finds a type: its name if no other
// has it, and otherwise its number with the name in brackets.
func Reference(catalog *resolve.Catalog, id resolve.VehicleTypeID) string {
	t := catalog.VehicleType(id)
	name, reminder := Name(t), ""
	if name != number(t) {
		reminder = " (" + name + ")"
	}
	for _, words := range []string{name, number(t) + reminder} {
		if slices.Equal(lookUp(catalog, words, false), []resolve.VehicleTypeID{id}) {
			return words
		}
	}
	return number(t) + " of " + Scope(t) + reminder
}
