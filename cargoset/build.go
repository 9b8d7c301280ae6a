package cargoset

import "github.com/newgrf-go/newgrf/spriteset"

// Stages returns a CargoSet that shows these Subsets, from empty to full,
// both at a station and under way.
func Stages(stages ...spriteset.Subset) *Sprites {
	return &Sprites{SpriteSet: spriteset.New(stages...)}
}

// On returns a Switch on one Term, such as one of the resolve package's named fields.
func On(term Term, otherwise CargoSet, first Case, more ...Case) *Switch {
	return &Switch{Terms: []Term{term}, Cases: append([]Case{first}, more...), Default: otherwise}
}

// Constant returns a Term that combines the value so far with a number.
func Constant(op Op, value uint32) Term {
	return Term{Op: op, Variable: VarAllOnes, Mask: value}
}

// ByStage picks from two lists of CargoSets as a SpriteSet picks from its
// Subsets. It serves where a stage is no Subset, but an Answer or nothing.
func ByStage(origin Origin, loading, loaded []CargoSet) CargoSet {
	atStation, underWay := byStage(origin, loading), byStage(origin, loaded)
	// With no vehicle VarLoading is not available, so the first Case is the purchase list's.
	cases := []Case{{1, 1, atStation}, {0, 0, underWay}}
	if len(loading) == 0 {
		cases[0], cases[1] = cases[1], cases[0]
	}
	return &Switch{Terms: []Term{{Variable: VarLoading, Mask: 1}}, Cases: cases, Origin: origin}
}

func byStage(origin Origin, stages []CargoSet) CargoSet {
	if len(stages) == 0 {
		return nil
	}
	s := &Switch{Terms: []Term{{Variable: VarStage, Param: uint32(len(stages)), Mask: 0xFFFF}}, Origin: origin}
	for i, set := range stages {
		s.Cases = append(s.Cases, Case{uint32(i), uint32(i), set})
	}
	return s
}
