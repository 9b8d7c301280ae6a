package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/resolve"
)

// The budgets for one part of a vehicle, at an Effort of 1.
const (
	combiningSteps = 150_000
	huntingSteps   = 400_000
	// mostCombinations is as many looks as anyone would read through.
	mostCombinations = 256
)

// collector gathers the looks of one part.
type collector struct {
	subject subject.Subject
	graphs  *subject.Graphs
	effort  int
	looks   []*collected
	byEnds  map[ends]*collected
	// byLayers holds one look for each picture, which different ends can share.
	byLayers map[string]*collected
	shown    [subject.Questions]map[subject.End]bool
	// partial is set if some paths in ordinary play were not followed.
	partial bool
}

type ends = [subject.Questions]subject.End

type collected struct {
	Look
	when wording.Condition
}

func newCollector(s subject.Subject, effort int) *collector {
	c := &collector{subject: s, graphs: s.Graphs(subject.Before), effort: effort, byEnds: map[ends]*collected{}, byLayers: map[string]*collected{}}
	for i := range c.shown {
		c.shown[i] = map[subject.End]bool{}
	}
	return c
}

// combine follows every path of ordinary play through all the layers together,
// which gives each combination with its whole condition. It reports whether it came to the end.
func (c *collector) combine() bool {
	x := subject.Explore(c.subject, true, combiningSteps*c.effort)
	full := func() bool { return len(c.looks) >= mostCombinations*c.effort }
	x.WalkAll(c.graphs[:], solve.NewHunt(func(any) bool { return !full() }), func(found []any) {
		var path ends
		for i, end := range found {
			path[i] = end.(subject.End)
		}
		c.take(x, path)
	})
	c.partial = x.Spent() || full()
	// With one graph there is nothing to combine.
	branches := func(graph solve.Expr) bool { return len(x.Solver.Ends(graph)) > 1 }
	return !c.partial || !slices.ContainsFunc(c.graphs.Layers()[1:], branches) && !branches(c.graphs[subject.Paint])
}

func (c *collector) take(x *subject.Explorer, path ends) {
	x.Steps -= 10
	if c.byEnds[path] == nil {
		x.Witness(func(w subject.Witness) bool {
			sight := w.See()
			return sight.Ends == path && c.record(w, sight, false) != nil
		})
	} else if !x.Feasible() {
		return
	}
	if look := c.byEnds[path]; look != nil {
		look.when.Add(x)
	}
}

// complete hunts each graph for the ends that have not been shown, in ordinary
// play and then in any state. It returns why some may be missing, or "".
func (c *collector) complete() (why string) {
	hurried := false
	for _, ordinary := range []bool{true, false} {
		if ordinary && !c.partial {
			continue
		}
		x := subject.Explore(c.subject, ordinary, huntingSteps*c.effort)
		x.Hurried, why = hurried, ""
		for graph := range c.graphs {
			why = cmp.Or(c.hunt(x, graph), why)
		}
		hurried = x.Spent()
	}
	return why
}

func (c *collector) hunt(x *subject.Explorer, graph int) (why string) {
	shown, unsure := c.shown[graph], map[subject.End]bool{}
	wanted := solve.NewHunt(func(end subject.End) bool { return end.Is != subject.Unasked && !shown[end] })
	x.Walk(c.graphs[graph], wanted, func(found any) {
		end := found.(subject.End)
		var look *collected
		before := len(c.looks)
		outcome := x.PlainestWitness(func(w subject.Witness, contrived bool) bool {
			if sight := w.See(); sight.Ends[graph] == end || end.Is == subject.Unknown {
				look = c.record(w, sight, contrived)
			}
			return look != nil
		})
		if look != nil && (x.Ordinary || look.Contrived || len(c.looks) > before) {
			look.when.Add(x)
			look.when.Partial = look.when.Partial || end.Is == subject.Unknown
		}
		if end.Is == subject.Unknown && outcome != subject.Impossible {
			why, shown[end] = subject.Unfollowed, true
		}
		unsure[end] = unsure[end] || outcome == subject.Unsure
	})
	for end, doubtful := range unsure {
		if doubtful && !shown[end] {
			why = cmp.Or(why, subject.NoStateFound)
		}
	}
	if x.Spent() && wanted.Remains(c.graphs[graph]) {
		return subject.OverBudget
	}
	return why
}

// record returns the look that a Witness shows, which is added if it is new.
func (c *collector) record(w subject.Witness, sight *subject.Sight, contrived bool) *collected {
	for i, end := range sight.Ends {
		c.shown[i][end] = true
	}
	layers := make([]Layer, len(sight.Layers))
	for i, l := range sight.Layers {
		layers[i] = Layer{First: l.First, Count: l.Count, Recolour: l.Recolour, BuiltIn: l.BuiltIn}
	}
	key := pictureKey(layers, sight)
	look := c.byLayers[key]
	if look == nil {
		about := c.subject.About()
		look = &collected{Look: Look{Parts: []int{about.Part}, Rotor: about.Rotor, Layers: layers, Contrived: contrived}}
		look.State, look.Index = w.State()
		c.byLayers[key], c.looks = look, append(c.looks, look)
	}
	c.byEnds[sight.Ends] = look
	return look
}

// pictureKey is equal for looks that differ in nothing but their owners' colours.
func pictureKey(layers []Layer, sight *subject.Sight) string {
	named := slices.ContainsFunc(sight.Ends[:], func(e subject.End) bool { return e.Named || e.Is == subject.Sprites && e.Recolour != 0 })
	layers = slices.Clone(layers)
	if named && len(layers) > 0 {
		// Even NoRecolour, if the set names it, differs from the owner's colours.
		return fmt.Sprint("named", layers)
	}
	for i := range layers {
		layers[i].Recolour = resolve.NoRecolour
	}
	return fmt.Sprint(layers)
}

// finish returns the looks with their conditions in words.
func (c *collector) finish() []Look {
	looks := make([]Look, len(c.looks))
	conditions := make([]*string, len(c.looks))
	var involved []*Look
	for i, look := range c.looks {
		look.when.Partial = look.when.Partial || c.partial && !look.Contrived
		said := look.when.Say(c.subject)
		looks[i] = look.Look
		looks[i].Condition, conditions[i] = said.Words, &looks[i].Condition
		if said.Involved {
			involved = append(involved, &looks[i])
		}
	}
	// What is left over by the others is better not spelt out.
	if len(involved) == 1 && len(looks) > 1 && !c.partial && !involved[0].Contrived {
		involved[0].Condition = "in every other state"
	}
	wording.NumberChoices(conditions)
	return looks
}
