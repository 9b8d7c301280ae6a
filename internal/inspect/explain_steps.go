package inspect

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/nml"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vocabulary"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Step is one CargoSet on a walk. The steps of the procedures that it calls follow it.
type Step struct {
	// Depth counts the procedures under way.
	Depth int `json:"depth"`
	// Kind is "switch", "random", "sprites", "layout" or "undefined".
	Kind string `json:"kind"`
	// File and Sprite are where the CargoSet is defined.
	File   string `json:"file"`
	Sprite int    `json:"sprite"`
	// Source is empty until [Explanation.Name] has found it.
	Source nml.Place `json:"source,omitzero"`
	// Test is what decides the way on. For a switch, its Name is an NML expression.
	Test Reading `json:"test"`
	// Branch is the way taken, or the Subset picked.
	Branch string `json:"branch"`
	// Workings are the variables read and the registers written on the way to the Test, in order.
	Workings []Reading `json:"workings,omitempty"`
	// Repeat is set if an earlier Step of the Explanation says just the same.
	Repeat bool `json:"repeat,omitempty"`
}

// Reading is a variable or an expression, with its value.
type Reading struct {
	Name string `json:"name"`
	// Value is nil where there is none, as for a variable that is not available.
	Value *uint32 `json:"value,omitempty"`
	// Shown is the value for a reader, as in "7 (COAL)".
	Shown string `json:"shown,omitempty"`
	// Into names the register that the value is stored in, if any.
	Into string `json:"into,omitempty"`
}

func (r Reading) String() string {
	text := r.Name
	if r.Shown != "" && r.Shown != r.Name {
		text += " = " + r.Shown
	}
	if r.Into != "" {
		return r.Into + " ← " + text
	}
	return text
}

type recordedWalk struct {
	steps []Step
	// subset is empty unless the walk ended in one.
	subset spriteset.Subset
}

// stepRecorder is the Observer that turns walks into Steps.
type stepRecorder struct {
	explained
	glossary vocabulary.Glossary
	walks    []recordedWalk
	// walking is false between walks.
	walking bool
	// open are the switches whose Terms are being worked out, the innermost last.
	open []*explainedSwitch
	// from is the index of the Step that leads to the next CargoSet, or -1 at the start of a walk or procedure.
	from int
	// asked is the last question to the vehicle. It is a Random's if inRandom is set.
	asked    cargoset.Input
	inRandom bool
	seen     map[string]bool
}

func newStepRecorder(q explained) *stepRecorder {
	return &stepRecorder{explained: q, glossary: vocabulary.Glossary{Catalog: q.set.Catalog, Type: q.Vehicle.Type()}, seen: map[string]bool{}}
}

func (n *stepRecorder) takeWalks() (walks []recordedWalk) {
	walks, n.walks = n.walks, nil
	return walks
}

func (n *stepRecorder) walk() *recordedWalk { return &n.walks[len(n.walks)-1] }

func (n *stepRecorder) step(index int) *Step { return &n.walk().steps[index] }

func (n *stepRecorder) add(kind string, origin cargoset.Origin, depth int) int {
	w := n.walk()
	w.steps = append(w.steps, Step{Depth: depth, Kind: kind, File: origin.File, Sprite: origin.Sprite})
	return len(w.steps) - 1
}

// Enter implements [cargoset.Observer].
func (n *stepRecorder) Enter(set cargoset.CargoSet, depth int) {
	if !n.walking {
		n.walks, n.walking, n.from = append(n.walks, recordedWalk{}), true, -1
	}
	from := n.from
	n.from, n.inRandom = -1, false
	switch set := set.(type) {
	case *cargoset.Switch:
		n.open = append(n.open, newExplainedSwitch(set, n.add("switch", set.Origin, depth)))
		if len(set.Terms) == 0 {
			n.decide()
		}
		return
	case *cargoset.Random:
		n.from, n.inRandom = n.add("random", set.Origin, depth), true
		n.step(n.from).Branch = "no choices"
		return
	case *cargoset.Sprites:
		n.pick(set, depth)
	case *cargoset.Layout:
		n.lay(set, depth)
	case *cargoset.Undefined:
		step := n.step(n.add("undefined", set.Origin, depth))
		step.Test.Name, step.Branch = set.What, "not defined, so nothing"
	default:
		n.conclude(from, set)
	}
	if depth == 0 {
		n.walking = false
		n.markRepeats()
	}
}

// conclude adds an ending that has no place in the file to the Step that led to it.
func (n *stepRecorder) conclude(from int, end cargoset.CargoSet) {
	if from < 0 {
		return
	}
	switch step := n.step(from); end := end.(type) {
	case cargoset.Answer:
		step.Branch += ": return " + numeral(uint32(end))
	case cargoset.Computed:
		step.Branch = "return it"
	default:
		step.Branch += ": nothing"
	}
}

func (n *stepRecorder) markRepeats() {
	for i := range n.walk().steps {
		step := n.step(i)
		words := fmt.Sprint(step.File, step.Sprite, step.Test, step.Branch, step.Workings)
		step.Repeat, n.seen[words] = n.seen[words] && step.Kind != "sprites" && step.Kind != "layout", true
	}
}

func (n *stepRecorder) pick(sprites *cargoset.Sprites, depth int) {
	if n.glossary.Tiles != nil {
		n.pickForTile(sprites, depth)
		return
	}
	step := n.step(n.add("sprites", sprites.Origin, depth))
	fill := n.fill(sprites)
	list, stages, state := "loaded", len(sprites.Loaded), "under way"
	if fill.Loading {
		list, stages, state = "loading", len(sprites.Loading), "at a station"
	}
	if n.Unbought() {
		state = "not yet bought"
	} else if fill.Capacity > 0 {
		state += fmt.Sprintf(" with %d of %d", fill.Load, fill.Capacity)
	}
	switch subset, ok := sprites.Pick(fill); {
	case depth > 0 || n.glossary.Callback != 0:
		step.Test.Name, step.Branch = "in place of a result", "it fails"
	case !ok:
		step.Test.Name, step.Branch = state, "there is no "+list+" spriteset"
	default:
		_, first := n.locate(subset.First)
		n.walk().subset, step.Test.Name = subset, state
		step.Branch = fmt.Sprintf("%s spriteset %d of %d: sprites %d..%d", list, fill.Share().Stage(uint32(stages))+1, stages, first, first+int(subset.Count)-1)
	}
}

// Read implements [cargoset.Observer].
func (n *stepRecorder) Read(in cargoset.Input, _ uint32, available bool) {
	n.asked = in
	if available || n.inRandom {
		return
	}
	s := n.open[len(n.open)-1]
	term := &s.Terms[s.done]
	branch := "the first case"
	if len(s.Cases) == 0 {
		branch = "default"
	}
	n.finish(Reading{Name: n.name(in, term.Shift, s.mask(term)) + " is not available"}, branch)
}

// Chose implements [cargoset.Observer].
func (n *stepRecorder) Chose(r *cargoset.Random, choice int) {
	step := n.step(n.from)
	if len(r.Choices) == 1 {
		step.Test.Name, step.Branch = "no bits", "its only choice"
		return
	}
	step.Test = explainedValue(n.name(n.asked, 8+r.FirstBit%32, r.Bits()>>(r.FirstBit%32)), uint32(choice)).reading()
	step.Branch = fmt.Sprintf("choice %d of 0..%d", choice, len(r.Choices)-1)
}

// Term implements [cargoset.Observer].
func (n *stepRecorder) Term(_ *cargoset.Switch, i int, value, soFar uint32) {
	s := n.open[len(n.open)-1]
	term := &s.Terms[i]
	s.apply(term.Op, n.operand(s, term, value), soFar)
	s.done = i + 1
	if s.done == len(s.Terms) {
		n.decide()
	}
}

func (n *stepRecorder) decide() {
	s := n.open[len(n.open)-1]
	test, value := s.soFar.reading(), s.soFar.value
	if s.soFar.constant {
		test.Name = "constant" // often a parameter, written in while the set loaded
	}
	branch := "default"
	if i := slices.IndexFunc(s.Cases, func(c cargoset.Case) bool { return c.Low <= value && value <= c.High }); i >= 0 {
		branch = "case " + numeral(s.Cases[i].Low)
		if s.Cases[i].High != s.Cases[i].Low {
			branch += ".." + numeral(s.Cases[i].High)
		}
	}
	n.finish(test, branch)
}

// finish closes the innermost switch.
func (n *stepRecorder) finish(test Reading, branch string) {
	s := n.open[len(n.open)-1]
	n.open, n.from = n.open[:len(n.open)-1], s.step
	step := n.step(s.step)
	step.Test, step.Branch, step.Workings = test, branch, s.workingsFor(test)
}

// operand returns a Term's value as a formula.
func (n *stepRecorder) operand(s *explainedSwitch, term *cargoset.Term, value uint32) *formula {
	in := cargoset.Input{Variable: term.Variable, Param: term.Param}
	if in.Variable == cargoset.VarIndirect {
		in = cargoset.Input{Variable: cargoset.Variable(term.Param), Param: s.soFar.value}
	}
	mask := s.mask(term)
	isPlain := term.Shift == 0 && bits.TrailingZeros32(^mask) >= 8 && term.Division.Keep == arith.Undivided
	var name string
	switch in.Variable {
	case cargoset.VarAllOnes:
		return explainedConstant(value)
	case cargoset.VarProcedure:
		name = fmt.Sprintf("procedure_%d()", graphs.OriginOf(term.Procedure).Sprite)
		if !isPlain {
			name = fmt.Sprintf("(%s >> %d & 0x%X)", name, term.Shift, mask)
		}
	case cargoset.VarRegister:
		if f := s.recall(in.Param, value); f != nil && isPlain {
			return f
		}
		name = n.name(in, term.Shift, mask)
	case cargoset.VarLastValue:
		name = n.name(in, term.Shift, mask)
	default:
		in = n.asked
		name = n.name(in, term.Shift, mask)
	}
	f := explainedValue(divided(name, s.Size, term.Division), value)
	if term.Division.Keep == arith.Undivided {
		f.boolean, f.signBit = mask == 1, mask&^(mask>>1)
		f.words = n.wordsFor(s, in, term.Shift, mask)
	}
	s.note(f.reading())
	return f
}

func (n *stepRecorder) name(in cargoset.Input, shift uint8, mask uint32) string {
	return n.glossary.Name(in, shift, mask)
}

// wordsFor adds to the Glossary what only the file knows: the names of its parameters.
func (n *stepRecorder) wordsFor(s *explainedSwitch, in cargoset.Input, shift uint8, mask uint32) func(value uint32) string {
	for _, record := range n.set.GRFs {
		if in.Variable != vocabulary.VarParameter || record.File != s.Origin.File {
			continue
		}
		for _, p := range record.Parameters {
			if uint32(p.Slot) == in.Param && p.FirstBit == shift && bits.Len32(mask) <= int(p.Bits) {
				return func(value uint32) string { return p.Name + ": " + p.Format(value) }
			}
		}
	}
	unit := n.glossary.Unit(in, shift, mask)
	if unit == feature.InSubtype {
		return n.subtypeWords(in.Scope)
	}
	return func(value uint32) string { return n.glossary.Words(unit, value) }
}

// subtypeWords names the subtypes that the refit window offers for the cargo of the vehicle in a scope.
func (n *stepRecorder) subtypeWords(scope cargoset.Scope) func(value uint32) string {
	v := n.Vehicle.Parts()[0]
	if scope == cargoset.Parent {
		v = v.Consist().Front()
	}
	names := sync.OnceValue(func() map[uint32]string { return naming.Subtypes(v) })
	return func(value uint32) string { return names()[value] }
}
