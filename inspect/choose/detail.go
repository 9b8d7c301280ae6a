package choose

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// order is an Item with its names looked up.
type order struct {
	id       resolve.VehicleTypeID
	count    int
	cargo    *resolve.CargoType
	subtype  uint8
	settings []setting
}

// setting changes one part of a vehicle, once its consist is whole.
type setting struct {
	change func(*resolve.Vehicle) error
	part   int  // from 1, or 0 for all
	placed bool // it waits until the consist has been lined up
}

func (items Items) orders(catalog *resolve.Catalog) (orders []order, err error) {
	total := int64(0)
	for _, item := range items {
		o := order{count: max(item.Count, 1)}
		if len(orders) == 0 {
			o.id, err = Vehicle(catalog, item.Vehicle)
		} else {
			o.id, err = vehicleBehind(catalog, item.Vehicle, catalog.VehicleType(orders[0].id))
		}
		if err != nil {
			return nil, err
		}
		for _, detail := range item.Details {
			if err := o.addDetailForPart(catalog, detail); err != nil {
				return nil, fmt.Errorf("%s: %w", item.Vehicle, err)
			}
		}
		total += min(int64(o.count), limits.ConsistVehicles.Max+1)
		orders = append(orders, o)
	}
	return orders, limits.ConsistVehicles.Check(total)
}

var switches = map[string]func(*resolve.Vehicle, bool){
	"unloading": (*resolve.Vehicle).SetUnloading,
	"stopped":   (*resolve.Vehicle).SetStopped,
	"hidden":    (*resolve.Vehicle).SetHidden,
	"crashed":   (*resolve.Vehicle).SetCrashed,
}

func (o *order) set(change func(*resolve.Vehicle)) {
	o.settings = append(o.settings, setting{change: func(v *resolve.Vehicle) error { change(v); return nil }})
}

func (o *order) addDetailForPart(catalog *resolve.Catalog, text string) error {
	detail, part, forOne := strings.Cut(text, "@")
	before := len(o.settings)
	if err := o.addDetail(catalog, strings.TrimSpace(detail)); err != nil || !forOne {
		return err
	}
	if len(o.settings) == before {
		return fmt.Errorf("%q: a refit is for the whole vehicle", text)
	}
	n, err := strconv.Atoi(strings.TrimSpace(part))
	if err != nil || n < 1 {
		return fmt.Errorf("%q: parts are numbered from 1", text)
	}
	o.settings[before].part = n
	return nil
}

// flip turns a part round if a player can, or if its set may when the vehicle is built.
func flip(v *resolve.Vehicle) error {
	err := v.SetFlipped(true)
	if err == nil || !slices.ContainsFunc(v.Parts(), (*resolve.Vehicle).MayBeBuiltFlipped) {
		return err
	}
	v.ForceFlipped(true)
	return nil
}

func (o *order) addDetail(catalog *resolve.Catalog, detail string) error {
	if fold(detail) == "flipped" {
		o.settings = append(o.settings, setting{change: flip})
		return nil
	}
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
	"maxage":   {resolve.MaxYear * 365, (*resolve.Vehicle).SetMaxAge},
	"serviced": {resolve.MaxYear * 365, func(v *resolve.Vehicle, n int) { v.SetServiced(max(0, v.Serviced()-resolve.Date(n))) }},
	"movement": {0xFF, func(v *resolve.Vehicle, n int) { v.SetMovement(resolve.Movement(n)) }},
}

// moves are the details that take a vehicle off the straight.
var moves = map[string]func(v *resolve.Vehicle, n int32){
	"turn": func(v *resolve.Vehicle, n int32) { v.SetDirection(v.Direction().Turn(int(n))) },
	"x":    func(v *resolve.Vehicle, n int32) { shift(v, n, 0, 0) },
	"y":    func(v *resolve.Vehicle, n int32) { shift(v, 0, n, 0) },
	"z":    func(v *resolve.Vehicle, n int32) { shift(v, 0, 0, n) },
}

func shift(v *resolve.Vehicle, x, y, z int32) {
	at := v.Position()
	v.SetPosition(resolve.Position{X: at.X + x, Y: at.Y + y, Z: at.Z + z})
}

var variableSyntax = regexp.MustCompile(`^var([0-9a-f]{2})(?:/([0-9a-f]{1,8}))?$`)

func (o *order) addValue(catalog *resolve.Catalog, key, value string) error {
	if detail, ok := numbers[key]; ok {
		n, err := wholeNumber(key, value, detail.most)
		o.set(func(v *resolve.Vehicle) { detail.set(v, int(n)) })
		return err
	}
	if move, ok := moves[key]; ok {
		n, err := strconv.ParseInt(value, 10, 17)
		if err != nil {
			return fmt.Errorf("%s must be a whole number from -65536 to 65535, not %q", key, value)
		}
		o.set(func(v *resolve.Vehicle) { move(v, int32(n)) })
		o.settings[len(o.settings)-1].placed = true
		return nil
	}
	if m := variableSyntax.FindStringSubmatch(key); m != nil {
		variable, _ := strconv.ParseUint(m[1], 16, 8)
		parameter, _ := strconv.ParseUint("0"+m[2], 16, 32)
		n, err := wholeNumber(key, value, 0xFFFFFFFF)
		o.settings = append(o.settings, setting{change: func(v *resolve.Vehicle) error {
			return v.SetVariable(cargoset.Variable(variable), uint32(parameter), uint32(n))
		}})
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
		o.settings = append(o.settings, setting{change: func(v *resolve.Vehicle) error { return v.SetTrack(resolve.TrackID(i)) }})
		return err
	}
	return fmt.Errorf("unknown detail %q: use load, subtype, random, built, age, maxage, serviced, movement, track, turn, x, y, z or varXX", key)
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
