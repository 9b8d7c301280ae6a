package tile

import (
	"errors"
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// Placement says where and how a thing is to be built.
type Placement struct {
	// At is its north corner.
	At Point
	// View picks one of its views or layouts.
	View  uint8
	Owner resolve.Livery
	// Town is the one that it belongs to. If nil, that is the nearest.
	Town *Town
	// Unchecked builds it on any free tiles, whatever its set and the game would say of the land.
	Unchecked bool
	// UnderConstruction starts a house or an industry at its first stage. Otherwise it is [Finished].
	UnderConstruction bool
}

// ErrDoesNotFit is wrapped by the error for a thing that cannot be built where it was asked for.
var ErrDoesNotFit = errors.New("it does not fit")

// The reasons that several Kinds give for [ErrDoesNotFit].
const (
	offTheMap      = "that is off the map"
	needsLand      = "it cannot stand in water"
	needsWater     = "it must stand in water"
	needsLevelLand = "it needs level land"
	wrongSlope     = "the land slopes in the wrong direction"
	unsuitable     = "its set finds the site unsuitable"
)

// misfit returns the error for a tile that a thing cannot be built on.
func misfit(e *entry, at Point, why string) error {
	return fmt.Errorf("cannot build %v: %w at %v: %s", e, ErrDoesNotFit, at, why)
}

// checkView refuses a [Placement.View] that is past the last. noun is what the Kind calls one.
func checkView(e *entry, noun string, view uint8, count int) error {
	if int(view) >= count {
		return fmt.Errorf("cannot build %v in %s %d: it has %d, from 0", e, noun, view, count)
	}
	return nil
}

// checkFree refuses a tile that is off the map or taken.
func (m *Map) checkFree(e *entry, at Point) error {
	switch t, g := m.site(at), m.Ground(at); {
	case g.Cover == Void:
		return misfit(e, at, offTheMap)
	case t != nil:
		return misfit(e, at, fmt.Sprintf("%v is in the way", t.entry))
	case g.Host == Crossing:
		return misfit(e, at, "a bridge or tunnel is in the way")
	}
	return nil
}

// top returns the height of a tile's highest corner.
func (m *Map) top(at Point) int {
	slope, height := m.Slope(at)
	return int(height) + slope.rise()
}

// checkLevel refuses a tile that a levelled foundation cannot bring to some height.
func (m *Map) checkLevel(e *entry, at Point, level int) error {
	if slope, _ := m.Slope(at); slope&Steep != 0 || m.top(at) != level {
		return misfit(e, at, needsLevelLand)
	}
	return nil
}

// siteAllowed is the answer that allows a site. Those below it name a text, and those above one of the game's reasons.
const siteAllowed = 0x400

// refusal returns the error for the answer to a callback that checks a site, or nil if that allows it.
func refusal(e *entry, at Point, answer cargoset.Answer) error {
	reasons := [...]string{
		2: "it must be in the rainforest", 3: "it must be in the desert", 4: "it must be above the snow line", 5: "it must be below the snow line",
		6: "it cannot be on the sea", 7: "it cannot be on a canal", 8: "it cannot be on a river",
	}
	if answer < siteAllowed {
		if text := e.text(feature.FirstText+uint16(answer), nil); text != "" && text != game.UndefinedText {
			return misfit(e, at, fmt.Sprintf("its set says %q", text))
		}
	}
	switch code := int(answer) - siteAllowed; {
	case code == 0:
		return nil
	case code >= 2 && code < len(reasons):
		return misfit(e, at, reasons[code])
	}
	return misfit(e, at, unsuitable)
}

// slopeRefusal is refusal for objects and stations, whose sets allowed a slope with 0 before format 8.
func slopeRefusal(e *entry, at Point, answer cargoset.Answer) error {
	if e.set.OldFormat {
		answer ^= siteAllowed
	}
	return refusal(e, at, answer)
}

// allows puts a callback that forbids building with 0. Before format 8, only the low byte counts.
func (s *subject) allows(callback feature.TileCallback) bool {
	answer := s.ask(callback, 0, 0, noSlot)
	if s.self.set.OldFormat {
		return uint8(answer) != 0
	}
	return answer != 0
}
