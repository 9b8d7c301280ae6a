package viewer

import (
	"fmt"
	"slices"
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

// findTile also follows a Type that has kept its name, since nmlc numbers them in order and one that is added shifts the rest.
func findTile(c *tile.Catalog, reference string) (tile.TypeID, error) {
	unnumbered := func(reference string) string {
		kind, rest, _ := strings.Cut(reference, " ")
		_, scopeAndName, _ := strings.Cut(rest, " ")
		return kind + " " + scopeAndName
	}
	namesakes := slices.DeleteFunc(exhibit.Own(c), func(id tile.TypeID) bool {
		return unnumbered(tileReference(c.Type(id))) != unnumbered(reference)
	})
	if len(namesakes) == 1 {
		return namesakes[0], nil
	}
	return naming.Tile(c, reference)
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
	id, err := findTile(r.set.Tiles, r.query.Get("tile"))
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

// tileScene shows the query's "look", or else the Type whole.
func (r *request) tileScene(s *scene, flags choose.State) error {
	t, err := r.buildTile(flags)
	if err != nil {
		return err
	}
	s.Tile, s.Pose, s.Year = tileReference(r.set.Tiles.Type(t.id)), t.pose, t.Map.Date().Year()
	s.Colours = [2]resolve.Colour{t.setting.Livery.First, t.setting.Livery.Second}
	lay := r.chosenLook(s)
	if lay == nil {
		lay = r.whole(s, t)
	}
	s.stage, _, err = r.drawStage(pictureBudget(), lay)
	if err != nil {
		return err
	}
	s.Ground = "tile"
	if !slices.ContainsFunc(s.Picture.Pix, func(b byte) bool { return b != 0 }) {
		s.Problems = append(s.Problems, "Nothing shows: these sprites are blank, or need a base set.")
	}
	return nil
}

// chosenLook returns nil if the query has no look that can be shown.
func (r *request) chosenLook(s *scene) layOut {
	text := r.query.Get("look")
	if text == "" {
		return nil
	}
	state, err := lookState(text)
	if err == nil {
		err = r.explainTile(s, state)
	}
	if err != nil {
		s.drop("the look", err)
		s.Mended["look"] = []string{}
		return nil
	}
	if year, err := strconv.Atoi(state["year"]); err == nil {
		s.Year = year
	}
	s.TileLook, s.Movable = text, r.movables(s.TileExplanation.Sprites())
	return r.layOutOne(s.TileExplanation.Layout, s.TileExplanation.Run)
}

func (r *request) whole(s *scene, t *shownTile) layOut {
	s.Movable = r.movables(spritesOf(t.Exhibit))
	for _, look := range t.Tiles() {
		if look.BuiltIn != (tile.BuiltIn{}) {
			s.Problems = append(s.Problems, "The game's own buildings are left blank.")
			break
		}
	}
	return layOutTiles(t.Exhibit)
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
