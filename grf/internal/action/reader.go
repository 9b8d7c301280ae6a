// Package action reads the fields of a GRF's pseudo-sprites, and the parts of
// the format that do not depend on the state of loading.
//
// It never reads past the bytes that it is given, and never changes them.
package action

import (
	"bytes"
	"encoding/binary"
)

// Reader is a cursor over one action. Once it has run past the end it yields
// zeros, so a parser lists its fields and checks [Reader.Short] once.
type Reader struct {
	// CutsOpenText drops the last byte of a text that has no closing zero, as the game did before version 15.
	CutsOpenText bool

	data  []byte
	at    int
	short bool
}

// NewReader returns a Reader at the start of data.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Short reports whether a field has run past the end.
func (r *Reader) Short() bool { return r.short }

// Len returns the number of bytes that are left.
func (r *Reader) Len() int { return len(r.data) - r.at }

// Byte reads one byte.
func (r *Reader) Byte() uint8 {
	if r.at >= len(r.data) {
		r.short = true
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

// Bytes reads n bytes without copying them. It returns nil if there are fewer.
func (r *Reader) Bytes(n int) []byte {
	if n > r.Len() {
		r.at, r.short = len(r.data), true
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

// Word reads two bytes, the low one first.
func (r *Reader) Word() uint16 {
	b := r.Bytes(2)
	if len(b) == 2 {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

// Dword reads four bytes, the low one first.
func (r *Reader) Dword() uint32 {
	b := r.Bytes(4)
	if len(b) == 4 {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// Sized reads a number of 1, 2 or 4 bytes.
func (r *Reader) Sized(size int) uint32 {
	switch size {
	case 1:
		return uint32(r.Byte())
	case 2:
		return uint32(r.Word())
	}
	return r.Dword()
}

// Extended reads a byte, or the word that follows it if that byte is FF.
func (r *Reader) Extended() uint16 {
	b := r.Byte()
	if b != 0xFF {
		return uint16(b)
	}
	return r.Word()
}

// Text reads up to a zero byte, or else to the end of the action.
func (r *Reader) Text() []byte {
	text, rest, closed := bytes.Cut(r.data[r.at:], []byte{0})
	r.at = len(r.data) - len(rest)
	if !closed && r.CutsOpenText && len(text) > 0 {
		return text[:len(text)-1]
	}
	return text
}
