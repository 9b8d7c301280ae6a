package tiles

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/probe"
)

// This file spells the Inputs that a State is given, as in "frame=3", "slope@1,-1=4" or "building_stored(5)=1".

func quantityName(q *feature.Quantity) string { return strings.ReplaceAll(q.Name, " ", "_") }

func inputName(in feature.Input) string {
	name := quantityName(in.Quantity) + argument(in)
	x, y := in.Place.Tiles()
	switch {
	case in.Place.From == feature.Parent:
		return fmt.Sprintf("%s@north:%d,%d", name, x, y)
	case in.Place != feature.Place{}:
		return fmt.Sprintf("%s@%d,%d", name, x, y)
	}
	return name
}

var labelSyntax = regexp.MustCompile(`^[A-Z][A-Z0-9_]{3}$`)

// argument shows a Param that spells a cargo's label as that.
func argument(in feature.Input) string {
	param := fmt.Sprint(in.Param)
	if label := string([]byte{byte(in.Param), byte(in.Param >> 8), byte(in.Param >> 16), byte(in.Param >> 24)}); labelSyntax.MatchString(label) {
		param = label
	}
	switch {
	case in.Set != 0:
		return fmt.Sprintf("(%s,%#x)", param, in.Set)
	case in.Param != 0:
		return "(" + param + ")"
	}
	return ""
}

var givenSyntax = regexp.MustCompile(`^([\w-]+)(?:\((\w+)(?:,(\w+))?\))?(?:@(north:)?(-?\d{1,3}),(-?\d{1,3}))?=(\w+)$`)

func (s *State) parseGiven(text choose.State) error {
	s.Given = map[feature.Input]uint32{}
	for word := range strings.FieldsSeq(text[flagGiven]) {
		in, value, err := parseGiven(word)
		if err != nil {
			return fmt.Errorf("--%s %s: %w", flagGiven, word, err)
		}
		s.Given[in] = value
	}
	return nil
}

func parseGiven(word string) (in feature.Input, value uint32, err error) {
	m := givenSyntax.FindStringSubmatch(word)
	if m == nil {
		return in, 0, errors.New("write each as frame=3 or slope@1,-1=4, with spaces only between them")
	}
	known := slices.DeleteFunc(slices.Clone(feature.Quantities), func(q *feature.Quantity) bool { return !probe.Knows(q) })
	i := slices.IndexFunc(known, func(q *feature.Quantity) bool { return strings.EqualFold(quantityName(q), m[1]) })
	if i < 0 {
		return in, 0, fmt.Errorf("tiles have no quantity called %s; newgrf looks shows those that matter", m[1])
	}
	var numbers [3]uint32
	for n, text := range [...]string{m[2], m[3], m[7]} {
		parsed, err := strconv.ParseUint(cmp.Or(text, "0"), 0, 32)
		if n == 0 && labelSyntax.MatchString(text) {
			parsed = uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24
		} else if err != nil {
			return in, 0, fmt.Errorf("%s is not a number of 32 bits", text)
		}
		numbers[n] = uint32(parsed)
	}
	// The syntax leaves only small numbers, or none.
	x, _ := strconv.Atoi(m[5])
	y, _ := strconv.Atoi(m[6])
	in = feature.Input{Quantity: known[i], Param: numbers[0], Set: numbers[1], Place: feature.Step(feature.Self, int16(x), int16(y))}
	if m[4] != "" {
		in.Place.From = feature.Parent
	}
	if numbers[2] > most(in.Quantity) {
		return in, 0, fmt.Errorf("it is never above %d", most(in.Quantity))
	}
	return in, numbers[2], nil
}
