// Package vocabulary says what a walk reads in the words of set authors: the
// names that NML gives to variables, and values as cargoes, dates and so on.
//
// A name is written as an NML expression would read those bits, so it can be
// searched for in a set's source. Bits that have no name come out in NML's
// general form, var[0x40, 8, 0xFFFF].
package vocabulary

import (
	"fmt"
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
)

// Name returns what to call the value in >> shift & mask, read for a kind of
// vehicle. If it is another vehicle's, the name ends by saying whose, as in
// "build_year of the front" or "cargo_subtype of vehicle -1".
func Name(in cargoset.Input, kind resolve.Kind, shift uint8, mask uint32) string {
	in, whose := direct(in)
	f, ok := find(in.Variable, kind, shift, mask)
	if !ok {
		if in.Variable.TakesParam() {
			return fmt.Sprintf("var[0x%02X, %d, 0x%X, %d]%s", uint16(in.Variable), shift, mask, in.Param, whose)
		}
		return fmt.Sprintf("var[0x%02X, %d, 0x%X]%s", uint16(in.Variable), shift, mask, whose)
	}
	name := f.name + argument(in)
	skipped, kept := shift-f.first, mask&f.mask(shift)
	switch {
	case f.isWhole(shift, mask):
	case kept&(kept+1) == 0:
		name = fmt.Sprintf("getbits(%s, %d, %d)", name, skipped, bits.Len32(kept))
	case skipped == 0:
		name = fmt.Sprintf("(%s & 0x%X)", name, kept)
	default:
		name = fmt.Sprintf("(%s >> %d & 0x%X)", name, skipped, kept)
	}
	return name + whose
}

const (
	varOffsets cargoset.Variable = 0x62
	varParam   cargoset.Variable = 0x7F
)

func argument(in cargoset.Input) string {
	switch {
	case !in.Variable.TakesParam():
		return ""
	case in.Variable == varParam:
		return fmt.Sprintf("[%d]", in.Param)
	case in.Variable == varOffsets:
		return fmt.Sprintf("(%d)", int8(in.Param))
	}
	return fmt.Sprintf("(%d)", in.Param)
}

// direct returns the question as the vehicle that answers it would put it to
// itself, and words for which vehicle that is.
func direct(in cargoset.Input) (cargoset.Input, string) {
	whose := ""
	if isGlobal := in.Variable < 0x40 && in.Variable != 0x25 || in.Variable >= 0x7B && in.Variable <= varParam; in.Scope == cargoset.Front && !isGlobal {
		whose = " of the front"
	}
	offset := int32(in.Offset)
	switch in.Variable {
	case cargoset.VarNeighbour:
		in = cargoset.Input{Variable: cargoset.Variable(uint8(in.Param)), Param: in.NeighbourParam}
		if offset == 0 {
			return in, whose
		} else if whose != "" {
			return in, fmt.Sprintf(" of vehicle %+d from the front", offset)
		}
		return in, fmt.Sprintf(" of vehicle %+d", offset)
	case cargoset.VarRandomOf:
		switch cargoset.Anchor(in.Param) {
		case cargoset.AheadOfSelf:
			offset = -offset
		case cargoset.BehindFront:
			whose = " from the front"
		case cargoset.BehindRun:
			whose = " from the first of its type"
		}
		return cargoset.Input{Variable: cargoset.VarRandom}, fmt.Sprintf(" of vehicle %+d%s", offset, whose)
	}
	return in, whose
}

// find returns the first field that holds all the bits which are read. Sets often
// mask more widely than a value needs, so bits above a variable's last field do not count.
func find(variable cargoset.Variable, kind resolve.Kind, shift uint8, mask uint32) (field, bool) {
	var top uint8
	for _, f := range fields[variable] {
		top = max(top, f.first+f.bits)
	}
	for _, f := range fields[variable] {
		if f.kinds != 0 && f.kinds>>kind&1 == 0 || shift < f.first || shift >= f.first+f.bits {
			continue
		}
		if mask&^f.mask(shift) == 0 || f.first+f.bits == top && f.bits >= 8 {
			return f, true
		}
	}
	return field{}, false
}

// mask returns the bits of the field that are left after a shift, which must end within it.
func (f field) mask(shift uint8) uint32 { return 1<<(f.first+f.bits-shift) - 1 }

func (f field) isWhole(shift uint8, mask uint32) bool {
	return shift == f.first && mask&f.mask(shift) == f.mask(shift)
}

// Glossary gives values their meaning for one type of vehicle, whose set may
// number cargoes and tracks in its own way.
type Glossary struct {
	Catalog *resolve.Catalog
	Type    *resolve.VehicleType
	// Callback is the one that is being answered, or 0 for sprites.
	Callback resolve.Callback
}

// Name calls the function [Name] for the Glossary's kind of vehicle.
func (g Glossary) Name(in cargoset.Input, shift uint8, mask uint32) string {
	return Name(in, g.Type.Kind, shift, mask)
}

// Value returns a value of in >> shift & mask in words, such as "COAL" or
// "1960-01-01", or "" if the number says it all. The words may be a set's own text.
func (g Glossary) Value(in cargoset.Input, shift uint8, mask, value uint32) string {
	in, _ = direct(in)
	f, ok := find(in.Variable, g.Type.Kind, shift, mask)
	if !ok || f.unit == nil {
		return ""
	}
	// Sets read small values, such as views and callbacks, by their low byte.
	if isLowByte := shift == f.first && mask&0xFF == 0xFF; !isLowByte && !f.isWhole(shift, mask) {
		return ""
	}
	return f.unit(g, value)
}
