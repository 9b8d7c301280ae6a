package compile

import (
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
)

// The layout of a Machine's Slots.
const (
	// Gauges is how many of the first slots hold quantities that keep changing.
	// For those a run finds the range in which its result holds.
	Gauges = 8
	// InputSlots is how many slots are the caller's, the gauges included.
	InputSlots = 32

	zeroSlot  = InputSlots // always 0
	firstTemp = zeroSlot + 1
	slots     = 2048
)

// Program is a compiled graph. It is read-only, and safe to share.
type Program struct {
	entry target
	// Reads has bit n set if the program may read input slot n.
	Reads    uint32
	code     []instruction
	targets  []target
	outcomes []Outcome
	highs    []uint32 // for searches
	calls    []call
	// MayStack reports whether the register can have [cargoset.MoreLayers] set.
	MayStack bool
}

// target is the index of an instruction or, inverted, of an Outcome.
type target int32

// Outcome is how a run ended.
type Outcome struct {
	// Sprites is nil if it ended in none.
	Sprites *cargoset.Sprites
	// Number is what the Options gave for Sprites.
	Number           uint32
	answer, register immediate
}

// immediate is a constant or a slot, with no need to ask which: the other half is 0.
type immediate struct {
	value uint32
	slot  uint16
}

type opcode uint8

// In these, x is the instruction's first operand: Slots[a] >> shift & mask.
const (
	opTable       opcode = iota // go to targets[at+clamp(x, low, high)-low]
	opSearch                    // go to targets[at+i], for the first i with x <= highs[low+i]; i is at most high
	opSearchGauge               // the same, and narrow the gauge's range to that arm
	opMove                      // Slots[to] = x | low
	opMoveGauge                 // the same, and narrow the gauge's range to that value
	opApply                     // Slots[to] = op(size, x, Slots[b]|low)
	opDivide                    // Slots[to] = (x+low) / high, or the remainder
	opAnswer                    // Slots[to] = AnswerOf(x)
	opCall                      // Slots[to] = the answer to calls[at]
	opJump                      // go to target at
)

type instruction struct {
	opcode    opcode
	shift     uint8
	op        cargoset.Op
	size      cargoset.Size
	a, b, to  uint16
	keep      cargoset.Part
	mask      uint32
	needs     uint32
	low, high uint32
	at        int32
}

type call struct {
	input cargoset.Input
	// late is set if any of these slots is to be merged into the input.
	late                          bool
	param, offset, neighbourParam uint16
}

// Len returns the number of instructions.
func (p *Program) Len() int { return len(p.code) }

// String lists the program, one instruction to a line.
func (p *Program) String() string {
	if len(p.code) == 0 {
		return p.describe(p.entry) + "\n"
	}
	var b strings.Builder
	for pc := range p.code {
		fmt.Fprintf(&b, "%d: %s\n", pc, p.list(&p.code[pc]))
	}
	return b.String()
}

func (p *Program) list(in *instruction) string {
	x := fmt.Sprintf("s%d", in.a)
	if in.shift != 0 {
		x += fmt.Sprintf(">>%d", in.shift)
	}
	if in.mask != allBits>>in.shift {
		x += fmt.Sprintf("&%#x", in.mask)
	}
	switch in.opcode {
	case opTable:
		return "table " + x + p.listArms(in.at, in.high-in.low, func(i uint32) uint32 { return in.low + i })
	case opSearch, opSearchGauge:
		return "search " + x + p.listArms(in.at, in.high, func(i uint32) uint32 { return p.highs[in.low+i] })
	case opJump:
		return "-> " + p.describe(target(in.at))
	case opApply:
		x = fmt.Sprintf("%v%d %s, %v", in.op, 32-in.size, x, immediate{in.low, in.b})
	case opDivide:
		x = fmt.Sprintf("(%s + %d) %c%d %d", x, in.low, " /%"[in.keep], 32-in.size, in.high)
	case opAnswer:
		x = "answer " + x
	case opCall:
		x = p.calls[in.at].String()
	case opMove, opMoveGauge:
		if in.a == zeroSlot {
			x = fmt.Sprint(in.low)
		}
	}
	return fmt.Sprintf("s%d = %s", in.to, x)
}

func (p *Program) listArms(at int32, last uint32, high func(uint32) uint32) string {
	var b strings.Builder
	targets := p.targets[at:]
	for i := range last {
		if targets[i] != targets[i+1] {
			fmt.Fprintf(&b, " | <=%d -> %s", high(i), p.describe(targets[i]))
		}
	}
	return b.String() + " | else -> " + p.describe(targets[last])
}

func (p *Program) describe(t target) string {
	if t >= 0 {
		return fmt.Sprint(t)
	}
	o, s := p.outcomes[^t], "nothing"
	if o.Sprites != nil {
		s = fmt.Sprintf("sprites #%d", o.Number)
	} else if o.answer != (immediate{uint32(cargoset.Failed), zeroSlot}) {
		s = fmt.Sprintf("answer %v", o.answer)
	}
	if o.register != (immediate{0, zeroSlot}) {
		s += fmt.Sprintf(" with %v", o.register)
	}
	return s
}

func (i immediate) String() string {
	if i.slot != zeroSlot {
		return fmt.Sprintf("s%d", i.slot)
	}
	if i.value > 0xFFF {
		return fmt.Sprintf("%#x", i.value)
	}
	return fmt.Sprint(i.value)
}

func (c *call) String() string {
	if !c.late {
		return c.input.String()
	}
	return fmt.Sprintf("%v with %v, %v, %v", c.input, immediate{0, c.param}, immediate{0, c.offset}, immediate{0, c.neighbourParam})
}
