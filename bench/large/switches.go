package main

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

func word(n int) []byte  { return rawgrf.Words(n) }
func dword(n int) []byte { return rawgrf.Dword(n) }

// A switch's operators.
const (
	add      = 0x00
	multiply = 0x0A
	store    = 0x0E
	replace  = 0x0F
)

// expression is the terms of a switch as the file has them. The last ends in its shift and a mask of four bytes.
type expression []byte

// source is a variable, with its parameter if it takes one.
type source []byte

func variable(numberAndParameter ...byte) source { return numberAndParameter }

func (v source) bits(shift, mask int) expression { return rawgrf.Bytes([]byte(v), shift, dword(mask)) }

func constant(n int) expression  { return variable(0x1A).bits(0, n) }
func register(n byte) expression { return variable(0x7D, n).bits(0, -1) }
func call(id byte) expression    { return variable(0x7E, id).bits(0, 0x7FFF) }

func (e expression) then(operator byte, term expression) expression {
	const anotherFollows = 0x20
	joined := slices.Concat(e, expression{operator}, term)
	joined[len(e)-5] |= anotherFollows
	return joined
}

func (e expression) store(register int) expression { return e.then(store, constant(register)) }

func result(n int) int { return 0x8000 | n }

func on(value, target int) []byte { return rawgrf.Bytes(word(target), dword(value), dword(value)) }

func (s *set) choose(id int, e expression, otherwise int, cases ...[]byte) {
	s.act(0x02, 0, id, 0x89, []byte(e), len(cases), slices.Concat(cases...), word(otherwise))
}

// compute defines a switch whose value is its result.
func (s *set) compute(id int, e expression) { s.choose(id, e, result(0)) }

// group has the same stages loading as loaded.
func (s *set) group(id int, stages ...int) {
	s.act(0x02, 0, id, len(stages), len(stages), rawgrf.Words(stages...), rawgrf.Words(stages...))
}
