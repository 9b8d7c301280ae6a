package compile

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
)

const (
	searchArms = len(instruction{}.arms)
	// A table may have this many entries for each arm. Past that, a tree of searches touches less memory.
	entriesForArm = 32
)

// emitter lays Decisions out, one layer after another, so that every jump goes forwards.
type emitter struct {
	*Program
	number func(*cargoset.Sprites) uint32
	// temps gives each computed Expr a slot of its own, and callNumbers each Call its place in calls.
	temps       map[*Expr]uint16
	callNumbers map[*Expr]uint32

	// ready has, for each Decision, the temps that every way to it has filled.
	ready map[*Decision]*big.Int
	// filled is the same for the Decision being laid out.
	filled *big.Int
	// jumps wait for their Decisions to have a place.
	jumps []jump
	// open are the ends that may ask for the next layer.
	open []int
}

// jump is one of an instruction's arms or, if pc is negative, an entry in the tables.
type jump struct {
	pc, index int
	to        *Decision
}

func newEmitter(number func(*cargoset.Sprites) uint32) *emitter {
	return &emitter{Program: new(Program), number: number, temps: map[*Expr]uint16{}, callNumbers: map[*Expr]uint32{}}
}

// layer adds the code for one walk.
func (e *emitter) layer(root *Decision) error {
	for _, pc := range e.open {
		e.code[pc].arms[0] = uint16(len(e.code))
	}
	e.open, e.jumps, e.ready = nil, nil, map[*Decision]*big.Int{root: new(big.Int)}
	starts := map[*Decision]uint16{}
	for _, d := range inOrder(root) {
		e.filled, starts[d] = e.ready[d], uint16(len(e.code))
		if delete(e.ready, d); d.Value == nil {
			e.end(d.End)
		} else {
			e.test(d)
		}
		if firstTemp+len(e.temps) > slots || len(e.code) >= math.MaxUint16 || limits.CompiledSize.Check(int64(len(e.tables))) != nil {
			return &limits.Error{Limit: limits.CompiledSize}
		}
	}
	for _, j := range e.jumps {
		if j.pc < 0 {
			e.tables[j.index] = starts[j.to]
		} else {
			e.code[j.pc].arms[j.index] = starts[j.to]
		}
	}
	return nil
}

// inOrder returns the Decisions under root, each before all that it leads to.
func inOrder(root *Decision) []*Decision {
	all, seen := []*Decision{root}, make([]bool, root.id+1)
	for i := 0; i < len(all); i++ {
		for _, arm := range all[i].Arms {
			if !seen[arm.Next.id] {
				seen[arm.Next.id] = true
				all = append(all, arm.Next)
			}
		}
	}
	// A Decision is made, and numbered, after those that it leads to.
	slices.SortFunc(all, func(a, b *Decision) int { return cmp.Compare(b.id, a.id) })
	return all
}

// draft is an instruction that has no place yet.
type draft struct {
	instruction
	operandInfo
}

func (e *emitter) add(d draft) int {
	e.Program.add(d.instruction, d.operandInfo)
	return len(e.code) - 1
}

func (e *emitter) end(end End) {
	value := cmp.Or(end.Answer, end.Register)
	d, constant := e.operandOrConstant(value)
	d.opcode, d.k[1] = opEnd, constant
	if sprites, ok := end.Set.(*cargoset.Sprites); ok {
		d.k[0] = e.number(sprites)
	}
	if pc := e.add(d); value != nil && value.Bounds.High >= cargoset.MoreLayers {
		e.open = append(e.open, pc)
	}
}

func (e *emitter) test(d *Decision) {
	x := e.operand(d.Value)
	span := Range{d.Arms[0].High, d.Arms[len(d.Arms)-2].High + 1}
	// A table would not tell how far a gauge is from the ends of its arm.
	if len(d.Arms) > searchArms && uint64(span.High-span.Low) < entriesForArm*uint64(len(d.Arms)) && x.from >= Gauges {
		e.table(x, d.Arms, span)
	} else {
		e.search(x, d.Arms)
	}
	for _, arm := range d.Arms {
		if ready := e.ready[arm.Next]; ready != nil {
			ready.And(ready, e.filled)
		} else {
			e.ready[arm.Next] = new(big.Int).Set(e.filled)
		}
	}
}

func (e *emitter) table(x draft, arms []Arm, span Range) {
	x.opcode, x.k = opTable, [3]uint32{span.Low, span.High, uint32(len(e.tables))}
	e.add(x)
	for r, next := range within(arms, span) {
		for range r.High - r.Low + 1 {
			e.jumps, e.tables = append(e.jumps, jump{-1, len(e.tables), next}), append(e.tables, 0)
		}
	}
}

// search adds a tree of searches, and returns where it starts.
func (e *emitter) search(x draft, arms []Arm) int {
	x.opcode, x.k = opSearch, [3]uint32{allBits, allBits, allBits}
	pc, ways := e.add(x), min(len(arms), searchArms)
	for i := range searchArms {
		way := min(i, ways-1)
		share := arms[way*len(arms)/ways : (way+1)*len(arms)/ways]
		if i < ways-1 {
			e.code[pc].k[i] = share[len(share)-1].High
		}
		if len(share) == 1 {
			e.jumps = append(e.jumps, jump{pc, i, share[0].Next})
		} else {
			subtree := e.search(x, share)
			e.code[pc].arms[i] = uint16(subtree)
		}
	}
	return pc
}
