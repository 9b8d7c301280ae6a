package compile

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Machine runs Programs. It allocates nothing, and belongs to one goroutine.
type Machine struct {
	// Inputs answers the Called inputs.
	Inputs cargoset.Inputs
	// Needs collects the Needs of each Stored input that runs read.
	Needs uint32
	// Holds is narrowed, for each gauge that runs read, to values that would
	// have led the same way. Only a caller who wants to know need reset these two.
	Holds [Gauges]Range

	question cargoset.Input // here so that handing it to an interface does not allocate
	// Slots start with the caller's [InputSlots]. The rest are the Machine's.
	Slots [slots]uint32
}

// Forget resets Needs and Holds.
func (m *Machine) Forget() {
	m.Needs = 0
	m.Holds = [Gauges]Range{anything, anything, anything, anything, anything, anything, anything, anything}
}

// Run follows a program to its end.
func (m *Machine) Run(p *Program) *Outcome {
	pc := p.entry
	for pc >= 0 {
		in := &p.code[pc]
		x := m.Slots[in.a%slots] >> (in.shift % 32) & in.mask
		m.Needs |= in.needs
		if in.opcode == opTable {
			pc = p.targets[uint32(in.at)+min(max(x, in.low), in.high)-in.low]
			continue
		}
		pc++
		switch in.opcode {
		case opSearch:
			pc = p.targets[int(in.at)+search(p.highs[in.low:in.low+in.high], x)]
		case opSearchGauge:
			pc = m.searchGauge(p, in, x)
		case opMove:
			m.Slots[in.to%slots] = x | in.low
		case opMoveGauge:
			m.narrow(in.a, in.shift+uint8(bits.TrailingZeros32(in.mask)), 0, 0)
			m.Slots[in.to%slots] = x
		case opApply:
			m.Slots[in.to%slots] = in.op.Apply(in.size, x, m.Slots[in.b%slots]|in.low)
		case opDivide:
			m.Slots[in.to%slots] = cargoset.Division{Keep: in.keep, Add: in.low, By: in.high}.Apply(in.size, x)
		case opAnswer:
			m.Slots[in.to%slots] = uint32(cargoset.AnswerOf(x, true))
		case opCall:
			m.Slots[in.to%slots], _ = m.Inputs.Read(m.complete(&p.calls[in.at]))
		case opJump:
			pc = target(in.at)
		}
	}
	return &p.outcomes[^pc]
}

// Answer returns the result of the callback that has just run.
func (m *Machine) Answer(o *Outcome) cargoset.Answer { return cargoset.Answer(m.value(o.answer)) }

// Register returns [cargoset.RegisterResult] for the run that has just ended.
func (m *Machine) Register(o *Outcome) uint32 { return m.value(o.register) }

func (m *Machine) value(i immediate) uint32 { return m.Slots[i.slot%slots] | i.value }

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

// search returns how many of the highs are below x.
func search(highs []uint32, x uint32) int {
	// Counting has no branch to mispredict, so halving pays only on long lists.
	const short = 8
	below := 0
	for len(highs) > short {
		if half := len(highs) / 2; highs[half] < x {
			below, highs = below+half, highs[half:]
		} else {
			highs = highs[:half]
		}
	}
	for _, high := range highs {
		below += int((uint64(high) - uint64(x)) >> 63)
	}
	return below
}

func (m *Machine) searchGauge(p *Program, in *instruction, x uint32) target {
	highs := p.highs[in.low : in.low+in.high+1]
	arm := search(highs[:in.high], x)
	var low uint32
	if arm > 0 {
		low = highs[arm-1] + 1
	}
	m.narrow(in.a, in.shift, x-low, highs[arm]-x)
	return p.targets[int(in.at)+arm]
}

// narrow notes that the bits of a gauge from shift up can go only so far down and up.
func (m *Machine) narrow(gauge uint16, shift uint8, down, up uint32) {
	shift %= 32
	now, hold := m.Slots[gauge%Gauges]>>shift, &m.Holds[gauge%Gauges]
	hold.Low = max(hold.Low, (now-down)<<shift)
	hold.High = min(hold.High, (now+up+1)<<shift-1)
}
