package resolve

import (
	"sync/atomic"

	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/override"
)

// routine is one request to a match, and its program once it has one.
type routine struct {
	request request
	front   bool
	// walks counts down the times that the plain walk is to serve before compiling.
	walks   atomic.Int32
	program atomic.Pointer[compile.Program]
	// older is the next in the match's list, and rank how many follow.
	older *routine
	rank  int
}

const (
	// Compiling costs about as much as this many walks. Most callbacks are asked only a few times.
	walksBeforeCompiling = 200
	// mostRoutines keeps the list short, whatever parameters callbacks are given.
	mostRoutines = 16
)

// program returns the compiled form of a request, or nil if the plain walk is to serve.
// Goroutines that race here at worst compile the same program twice.
func (m *match) program(q request, front bool) *compile.Program {
	r := m.routines.Load()
	for r != nil && (r.request != q || r.front != front) {
		r = r.older
	}
	if r == nil {
		if r = m.addRoutine(q, front); r == nil {
			return nil
		}
	}
	if p := r.program.Load(); p != nil || r.walks.Load() < 0 || r.walks.Add(-1) != -1 {
		return p
	}
	b := &binder{match: m, request: q, front: front, unbuilt: m.key.Cargo == override.Purchase}
	p, _ := compile.Compile(m.root(q), m.options(b)) // what cannot be compiled is walked
	r.program.Store(p)
	return p
}

func (m *match) addRoutine(q request, front bool) *routine {
	newest, rank := m.routines.Load(), 0
	if newest != nil {
		rank = newest.rank + 1
	}
	seldom := q.callback != 0 && q.callback != CallbackRecolour
	if seldom && rank >= mostRoutines {
		return nil
	}
	r := &routine{request: q, front: front, older: newest, rank: rank}
	if seldom {
		r.walks.Store(walksBeforeCompiling)
	}
	m.routines.CompareAndSwap(r.older, r)
	return r
}
