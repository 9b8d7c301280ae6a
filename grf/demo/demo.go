// Package demo holds a small set for trying the library out: vehicles of each kind, and the
// ground, track, station and village to run them in. It is under this module's licence.
package demo

import (
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/demo"
	"github.com/newgrf-go/newgrf/resolve"
)

// GRFID is the set's. Its station, house, industry and lighthouse each have the
// number 0 in their kinds. Object 1 is trees, in four views.
const GRFID resolve.Label = "NGDM"

// File returns the set, ready for [grf.Load].
func File() grf.File { return grf.Bytes("demo.grf", demo.GRF) }
