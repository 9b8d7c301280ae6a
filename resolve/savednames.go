package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// stableName identifies a vehicle type, cargo or track whatever the order of the sets.
type stableName struct {
	kind  Kind
	label Label // a vehicle type's Scope
	// number is a vehicle type's LocalID, 1 for a tramway, or the slot of a cargo or track that has no label.
	number uint16
	// nth tells apart those that are otherwise the same.
	nth uint16
}

// listedName is a stableName, with what helps to say that it is missing.
type listedName struct {
	stableName
	title string
	// drawnBy is the set that gave a vehicle type its graphics.
	drawnBy Label
}

// stableNames holds the names of all that a Catalog's numbers can stand for.
type stableNames struct {
	types, cargoes []listedName
	// tracks has MaxTracks for each Kind.
	tracks []listedName
}

func (c *Catalog) stableNames() stableNames {
	var all stableNames
	for _, t := range c.VehicleTypes() {
		name := listedName{stableName: stableName{kind: t.Kind, label: t.Scope, number: t.LocalID}, title: t.Name}
		if t.Environment != nil {
			name.drawnBy = t.Environment.GRFID
		}
		all.types = append(all.types, name)
	}
	for slot := range uint16(1 << 8) {
		name := stableName{number: slot}
		if cargo := c.Cargo(CargoType(slot)); !cargo.Unused && cargo.Label != "" {
			name = stableName{label: cargo.Label}
		}
		all.cargoes = append(all.cargoes, listedName{stableName: name})
	}
	for kind := range Aircraft + 1 {
		for id := range TrackID(game.MaxTracks) {
			name := stableName{kind: kind, number: uint16(id)}
			if track := c.track(kind, id); track.Label != "" {
				name = stableName{kind: kind, label: track.Label, number: uint16(bit(track.Tram))}
			}
			all.tracks = append(all.tracks, listedName{stableName: name})
		}
	}
	for _, names := range all.lists() {
		seen := map[stableName]uint16{}
		for i, name := range *names {
			(*names)[i].nth = seen[name.stableName]
			seen[name.stableName]++
		}
	}
	return all
}

func (n *stableNames) lists() [3]*[]listedName {
	return [...]*[]listedName{&n.types, &n.cargoes, &n.tracks}
}

func (e *encoder) putNames(all stableNames) {
	for _, names := range all.lists() {
		e.PutCount(len(*names))
		for _, name := range *names {
			e.Put(savedName{uint8(name.kind), name.number, name.nth})
			e.PutText(string(name.label))
			e.PutText(name.title)
			e.PutText(string(name.drawnBy))
		}
	}
}

func (d *decoder) names() (all stableNames) {
	for _, names := range all.lists() {
		for range d.Count(limits.VehicleTypes.Max) {
			saved := get[savedName](d)
			name := listedName{stableName: stableName{kind: Kind(saved.Kind), number: saved.Number, nth: saved.Nth}}
			name.label = Label(d.Text())
			name.title = d.Text()
			name.drawnBy = Label(d.Text())
			*names = append(*names, name)
		}
	}
	return all
}

// MissingError lists all that a saved Fleet needs and a Catalog lacks.
type MissingError struct {
	// Sets are the GRFIDs of those that are not loaded, or not active.
	Sets []Label
	// VehicleTypes are described in words. They include those of the missing Sets.
	VehicleTypes    []string
	Cargoes, Tracks []Label
}

func (e *MissingError) Error() string {
	var sets []string
	for _, set := range e.Sets {
		sets = append(sets, set.Hex())
	}
	wants := slices.Concat(listed("the set", sets), listed("the vehicle", e.VehicleTypes), listed("the cargo", e.Cargoes), listed("the track", e.Tracks))
	return "the saved fleet needs what is not loaded: " + strings.Join(wants, "; ")
}

// listed returns a phrase for the first few items, or none if there are none.
func listed[T any](noun string, items []T) []string {
	const few = 5
	var phrases []string
	for _, item := range items[:min(len(items), few)] {
		phrases = append(phrases, fmt.Sprint(noun, " ", item))
	}
	if len(items) > few {
		phrases[few-1] += fmt.Sprintf(" and %d more", len(items)-few)
	}
	return phrases
}

// renumbering gives a Catalog's number for each place in a saved Fleet's lists of names.
type renumbering struct {
	types   []VehicleTypeID
	cargoes []CargoType
	tracks  []TrackID
}

func (c *Catalog) renumber(saved stableNames) (renumbering, error) {
	var (
		to      renumbering
		missing MissingError
		own     = c.stableNames()
	)
	types := placesOf(own.types)
	for _, name := range saved.types {
		id, found := types[name.stableName]
		absent := c.absentSets(name.drawnBy)
		if !found {
			absent = c.absentSets(name.label, name.drawnBy)
		} else if own.types[id].drawnBy == name.drawnBy {
			absent = nil
		}
		if !found || len(absent) > 0 {
			missing.Sets = append(missing.Sets, absent...)
			missing.VehicleTypes = append(missing.VehicleTypes, name.describeType())
		}
		to.types = append(to.types, VehicleTypeID(id))
	}
	cargoes := placesOf(own.cargoes)
	for _, name := range saved.cargoes {
		slot, found := cargoes[name.stableName]
		if name.label == "" {
			slot = int(name.number)
		} else if !found {
			missing.Cargoes = append(missing.Cargoes, name.label)
		}
		to.cargoes = append(to.cargoes, CargoType(slot))
	}
	tracks := placesOf(own.tracks)
	for _, name := range saved.tracks {
		place, found := tracks[name.stableName]
		id := TrackID(place % game.MaxTracks)
		if name.label == "" {
			id, found = TrackID(name.number), true
		} else if !found {
			id, found = c.FindTrack(name.kind, name.label) // another may stand in for it
		}
		if !found {
			missing.Tracks = append(missing.Tracks, name.label)
		}
		to.tracks = append(to.tracks, id)
	}
	if len(missing.VehicleTypes)+len(missing.Cargoes)+len(missing.Tracks) > 0 {
		slices.Sort(missing.Sets)
		missing.Sets = slices.Compact(missing.Sets)
		return to, &missing
	}
	return to, nil
}

func placesOf(names []listedName) map[stableName]int {
	places := make(map[stableName]int, len(names))
	for i, name := range names {
		places[name.stableName] = i
	}
	return places
}

func (c *Catalog) absentSets(grfids ...Label) []Label {
	return slices.DeleteFunc(grfids, func(grfid Label) bool { return grfid == "" || slices.Contains(c.grfids, grfid) })
}

func (n listedName) describeType() string {
	if n.label == "" {
		return fmt.Sprintf("%q (%v %d of the game)", n.title, n.kind, n.number)
	}
	return fmt.Sprintf("%q (%v %d of %s)", n.title, n.kind, n.number, n.label.Hex())
}
