package vocabulary

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Glossary gives values their meaning for one type of vehicle, whose set may
// number cargoes and tracks in its own way.
type Glossary struct {
	Catalog *resolve.Catalog
	Type    *resolve.VehicleType
	// Tiles has the variables, if it is for a tile.
	Tiles *feature.Table
	// Callback is the one that is being answered, or 0 for sprites.
	Callback resolve.Callback
}

// Words returns a value in words, such as "COAL" or "1960-01-01", or "" if the
// number says it all. The words may be a set's own text.
func (g Glossary) Words(u feature.Unit, value uint32) string {
	if words := units[u]; words != nil {
		return words(g, value)
	}
	return ""
}

// unit puts a value in words, or returns "".
type unit func(g Glossary, value uint32) string

var units = map[feature.Unit]unit{
	feature.YesOrNo:          oneOf("no", "yes"),
	feature.InDate:           date,
	feature.InDateSince1920:  dateSince1920,
	feature.InYearsSince1920: yearSince1920,
	feature.InMonth:          month,
	feature.InClimate:        named[resolve.Climate](feature.Climate),
	feature.InTrafficSide:    oneOf("left", "right"),
	feature.InGameMode:       oneOf("title screen", "in a game", "scenario editor"),
	feature.InPlatform:       oneOf("TTDPatch", "OpenTTD"),
	feature.InCallback:       callback,
	feature.InFirstParam:     firstParameter,
	feature.InLabel:          label,
	feature.InColour:         named[resolve.Colour](feature.FirstColour),
	feature.InCargo:          cargo,
	feature.InCargoSlot:      cargoSlot,
	feature.InCommonestCargo: commonestCargo,
	feature.InCargoClasses:   cargoClasses,
	feature.InAirport:        oneOf("small", "large", "heliport", "oil rig"),
	feature.InBend:           bend,
	feature.InTrack:          track,
	feature.InSpeed:          speed,
	feature.InDirection:      named[spriteset.Direction](feature.Direction),
	feature.InVehicleType:    vehicleType,
}

var views = map[resolve.View]string{
	resolve.OnMap:       "on the map",
	resolve.InDepotView: "in the depot",
	resolve.InDetails:   "in the details window",
	resolve.InList:      "in the vehicle list",
	resolve.InPurchase:  "in the purchase list",
	resolve.InPreview:   "in the preview",
}

// View says where a view is, as in "in the depot".
func View(v resolve.View) string { return cmp.Or(views[v], fmt.Sprintf("in view 0x%02X", uint8(v))) }

func callback(_ Glossary, value uint32) string { return feature.Callback(value).Describe().Name }

// firstParameter has the view and the layer, if sprites are asked for.
func firstParameter(g Glossary, value uint32) string {
	view, known := views[resolve.View(value)]
	switch layer := value >> 8; {
	case g.Callback != 0 || !known:
		return ""
	case layer > 0:
		return fmt.Sprintf("%s, layer %d", view, layer)
	}
	return view
}

func oneOf(words ...string) unit {
	return func(_ Glossary, value uint32) string { return pick(words, value) }
}

// pick returns an element, or the zero value past the end.
func pick[T any](list []T, i uint32) (element T) {
	if uint64(i) < uint64(len(list)) {
		return list[i]
	}
	return element
}

// named is the unit of a type that prints the values of a Quantity as words.
func named[T interface {
	~uint8
	fmt.Stringer
}](q *feature.Quantity) unit {
	return func(_ Glossary, value uint32) string {
		if value > q.Most {
			return ""
		}
		return T(value).String()
	}
}

const baseYear = 1920

func date(_ Glossary, days uint32) string {
	if days > uint32(resolve.DateOf(game.MaxYear, time.December, 31)) {
		return ""
	}
	return resolve.Date(days).String()
}

func dateSince1920(g Glossary, days uint32) string {
	return date(g, max(days, days+uint32(resolve.DateOf(baseYear, time.January, 1))))
}

func yearSince1920(_ Glossary, years uint32) string { return fmt.Sprint(baseYear + uint64(years)) }

func month(_ Glossary, value uint32) string {
	if value >= 12 {
		return ""
	}
	return time.Month(value + 1).String()
}

func label(_ Glossary, value uint32) string {
	return resolve.Label(binary.LittleEndian.AppendUint32(nil, value)).String()
}

// bend reads a signed nibble that counts eighths of a circle.
func bend(_ Glossary, value uint32) string {
	if eighths := int8(value<<4) >> 4; eighths != 0 {
		return fmt.Sprintf("%+d°", 45*int(eighths))
	}
	return "straight"
}

func speed(g Glossary, value uint32) string {
	switch g.Type.Kind {
	case resolve.Road, resolve.Ship:
		value /= 2
	case resolve.Aircraft:
		value = value * 128 / 10
	}
	return fmt.Sprintf("%d km/h", value)
}

var classNames = []string{
	"passengers", "mail", "express", "armoured", "bulk", "piece goods", "liquid", "refrigerated",
	"hazardous", "covered", "oversized", "powderised", "not pourable", "potable", "not potable", "special",
}

func cargoClasses(_ Glossary, value uint32) string {
	var names []string
	for bit, name := range classNames {
		if value>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// noCargo is the number of a cargo that the set does not know.
const noCargo = 0xFF

func cargo(g Glossary, number uint32) string {
	env := g.Type.Environment
	switch {
	case number >= noCargo:
		return ""
	case env == nil || env.CargoNumbers == nil:
		return cargoSlot(g, number)
	}
	return cargoSlot(g, uint32(slices.Index(env.CargoNumbers, uint8(number))))
}

// commonestCargo is not translated for sets before GRF version 8.
func commonestCargo(g Glossary, number uint32) string {
	if env := g.Type.Environment; env == nil || env.Format == 0 || env.Format >= 8 {
		return cargo(g, number)
	}
	for _, c := range g.Catalog.Cargoes() {
		if uint32(c.Bit) == number {
			return c.Label.String()
		}
	}
	return ""
}

func cargoSlot(g Glossary, slot uint32) string {
	if slot >= game.MaxCargoes || g.Catalog.Cargo(resolve.CargoType(slot)).Unused {
		return ""
	}
	return g.Catalog.Cargo(resolve.CargoType(slot)).Label.String()
}

func track(g Glossary, number uint32) string {
	var table []resolve.Label
	switch env := g.Type.Environment; {
	case env == nil:
	case g.Type.Kind == resolve.Train:
		table = env.RailTable
	case g.Type.Flags&resolve.FlagTram != 0:
		table = env.TramTable
	default:
		table = env.RoadTable
	}
	if len(table) == 0 {
		return pick(g.Catalog.Tracks(g.Type.Kind), number).Label.String()
	}
	return pick(table, number).String()
}

func vehicleType(g Glossary, localID uint32) string {
	id, ok := g.Catalog.FindVehicleType(g.Type.Kind, g.Type.Scope, uint16(localID))
	if !ok {
		return ""
	}
	return g.Catalog.VehicleType(id).Name
}
