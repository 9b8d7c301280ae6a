package statetext

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

// namedDetails are those that begin with their Quantity's name.
var namedDetails = func() map[string]*feature.Quantity {
	named := map[string]*feature.Quantity{}
	for _, q := range state.VehicleQuantities() {
		if q != feature.CargoSlot && q != state.Percent && q != feature.Supplied {
			named[q.Name] = q
		}
	}
	return named
}()

var (
	variableSyntax = regexp.MustCompile(`^var([0-9a-f]{2})(?:/([0-9a-f]{1,8}))?$`)
	numberSyntax   = regexp.MustCompile(`^[-+]?(\d+|0[xX][[:xdigit:]]+)$`)
	percentSyntax  = regexp.MustCompile(`%$|^(\d{1,3}|0x[0-9a-f]+|empty|full)$`)
)

// ParseDetail reads one of an [Item]'s Details, for a type of vehicle.
func ParseDetail(catalog *resolve.Catalog, id resolve.VehicleTypeID, text string) (state.Setting, error) {
	detail, part, forOne := strings.Cut(text, "@")
	s, err := parseSetting(catalog, id, strings.TrimSpace(detail))
	if err != nil || !forOne {
		return s, err
	}
	if state.IsRefit(s.Quantity) {
		return s, fmt.Errorf("%q: a refit is for the whole vehicle", text)
	}
	s.Part, err = strconv.Atoi(strings.TrimSpace(part))
	if err != nil || s.Part < 1 {
		return s, fmt.Errorf("%q: parts are numbered from 1", text)
	}
	return s, nil
}

func parseSetting(catalog *resolve.Catalog, id resolve.VehicleTypeID, detail string) (s state.Setting, err error) {
	name, value, hasValue := strings.Cut(detail, "=")
	name, value = naming.Fold(name), strings.TrimSpace(value)
	s.Quantity = namedDetails[name]
	switch variable := variableSyntax.FindStringSubmatch(name); {
	case !hasValue && s.Quantity != nil && isSwitch(s.Quantity):
		value = "true"
	case !hasValue && percentSyntax.MatchString(name):
		s.Quantity, value = state.Percent, name
	case !hasValue:
		cargo, err := naming.Cargo(catalog, detail)
		if err != nil && catalog.VehicleType(id).Callbacks&resolve.AnswersSubtypeText != 0 {
			return state.Setting{Quantity: feature.Subtype, Name: detail}, nil
		}
		return state.Setting{Quantity: feature.CargoSlot, Value: uint32(cargo)}, err
	case s.Quantity == feature.Subtype && isSubtypeName(value):
		return state.Setting{Quantity: feature.Subtype, Name: value}, nil
	case s.Quantity == feature.Track:
		track, err := findTrack(catalog.Tracks(catalog.VehicleType(id).Kind), value)
		return state.Setting{Quantity: feature.Track, Value: uint32(track)}, err
	case variable != nil:
		// The syntax has checked both.
		number, _ := strconv.ParseUint(variable[1], 16, 8)
		param, _ := strconv.ParseUint("0"+variable[2], 16, 32)
		s = state.Setting{Quantity: feature.Supplied, Variable: cargoset.Variable(number), Param: uint32(param)}
	case s.Quantity == nil:
		return s, fmt.Errorf("unknown detail %q: use %s or varXX", name, strings.Join(slices.Sorted(maps.Keys(namedDetails)), ", "))
	}
	s.Value, err = parseValue(name, s.Quantity, value)
	return s, err
}

func formatDetail(catalog *resolve.Catalog, kind resolve.Kind, s state.Setting) string {
	q := s.Quantity
	text := q.Name + "=" + formatValue(q, s.Value)
	switch {
	case q == feature.CargoSlot:
		text = formatLabel(catalog.Cargo(resolve.CargoType(s.Value)).Label)
	case s.Name != "" && !strings.Contains(s.Name, "@"):
		text = formatSubtype(s, text)
	case q == state.Percent:
		text = formatValue(q, s.Value)
	case q == feature.Track:
		text = q.Name + "=" + formatLabel(catalog.Tracks(kind)[s.Value].Label)
	case q == feature.Supplied && s.Variable.TakesParam():
		text = fmt.Sprintf("var%02X/%X=%d", uint16(s.Variable), s.Param, s.Value)
	case q == feature.Supplied:
		text = fmt.Sprintf("var%02X=%d", uint16(s.Variable), s.Value)
	case isSwitch(q) && s.Value != 0:
		text = q.Name
	}
	if s.Part > 0 {
		text += fmt.Sprint("@", s.Part)
	}
	return text
}

// isSubtypeName takes a number for a number. A name that looks like one is written in brackets.
func isSubtypeName(value string) bool { return value != "" && !numberSyntax.MatchString(value) }

// formatSubtype writes a subtype's name bare if it will be read back so, or else in brackets, or else leaves its number.
func formatSubtype(s state.Setting, byNumber string) string {
	for _, value := range []string{s.Name, "(" + s.Name + ")"} {
		detail := s.Quantity.Name + "=" + value
		again, err := ParseConsist("a:" + detail + ",b")
		if err == nil && len(again) == 2 && slices.Equal(again[0].Details, []string{detail}) && isSubtypeName(value) {
			return detail
		}
	}
	return byNumber
}

// formatLabel uses hex for one that would not be read back as part of a consist.
func formatLabel(label resolve.Label) string {
	if strings.ContainsAny(string(label), `,:()@=%" `) {
		return label.Hex()
	}
	return label.String()
}

func findTrack(tracks []resolve.TrackType, typed string) (int, error) {
	var labels []string
	for i, track := range tracks {
		if strings.EqualFold(track.Label.Hex(), typed) {
			return i, nil
		}
		labels = append(labels, track.Label.String())
	}
	return naming.Among("track", typed, labels)
}
