// Package judge turns a trace recorded from OpenTTD into questions, and marks
// a program's answers against the game's. bench/README.md describes both.
package judge

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// A Trace is what the game was asked and what it answered.
type Trace struct {
	name      string
	records   []record
	questions []byte
}

// record holds the answers on one line, the game's or a program's.
// A nil list was absent, which differs from an empty one.
type record struct {
	Type   string
	Name   *string
	Active []bool
	GRFs   []struct{ Active bool }

	Engine     int
	Enabled    bool
	Cargo      *int
	Refits     []int
	Purchase   []layer
	Parts      vehicles
	Introduced *int
	Reads      json.RawMessage

	Vehicles  vehicles
	Variables []variable
	Triggers  []trigger
	Slowed    bool
	Answers   named

	Map       string
	Indexed1x json.RawMessage `json:"indexed_1x"`
	Indexed4x json.RawMessage `json:"indexed_4x"`
	Best1x    json.RawMessage `json:"best_1x"`
	Best4x    json.RawMessage `json:"best_4x"`

	texts
	sorted
	Timing
	Changes *int64

	tileRecord
}

// Timing is the cost of one vehicle or tile in nanoseconds.
type Timing struct {
	Resolve float64 `json:"resolve_ns"`
	Tick    float64 `json:"tick_ns"`
}

// layer is a sprite's name and its recolour's.
type layer [2]string

// vehicle is one in a consist, or a part of a new one.
type vehicle struct {
	Engine, Length, Movement int
	Role                     string
	Flipped, Hidden          bool
	// Ground is given only below an aircraft.
	Ground *int

	Layers, Rotor []layer
	BuiltIn       []layer `json:"built_in"`
	BuiltInRotor  []layer `json:"built_in_rotor"`
	Reads         json.RawMessage
	running
}

type vehicles []vehicle

// UnmarshalJSON steps over the count that a timing record keeps under the same key.
func (v *vehicles) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return nil
	}
	return json.Unmarshal(data, (*[]vehicle)(v))
}

// Open reads a trace from a file, which is gzipped if its name ends in .gz.
func Open(path string) (*Trace, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var r io.Reader = file
	if filepath.Ext(path) == ".gz" {
		r, err = gzip.NewReader(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return Parse(filepath.Base(path), data)
}

// Parse reads a trace from JSON Lines. The name appears in errors and mismatches.
func Parse(name string, data []byte) (*Trace, error) {
	records, err := parseRecords(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(records) == 0 {
		return nil, fmt.Errorf("%s: the trace is empty", name)
	}
	var questions bytes.Buffer
	in, out := json.NewDecoder(bytes.NewReader(data)), json.NewEncoder(&questions)
	in.UseNumber()
	for range records {
		var fields map[string]any
		if err := in.Decode(&fields); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		removeAnswers(fields)
		if err := out.Encode(fields); err != nil {
			return nil, err
		}
	}
	return &Trace{name, records, questions.Bytes()}, nil
}

func parseRecords(data []byte) (records []record, err error) {
	for line := range bytes.Lines(data) {
		var r record
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, fmt.Errorf("line %d: %w", len(records)+1, err)
		}
		records = append(records, r)
	}
	return records, nil
}

// Questions returns the trace with the game's answers taken out, as JSON Lines.
func (t *Trace) Questions() io.Reader { return bytes.NewReader(t.questions) }

// Timing returns the game's own speed, or zeros if the trace was not timed.
func (t *Trace) Timing() Timing { return timingIn(t.records) }

func timingIn(records []record) Timing {
	for i := range records {
		if records[i].Resolve != 0 {
			return records[i].Timing
		}
	}
	return Timing{}
}

func removeAnswers(fields map[string]any) {
	delete(fields, "answers")
	switch fields["type"] {
	case "game":
		for _, grf := range objects(fields["grfs"]) {
			keep(grf, "file", "params")
		}
	case "engine":
		keep(fields, "type", "engine", "kind", "scope", "local_id", "random", "dice", "given", "variables")
	case "consist":
		drop(fields["vehicles"], "layers", "rotor", "built_in", "built_in_rotor", "original", "reads")
	case "running":
		drop(fields["vehicles"], "values", "rolled", "spacing", "anchors", "in_depot")
		drop(fields["triggers"], "after")
	case "cargoes", "texts", "depot":
		keep(fields, "type", "engine", "kind", "scope", "local_id", "contexts", "bought")
	case "scene":
		keep(fields, "type", "boxes", "aircraft", "timed")
	case "recolour", "sprite":
		keep(fields, "type", "name")
	case "timing", "race":
		keep(fields, "type", "ticks", "runs", "places")
	case "report":
		keep(fields, "type")
	default:
		delete(fields, "answer")
		delete(fields, "reads")
	}
}

func keep(fields map[string]any, keys ...string) {
	maps.DeleteFunc(fields, func(key string, _ any) bool { return !slices.Contains(keys, key) })
}

// drop takes some keys out of each object in a list.
func drop(list any, keys ...string) {
	for _, fields := range objects(list) {
		for _, key := range keys {
			delete(fields, key)
		}
	}
}

func objects(list any) (found []map[string]any) {
	items, _ := list.([]any)
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok {
			found = append(found, fields)
		}
	}
	return found
}
