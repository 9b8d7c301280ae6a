package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/resolve"
)

// makeUp returns the changes that a new vehicle shows in any state.
func (c *comparison) makeUp(p pair) (changes []string) {
	before, after := c.before.cargoes(p.before), c.after.cargoes(p.after)
	if gained := without(after, before); len(gained) > 0 {
		changes = append(changes, "it now carries "+strings.Join(gained, ", "))
	}
	if lost := without(before, after); len(lost) > 0 {
		changes = append(changes, "it no longer carries "+strings.Join(lost, ", "))
	}
	if !p.alike() {
		return append(changes, fmt.Sprintf("it is bought as %s, not %s", roles(p.after), roles(p.before)))
	}
	if was, is := p.before.Bought.Front().CanFlip(), p.after.Bought.Front().CanFlip(); was == nil && is != nil {
		changes = append(changes, "it can no longer be flipped")
	} else if was != nil && is == nil {
		changes = append(changes, "it can now be flipped")
	}
	for i, old := range p.before.Parts {
		latest := p.after.Parts[i]
		was, is := c.before.set.Catalog.Cargo(old.Cargo).Label, c.after.set.Catalog.Cargo(latest.Cargo).Label
		if was != is && p.after.PartType(i).Carries() && slices.Equal(before, after) {
			changes = append(changes, fmt.Sprintf("part %d is bought for %v, not %v", i+1, is, was))
		}
		if c.types[old.Type] != latest.Type {
			changes = append(changes, fmt.Sprintf("part %d is no longer of the type that it shared with other vehicles", i+1))
		}
		if length := latest.Length; length != old.Length {
			changes = append(changes, fmt.Sprintf("part %d is %d/8 long, not %d/8", i+1, length, old.Length))
		}
	}
	return append(changes, inDepot(p)...)
}

// compareRoom notes the parts that have room for a cargo in only one version, and so show a load only there.
func (w *worker) compareRoom(p pair, v *compared) {
	if len(v.MakeUp) > 0 || !w.session.RoomMayDiffer(p.before) {
		return
	}
	before, after := w.before.room(p.before), w.after.room(p.after)
	for i := range before {
		if gained := without(after[i], before[i]); len(gained) > 0 {
			v.MakeUp = append(v.MakeUp, fmt.Sprintf("part %d now has room for %s", i+1, strings.Join(gained, ", ")))
		}
		if lost := without(before[i], after[i]); len(lost) > 0 {
			v.MakeUp = append(v.MakeUp, fmt.Sprintf("part %d no longer has room for %s", i+1, strings.Join(lost, ", ")))
		}
	}
	if len(v.MakeUp) == 0 && !w.isWrittenAlike(p) {
		v.unfinished = vehicles.RoomVaries
	}
}

// room lists, for each part of a new vehicle, the cargoes of which it can hold any.
func (v *version) room(u *vehicles.Unit) [][]string {
	labels := make([][]string, len(u.Parts))
	world := v.set.Catalog.NewWorld()
	world.SetDate(trains.Introduced(u.Type))
	for cargo := range u.Cargoes.All() {
		bought, err := world.Assemble(u.Parts...)
		if err != nil {
			continue
		}
		_ = bought.Refit(cargo, 0) // One that cannot be refitted has its own cargo.
		for i, part := range bought.Vehicles() {
			if part.Cargo() == cargo && part.Capacity() > 0 {
				labels[i] = append(labels[i], v.set.Catalog.Cargo(cargo).Label.String())
			}
		}
	}
	return labels
}

func roles(u *vehicles.Unit) string {
	if len(u.Parts) == 1 {
		return "one " + u.Parts[0].Role.String()
	}
	return fmt.Sprintf("%d parts (%v to %v)", len(u.Parts), u.Parts[0].Role, u.Parts[len(u.Parts)-1].Role)
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) })
}

// inDepot returns the changes to the room that a rail vehicle's parts take in a depot or a list.
func inDepot(p pair) (changes []string) {
	const usualWidth = 29
	for i := 0; i < len(p.before.Parts) && p.before.Type.Kind == resolve.Train; i++ {
		old, latest := cmp.Or(p.before.PartType(i).Environment, &resolve.Environment{}), cmp.Or(p.after.PartType(i).Environment, &resolve.Environment{})
		if was, is := cmp.Or(old.DepotWidth, usualWidth), cmp.Or(latest.DepotWidth, usualWidth); was != is {
			changes = append(changes, fmt.Sprintf("in a depot a full length takes %d pixels, not %d", is, was))
		}
		if old.DepotOffset != latest.DepotOffset {
			changes = append(changes, fmt.Sprintf("in a depot it is drawn %d pixels down, not %d", latest.DepotOffset, old.DepotOffset))
		}
	}
	slices.Sort(changes)
	return slices.Compact(changes)
}
