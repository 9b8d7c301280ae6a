package viewer

import (
	"image"
	"slices"
	"strconv"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/shown"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// shownConsist is a consist that is being drawn, with the part that is asked about.
type shownConsist struct {
	budget  *canvas.Budget
	flags   choose.State
	entries []entry
	view    resolve.View
	world   *resolve.World
	consist *resolve.Consist
	chosen  *resolve.Vehicle
	// way is the track under it, if there is any, and noWay says why there is none that was asked for.
	way   *exhibit.Exhibit
	noWay string
}

func (r *request) buildConsist(flags choose.State, entries []entry) (s *shownConsist, err error) {
	s = &shownConsist{budget: pictureBudget(), flags: flags, entries: entries}
	s.view, _ = flags.ShownIn() // usableFlags has checked it
	if s.view != resolve.OnMap {
		delete(flags, "direction") // windows show every vehicle from the side
	}
	s.world, s.consist, err = withConsist(flags, entries).Build(r.set.Catalog)
	if err != nil {
		return nil, err
	}
	bind(entries, r.set.Catalog, s.consist)
	err = r.layTrack(s)
	s.chosen = s.partAt(r.renderers[pixel.Zoom2x], r.query.Get("position"))
	return s, err
}

// turns are the eighths by which each curve turns a train.
var turns = map[string]int{"left": -1, "right": 1}

// layTrack stands the consist on the query's "track": straight, left or right.
func (r *request) layTrack(s *shownConsist) (err error) {
	track, front := r.query.Get("track"), s.consist.Front()
	kind, d := front.Type().Kind, front.Direction()
	isMoved := func(e entry) bool { return slices.ContainsFunc(e.Details, func(d detail) bool { return d.moves }) }
	switch {
	case track == "" || s.view != resolve.OnMap:
	case slices.ContainsFunc(s.entries, isMoved):
		s.noWay = "No track is drawn, since the consist's details take it out of line."
	case kind == resolve.Train && turns[track] != 0:
		s.way, err = exhibit.Curve(r.set.Tiles, s.consist, d.Turn(-turns[track]), d, s.world.Date())
	case exhibit.HasWay(kind, d):
		s.way, err = exhibit.Way(r.set.Tiles, s.consist, d, s.world.Date())
	}
	return err
}

// partAt ignores a position past the end, which is left over from a longer consist or an earlier build.
func (s *shownConsist) partAt(r *render.Renderer, position string) *resolve.Vehicle {
	if i, err := strconv.Atoi(position); err == nil && i >= 0 && i < s.consist.Len() {
		return s.consist.Vehicle(i)
	}
	bought := s.consist.Front()
	if position == "last" {
		last := s.entries[len(s.entries)-1]
		bought = last.bought[last.Count-1]
	}
	return shown.FirstVisible(r, s.world, s.view, bought.Parts())
}

// layOut shows only some layers in the views where the game draws vehicles one by one.
func (s *shownConsist) layOut(r *render.Renderer, chosen []resolve.Layer) *render.Scene {
	scene := render.NewScene(s.world.Catalog())
	if s.way != nil {
		standin.Add(scene, r, s.way)
	}
	switch s.view {
	case resolve.OnMap:
		scene.AddConsist(&s.world.Resolver, s.consist)
	case resolve.InDepotView:
		scene.AddDepotView(&s.world.Resolver, s.consist)
	default:
		for _, layer := range chosen {
			scene.AddGround(render.Placement{Layer: layer}, resolve.Position{}, image.Point{})
		}
	}
	return scene
}
