package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/resolve"
)

// defineLabel runs an Action 10.
func (l *loader) defineLabel(r *action.Reader) {
	label := r.Byte()
	l.file.labels[label] = append(l.file.labels[label], l.sprite)
}

// The conditions of a skip. From cargoAbsent on they come in pairs, absent and present.
const (
	bitSet = iota
	bitClear
	equal
	unequal
	below
	above
	setActive
	setNotActive
	setPending
	setActiveOrPending
	setAbsent
	cargoAbsent
	railAbsent = cargoAbsent + 2
	roadAbsent = railAbsent + 2
	tramAbsent = roadAbsent + 2
)

type condition struct {
	variable, kind uint8
	value, mask    uint32
}

func readCondition(r *action.Reader) condition {
	variable, size, kind := r.Byte(), r.Byte(), r.Byte()
	c := condition{variable: variable, kind: kind}
	if kind <= bitClear {
		size = 1
	}
	switch size {
	case 1, 2, 4:
		c.value, c.mask = r.Sized(int(size)), 0xFFFFFFFF>>(32-8*size)
	case 8:
		c.value, c.mask = r.Dword(), r.Dword()
	}
	return c
}

// skip runs an Action 7 or 9.
func (l *loader) skip(r *action.Reader) {
	c := readCondition(r)
	l.file.noteRead(c.variable)
	if r.Short() || l.file.params.lacks(c.variable) {
		return
	}
	holds, from := l.test(c)
	if from != 0 {
		l.tested = from
	}
	if !holds {
		return
	}
	distance := r.Byte()
	switch places := l.file.labels[distance]; {
	case r.Short():
	case len(places) > 0:
		// The next such label, or else the first in the file.
		i, _ := slices.BinarySearch(places, l.sprite)
		l.next = places[i%len(places)] + 1
	case distance > 0:
		l.stepOver(int64(distance))
	case l.file.status == active, l.file.status == pending && l.pass == initialise:
		l.stop()
	default:
		l.file.disable(l.sprite, "it turns itself off, by skipping its Action 8", l.tested.advice())
	}
}

// test reports whether a condition holds. One that makes no sense does not.
func (l *loader) test(c condition) (bool, sources) {
	switch {
	case c.kind >= cargoAbsent:
		return l.testLabel(c), fromOthers
	case c.variable == varOtherSets:
		return l.testOther(c), fromOthers
	}
	value, from := l.variable(c.variable)
	if c.variable == varPatchFlags {
		value, c.value = l.patchFlags(c.value/32), c.value%32
	}
	switch c.kind {
	case bitSet, bitClear:
		return value>>(c.value%32)&1 != 0 == (c.kind == bitSet), from
	case equal:
		return value&c.mask == c.value, from
	case unequal:
		return value&c.mask != c.value, from
	case below:
		return value&c.mask < c.value, from
	case above:
		return value&c.mask > c.value, from
	}
	return false, 0
}

func (l *loader) testOther(c condition) bool {
	other := l.findMasked(c.value, c.mask)
	if other == nil {
		return c.kind == setAbsent
	}
	switch c.kind {
	case setActive:
		return other.status == active
	case setNotActive:
		return other.status != active
	case setPending:
		return other.status == pending
	case setActiveOrPending:
		return other.status == active || other.status == pending
	}
	return c.kind == setAbsent && other.status == disabled
}

func (l *loader) testLabel(c condition) bool {
	label := resolve.Label([]byte{byte(c.value), byte(c.value >> 8), byte(c.value >> 16), byte(c.value >> 24)})
	wantsPresent := (c.kind-cargoAbsent)%2 == 1
	var present bool
	switch pair := cargoAbsent + (c.kind-cargoAbsent)&^1; pair {
	case cargoAbsent:
		present = l.cargoes.byLabel(label) != noCargo
	case railAbsent:
		_, present = l.rail.find(label)
	case roadAbsent, tramAbsent:
		id, ok := l.road.find(label)
		present = ok && l.road.types[id].Tram == (pair == tramAbsent)
	default:
		return false
	}
	return present == wantsPresent
}
