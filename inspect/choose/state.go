package choose

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/newgrf-go/newgrf/inspect/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

// State describes a consist and its circumstances as a person types them. It
// holds the text of each of the [Flags] that is given, under the flag's name:
//
//	State{"consist": "Loco, 3x Hopper:coal:50%", "year": "1975"}
type State map[string]string

// Set gives a flag its text, in its usual spelling. Names of vehicles and cargoes
// are not checked until there is a Catalog.
func (s State) Set(name, text string) error {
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
func (s State) Parse(catalog *resolve.Catalog) (typed state.State, err error) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		f, err := flagNamed(name)
		if err == nil && s[name] != "" {
			err = f.parse(catalog, &typed, s[name])
		}
		if err != nil {
			return state.State{}, err
		}
	}
	return typed, nil
}

// Describe is the reverse of [State.Parse]. It leaves out what has its default value.
func Describe(catalog *resolve.Catalog, typed state.State) State {
	s := State{}
	for _, f := range Flags {
		if text := f.format(catalog, typed); text != f.format(catalog, state.State{}) {
			s[f.Name] = text
		}
	}
	return s
}

// Build buys the consist in a new World, and stands it on straight track.
func (s State) Build(catalog *resolve.Catalog) (*resolve.World, *resolve.Consist, error) {
	typed, err := s.Parse(catalog)
	if err != nil {
		return nil, nil, err
	}
	return typed.Build(catalog)
}

// ShownIn returns the view.
func (s State) ShownIn() (resolve.View, error) {
	typed, err := State{"view": s["view"]}.Parse(nil)
	return typed.View, err
}

// Livery returns the company colours.
func (s State) Livery() (resolve.Livery, error) {
	typed, err := State{"colours": s["colours"]}.Parse(nil)
	return typed.Livery(), err
}

// Args returns command-line arguments that give the state, not quoted for any shell.
func (s State) Args() (args []string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		args = append(args, "--"+name+"="+s[name])
	}
	return args
}

// Query returns the state as part of the viewer's address.
func (s State) Query() url.Values {
	query := url.Values{}
	for name, text := range s {
		query.Set(name, text)
	}
	return query
}

// ParseQuery is the reverse of [State.Query]. It ignores other keys and empty values.
func ParseQuery(query url.Values) (State, error) {
	s := State{}
	for _, f := range Flags {
		text := query.Get(f.Name)
		if text == "" {
			continue
		}
		if err := s.Set(f.Name, text); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// MarshalJSON writes an object in which numbers and switches are not quoted.
func (s State) MarshalJSON() ([]byte, error) {
	object := map[string]any{}
	for name, text := range s {
		object[name] = text
		if f, _ := flagNamed(name); f.isLiteral && json.Valid([]byte(text)) {
			object[name] = json.RawMessage(text)
		}
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // the caller's encoder decides
	err := encoder.Encode(object)
	return data.Bytes(), err
}

// UnmarshalJSON is the reverse of MarshalJSON.
func (s *State) UnmarshalJSON(data []byte) error {
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(&object)
	*s = State{}
	for name, value := range object {
		(*s)[name] = fmt.Sprint(value)
	}
	return err
}
