package statetext

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

// An Item is one entry in a consist, such as "3x Hopper:coal:50%".
type Item struct {
	Count int
	// Vehicle is what [naming.Vehicle] takes.
	Vehicle string
	// Details are those that docs/command.md lists.
	Details []string
}

var countSyntax = regexp.MustCompile(`^(\d+) ?[xX×*](?:\s+|(\pL.*|".*)$)`)

// ParseConsist reads items with commas between them. A name needs double quotes
// if it has a comma or colon outside brackets, or begins like a count.
func ParseConsist(text string) (items []Item, err error) {
	entries, err := split(text, ',')
	if err != nil {
		return nil, err
	}
	for _, entry := range slices.DeleteFunc(entries, isEmpty) {
		item, err := parseItem(entry)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return nil, state.ErrNoVehicle
	}
	return items, nil
}

func parseItem(entry string) (Item, error) {
	count := 1
	if m := countSyntax.FindStringSubmatch(entry); m != nil {
		n, err := strconv.Atoi(m[1])
		if err != nil || n == 0 {
			return Item{}, fmt.Errorf("%q: %s is no number of vehicles", entry, m[1])
		}
		count, entry = n, m[2]+entry[len(m[0]):]
	}
	fields, err := split(entry, ':')
	if err != nil {
		return Item{}, err
	}
	name := fields[0]
	if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		name = unquoted
	}
	return Item{count, name, slices.DeleteFunc(fields[1:], isEmpty)}, nil
}

func isEmpty(text string) bool { return text == "" }

// split cuts text at each separator that is outside quotes and brackets, and trims the pieces.
func split(text string, separator byte) (pieces []string, err error) {
	start, depth := 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' && strings.Trim(text[start:i], " \t0123456789xX×*") == "":
			quoted, err := strconv.QuotedPrefix(text[i:])
			if err != nil {
				return nil, fmt.Errorf("the quotation mark is not closed in %s", text[i:])
			}
			i += len(quoted) - 1
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case c == separator && depth == 0:
			pieces, start = append(pieces, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(pieces, strings.TrimSpace(text[start:])), nil
}

// Quote returns a vehicle's name as it must be written in a consist.
func Quote(name string) string {
	again, err := ParseConsist(name + ":a,b")
	if err != nil || len(again) != 2 || again[0].Vehicle != name || strings.Contains(name, `"`) {
		return strconv.Quote(name)
	}
	return name
}

func parseVehicles(catalog *resolve.Catalog, s *state.State, text string) error {
	items, err := ParseConsist(text)
	if err != nil {
		return err
	}
	for _, item := range items {
		total := int64(len(s.Vehicles)) + min(int64(item.Count), limits.ConsistVehicles.Max+1)
		if err := limits.ConsistVehicles.Check(total); err != nil {
			return err
		}
		v, err := item.parse(catalog, s.Vehicles)
		if err != nil {
			return err
		}
		s.Vehicles = append(s.Vehicles, slices.Repeat([]state.Vehicle{v}, item.Count)...)
	}
	return nil
}

func (item Item) parse(catalog *resolve.Catalog, ahead []state.Vehicle) (v state.Vehicle, err error) {
	if len(ahead) == 0 {
		v.Type, err = naming.Vehicle(catalog, item.Vehicle)
	} else {
		v.Type, err = naming.VehicleBehind(catalog, item.Vehicle, catalog.VehicleType(ahead[0].Type))
	}
	if err != nil {
		return v, err
	}
	for _, detail := range item.Details {
		setting, err := ParseDetail(catalog, v.Type, detail)
		if err != nil {
			return v, fmt.Errorf("%s: %w", item.Vehicle, err)
		}
		v.Settings = append(v.Settings, setting)
	}
	v.Settings = slices.Clip(v.Settings) // all that the Count stands for share them
	return v, nil
}

func formatVehicles(catalog *resolve.Catalog, s state.State) string {
	var entries []string
	for rest := s.NameSubtypes(catalog).Vehicles; len(rest) > 0; {
		v, count := rest[0], 1
		for count < len(rest) && rest[count].Type == v.Type && slices.Equal(rest[count].Settings, v.Settings) {
			count++
		}
		entry := Quote(naming.Reference(catalog, v.Type))
		if count > 1 {
			entry = fmt.Sprintf("%dx %s", count, entry)
		}
		for _, setting := range v.Settings {
			entry += ":" + formatDetail(catalog, catalog.VehicleType(v.Type).Kind, setting)
		}
		entries, rest = append(entries, entry), rest[count:]
	}
	return strings.Join(entries, ", ")
}
