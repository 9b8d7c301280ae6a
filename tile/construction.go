package tile

import "github.com/newgrf-go/newgrf/internal/feature"

// Finished is the last stage of construction. The first is 0.
const Finished = 3

func (t *site) hasStages() bool { return t.kind == KindHouse || t.kind == KindIndustryTile }

// Stage returns how far the construction of a house's or an industry's tile has come. Any other tile is [Finished].
func (m *Map) Stage(at Point) uint8 {
	if t := m.site(at); t != nil && t.hasStages() {
		return t.stage
	}
	return Finished
}

// SetStage puts a house or an industry at the start of a stage of construction, and asks its set nothing.
// The tile loop takes it on from there.
func (b *Building) SetStage(stage uint8) {
	b.set(feature.HouseWork, 0, 0, 0)
	for t := range b.sites {
		if t.kind == KindIndustryTile {
			t.counter = 0
		}
		if t.hasStages() {
			b.town.m.setStage(t, stage)
		}
	}
}

// setStage lets the tiles around keep their programs, since no variable gives another tile's stage.
func (m *Map) setStage(t *site, stage uint8) {
	stage = min(stage, Finished)
	if stage != t.stage {
		t.stage = stage
		m.forget(t)
		m.touch(t)
	}
}
