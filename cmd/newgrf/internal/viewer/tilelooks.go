package viewer

import (
	"cmp"
	"fmt"
	"image"
	"net/url"
	"slices"
	"strconv"

	"al.essio.dev/pkg/shellescape"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// tileLooks lists a Type whole, and then the looks of its tiles one by one.
func (r *request) tileLooks() (lookList, error) {
	t, err := r.buildTile(r.usableFlags(&mending{Mended: url.Values{}}))
	if err != nil {
		return lookList{}, err
	}
	whole, err := r.wholeLooks(t)
	if err != nil {
		return lookList{}, err
	}
	list, err := r.singleLooks(t.id)
	list.looks = slices.Concat(whole, list.looks)
	return list, err
}

// wholeLooks are a Type's views, and each state in which it has other sprites.
func (r *request) wholeLooks(t *shownTile) (looks []look, err error) {
	views, seen := len(exhibit.Views(r.set.Tiles, t.id)), map[string]bool{}
	for i, pose := range t.poses {
		e, err := exhibit.Build(r.set.Tiles, t.id, pose, t.setting)
		if err != nil {
			return nil, err
		}
		if sprites := fmt.Sprint(spritesOf(e)); i < views || !seen[sprites] {
			seen[sprites] = true
			caption := cmp.Or(exhibit.Caption(r.set.Tiles, t.id, pose), "as built")
			query := url.Values{"tile": {tileReference(r.set.Tiles.Type(t.id))}, "pose": {strconv.Itoa(i)}}
			looks = append(looks, look{Condition: caption, Remark: "whole", Query: query.Encode(), tiles: layOutTiles(e)})
		}
	}
	return looks, nil
}

// singleLooks have their states in the key "look", as queries of their own.
func (r *request) singleLooks(id tile.TypeID) (lookList, error) {
	if list, ok := r.lookLists.Get(id); ok {
		return list, nil
	}
	found, err := inspect.TileLooks(r.set, []tile.TypeID{id}, nil, 1, nil)
	if err != nil {
		return lookList{}, err
	}
	list := lookList{limits: found[0].Limits}
	for _, l := range found[0].Looks {
		state := statetext.Query(l.State)
		state.Del("vehicle")
		query := url.Values{"tile": {tileReference(r.set.Tiles.Type(id))}, "look": {cmp.Or(state.Encode(), "ask=")}}
		list.looks = append(list.looks, look{Condition: l.Label(), Query: query.Encode(), tiles: r.layOutOne(l.Layout, l.Run)})
	}
	r.lookLists.Add(id, list)
	return list, nil
}

// layOutOne shows one tile, or a run of sprites in rows.
func (r *loadedSets) layOutOne(layout spriteset.Layout, run []spriteset.SpriteID) layOut {
	const perRow, gap = 6, 4
	return func(renderer *render.Renderer) *render.Scene {
		scene := render.NewScene(r.set.Catalog)
		if len(layout) > 0 {
			scene.AddLook(renderer, tile.Point{}, tile.Look{Layout: layout})
		}
		var cell image.Rectangle
		for _, id := range run {
			extent, _ := r.set.Extent(id, pixel.Best) // one that is missing takes no room
			cell = cell.Union(raster.Rescale(extent, pixel.Zoom4x, pixel.Zoom1x))
		}
		for i, id := range run {
			at := image.Pt(i%perRow*(cell.Dx()+gap), i/perRow*(cell.Dy()+gap))
			scene.AddGround(render.Placement{Layer: resolve.Layer{Sprite: id}}, resolve.Position{}, at)
		}
		return scene
	}
}

// explainTile fills in the explanation of a state of the scene's Tile.
func (r *request) explainTile(s *scene, state choose.State) (err error) {
	state["vehicle"] = s.Tile
	if year := r.query.Get("year"); year != "" && !s.Mended.Has("year") {
		state["year"] = year
	}
	s.TileExplanation, err = inspect.ExplainTile(r.set, state)
	if err != nil {
		return err
	}
	s.TileExplanation.Name(r.sources())
	for i := range s.TileExplanation.Walks {
		walk := &s.TileExplanation.Walks[i]
		walk.Steps = s.cut(walk.Steps)
	}
	s.Command = shellescape.QuoteCommand(r.commandFor(state))
	return nil
}

// lookState reads the key "look".
func lookState(text string) (choose.State, error) {
	query, err := url.ParseQuery(text)
	state := choose.State{}
	for name := range query {
		if value := query.Get(name); value != "" {
			state[name] = value
		}
	}
	return state, err
}
