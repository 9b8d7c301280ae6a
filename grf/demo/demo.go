// Package demo holds a small set of trains, road vehicles, a ship and an
// aircraft, for trying the library out. It is under this module's licence.
package demo

import (
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/demo"
)

// File returns the set, ready for [grf.Load].
func File() grf.File { return grf.Bytes("demo.grf", demo.GRF) }
