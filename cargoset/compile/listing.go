package compile

import (
	"fmt"
	"strings"
)

// String lists the program, one instruction to a line. "s" and a number is a
// slot, and "#" and a number is what the Options called some Sprites.
func (p *Program) String() string {
	var b strings.Builder
	for pc := range p.code {
		in := &p.code[pc]
		fmt.Fprintf(&b, "%d: %s", pc, p.list(in))
		if in.opcode > opTable && int(in.arms[0]) != pc+1 {
			fmt.Fprintf(&b, " -> %d", in.arms[0])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func (p *Program) list(in *instruction) string {
	var value string
	switch in.opcode {
	case opSearch:
		return "search " + in.operand(0) + listArms(in.arms[:], func(i int) uint32 { return in.k[i] })
	case opTable:
		return "table " + in.operand(0) + listArms(p.successors(in), func(i int) uint32 { return in.k[0] + uint32(i) })
	case opEnd:
		return in.listEnd()
	case opMove:
		value = in.operand(in.k[0])
	case opApply:
		value = fmt.Sprintf("%v%d %s, %s", in.op, 32-in.size, in.operand(0), slotOr(uint16(in.k[1]), in.k[0]))
	case opDivide:
		value = fmt.Sprintf("(%s + %d) %c%d %d", in.operand(0), in.k[0], " /%"[in.k[2]], 32-in.size, in.k[1])
	case opAnswer:
		value = "answer " + in.operand(0)
	case opCall:
		value = p.calls[in.k[0]].String()
	}
	return fmt.Sprintf("s%d = %s", in.to, value)
}

func (in *instruction) listEnd() string {
	s := "end"
	if in.k[0] != 0 {
		s += fmt.Sprintf(" #%d", in.k[0])
	}
	if in.from != zeroSlot || in.k[1] != 0 {
		s += " with " + in.operand(in.k[1])
	}
	if in.arms[0] != 0 {
		s += fmt.Sprintf(", more at %d", in.arms[0])
	}
	return s
}

func (in *instruction) operand(constant uint32) string {
	s := slotOr(in.from, constant)
	if in.shift != 0 {
		s += fmt.Sprintf(">>%d", in.shift)
	}
	if in.from != zeroSlot && in.mask != allBits>>in.shift {
		s += fmt.Sprintf("&%#x", in.mask)
	}
	return s
}

func slotOr(slot uint16, constant uint32) string {
	switch {
	case slot != zeroSlot:
		return fmt.Sprintf("s%d", slot)
	case constant > 0xFFF:
		return fmt.Sprintf("%#x", constant)
	}
	return fmt.Sprint(constant)
}

func listArms(targets []uint16, high func(int) uint32) string {
	var b strings.Builder
	last := len(targets) - 1
	for i := range last {
		if targets[i] != targets[i+1] {
			fmt.Fprintf(&b, " | <=%d -> %d", high(i), targets[i])
		}
	}
	return fmt.Sprintf("%s | else -> %d", &b, targets[last])
}

func (c *call) String() string {
	if !c.late {
		return c.input.String()
	}
	return fmt.Sprintf("%v with %s, %s, %s", c.input, slotOr(c.param, 0), slotOr(c.offset, 0), slotOr(c.neighbourParam, 0))
}
