package check

import (
	"fmt"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/picture"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// tileWarnings builds each thing in each of its views and some of its states, and judges the tiles.
func (c *checker) tileWarnings(ids []tile.TypeID) []Finding {
	renderer := render.New(c.set, render.Options{CacheBytes: 8 << 20})
	judge := func(id tile.TypeID) (warnings []Finding) {
		identity, seen := choose.IdentifyTile(c.set.Tiles.Type(id)), map[string]bool{}
		for _, pose := range slices.Concat(exhibit.Views(c.set.Tiles, id), exhibit.States(c.set.Tiles, id)) {
			e, err := exhibit.Build(c.set.Tiles, id, pose, exhibit.Setting{})
			if err != nil || e.Building == nil {
				continue // Track has the game's boxes and ground.
			}
			looks := map[tile.Point]tile.Look{}
			for at, look := range e.Tiles() {
				look.Layout = slices.Clone(look.Layout)
				looks[at] = look
			}
			for at := range e.Area.Points() {
				key := fmt.Sprint(looks[at].Layout)
				if slope, _ := e.Map.Slope(at); seen[key] || slope != tile.Flat {
					continue
				}
				seen[key] = true
				for _, f := range slices.Concat(c.outsideBoxes(looks[at], c.set.Tiles.Type(id)), c.bareGround(renderer, looks, at)) {
					f.Tile = &identity
					warnings = append(warnings, f)
				}
			}
		}
		return warnings
	}
	return slices.Concat(parallel.Map(ids, judge, c.stage("building tiles"))...)
}

func isFromSet(id spriteset.SpriteID) bool {
	file, _ := game.Locate(id)
	return file >= 0
}

// outsideBoxes finds the sprites that reach well past their boxes, where the game may sort them wrongly. Their height
// is left alone, since few sets state it and only a bridge or an aircraft would show it.
func (c *checker) outsideBoxes(look tile.Look, t *tile.Type) (warnings []Finding) {
	// leeway is in pixels, for eaves, branches and piles. The jib of a crane is less than offTile of its sprite.
	const leeway, offTile, offBox = 10, 0.1, 0.5
	_, isStation := t.Spec.(*tile.RailStation)
	_, isStop := t.Spec.(*tile.RoadStop)
	for _, piece := range look.Layout {
		if piece.Kind != spriteset.Box || !isFromSet(piece.Sprite) {
			continue
		}
		corner := func(x, y uint8) image.Point {
			return render.Project(resolve.Position{X: int32(piece.X) + int32(x), Y: int32(piece.Y) + int32(y), Z: int32(piece.Z)}, pixel.Zoom4x)
		}
		drawn := c.outline(piece.Sprite).Add(corner(0, 0))
		box := image.Rect(corner(piece.Width, 0).X, corner(0, 0).Y-scale*int(piece.Height), corner(0, piece.Length).X, corner(piece.Width, piece.Length).Y)
		overs := []int{box.Min.X - drawn.Min.X, drawn.Max.X - box.Max.X, drawn.Max.Y - box.Max.Y}
		side := slices.Index(overs, slices.Max(overs))
		if drawn.Empty() || overs[side] <= leeway*scale {
			continue
		}
		// Roofs and walls by a track get thin boxes on purpose, so that vehicles pass between them.
		ground := image.Rect(1-tileWidth/2, 0, 1+tileWidth/2, tileHeight+leeway)
		room := box.Union(image.Rectangle{ground.Min.Mul(scale), ground.Max.Mul(scale)})
		leavesBox := !isStation && !isStop && piece.Width > 1 && piece.Length > 1 && c.shareOutside(piece.Sprite, box.Sub(corner(0, 0))) >= offBox
		if !leavesBox && c.shareOutside(piece.Sprite, room.Sub(corner(0, 0))) < offTile {
			continue
		}
		where := []string{"to the left of", "to the right of", "below"}[side]
		text := fmt.Sprintf("the sprite reaches %s %s its box of %d by %d", pixelCount(overs[side]/scale), where, piece.Width, piece.Length)
		f := c.about(OutsideBox, text, piece.Sprite)
		f.Cause, f.Pixels, f.Picture = "a sprite reaches out of its box", c.digestOf(piece.Sprite), c.tilePicture(look, box)
		warnings = append(warnings, f)
	}
	return warnings
}

// shareOutside returns how much of a sprite lies beside or below a rectangle at 4x.
func (c *checker) shareOutside(id spriteset.SpriteID, r image.Rectangle) float64 {
	b := c.plainest(id)
	r = raster.Rescale(r, pixel.Zoom4x, b.Zoom).Sub(b.Bounds().Min)
	outside, all := 0, 0
	for at := range picture.Visible(b) {
		if x, y := at%b.Width, at/b.Width; x < r.Min.X || x >= r.Max.X || y >= r.Max.Y {
			outside++
		}
		all++
	}
	return float64(outside) / float64(all)
}

// The pixels of a flat tile at normal size, whose north corner is at the origin.
const tileWidth, tileHeight = 64, 31

// bareGround finds the holes in a tile, which the game leaves with whatever was on the screen before.
func (c *checker) bareGround(r *render.Renderer, looks map[tile.Point]tile.Look, at tile.Point) []Finding {
	// leeway is in pixels. A ground sprite that is one pixel out leaves 30.
	const leeway = 16
	look := looks[at]
	isGround := func(p spriteset.Piece) bool { return p.Kind == spriteset.Ground }
	ground := slices.IndexFunc(look.Layout, isGround)
	// What the game's own sprites cover is not known without a base set.
	if ground < 0 || look.BuiltIn != (tile.BuiltIn{}) || slices.ContainsFunc(look.Layout, func(p spriteset.Piece) bool { return !isFromSet(p.Sprite) }) {
		return nil
	}
	scene, canvas := render.NewScene(c.set.Catalog), image.NewRGBA(image.Rect(1-tileWidth/2, 0, 1+tileWidth/2, tileHeight))
	// The rest of the thing may cover for it. Only the shape counts, so the order does not.
	for other, beside := range looks {
		beside.Z -= look.Z
		if max(other.X-at.X, at.X-other.X, other.Y-at.Y, at.Y-other.Y) <= 1 {
			scene.AddLook(r, other.Add(-at.X, -at.Y), beside)
		}
	}
	r.Draw(canvas, scene, image.Point{})
	var holes []image.Rectangle
	for y := range tileHeight {
		half := 2 * min(y+1, tileHeight-y)
		for x := 1 - half; x <= half; x++ {
			if canvas.RGBAAt(x, y).A == 0 {
				holes = append(holes, image.Rect(scale*x, scale*y, scale*(x+1), scale*(y+1)))
			}
		}
	}
	id := look.Layout[ground].Sprite
	if len(holes) <= leeway || c.images(id) == nil {
		return nil
	}
	f := c.about(BareGround, fmt.Sprintf("the ground leaves %s of the tile bare", pixelCount(len(holes))), id)
	f.Cause, f.Pixels, f.Picture = "the ground leaves some of a tile bare", c.digestOf(id), c.tilePicture(look, holes...)
	return []Finding{f}
}
