package viewer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/raster"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// contents is all that the page shows whatever the consist.
type contents struct {
	Sets     []setInfo       `json:"sets"`
	Vehicles []listed        `json:"vehicles"`
	Tiles    []listed        `json:"tiles"`
	Colours  []swatch        `json:"colours"`
	Climate  resolve.Climate `json:"climate"`
	Start    string          `json:"start"`
	// Warnings name the files that were left out, and the lines that were ignored.
	Warnings []string `json:"warnings,omitempty"`
}

type setInfo struct {
	Title string `json:"title"`
	File  string `json:"file"`
	// Inactive says why the game would disable it.
	Inactive string `json:"inactive,omitempty"`
	// Notices are what it reported while loading.
	Notices    []string    `json:"notices,omitempty"`
	Parameters []parameter `json:"parameters,omitempty"`
}

// listed is a type of vehicle, or of tile.
type listed struct {
	// ID is a vehicle's, and Tile is what stands for a tile Type in the address.
	ID     resolve.VehicleTypeID `json:"id"`
	Tile   string                `json:"tile,omitempty"`
	Name   string                `json:"name"`
	Kind   string                `json:"kind"`
	Class  string                `json:"class"`
	Number int                   `json:"number"`
	Year   int                   `json:"year"`
	// Cargoes has labels and names, to search in.
	Cargoes string `json:"cargoes"`
}

type swatch struct {
	Name resolve.Colour `json:"name"`
	CSS  string         `json:"css"`
}

func (r *request) sets() (any, error) {
	catalog := r.set.Catalog
	c := contents{
		Sets: []setInfo{}, Vehicles: []listed{}, Tiles: []listed{}, Colours: swatches(),
		Climate: catalog.Settings().Climate, Start: r.config.Start.Encode(),
	}
	for _, warning := range slices.Concat(r.warnings, r.sources().Warnings) {
		c.Warnings = append(c.Warnings, warning.Error())
	}
	for _, record := range r.set.GRFs {
		c.Sets = append(c.Sets, r.describe(record))
	}
	ids, tiles, err := naming.Things(catalog, r.set.Tiles, r.config.Vehicles...)
	if err != nil {
		c.Warnings = append(c.Warnings, "Everything is listed, since "+err.Error())
		ids, tiles, _ = naming.Things(catalog, r.set.Tiles) // only a pattern can fail
	}
	for _, id := range tiles {
		c.Tiles = append(c.Tiles, listTile(r.set.Tiles, id))
	}
	slices.SortStableFunc(ids, func(a, b resolve.VehicleTypeID) int {
		p, q := catalog.VehicleType(a), catalog.VehicleType(b)
		return cmp.Or(cmp.Compare(p.Kind, q.Kind), cmp.Compare(p.LocalID, q.LocalID))
	})
	for _, id := range ids {
		t := catalog.VehicleType(id)
		var cargoes []string
		for slot := range t.Cargoes().All() {
			cargoes = append(cargoes, catalog.Cargo(slot).Label.String(), catalog.Cargo(slot).Name)
		}
		c.Vehicles = append(c.Vehicles, listed{
			ID: id, Name: naming.Name(t), Kind: t.Kind.String(), Number: int(t.LocalID), Year: t.Introduced.Year(), Cargoes: strings.Join(cargoes, " "),
		})
	}
	return c, nil
}

func (r *request) describe(record *about.GRF) setInfo {
	file := shortName(record, r.set.GRFs)
	s := setInfo{Title: cmp.Or(record.Name, file), File: file}
	if !record.Active {
		s.Inactive = fmt.Sprintf("%s is inactive: %v", file, record.Problem)
	}
	for _, m := range record.Messages {
		if m.Severity != about.Fatal {
			s.Notices = append(s.Notices, fmt.Sprintf("%s: %v: %s", file, m.Severity, m.Text))
		}
	}
	prefix := ""
	if len(r.set.GRFs) > 1 {
		prefix = file + ":"
	}
	s.Parameters = parameters(record, prefix)
	return s
}

func swatches() (all []swatch) {
	const midShade = 202 // of the palette's eight for the company colour
	for colour := range resolve.Colour(feature.FirstColour.Most + 1) {
		c := pixel.Colour(raster.Company(uint8(colour))[midShade])
		all = append(all, swatch{colour, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)})
	}
	return all
}

func (r *request) vehicleType() (resolve.VehicleTypeID, error) {
	n, err := strconv.ParseUint(r.query.Get("id"), 10, 16)
	id := resolve.VehicleTypeID(n)
	if err != nil || r.set.Catalog.VehicleType(id) == nil {
		return 0, fmt.Errorf("unknown vehicle type %q", r.query.Get("id"))
	}
	return id, nil
}

// reference answers with the words that stand for a type in a consist. They
// would double the size of the whole list.
func (r *request) reference() (any, error) {
	id, err := r.vehicleType()
	if err != nil {
		return nil, err
	}
	return statetext.Quote(naming.Reference(r.set.Catalog, id)), nil
}

// thumbnail answers with a new vehicle from the side, or a tile Type's first view.
func (r *request) thumbnail() (any, error) {
	if r.query.Has("tile") {
		return r.tileThumbnail()
	}
	id, err := r.vehicleType()
	if err != nil {
		return nil, err
	}
	catalog := r.set.Catalog
	livery, err := statetext.Livery(r.query.Get("colours"))
	if err != nil {
		return nil, err
	}
	world := catalog.NewWorld()
	world.SetDate(cmp.Or(catalog.VehicleType(id).Introduced, resolve.DefaultDate))
	world.SetLivery(livery)
	consist, err := world.Buy(id)
	if err != nil {
		return nil, err
	}
	render.LineUp(catalog, consist, resolve.Position{}, spriteset.West)
	p, err := asPicture(pictureBudget().Scene(r.renderers[pixel.Zoom2x], onMap(world, around(consist.Front())...)))
	return &p, err
}
