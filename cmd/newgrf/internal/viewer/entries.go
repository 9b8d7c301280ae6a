package viewer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/resolve"
)

// entry is a statetext.Item, in pieces that can be joined without quoting.
type entry struct {
	Count   int      `json:"count"`
	Vehicle string   `json:"vehicle"`
	Name    string   `json:"name"`
	Details []detail `json:"details"`
	// Bits has the random bits of each vehicle: those of its parts in hex, with dots between.
	// They are in the address, so that a vehicle keeps them when others are moved.
	Bits []string `json:"bits"`
	// Identity names its type in a way that outlives a change of name.
	Identity string `json:"identity"`
	// Flips is set if a player could turn it round.
	Flips bool `json:"flips"`

	// bought has the first part of each vehicle.
	bought []*resolve.Vehicle
}

type detail struct {
	Text string `json:"text"`
	// Control names the one on the page that this overrides, if any.
	Control string `json:"control"`

	// moves is set if it takes the vehicle out of line.
	moves bool
}

var controls = map[*feature.Quantity]string{
	feature.CargoSlot: "cargo", feature.Subtype: "livery", feature.Load: "load", state.Percent: "load", feature.Random: "seed",
}

func parseEntries(consist, bits string) (entries []entry, err error) {
	items, err := statetext.ParseConsist(consist)
	if err != nil {
		return nil, err
	}
	kept, total := strings.Split(bits, ","), int64(0)
	for _, item := range items {
		total += min(int64(item.Count), limits.ViewerVehicles.Max+1)
		if err := limits.ViewerVehicles.Check(total); err != nil {
			return nil, err
		}
		e := entry{Count: item.Count, Vehicle: statetext.Quote(item.Vehicle), Name: item.Vehicle, Details: []detail{}, Bits: make([]string, item.Count)}
		kept = kept[copy(e.Bits, kept):]
		for _, text := range item.Details {
			e.Details = append(e.Details, detail{Text: text})
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func (e *entry) String() string {
	text := e.Vehicle
	if e.Count > 1 {
		text = fmt.Sprintf("%dx %s", e.Count, text)
	}
	for _, d := range e.Details {
		text += ":" + d.Text
	}
	return text
}

func consistText(entries []entry) string {
	texts := make([]string, len(entries))
	for i := range entries {
		texts[i] = entries[i].String()
	}
	return strings.Join(texts, ", ")
}

func (e *entry) overrides(control string) bool {
	return slices.ContainsFunc(e.Details, func(d detail) bool { return d.Control == control })
}

func identity(t *resolve.VehicleType) string {
	return fmt.Sprintf("%v %d of %s (%s)", t.Kind, t.LocalID, naming.Scope(t), naming.Name(t))
}

// bind tells the entries what was bought for them, and gives that its kept bits.
func bind(entries []entry, catalog *resolve.Catalog, c *resolve.Consist) {
	var firsts []*resolve.Vehicle
	for _, v := range c.Vehicles() {
		if v.Parts()[0] == v {
			firsts = append(firsts, v)
		}
	}
	for i := range entries {
		e := &entries[i]
		e.bought, firsts = firsts[:e.Count], firsts[e.Count:]
		e.Identity, e.Flips = identity(e.bought[0].Type()), e.bought[0].CanFlip() == nil
		for j := range e.Details {
			d := &e.Details[j]
			setting, _ := statetext.ParseDetail(catalog, e.bought[0].TypeID(), d.Text) // it has been built
			d.Control, d.moves = controls[setting.Quantity], setting.Quantity.Owner == feature.Relative
		}
		for j, v := range e.bought {
			if e.overrides("seed") {
				e.Bits[j] = ""
			}
			e.Bits[j] = keepBits(v.Parts(), e.Bits[j])
		}
	}
}

// keepBits gives parts whatever bits a text has for them, and returns the text for all.
func keepBits(parts []*resolve.Vehicle, text string) string {
	kept, all := make([]string, len(parts)), make([]string, len(parts))
	copy(kept, strings.Split(text, "."))
	for i, part := range parts {
		if bits, err := strconv.ParseUint(kept[i], 16, 16); err == nil {
			part.SetRandom(uint16(bits))
		}
		all[i] = strconv.FormatUint(uint64(part.Part().History.Random), 16)
	}
	return strings.Join(all, ".")
}

// exactly returns the entries with the details that turn the consist which they build into the one that they are bound to.
func exactly(entries []entry, built *resolve.Consist) (exact []entry) {
	for _, e := range entries {
		for _, v := range e.bought {
			one := entry{Count: 1, Vehicle: e.Vehicle, Details: slices.Concat(e.Details, differences(v, built))}
			if n := len(exact) - 1; n >= 0 && exact[n].Vehicle == one.Vehicle && slices.Equal(exact[n].Details, one.Details) {
				exact[n].Count++
			} else {
				exact = append(exact, one)
			}
		}
	}
	return exact
}

func differences(first *resolve.Vehicle, built *resolve.Consist) (details []detail) {
	front, builtFront := first.Consist().Front().Position(), built.Front().Position()
	for i, part := range first.Parts() {
		add := func(q *feature.Quantity, value int32, differs bool) {
			if differs {
				details = append(details, detail{Text: fmt.Sprintf("%s=%d@%d", q.Name, value, i+1)})
			}
		}
		twin := built.Vehicle(part.Index())
		bits, turn := part.Part().History.Random, int32(part.Direction())-int32(twin.Direction())
		x := part.Position().X - front.X - (twin.Position().X - builtFront.X)
		y := part.Position().Y - front.Y - (twin.Position().Y - builtFront.Y)
		add(feature.Random, int32(bits), bits != twin.Part().History.Random)
		add(feature.Turn, turn, turn != 0)
		add(state.MoveX, x, x != 0)
		add(state.MoveY, y, y != 0)
	}
	return details
}
