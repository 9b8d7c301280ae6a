package compile

import (
	"iter"
	"math"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
)

// Result is how one walk ended.
type Result struct {
	// Number is the Host's for its Sprites, or 0 for a callback.
	Number uint32
	// Value is a callback's answer, or the recolour that a layer of a stack names.
	Value uint32
}

// Slack is how far an input can fall or rise with no change in a result.
type Slack struct{ Down, Up uint32 }

const gauges = 8

// Machine runs Programs. It allocates nothing, and belongs to one goroutine.
type Machine struct {
	// Subject answers for the inputs that are not Stored.
	Subject feature.Subject

	// While Watching, runs add to Needs the [Location.Needs] of each input that
	// they read, and narrow the Slacks to what would have led them the same way.
	Watching bool
	Needs    uint32
	// Gauged has a bit for each of the Slacks that counts.
	Gauged uint8
	Slacks [gauges]Slack

	// known has a bit for each procedure and call whose slot this run has filled.
	known uint64
	// Slots start with the Stored inputs, which the caller puts there. The rest are the Machine's.
	Slots [slots]uint32
}

// Watch starts Watching afresh.
func (m *Machine) Watch() { m.Watching, m.Needs, m.Gauged = true, 0, 0 }

// Note adds an input's Needs, and narrows its Gauge's Slack.
func (m *Machine) Note(needs uint32, gauge uint8, slack Slack) {
	m.Needs |= needs
	known := &m.Slacks[gauge%gauges]
	if m.Gauged>>(gauge%gauges)&1 != 0 {
		slack = Slack{min(slack.Down, known.Down), min(slack.Up, known.Up)}
	}
	*known = slack
	m.Gauged |= 1 << (gauge % gauges)
}

// Run follows a program to its end, and yields its Results.
//
// It is an iterator so that the compiler inlines it, with the caller's work on each Result, into one loop.
// watching must be the Machine's Watching. A caller that knows it to be false so loses the test.
func (m *Machine) Run(p *Program, watching bool) iter.Seq[Result] {
	m.known = 0
	return m.from(p, 0, watching)
}

func (m *Machine) from(p *Program, start target, watching bool) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		for at := int(start); at < len(p.code); {
			in := &p.code[at]
			x := m.Slots[in.from%slots] >> (in.shift % 32) & in.mask
			if watching {
				m.note(p.watches[at], in, x)
			}
			switch { //nolint:staticcheck // this tests the commonest first, which a tagged switch would not
			case in.opcode == opSearch:
				at = int(in.arms[in.arm(x)])
			case in.opcode == opYield:
				if !yield(Result{in.k[0], x | in.k[1]}) {
					return
				}
				at = int(in.arms[0])
			case in.opcode == opTable:
				at = int(p.entry(in, x))
			default:
				m.compute(p, in, x)
				at++
			}
		}
	}
}

func (m *Machine) compute(p *Program, in *instruction, x uint32) {
	to := &m.Slots[in.to%slots]
	switch in.opcode {
	case opCall:
		if m.learn(mostProcedures + in.k[0]) {
			*to = m.Subject.Read(&p.calls[in.k[0]])
		}
	case opApply:
		*to = in.op.Apply(in.size, x, m.Slots[in.k[1]%slots]|in.k[0])
	case opEvaluate:
		if m.learn(in.k[0]) {
			*to = m.evaluate(p, in.k[0])
		}
	default:
		*to = x | in.k[0]
	}
}

func (m *Machine) evaluate(p *Program, procedure uint32) (value uint32) {
	for result := range m.from(p, p.procedures[procedure], m.Watching) {
		value = result.Value
	}
	return value
}

// learn reports whether a slot has yet to be filled in this run. Those past the 64th always have.
func (m *Machine) learn(n uint32) bool {
	before, bit := m.known, uint64(1)<<n
	m.known |= bit
	return before&bit == 0
}

func (m *Machine) note(w watch, in *instruction, x uint32) {
	m.Needs |= w.needs
	if w.gauge != 0 {
		m.narrow(w.gauge, in, x)
	}
}

// narrow notes how far a gauge can move before an instruction that read x from
// it does something else. Bits below those that it reads are always free.
func (m *Machine) narrow(gauge uint8, in *instruction, x uint32) {
	var down, up uint32
	// A search of the low bits of a number leaves room to the ends of the arm taken.
	if in.opcode == opSearch && in.mask&(in.mask+1) == 0 {
		arm := in.arm(x)
		edges := [5]uint32{math.MaxUint32, in.k[0], in.k[1], in.k[2], math.MaxUint32}
		down, up = x-(edges[arm]+1), min(edges[arm+1], in.mask)-x
	}
	shift := (uint(in.shift) + uint(bits.TrailingZeros32(in.mask))) % 32
	below := uint32(1)<<shift - 1
	now := m.Slots[in.from%slots] & below
	m.Note(0, gauge, Slack{down<<shift | now, up<<shift | (below - now)})
}
