// Package choose names vehicles and their states in a person's words, as the
// command takes them and as reports give them.
//
// Names match whatever their case, and any part of a name will do if it fits
// only one. A name that is wrong or ambiguous gives an error that lists the nearest.
package choose

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/resolve"
)

// Vehicle finds one vehicle type by its name, by part of its name, or by its
// number: "116", "train 116" or "train 116 of 4E47444D".
func Vehicle(catalog *resolve.Catalog, typed string) (resolve.VehicleTypeID, error) {
	return naming.Vehicle(catalog, typed)
}

// Own returns the vehicle types that can be bought and that a set has defined or changed.
func Own(catalog *resolve.Catalog) []resolve.VehicleTypeID { return naming.Own(catalog) }

// State describes a consist and its circumstances. It holds the text of each of
// the command's state flags that is given, under the flag's name:
//
//	State{"consist": "Loco, 3x Hopper:coal:50%", "year": "1975"}
type State map[string]string

// Build buys the consist in a new World, and stands it on straight track.
func (s State) Build(catalog *resolve.Catalog) (*resolve.World, *resolve.Consist, error) {
	typed, err := statetext.Parse(catalog, s)
	if err != nil {
		return nil, nil, err
	}
	return typed.Build(catalog)
}

// ShownIn returns the view.
func (s State) ShownIn() (resolve.View, error) {
	typed, err := statetext.Parse(nil, State{"view": s["view"]})
	return typed.View, err
}

// Args returns command-line arguments that give the state, not quoted for any shell.
func (s State) Args() (args []string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		args = append(args, "--"+name+"="+s[name])
	}
	return args
}

// MarshalJSON writes an object in which numbers and switches are not quoted.
func (s State) MarshalJSON() ([]byte, error) {
	object := map[string]any{}
	for name, text := range s {
		object[name] = text
	}
	for _, f := range statetext.Flags {
		if text := []byte(s[f.Name]); f.Literal && json.Valid(text) {
			object[f.Name] = json.RawMessage(text)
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
