package resolve

import (
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// Texts are a set's strings, in the player's language. Any number of goroutines may ask for them.
type Texts interface {
	// Text returns the string with an ID. A callback's answer n, below 0x400, names [FirstText] + n.
	// The stack has the registers from 100 on, from which the string may take values. It is nil where the game gives none.
	Text(id uint16, stack []uint32) string
}

// FirstText is the ID of the string that a callback names by answering 0.
const FirstText = feature.FirstText

// PlainTexts are [Texts] that take no values, for a Catalog built by hand.
type PlainTexts map[uint16]string

// Text implements [Texts].
func (t PlainTexts) Text(id uint16, _ []uint32) string { return t[id] }

// namedText is the string that a callback has named. The zero value is none.
type namedText struct {
	texts Texts
	id    uint16
	// stack is valid until the next walk.
	stack []uint32
}

// textNamed reads the answer of the vehicle's set, and reports whether it names a string.
func (v *Vehicle) textNamed(walked cargoset.Result) (namedText, bool) {
	id, stack, ok := feature.NamedText(walked, v.match.catalog.rules.Version)
	if !ok {
		return namedText{}, false
	}
	return namedText{v.match.env.Texts, id, stack}, true
}

func (t namedText) withValues() string {
	if t.texts == nil {
		return ""
	}
	return t.texts.Text(t.id, t.stack)
}

func (t namedText) bare() string { return namedText{texts: t.texts, id: t.id}.withValues() }

func oneLine(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\n", " ")) }

// askForText walks a callback of a type that is not yet bought.
func (r *Resolver) askForText(id VehicleTypeID, q feature.Question) (namedText, bool) {
	v := r.prototype(id)
	return v.textNamed(r.evaluator.Walk(r.aim(v, false), q))
}

// TypeName returns a type's name as the game has it in one view: [InPurchase],
// [InPreview], [InDetails], or [OnMap] for anywhere else. depth is how many
// levels of variants a row of the purchase list is under, and otherwise 0.
// Unless the set says otherwise, it is the type's Name. An unknown type has none.
func (r *Resolver) TypeName(id VehicleTypeID, view View, depth int) string {
	c := r.world.catalog
	t := c.VehicleType(id)
	if t == nil {
		return ""
	}
	if t.Callbacks&AnswersName == 0 || uint8(c.settings.Version) < feature.Name.Describe().Since {
		return t.Name
	}
	named, _ := r.askForText(id, feature.Question{Callback: feature.Name, Param1: uint32(view) | uint32(depth)<<8})
	if named.texts == nil {
		return t.Name
	}
	return oneLine(named.withValues())
}

// Description returns what a set says of a type in the purchase list today. It may be empty, or have several lines.
func (r *Resolver) Description(id VehicleTypeID) string {
	if r.world.catalog.VehicleType(id) == nil {
		return ""
	}
	named, _ := r.askForText(id, feature.Question{Callback: feature.PurchaseText})
	return strings.TrimSpace(named.withValues())
}
