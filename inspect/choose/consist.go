package choose

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// An Item is one entry in a consist, such as "3x Hopper:coal:50%".
type Item struct {
	// Count is how many are bought; 0 means 1.
	Count int
	// Vehicle is what [Vehicle] takes.
	Vehicle string
	// Details apply to every part of each one. A detail is a cargo, a load such
	// as "50%", or one of:
	//
	//	flipped, unloading, stopped, hidden, crashed
	//	load=UNITS, subtype=N, random=BITS, built=YEAR, age=DAYS, serviced=DAYS AGO
	//	movement=N (variable E2), track=LABEL
	//	varXX=N or varXX/PARAMETER=N, in hex, for what only a running game knows
	Details []string
}

// Items are a consist, front first.
type Items []Item

var countSyntax = regexp.MustCompile(`^(\d+) ?[xX×*](?:\s+|(\pL.*|".*)$)`)

// ParseConsist reads items with commas between them. A name needs double quotes
// if it has a comma or colon outside brackets, or begins like a count.
func ParseConsist(text string) (Items, error) {
	var items Items
	entries, err := split(text, ',')
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry == "" {
			continue
		}
		var item Item
		if m := countSyntax.FindStringSubmatch(entry); m != nil {
			if item.Count, err = strconv.Atoi(m[1]); err != nil || item.Count == 0 {
				return nil, fmt.Errorf("%q: %s is no number of vehicles", entry, m[1])
			}
			entry = m[2] + entry[len(m[0]):]
		}
		fields, err := split(entry, ':')
		if err != nil {
			return nil, err
		}
		if item.Vehicle, err = strconv.Unquote(fields[0]); err != nil || fields[0][0] != '"' {
			item.Vehicle = fields[0]
		}
		for _, detail := range fields[1:] {
			if detail != "" {
				item.Details = append(item.Details, detail)
			}
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return nil, errors.New("the consist names no vehicle")
	}
	return items, nil
}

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

// String returns what [ParseConsist] reads back.
func (items Items) String() string {
	entries := make([]string, len(items))
	for i, item := range items {
		name := item.Vehicle
		if again, err := ParseConsist(name + ":a,b"); err != nil || len(again) != 2 || again[0].Vehicle != name || strings.Contains(name, `"`) {
			name = strconv.Quote(name)
		}
		if item.Count > 1 {
			name = fmt.Sprintf("%dx %s", item.Count, name)
		}
		entries[i] = strings.Join(append([]string{name}, item.Details...), ":")
	}
	return strings.Join(entries, ", ")
}

// order is an Item with its names looked up.
type order struct {
	id       resolve.VehicleTypeID
	count    int
	cargo    *resolve.CargoType
	subtype  uint8
	settings []setting
}

// setting changes one part of a vehicle, once its consist is whole.
type setting func(*resolve.Vehicle) error

func (items Items) orders(catalog *resolve.Catalog) (orders []order, err error) {
	total := int64(0)
	for _, item := range items {
		o := order{count: max(item.Count, 1)}
		if o.id, err = Vehicle(catalog, item.Vehicle); err != nil {
			return nil, err
		}
		for _, detail := range item.Details {
			if err := o.addDetail(catalog, detail); err != nil {
				return nil, fmt.Errorf("%s: %w", item.Vehicle, err)
			}
		}
		total += min(int64(o.count), limits.ConsistVehicles.Max+1)
		orders = append(orders, o)
	}
	return orders, limits.ConsistVehicles.Check(total)
}

var switches = map[string]func(*resolve.Vehicle, bool){
	"flipped":   (*resolve.Vehicle).SetFlipped,
	"unloading": (*resolve.Vehicle).SetUnloading,
	"stopped":   (*resolve.Vehicle).SetStopped,
	"hidden":    (*resolve.Vehicle).SetHidden,
	"crashed":   (*resolve.Vehicle).SetCrashed,
}

func (o *order) set(change func(*resolve.Vehicle)) {
	o.settings = append(o.settings, func(v *resolve.Vehicle) error { change(v); return nil })
}

func (o *order) addDetail(catalog *resolve.Catalog, detail string) error {
	if turnOn, ok := switches[fold(detail)]; ok {
		o.set(func(v *resolve.Vehicle) { turnOn(v, true) })
		return nil
	}
	if key, value, ok := strings.Cut(detail, "="); ok {
		return o.addValue(catalog, fold(key), strings.TrimSpace(value))
	}
	if share := Percent(0); strings.HasSuffix(detail, "%") || share.UnmarshalText([]byte(detail)) == nil {
		err := share.UnmarshalText([]byte(detail))
		o.set(share.fill)
		return err
	}
	cargo, err := Cargo(catalog, detail)
	o.cargo = &cargo
	return err
}

// numbers are the details that take a number, with the greatest that each allows.
var numbers = map[string]struct {
	most int64
	set  func(v *resolve.Vehicle, n int)
}{
	"load":     {0xFFFF, func(v *resolve.Vehicle, n int) { v.SetLoad(min(uint16(n), v.Capacity())) }},
	"random":   {0xFFFF, func(v *resolve.Vehicle, n int) { v.SetRandom(uint16(n)) }},
	"built":    {resolve.MaxYear, (*resolve.Vehicle).SetBuilt},
	"age":      {resolve.MaxYear * 365, (*resolve.Vehicle).SetAge},
	"serviced": {resolve.MaxYear * 365, func(v *resolve.Vehicle, n int) { v.SetServiced(max(0, v.Serviced()-resolve.Date(n))) }},
	"movement": {0xFF, func(v *resolve.Vehicle, n int) { v.SetMovement(resolve.Movement(n)) }},
}

var variableSyntax = regexp.MustCompile(`^var([0-9a-f]{2})(?:/([0-9a-f]{1,8}))?$`)

func (o *order) addValue(catalog *resolve.Catalog, key, value string) error {
	if detail, ok := numbers[key]; ok {
		n, err := wholeNumber(key, value, detail.most)
		o.set(func(v *resolve.Vehicle) { detail.set(v, int(n)) })
		return err
	}
	if m := variableSyntax.FindStringSubmatch(key); m != nil {
		variable, _ := strconv.ParseUint(m[1], 16, 8)
		parameter, _ := strconv.ParseUint("0"+m[2], 16, 32)
		n, err := wholeNumber(key, value, 0xFFFFFFFF)
		o.settings = append(o.settings, func(v *resolve.Vehicle) error {
			return v.SetVariable(cargoset.Variable(variable), uint32(parameter), uint32(n))
		})
		return err
	}
	switch key {
	case "subtype":
		n, err := wholeNumber(key, value, 0xFF)
		o.subtype = uint8(n)
		return err
	case "track":
		var labels []string
		for _, track := range catalog.Tracks(catalog.VehicleType(o.id).Kind) {
			labels = append(labels, track.Label.String())
		}
		i, err := Among("track", value, labels)
		o.set(func(v *resolve.Vehicle) { v.SetTrack(resolve.TrackID(i)) })
		return err
	}
	return fmt.Errorf("unknown detail %q: use load, subtype, random, built, age, serviced, movement, track or varXX", key)
}

// wholeNumber reads decimal, or hex after 0x. A leading 0 does not mean octal.
func wholeNumber(what, text string, most int64) (int64, error) {
	digits, base := text, 10
	if hex, ok := strings.CutPrefix(strings.ToLower(text), "0x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("%s must be a whole number from 0 to %d, not %q", what, most, text)
	}
	return n, nil
}

// Percent is how full a vehicle is.
type Percent uint8

// MarshalText returns the number with a per cent sign.
func (p Percent) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d%%", p), nil }

// UnmarshalText reads "50%", "50", "empty" or "full".
func (p *Percent) UnmarshalText(text []byte) error {
	words := strings.NewReplacer("empty", "0", "full", "100").Replace(fold(string(text)))
	n, err := wholeNumber("a load in per cent", strings.TrimSpace(strings.TrimSuffix(words, "%")), 100)
	*p = Percent(n)
	return err
}

// fill rounds up, so that half of an odd capacity counts as half full.
func (p Percent) fill(v *resolve.Vehicle) { v.SetLoad(uint16((int(v.Capacity())*int(p) + 99) / 100)) }
