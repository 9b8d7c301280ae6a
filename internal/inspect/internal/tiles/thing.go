// Package tiles makes Subjects of all that stands on the map.
//
// A [Thing] is built as an exhibit, in each of its views. Each of its tiles is a
// Site, which settles what the tile can know of its own building. Every other
// quantity is a knob. A state is a Site, a date and a cargo, and the values of
// those knobs that are to differ from the exhibit's: see [State].
package tiles

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/tile"
)

// Thing is a tile Type, built in each of its views. It belongs to one goroutine.
type Thing struct {
	Catalog *tile.Catalog
	ID      tile.TypeID
	// Sites go by view, and then by tile.
	Sites []*Site
}

// Place says which Question is put to which tile of a Thing.
type Place struct {
	Question string
	View     uint8
	// At counts from the north corner.
	At tile.Point
}

// Site is one Question about one tile.
type Site struct {
	Place
	probe.Probe
	Exhibit *exhibit.Exhibit
	// Type is the tile's own.
	Type *tile.Type
}

// Asked returns the Probe's Question.
func (s *Site) Asked() *probe.Question { return s.Probe.Question() }

// NewThing builds one of [exhibit.Own], on level grass.
func NewThing(c *tile.Catalog, id tile.TypeID) (*Thing, error) {
	t := &Thing{Catalog: c, ID: id}
	_, isTrack := t.Type().Spec.(*tile.Track)
	for i, pose := range exhibit.Views(c, id) {
		if isTrack && i > 0 {
			break
		}
		pose.Land = exhibit.Land{Ground: exhibit.Grass}
		e, err := exhibit.Build(c, id, pose, exhibit.Setting{})
		if err != nil {
			return nil, fmt.Errorf("it cannot be built: %w", err)
		}
		// Knobs stand for a station's shape, and for where track lies.
		if isStation := t.Type().Kind() == tile.KindStation; !isStation || i == 0 {
			t.addTiles(e, isStation || isTrack)
		}
		t.add(e, tile.Point{}, id, probe.InMenu(e.Map, uint32(id), pose.View))
	}
	return t, nil
}

// Type returns the Thing's.
func (t *Thing) Type() *tile.Type { return t.Catalog.Type(t.ID) }

func (t *Thing) addTiles(e *exhibit.Exhibit, onlyFirst bool) {
	first := true
	for at := range e.Area.Points() {
		id, stands := e.Map.TypeAt(at)
		if !stands || e.Map.Building(at) != e.Building || onlyFirst && !first {
			continue
		}
		step := at.Add(-e.Area.North.X, -e.Area.North.Y)
		t.add(e, step, id, probe.OnTile(e.Map, at.X, at.Y))
		if first {
			t.add(e, step, t.ID, probe.OfBuilding(e.Map, at.X, at.Y))
		}
		first = false
	}
}

func (t *Thing) add(e *exhibit.Exhibit, at tile.Point, id tile.TypeID, probes []probe.Probe) {
	for _, p := range probes {
		t.Sites = append(t.Sites, &Site{Place{p.Question().Name, e.Pose.View, at}, p, e, t.Catalog.Type(id)})
	}
}

// isJoinable reports whether more tiles can be added to it once it is built.
func (t *Thing) isJoinable() bool {
	return t.Type().Kind() == tile.KindStation || t.Type().Kind() == tile.KindRoadStop
}

// Words names a Place's view and tile, where the Thing has several.
func (t *Thing) Words(p Place) string {
	view, at := t.ViewWords(p.View), t.tileWords(p)
	if view != "" && at != "" {
		return view + " " + at
	}
	return view + at
}

// ViewWords names a view, unless it is the only one.
func (t *Thing) ViewWords(view uint8) string {
	for _, pose := range exhibit.Views(t.Catalog, t.ID) {
		if _, isTrack := t.Type().Spec.(*tile.Track); pose.View == view && !isTrack {
			return exhibit.Caption(t.Catalog, t.ID, pose)
		}
	}
	return ""
}

func (t *Thing) tileWords(p Place) string {
	for _, other := range t.Sites {
		if other.Place.Question == p.Question && other.View == p.View && other.At != p.At {
			return fmt.Sprintf("tile (%d, %d)", p.At.X, p.At.Y)
		}
	}
	return ""
}
