// Package spriteset holds the leaves of a vehicle's graphics: runs of sprites,
// and the rules that pick one by how full the vehicle is and which way it faces.
package spriteset

import (
	"fmt"
	"math"
)

// SpriteID names one sprite. What the number means is up to whoever fills the
// catalog: the only rule is that the sprites of a [Subset] are consecutive.
type SpriteID uint32

// Subset is a run of consecutive sprites, one for each direction.
// Symmetric vehicles have 4, most others 8.
type Subset struct {
	First SpriteID
	Count uint16
}

// Sprite returns the sprite for a direction, or for a rotor's frame.
// A short Subset repeats. The Subset must not be empty.
func (s Subset) Sprite(d Direction) SpriteID {
	return s.First + SpriteID(d)%SpriteID(s.Count)
}

// SpriteSet lists a vehicle's Subsets from empty to full.
type SpriteSet struct {
	// Loading is used while the vehicle stands at a station.
	Loading []Subset
	// Loaded is used under way.
	Loaded []Subset
}

// Fill is the part of a vehicle's state that picks a Subset.
type Fill struct {
	Load, Capacity uint16
	// Loading is true while the vehicle stands at a station.
	Loading bool
}

// Share is how full a vehicle is, in 2³²ths, and always less than the whole.
type Share uint32

// Share returns how full the vehicle is. A Capacity of 0 counts as 1.
func (f Fill) Share() Share {
	capacity := max(uint64(f.Capacity), 1)
	// Rounding up keeps Stage exact: the error is too small to reach the next stage.
	return Share(min((uint64(f.Load)<<32+capacity-1)/capacity, math.MaxUint32))
}

// Stage returns which of n stages shows the Share: load × n / capacity, rounded
// down, or the last. n must be from 1 to 65,535.
func (s Share) Stage(n uint32) uint32 { return uint32(uint64(s) * uint64(n) >> 32) }

// Pick returns the Subset for a fill. It reports false if the list for that
// state is empty: the other list is no substitute.
func (s *SpriteSet) Pick(f Fill) (Subset, bool) {
	stages := s.Loaded
	if f.Loading {
		stages = s.Loading
	}
	if len(stages) == 0 {
		return Subset{}, false
	}
	return stages[f.Share().Stage(uint32(len(stages)))], true
}

// PurchaseFill returns the fill that the purchase list shows: the first
// loading stage if there is one, else the first loaded one.
func (s *SpriteSet) PurchaseFill() Fill { return Fill{Loading: len(s.Loading) > 0} }

// Validate reports the first empty Subset.
func (s *SpriteSet) Validate() error {
	if err := validate("loading", s.Loading); err != nil {
		return err
	}
	return validate("loaded", s.Loaded)
}

func validate(list string, stages []Subset) error {
	if len(stages) > math.MaxUint16 {
		return fmt.Errorf("%d %s stages: the most is %d", len(stages), list, math.MaxUint16)
	}
	for i, subset := range stages {
		if subset.Count == 0 {
			return fmt.Errorf("%s stage %d: empty Subset", list, i)
		}
	}
	return nil
}
