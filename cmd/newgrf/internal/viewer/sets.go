package viewer

import (
	"cmp"
	"fmt"
	"path/filepath"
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
	Vehicles []listedVehicle `json:"vehicles"`
	Colours  []swatch        `json:"colours"`
	Climate  resolve.Climate `json:"climate"`
	Start    string          `json:"start"`
	// Warnings name the files that were left out, and the lines that were ignored.
	Warnings []string `json:"warnings,omitempty"`
}

type setInfo struct {
	Title string `json:"title"`
	// Notices are why the set is inactive, and what it reported while loading.
	Notices    []string    `json:"notices,omitempty"`
	Parameters []parameter `json:"parameters,omitempty"`
}

type listedVehicle struct {
	ID     resolve.VehicleTypeID `json:"id"`
	Name   string                `json:"name"`
	Kind   resolve.Kind          `json:"kind"`
	Number uint16                `json:"number"`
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
		Sets: []setInfo{}, Vehicles: []listedVehicle{}, Colours: swatches(),
		Climate: catalog.Settings().Climate, Start: r.config.Start.Encode(),
	}
	for _, warning := range r.warnings {
		c.Warnings = append(c.Warnings, warning.Error())
	}
	for _, record := range r.set.GRFs {
		c.Sets = append(c.Sets, r.describe(record))
	}
	ids, err := naming.Vehicles(catalog, r.config.Vehicles...)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		t := catalog.VehicleType(id)
		var cargoes []string
		for slot := range t.Cargoes().All() {
			cargoes = append(cargoes, catalog.Cargo(slot).Label.String(), catalog.Cargo(slot).Name)
		}
		c.Vehicles = append(c.Vehicles, listedVehicle{id, naming.Name(t), t.Kind, t.LocalID, t.Introduced.Year(), strings.Join(cargoes, " ")})
	}
	slices.SortStableFunc(c.Vehicles, func(a, b listedVehicle) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Number, b.Number))
	})
	return c, nil
}

func (r *request) describe(record *about.GRF) setInfo {
	file := filepath.Base(record.File)
	s := setInfo{Title: cmp.Or(record.Name, file)}
	if !record.Active {
		s.Notices = append(s.Notices, fmt.Sprintf("%s is inactive: %v", file, record.Problem))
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
	for _, p := range record.Parameters {
		s.Parameters = append(s.Parameters, offer(record, p, prefix))
	}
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

// parameter is a set's parameter as a control. Key=text is what --param takes.
type parameter struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Key is empty if the parameter cannot be set.
	Key    string `json:"key"`
	Switch bool   `json:"switch"`
	Value  uint32 `json:"value"`
	Min    uint32 `json:"min"`
	Max    uint32 `json:"max"`
	// Choices has one for each value from Min, unless a number is to be typed.
	Choices []choice `json:"choices,omitempty"`
}

type choice struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// offer sets a parameter by name, which outlives a rebuild that moves it. Where
// its name is no use, it sets the whole number that holds the parameter.
func offer(record *about.GRF, p about.Parameter, prefix string) parameter {
	const mostChoices = 256
	o := parameter{Name: p.Name, Description: p.Description, Switch: p.Switch, Value: p.Get(record.Params), Min: p.Min, Max: p.Max}
	if p.Switch {
		o.Min, o.Max = 0, 1
	}
	found, err := record.FindParameter(p.Name)
	byName := err == nil && found.Slot == p.Slot && found.FirstBit == p.FirstBit && found.Bits == p.Bits && !strings.Contains(p.Name, "=")
	isListed := o.Min <= o.Max && o.Max-o.Min < mostChoices && (p.Switch || len(p.Values) > 0 || !byName)
	if byName {
		o.Key = prefix + p.Name
	} else if isListed || p.Bits == 32 {
		o.Key = fmt.Sprint(prefix, p.Slot)
	}
	for i := uint32(0); isListed && i <= o.Max-o.Min; i++ {
		value := o.Min + i
		c := choice{Name: p.Format(value), Text: p.Format(value)}
		if !byName {
			c.Text = fmt.Sprint(p.Put(slices.Clone(record.Params), value)[p.Slot])
		} else if read, err := p.Parse(c.Text); err != nil || read != value {
			c.Text = fmt.Sprintf("0x%X", value)
		}
		o.Choices = append(o.Choices, c)
	}
	return o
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

// thumbnail answers with a new vehicle from the side.
func (r *request) thumbnail() (any, error) {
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
