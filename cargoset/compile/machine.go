package compile

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Layer is how one walk ended.
type Layer struct {
	// Number is what the Options gave for its Sprites.
	Number uint32
	// Value is the Answer, or [cargoset.RegisterResult], or 0, as the Options wanted.
	Value uint32
}

// Machine runs Programs. It allocates nothing, and belongs to one goroutine.
type Machine struct {
	// Inputs answers the Called inputs.
	Inputs cargoset.Inputs
	// Layers has the result of the last run. Past those counted, it has the last
	// walk that gave no Sprites, so a callback's Answer is in the first.
	Layers [MaxLayers]Layer

	watching bool
	// Needs collects the Needs of each Stored input that watched runs read.
	Needs uint32
	// Holds has, for each gauge, the values that would have led all watched runs the same way.
	Holds [Gauges]Range

	// asked has a bit for each of the first 64 calls that this run has made.
	asked    uint64
	question cargoset.Input // here so that handing it to an interface does not allocate
	// Slots start with the caller's [InputSlots]. The rest are the Machine's.
	Slots [slots]uint32
}

var holdsAlways = [Gauges]Range{anything, anything, anything, anything, anything, anything, anything, anything}

// Watch resets Needs and Holds, and has runs record them until [Machine.StopWatching].
func (m *Machine) Watch() { m.watching, m.Needs, m.Holds = true, 0, holdsAlways }

// StopWatching leaves Needs and Holds as they are.
func (m *Machine) StopWatching() { m.watching = false }

// Run follows a program to its end, and returns how many Layers have Sprites.
func (m *Machine) Run(p *Program) (layers uint) {
	m.asked = 0
	for pc := uint(0); ; {
		in := &p.code[pc]
		x := m.operand(in)
		if m.watching {
			if m.Needs |= p.operands[pc].needs; in.from < Gauges {
				m.narrow(in, x)
			}
		}
		switch in.opcode {
		case opSearch:
			pc = uint(in.arms[in.arm(x)])
		case opEnd:
			value := x | in.k[1]
			m.Layers[layers%MaxLayers] = Layer{in.k[0], value}
			layers += uint(-uint64(in.k[0]) >> 63)
			// The Value's top bit, spread over all the rest, says whether to go on.
			if pc = uint(in.arms[0] & uint16(int32(value)>>31)); pc == 0 {
				return layers
			}
		case opTable:
			pc = uint(p.entry(in, x))
		default:
			m.compute(p, in, x)
			pc = uint(in.arms[0])
		}
	}
}

func (m *Machine) operand(in *instruction) uint32 {
	return m.Slots[in.from%slots] >> (in.shift % 32) & in.mask
}

func (m *Machine) compute(p *Program, in *instruction, x uint32) {
	switch in.opcode {
	case opCall:
		bit := uint64(1) << in.k[0]
		if m.asked&bit != 0 {
			return
		}
		m.asked |= bit
		x, _ = m.Inputs.Read(m.complete(&p.calls[in.k[0]]))
	case opApply:
		x = in.op.Apply(in.size, x, m.Slots[in.k[1]%slots]|in.k[0])
	case opDivide:
		x = cargoset.Division{Add: in.k[0], By: in.k[1], Keep: cargoset.Part(in.k[2])}.Apply(in.size, x)
	case opAnswer:
		x = uint32(cargoset.AnswerOf(x, true))
	default:
		x |= in.k[0]
	}
	m.Slots[in.to%slots] = x
}

func (m *Machine) complete(c *call) *cargoset.Input {
	if !c.late {
		return &c.input
	}
	m.question = c.input
	m.question.Param |= m.Slots[c.param%slots]
	m.question.Offset |= m.Slots[c.offset%slots]
	m.question.NeighbourParam |= m.Slots[c.neighbourParam%slots]
	return &m.question
}

// narrow notes how far a gauge can move before an instruction that read x from
// it does something else. Bits below those that it reads are always free.
func (m *Machine) narrow(in *instruction, x uint32) {
	var down, up uint32
	// A search of the low bits of a number leaves room to the ends of the arm taken.
	if in.opcode == opSearch && in.mask&(in.mask+1) == 0 {
		arm := in.arm(x)
		edges := [5]uint32{allBits, in.k[0], in.k[1], in.k[2], allBits}
		down, up = x-(edges[arm]+1), min(edges[arm+1], in.mask)-x
	}
	shift := (uint(in.shift) + uint(bits.TrailingZeros32(in.mask))) % 32
	now, holds := m.Slots[in.from%Gauges]>>shift, &m.Holds[in.from%Gauges]
	holds.Low = max(holds.Low, (now-down)<<shift)
	holds.High = min(holds.High, (now+up+1)<<shift-1)
}
