// Package demo holds the set that the command draws when it is given no file.
package demo

import _ "embed"

// GRF is a copy of testdata/grf/demo.grf, written by go generate. It must not be changed.
//
//go:embed demo.grf
var GRF []byte
