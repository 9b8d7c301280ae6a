package action

import "github.com/newgrf-go/newgrf/internal/feature"

// Code is the first byte of an action, which says what it does.
type Code uint8

// The actions. The format knows them by these numbers alone.
const (
	Properties     Code = 0x00
	SpriteRanges   Code = 0x01
	CargoSet       Code = 0x02
	CargoOverrides Code = 0x03
	Names          Code = 0x04
	ReplaceBlock   Code = 0x05
	Patch          Code = 0x06
	SkipLate       Code = 0x07
	Identity       Code = 0x08
	Skip           Code = 0x09
	Replace        Code = 0x0A
	Message        Code = 0x0B
	Assign         Code = 0x0D
	Disable        Code = 0x0E
	Label          Code = 0x10
	Sounds         Code = 0x11
	Glyphs         Code = 0x12
	Translations   Code = 0x13
	Description    Code = 0x14
)

// Ranges is an Action 1: Sets runs of Size sprites each, numbered from First.
type Ranges struct {
	Feature           feature.Number
	First, Sets, Size int
}

// ReadRanges reads the body of an Action 1, in its plain or extended form.
func ReadRanges(r *Reader) Ranges {
	a := Ranges{Feature: feature.Number(r.Byte()), Sets: int(r.Byte())}
	// Some old files define no sets in the plain form, which is too short to be the extended one.
	if a.Sets == 0 && r.Len() >= 3 {
		a.First = int(r.Extended())
		a.Sets = int(r.Extended())
	}
	a.Size = int(r.Extended())
	return a
}

// Payload reads the body of an action and returns how many of the sprites
// after it are its data, and so are not actions themselves.
func Payload(code Code, r *Reader) int64 {
	var n int64
	switch code {
	case SpriteRanges:
		a := ReadRanges(r)
		n = int64(a.Sets) * int64(a.Size)
	case ReplaceBlock:
		r.Byte() // which block
		n = int64(r.Extended())
	case Replace:
		for range r.Byte() {
			n += int64(r.Byte())
			r.Word() // first sprite replaced
		}
	case Sounds:
		n = int64(r.Word())
	case Glyphs:
		for range r.Byte() {
			r.Byte() // font
			n += int64(r.Byte())
			r.Word() // first character
		}
	}
	return n
}
