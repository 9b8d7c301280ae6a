package vehicles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file has the clauses about one vehicle of the train.

// whose returns the words that go before a clause about another vehicle.
func (p *part) whose(k knob) string {
	at := k.Place
	switch distance := at.Offset - p.self().Offset; {
	case at == p.self(), k.own && slices.Contains(ofWholeVehicle, k.Quantity):
		return ""
	case at == feature.Place{From: feature.Parent}:
		return "front vehicle "
	case at.From != feature.Self:
		return "another vehicle "
	case k.own:
		return fmt.Sprintf("part %d ", at.Offset+1)
	case distance == -1:
		return "vehicle ahead "
	case distance == 1:
		return "vehicle behind "
	case distance < 0:
		return fmt.Sprintf("vehicle %d ahead ", -distance)
	default:
		return fmt.Sprintf("vehicle %d behind ", distance)
	}
}

func (p *part) ofVehicle(k knob, values, all solve.Set) string {
	if k.table != nil {
		return "is " + p.typeNames(k, values)
	}
	switch k.Quantity {
	case feature.IsSupplied, feature.Rolling:
		return "" // The clause about the value says enough.
	case feature.CargoSlot:
		return wording.Choices(values, all, "any cargo but", func(slot uint32) string {
			cargo := p.stock.Catalog.Cargo(resolve.CargoType(slot))
			if cargo.EnglishName != "" { // Other languages have their own rules for capitals.
				return cargo.Name
			}
			return cmp.Or(strings.ToLower(cargo.Name), cargo.Label.String(), "no cargo")
		})
	case feature.Fill:
		return fill(values)
	case feature.Image:
		return p.image(k, values, all)
	case feature.Role:
		return "is " + wording.Choices(values, all, "anything but", func(role uint32) string { return resolve.Role(role).String() })
	case feature.Built:
		return "built " + wording.Years.Say(values, all)
	case feature.Age:
		days := wording.Amounts
		days.Show = func(n uint32) string { return wording.Number(n) + " days" }
		return "aged " + days.Say(values, all)
	case feature.Serviced:
		return "serviced " + dates.Say(values, all)
	case feature.Track:
		return "on " + wording.Choices(values, all, "any track but", func(id uint32) string { return p.stock.Catalog.Tracks(p.kind())[id].Label.String() })
	case feature.Turn:
		if slices.Equal(values, all.Minus(solve.Of(0))) {
			return "not in line"
		}
		return wording.Choices(values, all, "", func(n uint32) string { return signed(int8(n<<5)>>5, "in line", "turned %d left", "turned %d right") })
	case feature.OffsetZ:
		return slope(values, all)
	case feature.Movement:
		return p.movement(values, all)
	}
	return plainly(k, values, all)
}

// image says whether a vehicle is flipped, by the values that tell so of the part itself.
func (p *part) image(k knob, values, all solve.Set) string {
	index := p.index
	if k.own {
		index = p.First + int(k.Place.Offset)
	}
	switch images := p.images(subject.Before, p.Unit, index); {
	case values.Has(images[0]) == values.Has(images[1]):
		return plainly(k, values, all)
	case values.Has(images[0]):
		return "not flipped"
	}
	return "flipped"
}

func fill(values solve.Set) string {
	percent := func(fill uint32) string { return fmt.Sprint(uint64(fill)*100/feature.Full, "%") }
	if r := values[0]; len(values) == 1 && r.Low == 0 && r.High > 0 {
		return "under " + percent(r.High+feature.Full/1000) + " full"
	}
	return wording.Scale{Show: percent, UpTo: "at least %s"}.Say(values, solve.Span(0, feature.Full)) + " full"
}

func signed(n int8, zero, below, above string) string {
	switch {
	case n < 0:
		return fmt.Sprintf(below, -int(n))
	case n > 0:
		return fmt.Sprintf(above, n)
	}
	return zero
}

func slope(values, all solve.Set) string {
	switch level := solve.Of(0); {
	case slices.Equal(values, level):
		return "level"
	case slices.Equal(values, all.Minus(level)):
		return "not level"
	}
	// With the sign bit turned over, the heights are in order.
	var heights []uint32
	for v := range values.All() {
		heights = append(heights, v^0x80)
	}
	return "height " + wording.Scale{Show: func(n uint32) string { return fmt.Sprintf("%+d", int8(n^0x80)) }}.Say(solve.Of(heights...), values)
}

func (p *part) movement(values, all solve.Set) string {
	inDepot := solve.Span(uint32(resolve.InDepot), 0xFF)
	switch p.kind() {
	case resolve.Aircraft:
		return "flight state " + wording.Scale{Show: wording.Number}.Say(values, all)
	case resolve.Road:
		inDepot = solve.Of(uint32(resolve.RoadInDepot))
	}
	switch inDepot = inDepot.Intersect(all); {
	case slices.Equal(values, inDepot):
		return "in a depot"
	case slices.Equal(values, all.Minus(inDepot)):
		return "not in a depot"
	}
	return "movement state " + wording.Scale{Show: wording.Number}.Say(values, all)
}
