package eval

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// routine is one question to a Graph, with its programs.
type routine struct {
	question feature.Question
	// guards lead to the program for a subject's make-up.
	guards guard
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
	// reading is what leads here.
	reading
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
		at = at.with(subject.Read(&at.input))
		if at != nil {
			at = at.child.Load()
		}
	}
	return at
}

// with returns the guard for a value, among this one and its siblings.
func (g *guard) with(value uint32) *guard {
	for g != nil && g.value != value {
		g = g.sibling
	}
	return g
}

// reading is a steady input with the value that the compiler took for granted.
type reading struct {
	input feature.Input
	value uint32
}

// add keeps a program, which may be nil, for the make-up that gave some readings.
// It returns its own copy, which other make-ups may share.
func (r *routine) add(readings []reading, p *compile.Program, rules *Rules) *compile.Program {
	r.adding.Lock()
	defer r.adding.Unlock()
	bytes := 0
	if p != nil {
		if i := slices.IndexFunc(r.programs, p.Equal); i >= 0 {
			p = r.programs[i]
		} else {
			p = p.Clone()
			r.programs, bytes = append(r.programs, p), p.Bytes()
		}
	}
	at := &r.guards
	for len(readings) > 0 {
		next := at.child.Load().with(readings[0].value)
		if next == nil {
			break
		}
		at, readings = next, readings[1:]
	}
	// The rest of the path is new. It is whole before any lookup can see it.
	path := make([]guard, len(readings)+1)
	for i, read := range readings {
		path[i].reading = read
		path[i].child.Store(&path[i+1])
	}
	path[len(readings)].done, path[len(readings)].program = true, p
	if len(readings) > 0 {
		path[0].sibling = at.child.Load()
	}
	at.child.Store(&path[0])
	r.charge(rules, int64(bytes+len(path)*int(unsafe.Sizeof(path[0]))))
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
