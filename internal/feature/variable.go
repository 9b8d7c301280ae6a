package feature

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Variable is one row of a [Table].
type Variable struct {
	Number cargoset.Variable
	// Since is the major version of the game that brought it, or 0.
	Since uint8
	// Only lists the features that have it. If empty, all that share its row do.
	Only   []Number
	Fields []Field
	// OfQuestion marks a global variable that says what is being asked, which a set cannot read while it loads.
	OfQuestion bool
	// Cached is set if the game keeps its value, which so lags while a vehicle is bought or refitted.
	Cached bool
	// Suppliable is set if the Fields give only a default, which the host may replace for each thing.
	Suppliable bool
	// Supplies is the Quantity that the host sets when it supplies a global variable.
	Supplies *Quantity
	// Unbuilt is its value where there is only a type, as in the purchase list. If nil, it is not available there.
	Unbuilt Formula
	// If is a steady Quantity without which it is not available.
	If *Quantity
	// Bytes is its width, if the numbers after its own read its upper bytes. Those
	// from 0x80 up are offsets into the original game's records.
	Bytes uint8
	// Base and Skip are set in the rows that Bytes brings about: they are Base >> Skip.
	Base *Variable
	Skip uint8

	// read takes the place of Fields, in a variable that stands for others.
	read func(r *Reader) (symbolic.Expr, bool)
}

// Field is a run of bits in a Variable.
type Field struct {
	// Name is NML's. Where NML offers a value only after some arithmetic, the name
	// undoes that; where it does not offer it at all, the name is ours, or empty.
	Name         string
	Shift, Width uint8
	// Value is nil in a Field that only gives another name to bits of others.
	Value Formula
	Unit  Unit
	// Only lists the features that have it, as for a Variable.
	Only []Number
	// Hosted is set if only a running game knows it, so that a solver may vary it.
	// Ordinary is then the most that it comes to in ordinary play; 0 means that it keeps its default.
	Hosted   bool
	Ordinary uint32

	// Variable and Bits, those that it covers, are filled in by its Table.
	Variable *Variable
	Bits     uint32
}

// Unit says how to put a Field's value into words.
type Unit uint8

// The Units.
const (
	NoUnit Unit = iota // the number says it all
	YesOrNo
	InDate
	InDateSince1920
	InYearsSince1920
	InMonth
	InClimate
	InTrafficSide
	InGameMode
	InPlatform
	InCallback
	InFirstParam
	InLabel
	InColour
	InCargo // by the set's own numbers
	InCargoSlot
	InCommonestCargo
	InCargoClasses
	InAirport
	InBend
	InTrack
	InSpeed
	InDirection
	InVehicleType
	InSubtype
)

type fields = []Field

func field(name string, shift, width uint8, value Formula) Field {
	return Field{Name: name, Shift: shift, Width: width, Value: value}
}

func flag(name string, bit uint8, value Formula) Field { return field(name, bit, 1, value).in(YesOrNo) }

// whole returns the Fields of a variable that is one number.
func whole(name string, width uint8, value Formula) fields {
	return fields{field(name, 0, width, value)}
}

func (f Field) in(unit Unit) Field {
	f.Unit = unit
	return f
}

func (f Field) of(features ...Number) Field {
	f.Only = features
	return f
}

// hosted marks a Field as Hosted, with its Ordinary.
func (f Field) hosted(ordinary uint32) Field {
	f.Hosted, f.Ordinary = true, ordinary
	return f
}

// Table holds the variables of one feature, the global ones among them.
type Table struct {
	Feature Number
	// Unbuilt is the Table for a type that is not yet built. Its own Unbuilt is nil.
	Unbuilt *Table
	// Parent has the variables of that scope, unless they are the feature's own, as for vehicles.
	Parent *Table

	rows [VarForFoundations + 1]*Variable
}

// Variable returns a row, or nil if the feature never has such a variable.
func (t *Table) Variable(number cargoset.Variable) *Variable {
	if int(number) >= len(t.rows) {
		return nil
	}
	return t.rows[number]
}

// IsGlobal reports whether a variable is the same whichever thing is asked.
func IsGlobal(number cargoset.Variable) bool { return Global.Variable(number) != nil }

func newTable(feature Number, own []Variable) *Table {
	t := &Table{Feature: feature, rows: Global.rows, Unbuilt: &Table{Feature: feature, rows: Global.rows}}
	for _, row := range own {
		if !isFor(row.Only, feature) {
			continue
		}
		t.add(row)
		if row.Unbuilt != nil {
			t.Unbuilt.add(row.unbuilt())
		}
	}
	return t
}

// asIfBuilt is the Unbuilt of a Variable whose Fields serve there too.
var asIfBuilt Formula = new(Quantity)

func (v Variable) unbuilt() Variable {
	if v.Unbuilt != asIfBuilt {
		v.Fields, v.read = whole("", 32, v.Unbuilt), nil
	}
	v.Suppliable = false
	return v
}

func isFor(only []Number, feature Number) bool {
	return len(only) == 0 || slices.Contains(only, feature)
}

func (t *Table) add(v Variable) {
	v.Fields = slices.DeleteFunc(slices.Clone(v.Fields), func(f Field) bool { return !isFor(f.Only, t.Feature) })
	var covered uint32
	for i := range v.Fields {
		f := &v.Fields[i]
		f.Variable, f.Bits = &v, dword>>(32-f.Width)<<f.Shift
		if f.Value != nil {
			covered |= f.Bits
		}
	}
	if v.Suppliable && covered != dword {
		// The host may set bits that have no meaning here.
		v.Fields = append(v.Fields, Field{Value: number(0), Variable: &v, Bits: ^covered})
	}
	t.rows[v.Number] = &v
	for skip := uint8(1); skip < v.Bytes; skip++ {
		t.add(Variable{
			Number: v.Number + cargoset.Variable(skip), Since: v.Since, Suppliable: v.Suppliable, Base: &v, Skip: 8 * skip,
			Fields: whole("", 8*(v.Bytes-skip), upperBytes(&v, 8*skip)),
		})
	}
}

func upperBytes(base *Variable, skip uint8) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		wanted := r.wanted
		r.wanted <<= skip
		value := r.pack(base)
		r.wanted = wanted
		return r.Field(value, skip, dword)
	})
}
