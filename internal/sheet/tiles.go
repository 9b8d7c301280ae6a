package sheet

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

var tileSections = map[tile.Kind]string{
	tile.KindRail: "Railways", tile.KindRoad: "Roads", tile.KindTram: "Tramways",
	tile.KindStation: "Stations", tile.KindRoadStop: "Road stops", tile.KindAirport: "Airports",
	tile.KindIndustry: "Industries", tile.KindHouse: "Houses", tile.KindObject: "Objects",
}

// tilePainter makes the cards of tile Types.
type tilePainter struct {
	catalog  *tile.Catalog
	renderer *render.Renderer
	style    *style
	setting  exhibit.Setting
	cargo    *resolve.CargoType
}

func newTilePainter(r *render.Renderer, options Options) *tilePainter {
	return &tilePainter{options.Tiles, r, newStyle(isLarge(r)), options.setting(), options.Cargo}
}

func (o Options) setting() exhibit.Setting {
	return exhibit.Setting{Date: o.Date, Livery: o.Livery, Seed: o.Seed}
}

func (p *tilePainter) card(id tile.TypeID) (Card, error) {
	g, builtIn, err := p.gallery(id)
	if err != nil {
		return Card{}, err
	}
	t, card := p.catalog.Type(id), g.card(p.style)
	card.Section, card.Title, card.Note = tileSection(t), naming.TileName(t), p.describe(id, builtIn)
	return card, nil
}

// gallery shows a Type in each view, and then in each state that brings out more of its set's sprites.
// It reports whether any has one of the game's own buildings.
func (p *tilePainter) gallery(id tile.TypeID) (g *gallery, builtIn bool, err error) {
	t, g := p.catalog.Type(id), &gallery{renderer: p.renderer}
	views, seen := exhibit.Views(p.catalog, id), map[spriteset.SpriteID]bool{}
	var last exhibit.Pose
	var atSea bool
	for i, pose := range append(views, exhibit.States(p.catalog, id)...) {
		if atSea && pose.Land.Ground != exhibit.Suitable {
			continue // it would stand on dry land
		}
		if pose.Waiting > 0 {
			if p.cargo != nil && pose.Cargo != *p.cargo {
				continue
			}
			// Cargo shows best on the largest station that was worth showing.
			pose.Platforms, pose.Length = last.Platforms, last.Length
		}
		e, err := exhibit.Build(p.catalog, id, pose, p.setting)
		if err != nil {
			return nil, false, fmt.Errorf("%s: %w", naming.TileName(t), err)
		}
		atSea = atSea || i == 0 && e.Pose.Land.Ground == exhibit.Sea
		known := len(seen)
		builtIn = noteSprites(e, seen) || builtIn
		if i < len(views) || len(seen) > known {
			scene := render.NewScene(p.catalog.Game())
			standin.Add(scene, p.renderer, e)
			caption := exhibit.Caption(p.catalog, id, pose)
			if i < len(views) {
				caption = cmp.Or(e.Map.LayoutName(id, pose.View), caption)
			}
			if err := g.add(scene, caption); err != nil {
				return nil, false, fmt.Errorf("%s: %w", naming.TileName(t), err)
			}
			last = pose
		}
		if track, ok := t.Spec.(*tile.Track); ok && i == len(views)-1 {
			if err := p.addLooseParts(g, e, track); err != nil {
				return nil, false, fmt.Errorf("%s: %w", naming.TileName(t), err)
			}
		}
	}
	return g, builtIn, nil
}

// noteSprites adds the sets' own that an Exhibit shows, and reports whether it has any of the game's buildings.
func noteSprites(e *exhibit.Exhibit, seen map[spriteset.SpriteID]bool) (builtIn bool) {
	for _, look := range e.Tiles() {
		builtIn = builtIn || look.BuiltIn != tile.BuiltIn{}
		for _, piece := range look.Layout {
			if file, _ := game.Locate(piece.Sprite); file >= 0 {
				seen[piece.Sprite] = true
			}
		}
	}
	return builtIn
}

// addLooseParts shows, in a row each, the runs of sprites that are the host's to place.
func (p *tilePainter) addLooseParts(g *gallery, e *exhibit.Exhibit, track *tile.Track) error {
	const longest = 12
	laid := []tile.TrackPart{tile.TrackIcons, tile.TrackOverlay, tile.TrackUnderlay, tile.TrackComplete, tile.TrackDepot}
	for _, part := range slices.Sorted(maps.Keys(track.Parts)) {
		run, builtIn := e.Run(track, part)
		if builtIn || slices.Contains(laid, part) {
			continue
		}
		scene, x := render.NewScene(p.catalog.Game()), 0
		for i := range spriteset.SpriteID(min(run.Count, longest)) {
			layer := resolve.Layer{Sprite: run.First + i, Recolour: game.FirstCompanyRecolour + resolve.Recolour(p.setting.Livery.First)}
			if bounds := raster.Rescale(p.renderer.Sprite(layer).Image().Rect, p.renderer.Zoom(), pixel.Zoom1x); !bounds.Empty() {
				scene.AddGround(render.Placement{Layer: layer}, resolve.Position{}, image.Pt(x-bounds.Min.X, -bounds.Max.Y))
				x += bounds.Dx() + 2
			}
		}
		if err := g.add(scene, strings.ReplaceAll(part.String(), "-", " ")); err != nil {
			return err
		}
	}
	return nil
}

func tileSection(t *tile.Type) string {
	section := tileSections[t.Kind()]
	if exhibit.IsWaypoint(t) {
		section = "Waypoints"
	}
	if class := naming.TileClass(t); t.Class != "" && !strings.EqualFold(class, section) {
		section += " · " + class
	}
	return section
}

// describe gives a Type's number or label, its size and its years.
func (p *tilePainter) describe(id tile.TypeID, builtIn bool) string {
	t := p.catalog.Type(id)
	facts := []string{fmt.Sprint("no. ", naming.TileNumber(t))}
	if builtIn {
		facts = append(facts, "the game's own tiles left blank")
	}
	switch x, y := exhibit.Size(p.catalog, id, exhibit.Pose{}); {
	case t.Kind() == tile.KindRail || t.Kind() == tile.KindRoad || t.Kind() == tile.KindTram:
		facts = append(facts, naming.TileClass(t))
	case t.Kind() == tile.KindIndustry:
		facts = append(facts, p.trade(t.Spec.(*tile.Industry))...)
	case x*y > 1:
		facts = append(facts, fmt.Sprintf("%d × %d", x, y))
	}
	switch from, until := exhibit.Years(t); {
	case from > 0 && until > 0:
		facts = append(facts, fmt.Sprintf("%d–%d", from, until))
	case from > 0:
		facts = append(facts, fmt.Sprint("from ", from))
	case until > 0:
		facts = append(facts, fmt.Sprint("until ", until))
	}
	return strings.Join(facts, " · ")
}

// trade says what an industry takes and makes.
func (p *tilePainter) trade(industry *tile.Industry) (facts []string) {
	add := func(verb string, labels []resolve.Label) {
		var names []string
		for _, cargo := range p.catalog.Game().Cargoes() {
			if slices.Contains(labels, cargo.Label) {
				names = append(names, cmp.Or(cargo.Name, cargo.Label.String()))
			}
		}
		if len(names) > 0 {
			facts = append(facts, verb+strings.Join(names, ", "))
		}
	}
	add("takes ", industry.Inputs)
	add("makes ", industry.Outputs)
	return facts
}

// OnTrack is [Consist] with the vehicles on their own type of track, or a ship on water.
func OnTrack(tiles *tile.Catalog, world *resolve.World, r *render.Renderer, c *resolve.Consist) (*Grid, error) {
	if c.Len() == 0 {
		return nil, ErrNoVehicles
	}
	g := &gallery{renderer: r}
	for d := range spriteset.Direction(spriteset.Directions) {
		if !exhibit.HasWay(c.Front().Type().Kind, d) {
			continue
		}
		way, err := exhibit.Way(tiles, c, d, world.Date())
		if err != nil {
			return nil, err
		}
		scene := render.NewScene(world.Catalog())
		standin.Add(scene, r, way)
		scene.AddConsist(&world.Resolver, c)
		if err := g.add(scene, Compass[d]); err != nil {
			return nil, err
		}
	}
	onMap := g.card(newStyle(isLarge(r)))
	onMap.Free = false
	return newPainter(world, r).withDepotView(c, onMap)
}
