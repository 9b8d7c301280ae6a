package resolve

import "github.com/newgrf-go/newgrf/cargoset/compile"

// form is a match's program for the map, cut down for a consist's make-up:
// what is left to decide once a vehicle's place, neighbours and refit are known.
// Vehicles for which the same is left share one. It is read-only.
type form struct {
	kind       formKind
	speedScale speedScale
	// fixed has the first count layers of a fixedForm.
	count uint8
	// recolour and lists are the one layer of a singleForm: under way, then loading.
	recolour Recolour
	lists    [2]stageList
	// catalog is the match's, a step nearer. It is nil in a blank form.
	catalog *Catalog

	program compile.Program
	fixed   [MaxLayers]compile.Layer

	match *match
	// older is the next in the match's list, and rank how many follow.
	older *form
	rank  int
}

type formKind uint8

const (
	blankForm  formKind = iota
	fixedForm           // nothing is left but the load stage and the direction
	singleForm          // the same, with just one layer, which always shows
	programForm
)

// mostForms bounds what a match keeps. Further make-ups share its whole program.
const mostForms = 128

// settle gives a vehicle the form for its make-up. p is its match's program for the map.
func (r *Resolver) settle(v *Vehicle, p *compile.Program) *form {
	list := &v.match().forms[bit(v.index == 0)]
	newest := list.Load()
	if r.settler == nil {
		r.settler = new(compile.Settler)
	}
	r.loadCommon(v, v.form.Load())
	r.loadRare(v, v.match(), request{})
	settled := r.settler.Settle(p, &r.machine)
	f := newest.find(settled)
	if f == nil && newest != nil && newest.rank >= mostForms {
		settled = p
		f = newest.find(p)
	}
	if f == nil {
		f = r.newForm(v.match(), settled, newest)
		list.CompareAndSwap(newest, f) // if another goroutine got in first, this form is just not shared
	}
	v.form.Store(f)
	return f
}

func (f *form) find(p *compile.Program) *form {
	for f != nil && !f.program.Equal(p) {
		f = f.older
	}
	return f
}

func (r *Resolver) newForm(m *match, p *compile.Program, older *form) *form {
	f := &form{kind: programForm, speedScale: m.blank.speedScale, program: *p.Clone(), catalog: m.catalog, match: m, older: older}
	if older != nil {
		f.rank = older.rank + 1
	}
	if p.Constant() {
		f.kind, f.count = fixedForm, uint8(r.machine.Run(p))
		f.fixed = r.machine.Layers
		first := f.fixed[0]
		f.recolour, f.lists = r.layerRecolour(first), [2]stageList{r.stages.list(first.Number, 0), r.stages.list(first.Number, 1)}
		if f.count == 1 && f.lists[0].count > 0 && f.lists[1].count > 0 {
			f.kind = singleForm
		}
	}
	return f
}
