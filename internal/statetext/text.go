// Package statetext reads and writes a [state.State] as the command's flags and the viewer's address.
package statetext

import (
	"maps"
	"net/url"
	"slices"

	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

// Text holds what was typed for each of the [Flags] that is given, under the flag's name.
type Text = map[string]string

// Set gives a flag its text, in its usual spelling. Names of vehicles and cargoes
// are not checked until there is a Catalog.
func Set(s Text, name, text string) error {
	f, err := flagNamed(name)
	if err != nil {
		return err
	}
	if !f.needsCatalog {
		var typed state.State
		if err := f.parse(nil, &typed, text); err != nil {
			return err
		}
		text = f.format(nil, typed)
	}
	s[name] = text
	return nil
}

// Parse returns the typed values that the tools work on. It has a Setting for
// each flag that is given, even with its default value, and may have no Vehicles.
func Parse(catalog *resolve.Catalog, s Text) (typed state.State, err error) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		f, err := flagNamed(name)
		if err == nil && s[name] != "" {
			err = f.parse(catalog, &typed, s[name])
		}
		if err != nil {
			return state.State{}, err
		}
	}
	return typed.NumberSubtypes(catalog)
}

// Describe is the reverse of [Parse]. It leaves out what has its default value.
func Describe(catalog *resolve.Catalog, typed state.State) Text {
	s := Text{}
	for _, f := range Flags {
		if text := f.format(catalog, typed); text != f.format(catalog, state.State{}) {
			s[f.Name] = text
		}
	}
	return s
}

// Livery reads the text of the flag "colours".
func Livery(colours string) (resolve.Livery, error) {
	typed, err := Parse(nil, Text{"colours": colours})
	return typed.Livery(), err
}

// Query returns the state as part of the viewer's address.
func Query(s Text) url.Values {
	query := url.Values{}
	for name, text := range s {
		query.Set(name, text)
	}
	return query
}

// ParseQuery is the reverse of [Query]. It ignores other keys and empty values.
func ParseQuery(query url.Values) (Text, error) {
	s := Text{}
	for _, f := range Flags {
		text := query.Get(f.Name)
		if text == "" {
			continue
		}
		if err := Set(s, f.Name, text); err != nil {
			return nil, err
		}
	}
	return s, nil
}
