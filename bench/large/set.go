package main

import (
	"bytes"
	"fmt"

	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

// fullSize is the number of vehicles in Iron Horse 4. Like those, each of ours has about
// 32 sprites in a stack, 10 switches that call shared procedures, and 30 other actions.
const fullSize = 8673

const (
	firstID  = 1000
	families = 64 // of vehicles that share a badge
)

// IDs of what all vehicles share.
const (
	blank = 0xF0 + iota
	kinAhead
	kinBehind
	formation
	lamp
	isFlipped
	livery
)

// IDs that each vehicle defines anew.
const (
	plainBody = iota
	endBody
	cargo
	tailLamp
	body
	bodyLayer
	cargoLayer
	lampLayer
	stack
	recolour
	properties
	coupling
	purchase
	callbacks
)

type set struct{ sprites []rawgrf.Sprite }

func generate(vehicles int) []byte {
	var s set
	s.act(0x08, 8, "LRGE", "Large trains", 0, "A generated set for benchmarks", 0)
	for family := range families {
		label := fmt.Sprint("family/", family)
		s.act(0x00, 0x15, 1, 1, family, 0x08, label, 0)
		s.act(0x00, 0x08, 1, 1, family, 0x18, label, 0)
	}
	s.procedures()
	for n := range vehicles {
		s.vehicle(n)
	}
	return rawgrf.File(2, s.sprites...)
}

func (s *set) act(fields ...any) {
	s.sprites = append(s.sprites, rawgrf.Sprite{Pseudo: rawgrf.Bytes(fields...)})
}

// procedures finds a vehicle's place among its kin, its lamp and its livery. The caller leaves its badge in register 0.
func (s *set) procedures() {
	s.act(0x01, 0, 1, 1)
	s.sprites = append(s.sprites, rawgrf.Real(rawgrf.Image{Info: rawgrf.Index, Width: 1, Height: 1, Data: []byte{0}}))
	s.group(blank, 0)
	for i, offset := range []int{-1, 1} {
		neighbour := constant(offset).store(0x10F).then(replace, register(0)).store(0x10E)
		s.choose(kinAhead+i, neighbour.then(replace, variable(0x61, 0x7A).bits(0, 1)), result(0), on(1, result(1)))
	}
	s.compute(formation, call(kinBehind).then(multiply, constant(2)).then(add, call(kinAhead)))
	s.choose(isFlipped, variable(0xC8).bits(0, 0xFF), result(0), on(0xFE, result(1)))
	s.choose(lamp, variable(0x40).bits(8, 0xFF), result(2), on(0, isFlipped))
	const firstCompanyColour = 775
	s.compute(livery, variable(0x5F).bits(8, 3).then(add, variable(0xF2).bits(0, 3)).then(add, constant(firstCompanyColour)))
}

func (s *set) vehicle(n int) {
	id, family := rawgrf.Bytes(0xFF, word(firstID+n)), n/8%families
	s.describe(n, id, family)
	s.pictures(n)
	s.graphics(family)
	s.act(0x03, 0, 1, id, 1, 0xFF, word(purchase), word(callbacks))
}

// describe sets the properties, one in eight as an engine's, with the sums and skips that NML's expressions come to.
func (s *set) describe(n int, id []byte, family int) {
	const scratch, stacked, answersRecolour = 0x7F, 0x80, 0x40
	power := 0
	if n%8 == 0 {
		power = 500 + n%3000
	}
	for _, properties := range [][]any{
		{2, 0x12, 0xFD, 0x06, 0x0F},
		{2, 0x2A, dword(365 * (1880 + n%130)), 0x04, 0xFF},
		{2, 0x0B, word(power), 0x09, word(80 + n%120)},
		{2, 0x14, 30, 0x16, 20},
		{2, 0x28, word(0x70), 0x15, 0xFF},
		{2, 0x27, stacked, 0x1E, answersRecolour},
		{1, 0x21, 0},
		{1, 0x33, word(1), word(family)},
	} {
		s.act(0x0D, scratch, 0, 0xFF, 0, dword(n))
		s.act(0x09, scratch, 4, 0x03, dword(n), 1)
		s.act(0x00, 0, properties[0], 1, id, rawgrf.Bytes(properties[1:]...))
	}
	for range 5 {
		s.act(0x0D, scratch, 1, scratch, scratch)
	}
	s.act(0x04, 0, 0x7F, 1, id, fmt.Sprint("Vehicle ", n), 0)
}

// pictures are plain blocks, in colours that differ between neighbouring vehicles and sets.
func (s *set) pictures(n int) {
	const sets, views, width, height = 4, 8, 16, 8
	s.act(0x01, 0, sets, views)
	for i := range sets * views {
		pixels := bytes.Repeat([]byte{byte(16 + (n+i)%60)}, width*height)
		pixels[0], pixels[1] = byte(16+n/60%60), byte(16+n/3600)
		s.sprites = append(s.sprites, rawgrf.Real(rawgrf.Image{
			Info: rawgrf.Index, X: -width / 2, Y: -height, Width: width, Height: height, Data: pixels,
		}))
	}
	s.group(plainBody, 0)
	s.group(endBody, 1)
	s.group(cargo, 0, 2)
	s.group(tailLamp, 3)
}

func (s *set) graphics(family int) {
	const layerRegister, more = 0x100, 1 << 31
	s.choose(body, constant(family).store(0).then(replace, call(formation)), endBody, on(0, plainBody), on(3, plainBody))
	s.choose(bodyLayer, constant(more).store(layerRegister), body, on(0, body))
	s.choose(cargoLayer, call(livery).then(add, constant(more)).store(layerRegister), cargo, on(0, cargo))
	s.choose(lampLayer, constant(0).store(layerRegister).then(replace, call(lamp)), blank, on(0, tailLamp), on(1, tailLamp))
	s.choose(stack, variable(0x10).bits(8, 0xFF), lampLayer, on(0, bodyLayer), on(1, cargoLayer))
	s.compute(recolour, call(livery))
	s.choose(properties, variable(0x10).bits(0, 0xFF), stack, on(0x14, result(20+family)))
	s.compute(coupling, constant(0x401))
	s.choose(purchase, constant(0).store(layerRegister), plainBody, on(0, plainBody))
	s.choose(callbacks, variable(0x0C).bits(0, 0xFFFF), stack, on(0x2D, recolour), on(0x36, properties), on(0x1D, coupling))
}
