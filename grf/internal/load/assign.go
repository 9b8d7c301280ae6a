package load

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// assign runs an Action D, which does arithmetic on parameters.
func (l *loader) assign(r *action.Reader) {
	const ifUndefined, special = 0x80, 0xFE
	target, op, first, second := r.Byte(), r.Byte(), r.Byte(), r.Byte()
	var data uint32
	if r.Len() >= 4 {
		data = r.Dword()
	}
	if op&ifUndefined != 0 {
		l.file.noteRead(target)
	}
	if r.Short() || op&ifUndefined != 0 && isParam(target) && !l.file.params.lacks(target) {
		return
	}
	var a, b uint32
	var fromA, fromB sources
	if second == special {
		var ok bool
		a, fromA, ok = l.specialOperand(target, first, data)
		if !ok {
			return
		}
		b = special
	} else {
		a, fromA = l.operand(first, data)
		b, fromB = l.operand(second, data)
	}
	op &^= ifUndefined
	if op == opCopy {
		fromB = 0
	}
	if result, ok := calculate(op, a, b); ok {
		l.setVariable(target, result, fromA|fromB)
	}
}

func (l *loader) operand(variable uint8, data uint32) (uint32, sources) {
	if variable == 0xFF {
		return data, 0
	}
	return l.variable(variable)
}

// specialOperand reads a setting, asks for a resource, or reads another set's parameter.
func (l *loader) specialOperand(target, which uint8, data uint32) (uint32, sources, bool) {
	const settings, otherVersion = 0x0000FFFF, 0xFE
	if data == settings {
		value, from := l.setting(which)
		return value, from, true
	}
	if uint8(data) == 0xFF {
		value, ok := l.request(request{which, feature.Number(data >> 8), int(data >> 16), l.file.params.get(target)})
		return value, fromOthers, ok
	}
	switch other := l.findNumber(data); {
	case other == nil || other.status == disabled:
		return 0, fromOthers, true
	case which == otherVersion:
		return other.Version, fromOthers, true
	default:
		return other.params.get(which), fromOthers, true
	}
}

// The operations of Action D.
const (
	opCopy = iota
	opAdd
	opSubtract
	opMultiply
	opMultiplySigned
	opShift
	opShiftSigned
	opAnd
	opOr
	opDivide
	opDivideSigned
	opModulo
	opModuloSigned
)

func calculate(op uint8, a, b uint32) (uint32, bool) {
	switch {
	case op == opCopy, op >= opDivide && op <= opModuloSigned && b == 0:
		return a, true
	case (op == opShift || op == opShiftSigned) && int32(b) >= 0:
		return a << (b % 32), true
	}
	switch op {
	case opAdd:
		return a + b, true
	case opSubtract:
		return a - b, true
	case opMultiply, opMultiplySigned:
		return a * b, true
	case opShift:
		return a >> (-b % 32), true
	case opShiftSigned:
		return uint32(int32(a) >> (-b % 32)), true
	case opAnd:
		return a & b, true
	case opOr:
		return a | b, true
	case opDivide:
		return a / b, true
	case opDivideSigned:
		return uint32(int32(a) / int32(b)), true
	case opModulo:
		return a % b, true
	case opModuloSigned:
		return uint32(int32(a) % int32(b)), true
	}
	return 0, false
}

// patch runs an Action 6, which writes parameters into the next sprite. The
// result is kept, so an addition is made once in each pass, as in the game's CfgApply.
func (l *loader) patch(r *action.Reader) {
	const end, adds = 0xFF, 0x80
	f := l.file
	data, ok := f.patched[l.next]
	if !ok {
		data, ok = f.data.Pseudo(l.next)
		if !ok {
			return
		}
		data = slices.Clone(data)
		f.patched[l.next] = data
	}
	for variable := r.Byte(); variable != end; variable = r.Byte() {
		mode, offset := r.Byte(), int(r.Extended())
		size := int(mode &^ adds)
		f.noteRead(variable)
		if r.Short() || isParam(variable) && (size == 0 || int(variable)+(size-1)/4 >= f.params.defined) {
			return
		}
		for field := range slices.Chunk(data[min(offset, len(data)):min(offset+size, len(data))], 4) {
			value, _ := l.variable(variable)
			write(field, value, mode&adds != 0)
			variable++
		}
	}
}

// write stores or adds the low bytes of a value in a field of up to four.
func write(field []byte, value uint32, add bool) {
	if add {
		for i, b := range field {
			value += uint32(b) << (8 * i)
		}
	}
	for i := range field {
		field[i] = byte(value >> (8 * i))
	}
}

// endOfFreeSprite ends the numbers that sets can reserve: no more fit in a recolour callback's answer.
const endOfFreeSprite = 1 << 14

// resources are what sets share out among themselves through Action D.
type resources struct {
	nextSprite int
	// cargoOwners holds a GRFID for each cargo slot, and then for each cargo bit.
	cargoOwners [2 * game.MaxCargoes]uint32
	// vehicleOwners holds a GRFID for each of the game's own vehicles, by kind. It counts only if sets share their IDs.
	vehicleOwners [resolve.Aircraft + 1][128]uint32
}

type reservation struct{ first, count int }

// request asks for count of a feature's IDs. Some operations mean those from at.
type request struct {
	op    uint8
	feat  feature.Number
	count int
	at    uint32
}

// The operations of a request.
const (
	reserveAny = iota
	findAny
	checkAt
	reserveAt
	findAnyOrFail
	checkOrFail
	ownerAt
)

func (q request) isFixed() bool { return q.op == checkAt || q.op == reserveAt }

// request returns the first ID granted, or false if the Action D is to do nothing.
func (l *loader) request(q request) (uint32, bool) {
	if l.pass != activate {
		if l.pass == reserve && q.feat == feature.GlobalSettings && q.op == reserveAny {
			return 0, l.reserveSprites(q.count)
		}
		return 0, true
	}
	switch {
	case q.feat.IsVehicle() && l.Rules.SharedVehicleIDs:
		owners := l.resources.vehicleOwners[q.feat][:len(builtin.Vehicles(resolve.Kind(q.feat)))]
		return l.requestSlots(q, owners, "vehicle IDs")
	case q.feat.IsVehicle() && q.isFixed(): // Each set has all vehicle IDs to itself.
		return q.at, true
	case q.feat.IsVehicle():
		return 0, true
	case q.feat == feature.GlobalSettings && q.op == reserveAny:
		return uint32(l.file.reserved[l.sprite].first), true
	case q.feat == feature.GlobalSettings && q.op == findAny:
		return uint32(l.resources.nextSprite), true
	case q.feat == feature.Cargoes:
		return l.requestSlots(q, l.resources.cargoOwners[:], "cargo slots")
	}
	return 0, false
}

const adviceCrowded = "load it earlier, or with fewer other sets"

func (l *loader) reserveSprites(count int) bool {
	if l.resources.nextSprite+count >= endOfFreeSprite {
		l.file.disable(l.sprite, fmt.Sprintf("it reserves %d sprite numbers, and too few are left", count), adviceCrowded)
		return false
	}
	l.file.reserved[l.sprite] = reservation{l.resources.nextSprite, count}
	l.resources.nextSprite += count
	return true
}

func (l *loader) requestSlots(q request, owners []uint32, what string) (uint32, bool) {
	if q.op == ownerAt {
		if q.at >= uint32(len(owners)) {
			return 0, true
		}
		return owners[q.at], true
	}
	first, last := 0, len(owners)-q.count
	if q.isFixed() {
		first = int(min(q.at, uint32(len(owners))))
		last = min(last, first)
	}
	for ; first <= last; first++ {
		block := owners[first : first+q.count]
		if slices.ContainsFunc(block, func(owner uint32) bool { return owner != 0 }) {
			continue
		}
		if q.op == reserveAny || q.op == reserveAt {
			for i := range block {
				block[i] = l.file.number
			}
		}
		return uint32(first), true
	}
	if q.op == findAnyOrFail || q.op == checkOrFail {
		return 0xFFFFFFFF, true
	}
	l.file.disable(l.sprite, "the "+what+" that it asks for are taken", adviceCrowded)
	return 0, false
}
