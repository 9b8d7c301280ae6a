package text

import (
	"encoding/binary"
	"slices"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// value is what a code has taken from the stack, or a text that stands in for it.
type value struct {
	code   code
	number int64
	text   string
	isText bool
}

// stack is the bytes of the registers that a callback left for its text. The top is at the end.
type stack struct {
	bytes     []byte
	table     *Table
	values    []value
	allowance allowance
}

// valuesOf takes all of a text's values before any is printed, as the game's
// GetGRFStringTextStackParameters does: a plural may depend on one that comes after it.
func (t *Table) valuesOf(text Ref, registers []uint32) []value {
	s := stack{table: t, allowance: allowance(limits.TextBytes.Max)}
	for _, register := range slices.Backward(registers) {
		s.bytes = binary.BigEndian.AppendUint32(s.bytes, register)
	}
	s.enter(text)
	return s.values
}

// pop gives zeros once the stack is empty.
func (s *stack) pop(size int) (n uint64) {
	for i := range min(size, len(s.bytes)) {
		last := len(s.bytes) - 1
		n |= uint64(s.bytes[last]) << (8 * i)
		s.bytes = s.bytes[:last]
	}
	return n
}

func (s *stack) push(word uint64) { s.bytes = binary.BigEndian.AppendUint16(s.bytes, uint16(word)) }

// enter goes through a set's string. The game's own take nothing from the stack.
func (s *stack) enter(r Ref) {
	if r.inSet {
		s.take(s.allowance.open(r))
	}
}

func (s *stack) take(pieces []piece) {
	for _, p := range pieces {
		switch p.code {
		case caseForms:
			s.take(p.forms[0])
		case inclusion:
			s.enter(s.table.Ref(p.operand))
		case pushWord:
			s.push(uint64(p.operand))
		case discardWord:
			s.pop(2)
		case rotateWords:
			top, fourth := []uint64{s.pop(2), s.pop(2), s.pop(2)}, s.pop(2)
			for _, word := range slices.Backward(top) {
				s.push(word)
			}
			s.push(fourth)
		default:
			s.takeValue(p.code)
		}
	}
}

func (s *stack) takeValue(c code) {
	f := c.format()
	if f.size == 0 {
		return
	}
	n := int64(s.pop(f.size))
	if f.signed {
		spare := 64 - 8*f.size
		n = n << spare >> spare
	}
	s.values = append(s.values, value{code: c, number: n})
	switch {
	case c == stackString:
		s.enter(s.table.Ref(uint16(n)))
	case f.style.hasAmount():
		s.values = append(s.values, value{code: c, number: int64(s.pop(2))})
	}
}
