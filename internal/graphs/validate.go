// Package graphs checks and searches whole graphs of CargoSets.
package graphs

import (
	"errors"
	"fmt"
	"iter"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Children yields the CargoSets that a set refers to, procedures first, perhaps with repeats and nils.
func Children(set cargoset.CargoSet) iter.Seq[cargoset.CargoSet] {
	return func(yield func(cargoset.CargoSet) bool) {
		switch set := set.(type) {
		case *cargoset.Switch:
			for i := range set.Terms {
				if set.Terms[i].Variable == cargoset.VarProcedure && !yield(set.Terms[i].Procedure) {
					return
				}
			}
			for _, c := range set.Cases {
				if !yield(c.Set) {
					return
				}
			}
			yield(set.Default)
		case *cargoset.Random:
			for _, choice := range set.Choices {
				if !yield(choice) {
					return
				}
			}
		}
	}
}

// Validator checks that graphs are safe to walk. It looks at a node once,
// however many graphs share it. The zero value is ready to use.
type Validator struct {
	// Sprites lists every distinct Sprites node met, in a repeatable order.
	Sprites []*cargoset.Sprites

	costs map[cargoset.CargoSet]cost
}

// Subsets returns those at the end of any path from some roots, in a repeatable order and perhaps more than once.
// The search of a graph that is not valid stops at its fault.
func Subsets(roots ...cargoset.CargoSet) (subsets []spriteset.Subset) {
	var v Validator
	for _, root := range roots {
		_ = v.Validate(root)
	}
	for _, leaf := range v.Sprites {
		subsets = append(append(subsets, leaf.Loading...), leaf.Loaded...)
	}
	return subsets
}

// cost bounds any walk from a node. The zero cost marks a node being visited.
type cost struct{ steps, depth int32 }

// Validate reports a cycle, an empty Subset, a malformed node, or a graph that
// is too deep or could take too many steps.
func (v *Validator) Validate(root cargoset.CargoSet) error {
	if v.costs == nil {
		v.costs = map[cargoset.CargoSet]cost{}
	}
	_, err := v.visit(root, 1)
	return err
}

func (v *Validator) visit(set cargoset.CargoSet, depth int32) (cost, error) {
	switch set.(type) {
	case nil, cargoset.Answer, cargoset.Computed, *cargoset.Undefined:
		return cost{}, nil
	}
	c, seen := v.costs[set]
	if seen && c.depth == 0 {
		return c, fmt.Errorf("%v: cycle: it leads back to itself", OriginOf(set))
	}
	if err := limits.Depth.Check(int64(depth + c.depth)); err != nil {
		return c, fmt.Errorf("%v: %w", OriginOf(set), err)
	}
	if seen {
		return c, nil
	}
	if err := v.checkNode(set); err != nil {
		return c, err
	}
	v.costs[set] = cost{}
	c, err := v.measure(set, depth)
	if err != nil {
		delete(v.costs, set)
		return c, err
	}
	v.costs[set] = c
	return c, nil
}

// measure adds up a node's terms, all its procedures and its costliest target.
func (v *Validator) measure(set cargoset.CargoSet, depth int32) (cost, error) {
	steps, procedures := int64(1), 0
	if s, ok := set.(*cargoset.Switch); ok {
		steps += int64(len(s.Terms))
		for i := range s.Terms {
			if s.Terms[i].Variable == cargoset.VarProcedure {
				procedures++
			}
		}
	}
	var worst cost
	for child := range Children(set) {
		c, err := v.visit(child, depth+1)
		if err != nil {
			return c, err
		}
		worst.depth = max(worst.depth, c.depth)
		procedures--
		if procedures >= 0 {
			steps += int64(c.steps)
		} else {
			worst.steps = max(worst.steps, c.steps)
		}
	}
	steps += int64(worst.steps)
	if err := limits.LookupSteps.Check(steps); err != nil {
		return worst, fmt.Errorf("%v: %w", OriginOf(set), err)
	}
	return cost{int32(steps), worst.depth + 1}, nil
}

func (v *Validator) checkNode(set cargoset.CargoSet) error {
	if set == (*cargoset.Sprites)(nil) || set == (*cargoset.Switch)(nil) || set == (*cargoset.Random)(nil) || set == (*cargoset.Layout)(nil) {
		return fmt.Errorf("CargoSet is a nil %T: use a plain nil for nothing", set)
	}
	var err error
	switch set := set.(type) {
	case *cargoset.Sprites:
		err = set.Validate()
		v.Sprites = append(v.Sprites, set)
	case *cargoset.Layout:
		err = checkLayout(set)
	case *cargoset.Switch:
		err = checkSwitch(set)
	case *cargoset.Random:
		if set.From > cargoset.BehindRun || set.Scope > cargoset.Parent {
			err = errors.New("unknown Anchor or Scope")
		}
	}
	if err != nil {
		return fmt.Errorf("%v: %w", OriginOf(set), err)
	}
	return nil
}

func checkSwitch(s *cargoset.Switch) error {
	if s.Size != arith.Dword && s.Size != arith.Word && s.Size != arith.Byte || s.Scope > cargoset.Parent {
		return errors.New("unknown Size or Scope")
	}
	for i := range s.Terms {
		if s.Terms[i].Shift >= 32 {
			return fmt.Errorf("term %d shifts by %d bits: the most is 31", i, s.Terms[i].Shift)
		}
	}
	return nil
}

func checkLayout(l *cargoset.Layout) error {
	hasBox := false
	for i, part := range l.Parts {
		hasBox = hasBox || part.Kind == spriteset.Box
		switch {
		case part.Kind > spriteset.Child || part.Kind == spriteset.Foundation:
			return fmt.Errorf("part %d of a Layout is neither Ground, an Overlay, a Box nor a Child", i)
		case part.Kind == spriteset.Child && !hasBox:
			return fmt.Errorf("part %d of a Layout is a Child with no Box before it", i)
		case part.Kind < spriteset.Box && hasBox:
			return fmt.Errorf("part %d of a Layout lies on the ground, but follows a Box", i)
		}
	}
	return limits.LayoutParts.Check(int64(len(l.Parts)))
}

// OriginOf returns where a CargoSet was defined, or the zero Origin.
func OriginOf(set cargoset.CargoSet) cargoset.Origin {
	switch set := set.(type) {
	case *cargoset.Sprites:
		return set.Origin
	case *cargoset.Switch:
		return set.Origin
	case *cargoset.Random:
		return set.Origin
	case *cargoset.Layout:
		return set.Origin
	case *cargoset.Undefined:
		return set.Origin
	}
	return cargoset.Origin{}
}
