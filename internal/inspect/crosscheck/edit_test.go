package crosscheck

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/newgrf-go/newgrf/internal/container"
)

// This file reads actions for itself, so that an edit owes nothing to the loader.

// edit replaces one number in a file.
type edit struct {
	kind   string
	sprite int
	number
	to uint32
}

// number is a little-endian number at some place in a file.
type number struct {
	at, size int
	value    uint32
}

func (e edit) String() string {
	return fmt.Sprintf("%s in sprite %d, at byte %d: %#x becomes %#x", e.kind, e.sprite, e.at, e.value, e.to)
}

func (e edit) apply(data []byte) []byte {
	data = slices.Clone(data)
	copy(data[e.at:e.at+e.size], binary.LittleEndian.AppendUint32(nil, e.to))
	return data
}

// pickEvenly gives each kind of edit the same chance, however many there are of it.
func pickEvenly(rng *rand.Rand, edits []edit) edit {
	var kinds []string
	for _, e := range edits {
		if !slices.Contains(kinds, e.kind) {
			kinds = append(kinds, e.kind)
		}
	}
	kind := pick(rng, kinds)
	return pick(rng, slices.DeleteFunc(edits, func(e edit) bool { return e.kind != kind }))
}

type file struct {
	data    []byte
	sprites *container.File
}

// edits offers edits of the sprites that were reached, of the actions that name a subject, and of the set's settings.
func (f *file) edits(rng *rand.Rand, s subject, reached map[int][]state) []edit {
	e := &editor{file: f, rng: rng, subject: s}
	for n := 1; n < f.sprites.Len(); n++ {
		action, isPseudo := f.sprites.Pseudo(n)
		// An entry starts with its size and an info byte.
		e.sprite, e.at = n, int(f.sprites.Offset(n))+2*f.sprites.Version+1
		e.end = e.at + len(action)
		switch code := e.read(1).value; {
		case !isPseudo && reached[n] != nil:
			e.image()
		case len(action) < 5:
		case code == 0x00:
			e.properties()
		case code == 0x02:
			e.cargoSet(reached[n] != nil)
		case code == 0x03:
			e.assignment()
		case code == 0x0D:
			e.setting()
		}
	}
	return e.edits
}

// editor goes through a file, and offers an edit for each number that it knows the meaning of.
type editor struct {
	*file
	rng     *rand.Rand
	subject subject
	// at and end are what is left of the sprite.
	sprite, at, end int
	// defined lists the IDs of the Action 2s so far.
	defined []uint32
	edits   []edit
}

// read gives a number of no size past the end of the sprite.
func (e *editor) read(size int) number {
	if e.at+size > e.end {
		return number{}
	}
	var b [4]byte
	copy(b[:], e.data[e.at:e.at+size])
	e.at += size
	return number{e.at - size, size, binary.LittleEndian.Uint32(b[:])}
}

func (e *editor) readExtended() number {
	n := e.read(1)
	if n.value == 0xFF {
		return e.read(2)
	}
	return n
}

func (e *editor) offer(kind string, n number, choices ...uint32) {
	to := pick(e.rng, choices) & (1<<(8*n.size) - 1)
	if to != n.value {
		e.edits = append(e.edits, edit{kind, e.sprite, n, to})
	}
}

func (e *editor) nudge(kind string, n number) {
	e.offer(kind, n, n.value+1, n.value-1, n.value+e.rng.Uint32N(20), n.value^1<<e.rng.IntN(8))
}

func (e *editor) cargoSet(reached bool) {
	feature := e.read(1)
	id, form := e.read(1), e.read(1)
	switch {
	case !reached:
	case form.value < 0x80 && slices.Contains(laidOut, feature.value):
		e.anyByte("a layout")
	case form.value < 0x80:
		for range form.value + e.read(1).value {
			e.nudge("a sprite set", e.read(2))
		}
	case form.value == 0x80 || form.value == 0x83 || form.value == 0x84:
		e.random(form)
	default:
		e.variational(form)
	}
	e.defined = append(e.defined, id.value)
}

// laidOut are the features whose basic Action 2 is a sprite layout.
var laidOut = []uint32{0x07, 0x09, 0x0F, 0x11, 0x14}

// anyByte edits one of those that are left of the sprite.
func (e *editor) anyByte(kind string) {
	if e.at < e.end {
		e.at += e.rng.IntN(e.end - e.at)
		e.nudge(kind, e.read(1))
	}
}

func (e *editor) random(form number) {
	if form.value == 0x84 {
		e.nudge("a scope", e.read(1))
	} else {
		e.offer("a scope", form, form.value^3)
	}
	e.read(1) // triggers
	e.offer("a variable", e.read(1), e.rng.Uint32N(8))
	var targets []number
	for range e.read(1).value {
		targets = append(targets, e.read(2))
	}
	e.retarget("a target", targets)
}

// The variables that an edit may bring in, without a parameter and with one.
var (
	plainVariables = []uint32{
		0x00, 0x01, 0x02, 0x0A, 0x0C, 0x10, 0x18, 0x1C, 0x23, 0x24, 0x40, 0x41, 0x42, 0x43, 0x45, 0x46, 0x47, 0x48, 0x49,
		0x4A, 0x4B, 0x4D, 0x5F, 0x92, 0x9F, 0xB2, 0xB4, 0xB9, 0xBA, 0xBC, 0xC0, 0xC4, 0xC6, 0xC8, 0xE2, 0xF2, 0xFA, 0xFE,
	}
	variablesWithParameter = []uint32{0x60, 0x61, 0x62, 0x7D, 0x7F}
)

func (e *editor) variational(form number) {
	const constant, procedure, anotherTerm, division, operators = 0x1A, 0x7E, 0x20, 0xC0, 0x17
	e.offer("a scope", form, form.value^3)
	size := 1 << (form.value >> 2 & 3)
	for {
		variable := e.read(1)
		switch {
		case variable.value == procedure:
			e.retarget("a target", []number{e.read(1)})
		case variable.value&0xE0 == 0x60:
			e.offer("a variable", variable, variablesWithParameter...)
			e.nudge("a variable", e.read(1))
		case variable.value != constant:
			e.offer("a variable", variable, plainVariables...)
		}
		shift := e.read(1)
		e.offer("a formula", shift, shift.value^1, shift.value^8)
		e.nudge("a formula", e.read(size))
		if shift.value&division != 0 {
			e.nudge("a formula", e.read(size))
			e.nudge("a formula", e.read(size))
		}
		if shift.value&anotherTerm == 0 {
			break
		}
		e.offer("a formula", e.read(1), e.rng.Uint32N(operators))
	}
	var targets []number
	for range e.read(1).value {
		targets = append(targets, e.read(2))
		e.nudge("a range", e.read(size))
		e.nudge("a range", e.read(size))
	}
	e.retarget("a target", append(targets, e.read(2)))
}

// retarget leads each target to one of the others, to a recent Action 2, or to an answer.
func (e *editor) retarget(kind string, targets []number) {
	const isAnswer, recent = 0x8000, 12
	for _, t := range targets {
		choices := []uint32{pick(e.rng, targets).value, isAnswer | e.rng.Uint32N(8)}
		if len(e.defined) > 0 {
			choices = append(choices, pick(e.rng, e.defined[max(len(e.defined)-recent, 0):]))
		}
		if t.value&isAnswer != 0 {
			e.nudge("an answer", t)
		}
		e.offer(kind, t, choices...)
	}
}

// assignment edits an Action 3.
func (e *editor) assignment() {
	const isOverride = 0x80
	feature, count := e.read(1), e.read(1)
	var ids []number
	for range count.value &^ isOverride {
		ids = append(ids, e.readExtended())
	}
	if !slices.ContainsFunc(ids, func(id number) bool { return e.subject.isNamed(byte(feature.value), uint16(id.value)) }) {
		return
	}
	kind := "an assignment"
	if count.value&isOverride != 0 {
		kind = "an override"
		e.offer(kind, count, count.value&^isOverride)
		e.nudge(kind, pick(e.rng, ids))
	}
	var targets []number
	for range e.read(1).value {
		e.nudge(kind, e.read(1)) // cargo
		targets = append(targets, e.read(2))
	}
	e.retarget(kind, append(targets, e.read(2)))
}

// trainPropertySizes has a digit for each property from 0, or a dash where the size is not fixed.
const trainPropertySizes = "2-11111112-2-14---11111111-2141111111111224" + "2--2241"

// properties edits those of an Action 0 for one train that bear on its look.
func (e *editor) properties() {
	const sprite, dualHeaded, capacity, cargo, callbacks, shortening, userData, flags = 0x12, 0x13, 0x14, 0x15, 0x1E, 0x21, 0x25, 0x27
	feature, count, vehicles, id := e.read(1), e.read(1), e.read(1), e.readExtended()
	// A station's layouts are among its properties.
	if feature.value > 3 && e.subject.isNamed(byte(feature.value), uint16(id.value)) {
		e.anyByte("a property")
	}
	if feature.value != 0 || vehicles.value != 1 || !e.subject.isNamed(0, uint16(id.value)) {
		return
	}
	for range count.value {
		property := int(e.read(1).value)
		if property >= len(trainPropertySizes) || trainPropertySizes[property] == '-' {
			return
		}
		n := e.read(int(trainPropertySizes[property] - '0'))
		switch property {
		case sprite, dualHeaded, capacity, cargo, shortening:
			e.offer("a property", n, 0, 1, 2)
		case callbacks, userData, flags:
			e.offer("a property", n, n.value^1<<e.rng.IntN(8))
		}
	}
}

// setting edits an Action D that says how trains are drawn in the depot.
func (e *editor) setting() {
	const depotOffset, miscellaneous, wideDepot = 0x8E, 0x9E, 1 << 3
	target := e.read(1)
	e.read(3) // operator and operands
	switch n := e.read(4); target.value {
	case depotOffset:
		e.nudge("a setting", n)
	case miscellaneous:
		e.offer("a setting", n, n.value^wideDepot)
	}
}

// image moves one of a real sprite's images by a pixel.
func (e *editor) image() {
	move := func() {
		n := oneOf(e.rng, e.read(2), e.read(2))
		e.offer("an offset", n, n.value+1, n.value-1)
	}
	e.end = len(e.data)
	if e.sprites.Version == 1 {
		e.read(3) // height and width
		move()
		return
	}
	const sectionPointer = 10
	id := e.read(4).value
	e.at = sectionPointer
	next := int(e.read(4).value)
	for next += e.at; ; {
		e.at = next
		found, size := e.read(4).value, e.read(4).value
		next = e.at + int(size)
		switch found {
		case 0:
			return
		case id:
			e.at += 6 // channels, zoom, height and width
			move()
		}
	}
}
