// Package vocabulary says what a walk reads in the words of set authors: the
// names that NML gives to variables, and values as cargoes, dates and so on.
//
// A name is written as an NML expression would read those bits, so it can be
// searched for in a set's source. Bits that have no name come out in NML's
// general form, var[0x40, 8, 0xFFFF].
package vocabulary

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// Name returns what to call the value in >> shift & mask, read for a kind of
// vehicle. If it is another vehicle's, the name ends by saying whose, as in
// "build_year of the front" or "cargo_subtype of vehicle -1".
func Name(in cargoset.Input, kind resolve.Kind, shift uint8, mask uint32) string {
	in, whose := direct(in)
	if part, ok := find(in.Variable, feature.Vehicles[kind], shift, mask); ok {
		return part.name(argument(in)) + whose
	}
	return unnamed(in, shift, mask) + whose
}

func unnamed(in cargoset.Input, shift uint8, mask uint32) string {
	if in.Variable.TakesParam() {
		return fmt.Sprintf("var[0x%02X, %d, 0x%X, %d]", uint16(in.Variable), shift, mask, in.Param)
	}
	return fmt.Sprintf("var[0x%02X, %d, 0x%X]", uint16(in.Variable), shift, mask)
}

// Unit returns how to put values of in >> shift & mask into words.
func Unit(in cargoset.Input, kind resolve.Kind, shift uint8, mask uint32) feature.Unit {
	in, _ = direct(in)
	return unitIn(feature.Vehicles[kind], in, shift, mask)
}

func unitIn(table *feature.Table, in cargoset.Input, shift uint8, mask uint32) feature.Unit {
	part, ok := find(in.Variable, table, shift, mask)
	// Sets read small values, such as views and callbacks, by their low byte.
	if isLowByte := part.skipped == 0 && mask&0xFF == 0xFF; ok && (isLowByte || part.isWhole()) {
		return part.Unit
	}
	return feature.NoUnit
}

const varOffsets cargoset.Variable = 0x62

// VarParameter is the variable that reads a set's parameter.
const VarParameter cargoset.Variable = 0x7F

func argument(in cargoset.Input) string {
	switch {
	case !in.Variable.TakesParam():
		return ""
	case in.Variable == VarParameter:
		return fmt.Sprintf("[%d]", in.Param)
	case in.Variable == varOffsets:
		return fmt.Sprintf("(%d)", int8(in.Param))
	}
	return fmt.Sprintf("(%d)", in.Param)
}

// direct returns the question as the vehicle that answers it would put it to
// itself, and words for which vehicle that is.
func direct(in cargoset.Input) (cargoset.Input, string) {
	registers := in.Registers
	if registers == nil {
		registers = new([cargoset.Registers]uint32)
	}
	ofFront := in.Scope == cargoset.Parent && !feature.IsGlobal(in.Variable) && ofWalk[in.Variable] == nil
	var offset int32
	switch in.Variable {
	case feature.VarNeighbour:
		offset = int32(registers[feature.RegisterNeighbour])
		in = cargoset.Input{Variable: cargoset.Variable(uint8(in.Param)), Param: registers[feature.RegisterNeighbourParam]}
	case cargoset.VarRandomOf:
		distance := cmp.Or(in.Param>>8, registers[cargoset.RegisterResult])
		return cargoset.Input{Variable: cargoset.VarRandom}, counted(cargoset.Anchor(in.Param), int32(distance))
	}
	switch {
	case offset != 0 && ofFront:
		return in, counted(cargoset.BehindFront, offset)
	case offset != 0:
		return in, counted(cargoset.BehindSelf, offset)
	case ofFront:
		return in, " of the front"
	}
	return in, ""
}

func counted(from cargoset.Anchor, distance int32) string {
	switch from {
	case cargoset.AheadOfSelf:
		distance = -distance
	case cargoset.BehindFront:
		return fmt.Sprintf(" of vehicle %+d from the front", distance)
	case cargoset.BehindRun:
		return fmt.Sprintf(" of vehicle %+d from the first of its type", distance)
	}
	return fmt.Sprintf(" of vehicle %+d", distance)
}

// ofWalk names the variables that a walk answers itself, so that no feature's table has them.
var ofWalk = map[cargoset.Variable][]feature.Field{
	cargoset.VarLastValue: {{Name: "last_computed_result", Width: 32}},
	cargoset.VarRegister:  {{Name: "LOAD_TEMP", Width: 32}},
}

// fieldPart is a Field's value >> skipped & kept.
type fieldPart struct {
	feature.Field
	skipped uint8
	kept    uint32
}

// find returns the first named field that holds all the bits which are read. Sets often
// mask more widely than a value needs, so bits above a variable's last field do not count.
func find(variable cargoset.Variable, table *feature.Table, shift uint8, mask uint32) (fieldPart, bool) {
	fields := ofWalk[variable]
	if row := table.Variable(variable); row != nil {
		if row.Base != nil {
			// The row has only so many of its Base's bits.
			mask &= row.Fields[0].Bits >> shift
			row, shift = row.Base, shift+row.Skip
		}
		fields = slices.DeleteFunc(slices.Clone(row.Fields), func(f feature.Field) bool { return f.Name == "" })
	}
	var top uint8
	for _, f := range fields {
		top = max(top, f.Shift+f.Width)
	}
	for _, f := range fields {
		end := f.Shift + f.Width
		if shift < f.Shift || shift >= end {
			continue
		}
		if kept := mask & lowBits(end-shift); kept == mask || end == top && f.Width >= 8 {
			return fieldPart{f, shift - f.Shift, kept}, true
		}
	}
	return fieldPart{}, false
}

func lowBits(n uint8) uint32 { return math.MaxUint32 >> (32 - n) }

func (p fieldPart) isWhole() bool { return p.skipped == 0 && p.kept == lowBits(p.Width) }

func (p fieldPart) name(argument string) string {
	switch name := p.Name + argument; {
	case p.isWhole():
		return name
	case p.kept&(p.kept+1) == 0:
		return fmt.Sprintf("getbits(%s, %d, %d)", name, p.skipped, bits.Len32(p.kept))
	case p.skipped == 0:
		return fmt.Sprintf("(%s & 0x%X)", name, p.kept)
	default:
		return fmt.Sprintf("(%s >> %d & 0x%X)", name, p.skipped, p.kept)
	}
}
