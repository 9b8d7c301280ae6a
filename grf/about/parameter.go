package about

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/newgrf-go/newgrf/internal/game"
)

// ErrParameter is wrapped by the error for a Setting that a set does not take.
var ErrParameter = errors.New("bad parameter")

// Parameter is a choice that a set offers. It is stored in some bits of one of the set's numbers.
type Parameter struct {
	Name, Description string
	// Switch is set for a choice between off (0) and on (1).
	Switch            bool
	Min, Max, Default uint32
	// Values names some or all of the values, in rising order.
	Values []Value
	// Slot is the index of the number, and FirstBit and Bits the place in it.
	Slot, FirstBit, Bits uint8
}

// Value is a named value of a Parameter.
type Value struct {
	Number uint32
	Name   string
}

// Setting gives a Parameter a value, both as a user would type them.
//
// Name is the Parameter's name, or any part of it that fits no other, or the
// index of one of the set's numbers. Value is likewise the name of a value, or
// a number, or on or off for a Switch. Case, spaces and punctuation count only
// where names differ in nothing else.
type Setting struct{ Name, Value string }

func (p *Parameter) mask() uint32 { return uint32(1<<uint64(p.Bits) - 1) }

// Get returns the Parameter's value in a set's numbers.
func (p *Parameter) Get(params []uint32) uint32 {
	if int(p.Slot) >= len(params) {
		return 0
	}
	return params[p.Slot] >> p.FirstBit & p.mask()
}

// Put stores a value in a set's numbers, which it lengthens if need be.
func (p *Parameter) Put(params []uint32, value uint32) []uint32 {
	for len(params) <= int(p.Slot) {
		params = append(params, 0)
	}
	params[p.Slot] = params[p.Slot]&^(p.mask()<<p.FirstBit) | value&p.mask()<<p.FirstBit
	return params
}

// Format returns a value's name, or else on, off or the number.
func (p *Parameter) Format(value uint32) string {
	for _, v := range p.choices() {
		if v.Number == value {
			return v.Name
		}
	}
	return strconv.FormatUint(uint64(value), 10)
}

func (p *Parameter) choices() []Value {
	if p.Switch {
		return []Value{{0, "off"}, {1, "on"}, {0, "false"}, {1, "true"}, {0, "no"}, {1, "yes"}}
	}
	return p.Values
}

// Parse reads a value. A name goes before a number, since the game shows names alone.
func (p *Parameter) Parse(text string) (uint32, error) {
	choices := p.choices()
	name := func(v Value) string { return v.Name }
	if found := match(choices, name, text, sameText); len(found) == 1 {
		return found[0].Number, nil
	}
	if n, ok := parseNumber(text); ok && n >= p.Min && n <= min(p.Max, p.mask()) {
		return n, nil
	} else if !ok {
		if found := match(choices, name, text, sameLetters, holdsLetters); len(found) == 1 {
			return found[0].Number, nil
		}
	}
	return 0, fmt.Errorf("%w: %q cannot be %q: it takes %s", ErrParameter, p.Name, text, p.takes())
}

func (p *Parameter) takes() string {
	if p.Switch {
		return "on or off"
	}
	numbers := fmt.Sprintf("a number from %d to %d", p.Min, min(p.Max, p.mask()))
	if len(p.Values) == 0 {
		return numbers
	}
	return quoted(p.Values, func(v Value) string { return v.Name }) + ", or " + numbers
}

// Apply returns a copy of params with the settings made, in order.
func (g *GRF) Apply(params []uint32, settings ...Setting) ([]uint32, error) {
	params = slices.Clone(params)
	for _, s := range settings {
		p, err := g.FindParameter(s.Name)
		if err != nil {
			return nil, err
		}
		value, err := p.Parse(s.Value)
		if err != nil {
			return nil, err
		}
		params = p.Put(params, value)
	}
	return params, nil
}

// FindParameter returns the Parameter that a Setting's Name stands for.
func (g *GRF) FindParameter(text string) (Parameter, error) {
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && n >= 0 && n < game.MaxParams {
		return Parameter{Name: strconv.Itoa(n), Max: math.MaxUint32, Slot: uint8(n), Bits: 32}, nil
	}
	name := func(p Parameter) string { return p.Name }
	found := match(g.Parameters, name, text, sameText, sameLetters, holdsLetters)
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return Parameter{}, fmt.Errorf("%w: %q could be any of %s", ErrParameter, text, quoted(found, name))
	case len(g.Parameters) == 0:
		return Parameter{}, fmt.Errorf("%w: the set names none, so there is no %q: use an index from 0 to %d", ErrParameter, text, game.MaxParams-1)
	}
	return Parameter{}, fmt.Errorf("%w: there is no %q: the set has %s", ErrParameter, text, quoted(g.Parameters, name))
}

// parseNumber reads decimal or 0x hex. Negative numbers wrap, as in openttd.cfg.
func parseNumber(text string) (uint32, bool) {
	text, base := strings.TrimSpace(text), 10
	if hex, ok := strings.CutPrefix(strings.ToLower(text), "0x"); ok {
		text, base = hex, 16
	}
	n, err := strconv.ParseInt(text, base, 64)
	return uint32(n), err == nil && n >= math.MinInt32 && n <= math.MaxUint32
}

// match returns the items whose names pass the first of the tests that any passes.
func match[T any](items []T, name func(T) string, text string, tests ...func(name, text string) bool) []T {
	var found []T
	for _, fits := range tests {
		for _, item := range items {
			if fits(name(item), text) {
				found = append(found, item)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func sameText(name, text string) bool { return strings.EqualFold(name, strings.TrimSpace(text)) }

func sameLetters(name, text string) bool {
	return letters(text) != "" && letters(name) == letters(text)
}

func holdsLetters(name, text string) bool {
	return letters(text) != "" && strings.Contains(letters(name), letters(text))
}

func letters(s string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, s)
}

func quoted[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = strconv.Quote(name(item))
	}
	return strings.Join(names, ", ")
}
