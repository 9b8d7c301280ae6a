package viewer

import (
	"fmt"
	"image"
	"strconv"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/shown"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// shownConsist is a consist that is being drawn, with the part that is asked about.
type shownConsist struct {
	budget   *canvas.Budget
	state    choose.State
	view     resolve.View
	world    *resolve.World
	consist  *resolve.Consist
	chosen   *resolve.Vehicle
	renderer *render.Renderer
}

func (r *request) buildConsist() (s *shownConsist, err error) {
	s = &shownConsist{budget: pictureBudget()}
	s.state, err = statetext.ParseQuery(r.query)
	if err != nil {
		return nil, err
	}
	s.view, _ = s.state.ShownIn() // ParseQuery has checked it
	if s.view != resolve.OnMap {
		delete(s.state, "direction") // windows show every vehicle from the side
	}
	s.world, s.consist, err = s.state.Build(r.set.Catalog)
	if err != nil {
		return nil, err
	}
	s.renderer, err = r.rendererFor(s)
	if err != nil {
		return nil, err
	}
	s.chosen = s.partAt(r.query.Get("position"))
	return s, nil
}

// rendererFor takes the zoom that the query names, or else the closest at which
// the consist fits the page's width and height, down to normal size.
func (r *request) rendererFor(s *shownConsist) (*render.Renderer, error) {
	zoom := r.config.Drawing.Zoom
	if text := r.query.Get("zoom"); text != "" {
		err := zoom.UnmarshalText([]byte(text))
		return r.renderers[zoom], err
	}
	var room image.Point
	if _, err := fmt.Sscanf(r.query.Get("fit"), "%dx%d", &room.X, &room.Y); err == nil {
		for scene := s.layOut(); scene != nil && zoom > pixel.Zoom1x; zoom-- {
			if size := r.renderers[zoom].Bounds(scene).Size(); size.X <= room.X && size.Y <= room.Y {
				break
			}
		}
	}
	return r.renderers[zoom], nil
}

// partAt ignores a position past the end, which is left over from a longer consist or an earlier build.
func (s *shownConsist) partAt(position string) *resolve.Vehicle {
	if i, err := strconv.Atoi(position); err == nil && i >= 0 && i < s.consist.Len() {
		return s.consist.Vehicle(i)
	}
	parts := s.consist.Front().Parts()
	if position == "last" {
		parts = lastBought(s.consist)
	}
	return shown.FirstVisible(s.renderer, s.world, s.view, parts)
}

// lastBought returns the parts of the last vehicle, but for a second head that has moved behind it.
func lastBought(c *resolve.Consist) []*resolve.Vehicle {
	last := c.Len() - 1
	for last > 0 && c.Vehicle(last).Role() == resolve.RearHead {
		last--
	}
	return c.Vehicle(last).Parts()
}

// layOut returns nil in the views where the game draws vehicles one by one.
func (s *shownConsist) layOut() *render.Scene {
	scene := render.NewScene(s.world.Catalog())
	switch s.view {
	case resolve.OnMap:
		scene.AddConsist(&s.world.Resolver, s.consist)
	case resolve.InDepotView:
		scene.AddDepotView(&s.world.Resolver, s.consist)
	default:
		return nil
	}
	return scene
}
