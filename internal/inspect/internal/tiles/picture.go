package tiles

import (
	"image"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Picture is what one Question shows: a tile's Layout, or a Run of sprites that the game places.
type Picture struct {
	Layout spriteset.Layout
	Run    []spriteset.SpriteID
	game   *resolve.Catalog
}

// Picture returns what one Version's Witness has seen.
func (s *Subject) Picture(v subject.Version, sight *subject.Sight) Picture {
	return Picture{sight.Layout, s.Site(v).Asked().SpritesOf(sight.Ends[0].Subset), s.things[v].Catalog.Game()}
}

// Picture returns what a lookup of the State has shown.
func (s *State) Picture(o probe.Outcome) Picture {
	return Picture{o.Layout, s.Site.Asked().SpritesOf(o.Run), s.Thing.Catalog.Game()}
}

// Sprites returns all that it has.
func (p Picture) Sprites() (ids []spriteset.SpriteID) {
	for _, piece := range p.Layout {
		ids = append(ids, piece.Sprite)
	}
	return append(ids, p.Run...)
}

// Draw returns one image of a Layout, or one for each sprite of a Run.
func (p Picture) Draw(budget *canvas.Budget, r *render.Renderer) (images []*image.RGBA, err error) {
	if len(p.Layout) > 0 {
		scene := render.NewScene(p.game)
		scene.AddLook(r, tile.Point{}, tile.Look{Layout: p.Layout})
		drawn, err := budget.Scene(r, scene)
		return []*image.RGBA{drawn}, err
	}
	for _, id := range p.Sprites() {
		drawn, err := budget.Stack(r, []resolve.Layer{{Sprite: id}})
		if err != nil {
			return nil, err
		}
		images = append(images, drawn)
	}
	return images, nil
}
