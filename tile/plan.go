package tile

import (
	"errors"
	"fmt"
	"math"
)

// PlanTile is one tile of a layout.
type PlanTile struct {
	// X and Y count from the north corner, up to 255. Only Water may lie before it.
	X, Y int16
	Type TypeID
	// Water builds nothing, but asks for open water there.
	Water bool
}

// checkPlan checks a layout whose tiles are of some Kind.
func (p *preparation) checkPlan(layout []PlanTile, kind Kind) error {
	taken, builds := make(map[Point]bool, len(layout)), false
	for _, t := range layout {
		step := t.from(Point{})
		if taken[step] {
			return fmt.Errorf("it has two tiles at %v", step)
		}
		taken[step] = true
		if t.Water {
			continue
		}
		if min(t.X, t.Y) < 0 || max(t.X, t.Y) > math.MaxUint8 {
			return fmt.Errorf("its tile at %v is not from 0 to %d tiles from its north corner", step, math.MaxUint8)
		}
		if _, err := p.entry(t.Type, kind); err != nil {
			return err
		}
		builds = true
	}
	if !builds {
		return errors.New("it builds nothing")
	}
	return nil
}

func (t PlanTile) from(north Point) Point { return north.Add(int(t.X), int(t.Y)) }
