package compile

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String lists the program, one instruction to a line. "s" and a number is a
// slot, and "#" and a number is what the Host called some Sprites.
func (p *Program) String() string {
	var b strings.Builder
	for pc := range p.code {
		fmt.Fprintf(&b, "%d: %s\n", pc, p.list(&p.code[pc]))
	}
	return b.String()
}

func (p *Program) list(in *instruction) string {
	var value string
	switch in.opcode {
	case opSearch:
		ways := 1
		for ways < searchArms && in.k[ways-1] != math.MaxUint32 {
			ways++
		}
		return "search " + in.operand(0) + listArms(in.arms[:ways], func(i int) uint32 { return in.k[i] })
	case opTable:
		entries := p.tables[in.k[2]:][:in.k[1]-in.k[0]+1]
		return "table " + in.operand(0) + listArms(entries, func(i int) uint32 { return in.k[0] + uint32(i) })
	case opYield:
		return in.listYield()
	case opMove:
		value = in.operand(in.k[0])
	case opApply:
		value = fmt.Sprintf("%v%d %s, %s", in.op, 32-in.size, in.operand(0), slotOr(uint16(in.k[1]), in.k[0]))
	case opCall:
		value = p.calls[in.k[0]].String()
	case opEvaluate:
		value = fmt.Sprintf("evaluate %d", p.procedures[in.k[0]])
	}
	return fmt.Sprintf("s%d = %s", in.to, value)
}

func (t target) String() string {
	if t == end {
		return "end"
	}
	return strconv.Itoa(int(t))
}

func (in *instruction) listYield() string {
	s := "end"
	if in.k[0] != 0 {
		s += fmt.Sprintf(" #%d", in.k[0])
	}
	if in.from != zeroSlot || in.k[1] != 0 || in.k[0] == 0 {
		s += " with " + in.operand(in.k[1])
	}
	if in.arms[0] != end {
		s += fmt.Sprintf(", more at %v", in.arms[0])
	}
	return s
}

func (in *instruction) operand(constant uint32) string {
	s := slotOr(in.from, constant)
	if in.shift != 0 {
		s += fmt.Sprintf(">>%d", in.shift)
	}
	if in.from != zeroSlot && in.mask != math.MaxUint32>>in.shift {
		s += fmt.Sprintf("&%#x", in.mask)
	}
	return s
}

func slotOr(slot uint16, constant uint32) string {
	if slot != zeroSlot {
		return fmt.Sprintf("s%d", slot)
	}
	return fmt.Sprint(constant)
}

func listArms(targets []target, high func(int) uint32) string {
	var b strings.Builder
	last := len(targets) - 1
	for i := range last {
		if targets[i] != targets[i+1] {
			fmt.Fprintf(&b, " | <=%d -> %v", high(i), targets[i])
		}
	}
	return fmt.Sprintf("%s | else -> %v", &b, targets[last])
}
