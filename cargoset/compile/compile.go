// Package compile holds the fast form of a CargoSet: a flat [Program] that a
// [Machine] runs. Lookups compile what they use often, so hosts need this
// package only to print what a vehicle runs.
package compile

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Host tells the compiler what a Program's numbers are to mean.
type Host interface {
	Locate(in *feature.Input) Location
	// Number names Sprites in a Program's results. It must not give 0.
	Number(*cargoset.Sprites) uint32
	// Numbering tells Hosts that number Sprites differently apart.
	Numbering() uint32
}

// Location says where a Program finds an input, and what a watched run notes on reading it.
type Location struct {
	// If Stored is set, the input is Slots[Slot] >> Shift, cut to the bits that Most needs. Otherwise the Subject is asked.
	Stored      bool
	Slot, Shift uint8
	// Most is its greatest value.
	Most uint32
	// Needs is added to the Machine's.
	Needs uint32
	// Gauge is 0, or which of the Machine's Slacks measures the input. Its Shift must then be 0.
	Gauge uint8
}

// Compile lays out a graph whose Inputs are labelled with a [feature.Input], and whose leaves are
// 0 or a Yield of [*cargoset.Sprites] or nil. It reports false if the Program would be too large.
func Compile(graph symbolic.Expr, host Host) (*Program, bool) {
	e := emitter{host: host, temps: map[*symbolic.Node]uint16{}, calls: map[*symbolic.Node]uint32{}}
	e.graph(graph, true)
	// A procedure may add others.
	for i := 0; i < len(e.procedures) && !e.tooLarge(); i++ {
		e.program.procedures = append(e.program.procedures, uint16(len(e.program.code)))
		e.graph(symbolic.Expr{Node: e.procedures[i]}, false)
	}
	if e.tooLarge() {
		return nil, false
	}
	return e.program.finished(host.Numbering()), true
}
