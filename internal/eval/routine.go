package eval

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// routine is one question to a Graph, with its programs.
type routine struct {
	question feature.Question
	// guards lead to the program for a subject's make-up.
	guards guard
	// walks counts those since it was last compiled.
	walks atomic.Int32
	// older is the next in the Graph's list, and rank how many follow.
	older *routine
	rank  int

	// adding is held while guards and programs grow. Lookups do not take it.
	adding   sync.Mutex
	programs []*compile.Program
	// bytes is its share of what the Rules hold.
	bytes *atomic.Int64
}

// guard is a node in a tree that has a path for each make-up that was compiled.
// The compiler's next read depends only on the values so far, so the first guard
// under each node says what to read for all of them.
type guard struct {
	// input has value on the way here.
	input feature.Input
	value uint32
	// At the end of a path, done is set. program is nil there if the graph could not be compiled.
	done    bool
	program *compile.Program

	sibling *guard
	child   atomic.Pointer[guard]
}

// mostRoutines keeps each list short, whatever parameters callbacks are given.
const mostRoutines = 32

// routine returns nil if the Graph has been asked too many other questions.
func (g *Graph) routine(q feature.Question) *routine {
	list := &g.routines[(uint32(q.Callback)+q.Param1+q.Param1>>4)%uint32(len(g.routines))]
	newest := list.Load()
	for r := newest; r != nil; r = r.older {
		if r.question == q {
			return r
		}
	}
	rank := 0
	if newest != nil {
		rank = newest.rank + 1
	}
	if rank >= mostRoutines && q.Callback != 0 {
		return nil
	}
	added := &routine{question: q, older: newest, rank: rank}
	list.CompareAndSwap(newest, added) // if another goroutine got in first, this one is just not kept
	return added
}

// find returns the end of the path that a subject takes, or nil if its make-up has not been compiled.
func (r *routine) find(subject feature.Subject) *guard {
	at := r.guards.child.Load()
	for at != nil && !at.done {
		value := subject.Read(&at.input)
		for at != nil && at.value != value {
			at = at.sibling
		}
		if at != nil {
			at = at.child.Load()
		}
	}
	return at
}

// reading is a steady input with the value that the compiler took for granted.
type reading struct {
	input feature.Input
	value uint32
}

// add keeps a program, which may be nil, for the make-up that gave some readings.
// It returns the program, or an equal one that it had already.
func (r *routine) add(readings []reading, p *compile.Program, rules *Rules) *compile.Program {
	r.adding.Lock()
	defer r.adding.Unlock()
	bytes := 0
	if p != nil {
		if i := slices.IndexFunc(r.programs, p.Equal); i >= 0 {
			p = r.programs[i]
		} else {
			r.programs, bytes = append(r.programs, p), p.Bytes()
		}
	}
	at := &r.guards
	for _, read := range readings {
		first := at.child.Load()
		next := first
		for next != nil && next.value != read.value {
			next = next.sibling
		}
		if next == nil {
			next = &guard{input: read.input, value: read.value, sibling: first}
			at.child.Store(next)
			bytes += int(unsafe.Sizeof(*next))
		}
		at = next
	}
	at.child.Store(&guard{done: true, program: p})
	r.charge(rules, int64(bytes)+int64(unsafe.Sizeof(guard{})))
	return p
}

// charge counts memory against the catalog for as long as the routine lives.
func (r *routine) charge(rules *Rules, bytes int64) {
	if r.bytes == nil {
		r.bytes = new(atomic.Int64)
		runtime.AddCleanup(r, func(bytes *atomic.Int64) { rules.held.Add(-bytes.Load()) }, r.bytes)
	}
	r.bytes.Add(bytes)
	rules.held.Add(bytes)
}

func (r *Rules) isFull() bool { return limits.CompiledBytes.Check(r.held.Load()) != nil }
