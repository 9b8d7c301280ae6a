package tile

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/spriteset"
)

// stills are the Looks that last until a tile's make-up changes, or something happens to the whole Map. Many tiles share each.
type stills struct {
	// looks count their Z from the tile's lowest corner.
	looks  []still
	byHash map[uint64]uint16
}

type still struct {
	Look
	// few has its first Pieces, to be copied whole whatever their number: a loop's end would be mispredicted.
	few [6]spriteset.Piece
}

// seldom are the events that a still waits for. Each has a list of watchers, which lose theirs when it comes.
const seldom = feature.WithDay | feature.WithMonth | feature.WithYear | feature.WithHost | feature.WithCensus | feature.WithTown

// keepingStill is for a Kind whose Pieces come from code, where no program can hold them.
// It draws a tile once for each make-up and, if its sets read them, for each date or change in the towns.
func keepingStill(draw func(*subject)) func(*subject) {
	return func(s *subject) {
		t := s.self
		if t.still != 0 {
			s.look.Layout, s.look.Z = s.m.stills.append(s.look.Layout, t)
			s.needs |= t.needs
			return
		}
		first, z, needs := len(s.look.Layout), s.look.Z, s.needs
		s.needs = 0
		draw(s)
		// Its walls are not known if a neighbour's callback has a say in them.
		if s.needs&^seldom == 0 && t.is(isPlaced) && (t.slope == Flat || s.hiddenWalls()|wallsKnown == t.walls) {
			t.still = s.m.stills.number(Look{Layout: s.look.Layout[first:], Z: s.look.Z - z})
			t.needs = s.needs
			s.m.addWatcher(t)
		}
		s.needs |= needs
	}
}

// repaintStation drops the Looks that its tiles have kept, as those hold its colour.
func repaintStation(b *Building) {
	for t := range b.sites {
		t.still = 0
	}
}

// dependsOn keeps the subject's Look from counting as still, unless the program in a slot always gives the same.
// Otherwise that may have read its Station with no reader being called.
func (s *subject) dependsOn(in slot) {
	if p := s.self.programs[in]; p == nil || !p.IsConstant {
		s.needs |= feature.WithTile | feature.WithBuilding
	}
}

// append adds a tile's Pieces, and returns the Z of its Look.
func (s *stills) append(to spriteset.Layout, t *site) (spriteset.Layout, int) {
	look := &s.looks[t.still-1]
	if start := len(to); len(look.Layout) <= len(look.few) && cap(to)-start >= len(look.few) {
		*(*[len(look.few)]spriteset.Piece)(to[start:cap(to)]) = look.few
		to = to[:start+len(look.Layout)]
	} else {
		to = append(to, look.Layout...)
	}
	return to, int(t.height)*Level + look.Z
}

// number returns a Look's place, from 1, or 0 if there is no more room.
func (s *stills) number(look Look) uint16 {
	hash := look.hash()
	if s.byHash[hash] == 0 && len(s.looks) < math.MaxUint16 {
		if s.byHash == nil {
			s.byHash = map[uint64]uint16{}
		}
		kept := still{Look: Look{Layout: slices.Clone(look.Layout), Z: look.Z}}
		copy(kept.few[:], look.Layout)
		s.looks = append(s.looks, kept)
		s.byHash[hash] = uint16(len(s.looks))
	}
	return s.byHash[hash]
}
