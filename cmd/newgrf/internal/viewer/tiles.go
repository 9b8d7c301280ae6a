package viewer

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// tileReference goes by number, which outlives a change of name.
func tileReference(t *tile.Type) string {
	return fmt.Sprintf("%s %d of %s (%s)", naming.TileKind(t), naming.TileNumber(t), naming.TileScope(t), naming.TileName(t))
}

func listTile(c *tile.Catalog, id tile.TypeID) listed {
	t := c.Type(id)
	year, _ := exhibit.Years(t)
	return listed{
		Name: naming.TileName(t), Kind: naming.TileKind(t), Number: naming.TileNumber(t), Year: year,
		Class: naming.TileClass(t), Cargoes: strings.Trim(fmt.Sprint(exhibit.Cargoes(c, t)), "[]"), Tile: tileReference(t),
	}
}

// poses are those that a query's "pose" counts in.
func poses(c *tile.Catalog, id tile.TypeID) []exhibit.Pose {
	all := append(exhibit.Views(c, id), exhibit.States(c, id)...)
	if len(all) == 0 {
		return []exhibit.Pose{{}}
	}
	return all
}

// shownTile is the query's "tile", built.
type shownTile struct {
	id      tile.TypeID
	poses   []exhibit.Pose
	pose    int
	setting exhibit.Setting
	*exhibit.Exhibit
}

func (r *request) buildTile(flags choose.State) (*shownTile, error) {
	id, err := naming.Tile(r.set.Tiles, r.query.Get("tile"))
	if err != nil {
		return nil, err
	}
	typed, err := statetext.Parse(r.set.Catalog, flags)
	if err != nil {
		return nil, err
	}
	s := &shownTile{id: id, poses: poses(r.set.Tiles, id), setting: exhibit.Setting{Livery: typed.Livery(), Seed: typed.Seed}}
	if flags["year"] != "" {
		s.setting.Date = typed.Date(r.set.Catalog)
	}
	if n, err := strconv.Atoi(r.query.Get("pose")); err == nil && n >= 0 && n < len(s.poses) {
		s.pose = n
	}
	s.Exhibit, err = exhibit.Build(r.set.Tiles, id, s.poses[s.pose], s.setting)
	return s, err
}

func layOutTiles(e *exhibit.Exhibit) layOut {
	return func(r *render.Renderer) *render.Scene {
		scene := render.NewScene(e.Map.Catalog().Game())
		standin.Add(scene, r, e)
		return scene
	}
}

func spritesOf(e *exhibit.Exhibit) (ids []spriteset.SpriteID) {
	for _, look := range e.Tiles() {
		for _, piece := range look.Layout {
			ids = append(ids, piece.Sprite)
		}
	}
	return ids
}

func (r *request) tileScene(s *scene, flags choose.State) error {
	t, err := r.buildTile(flags)
	if err != nil {
		return err
	}
	s.stage, _, err = r.drawStage(pictureBudget(), layOutTiles(t.Exhibit))
	s.Ground, s.Year = "tile", t.Map.Date().Year()
	s.Colours = [2]resolve.Colour{t.setting.Livery.First, t.setting.Livery.Second}
	s.Tile, s.Pose = tileReference(r.set.Tiles.Type(t.id)), t.pose
	s.Movable = r.movables(spritesOf(t.Exhibit))
	for _, look := range t.Tiles() {
		if look.BuiltIn != (tile.BuiltIn{}) {
			s.Problems = append(s.Problems, "The game's own buildings are left blank.")
			break
		}
	}
	return err
}

// tileLooks lists a Type's views, and each state in which it has other sprites.
func (r *request) tileLooks() (lookList, error) {
	t, err := r.buildTile(r.usableFlags(&mending{Mended: url.Values{}}))
	if err != nil {
		return lookList{}, err
	}
	var list lookList
	views, seen := len(exhibit.Views(r.set.Tiles, t.id)), map[string]bool{}
	for i, pose := range t.poses {
		e, err := exhibit.Build(r.set.Tiles, t.id, pose, t.setting)
		if err != nil {
			return lookList{}, err
		}
		if sprites := fmt.Sprint(spritesOf(e)); i < views || !seen[sprites] {
			seen[sprites] = true
			caption := cmp.Or(exhibit.Caption(r.set.Tiles, t.id, pose), "as built")
			query := url.Values{"tile": {tileReference(r.set.Tiles.Type(t.id))}, "pose": {strconv.Itoa(i)}}
			list.looks = append(list.looks, look{Condition: caption, Query: query.Encode(), exhibit: e})
		}
	}
	return list, nil
}

func (r *request) tileThumbnail() (any, error) {
	t, err := r.buildTile(choose.State{})
	if err != nil {
		return nil, err
	}
	small := r.renderers[pixel.Zoom1x]
	p, err := asPicture(pictureBudget().Scene(small, layOutTiles(t.Exhibit)(small)))
	return &p, err
}
