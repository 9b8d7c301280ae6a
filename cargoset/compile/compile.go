// Package compile names the fast form of a CargoSet. Lookups compile what they
// use often, so hosts need this package only to print what a vehicle runs.
package compile

import "github.com/newgrf-go/newgrf/internal/compile"

// Program is a compiled graph, with all its layers. It is read-only, and safe to
// share. Its String method lists it, one instruction to a line.
type Program = compile.Program

// Machine is what a Resolver or a Map runs Programs on.
type Machine = compile.Machine
