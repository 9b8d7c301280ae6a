package graphs

import "github.com/newgrf-go/newgrf/cargoset"

// ByStage picks from two lists of CargoSets as a SpriteSet picks from its
// Subsets. It serves where a stage is no Subset, but an Answer or nothing.
func ByStage(origin cargoset.Origin, loading, loaded []cargoset.CargoSet) cargoset.CargoSet {
	atStation, underWay := byStage(origin, loading), byStage(origin, loaded)
	// With no vehicle VarLoading is not available, so the first Case is the purchase list's.
	cases := []cargoset.Case{{Low: 1, High: 1, Set: atStation}, {Set: underWay}}
	if len(loading) == 0 {
		cases[0], cases[1] = cases[1], cases[0]
	}
	return &cargoset.Switch{Terms: []cargoset.Term{{Variable: cargoset.VarLoading, Mask: 1}}, Cases: cases, Origin: origin}
}

func byStage(origin cargoset.Origin, stages []cargoset.CargoSet) cargoset.CargoSet {
	if len(stages) == 0 {
		return nil
	}
	s := &cargoset.Switch{Terms: []cargoset.Term{{Variable: cargoset.VarStage, Param: uint32(len(stages)), Mask: 0xFFFF}}, Origin: origin}
	for i, set := range stages {
		s.Cases = append(s.Cases, cargoset.Case{Low: uint32(i), High: uint32(i), Set: set})
	}
	return s
}
