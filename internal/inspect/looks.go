package inspect

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/coverage"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/internal/nml"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Survey finds the looks of a Catalog's vehicles. It is safe for concurrent use.
type Survey struct {
	// Effort multiplies the work that is spent on a vehicle before giving up; 0 means 1.
	// The budget counts steps, not time, so the results are the same on every machine.
	Effort int

	stock *vehicles.Stock
}

// NewSurvey returns a Survey of a Catalog.
func NewSurvey(catalog *resolve.Catalog) *Survey {
	return &Survey{stock: vehicles.NewStock(catalog)}
}

// Focus leaves out the states that disagree with the flags of a State. Call it before anything else.
func (s *Survey) Focus(f choose.State) error { return s.stock.Focus(f) }

// Vehicle is all the looks of one vehicle that can be bought, with its parts.
type Vehicle struct {
	choose.Identity
	// Parts is how many it is bought with.
	Parts int    `json:"parts"`
	Looks []Look `json:"looks"`
	// Complete is set if every sprite and recolour that any state shows is in one of the Looks.
	Complete bool `json:"complete"`
	// Combined is set if, further, the Looks are every combination of layers that ordinary play shows.
	Combined bool `json:"combined"`
	// Limits say why it is not Complete or not Combined.
	Limits []string `json:"limits,omitzero"`
}

// Look is one way that a part of a vehicle is drawn, whichever way it faces
// and whatever its company's colours.
type Look struct {
	// Parts are those that show it, from 1.
	Parts []int `json:"parts"`
	Rotor bool  `json:"rotor,omitzero"`
	// Condition says when, as in "coal, built 1960 to 1984, last in the train".
	Condition string `json:"condition"`
	// State shows it, on the vehicle with this Index, from 0, of its consist.
	State choose.State `json:"state"`
	Index int          `json:"index"`
	// Layers is empty where nothing at all is drawn.
	Layers []Layer `json:"layers"`
	// Contrived is set if it was found only outside ordinary play: with a subtype
	// that no refit offers, say, or in a year before the vehicle appears.
	Contrived bool `json:"contrived,omitzero"`
}

// Layer is one layer of a [Look].
type Layer struct {
	// First and Count give a sprite for each direction, or for each frame of a rotor.
	First spriteset.SpriteID `json:"first"`
	Count uint16             `json:"count"`
	// Recolour is that in the Look's State.
	Recolour resolve.Recolour `json:"recolour"`
	// BuiltIn is set if the sprites are the game's own.
	BuiltIn bool `json:"built_in,omitzero"`
	// File, Sprite and Source are where First is, once [Vehicle.Locate] has found it.
	File   string    `json:"file,omitzero"`
	Sprite int       `json:"sprite,omitzero"`
	Source nml.Place `json:"source,omitzero"`
}

// Facing returns the sprites for one direction.
func (l *Look) Facing(d spriteset.Direction) []resolve.Layer {
	layers := make([]resolve.Layer, len(l.Layers))
	for i, layer := range l.Layers {
		layers[i] = resolve.Layer{Sprite: spriteset.Subset{First: layer.First, Count: layer.Count}.Sprite(d), Recolour: layer.Recolour}
	}
	return layers
}

// Looks works a vehicle's looks out from the ranges that its CargoSets test,
// and confirms each by building its State. The type must be in the Catalog;
// one that is not on sale has none.
func (s *Survey) Looks(id resolve.VehicleTypeID) *Vehicle {
	return s.looks(context.Background(), s.stock.NewSession(), id)
}

// LooksUntil is Looks, but gives up at the next stage of the search once a Context is done.
func (s *Survey) LooksUntil(ctx context.Context, id resolve.VehicleTypeID) (*Vehicle, error) {
	v := s.looks(ctx, s.stock.NewSession(), id)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return v, nil
}

func (s *Survey) looks(ctx context.Context, session *vehicles.Session, id resolve.VehicleTypeID) *Vehicle {
	v := &Vehicle{Identity: choose.Identify(s.stock.Catalog.VehicleType(id)), Looks: []Look{}}
	unit := s.stock.Unit(id)
	if unit == nil {
		v.Limits = []string{"it is not on sale"}
		return v
	}
	v.Parts, v.Complete, v.Combined = len(unit.Parts), true, true
	if s.stock.Varies(unit) {
		v.limit(&v.Complete, vehicles.PartsVary)
	}
	for _, part := range session.Subjects(unit) {
		if ctx.Err() != nil {
			break
		}
		c := newCollector(part, cmp.Or(s.Effort, 1))
		if !c.combine() {
			v.limit(&v.Combined, "it has too many states to try in every combination, so its layers were followed one at a time")
		}
		if ctx.Err() != nil {
			break
		}
		if why := c.complete(); why != "" {
			v.limit(&v.Complete, why)
		}
		for _, look := range c.finish() {
			v.add(look)
		}
	}
	v.Combined = v.Combined && v.Complete
	return v
}

// All returns the looks of several vehicles, using every processor. progress may be nil.
func (s *Survey) All(ids []resolve.VehicleTypeID, progress func(done, total int)) []*Vehicle {
	return vehicles.Map(s.stock, ids, func(session *vehicles.Session) func(resolve.VehicleTypeID) *Vehicle {
		return func(id resolve.VehicleTypeID) *Vehicle { return s.looks(context.Background(), session, id) }
	}, progress)
}

// Trackless returns a Vehicle with no looks for each that a set defines but that the game has no track for.
func Trackless(set *grf.Set) (left []*Vehicle) {
	all := coverage.Trackless(set)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		left = append(left, &Vehicle{Identity: all[id].Identity, Looks: []Look{}, Limits: []string{all[id].Why}})
	}
	return left
}

// Locate gives each Layer the place of its sprites in the files that the Catalog was loaded from.
func (v *Vehicle) Locate(set *grf.Set, sources *nml.Sources) {
	for _, look := range v.Looks {
		for i := range look.Layers {
			if file, number, ok := set.Locate(look.Layers[i].First); ok {
				layer := &look.Layers[i]
				layer.File, layer.Sprite = set.GRFs[file].File, number
				layer.Source = sources.At(layer.File, number)
			}
		}
	}
}

func (v *Vehicle) limit(claim *bool, why string) {
	*claim = false
	if !slices.Contains(v.Limits, why) {
		v.Limits = append(v.Limits, why)
	}
}

// add lists a look, unless another part has it on the same Condition.
func (v *Vehicle) add(look Look) {
	if look.Parts[0] > 1 {
		for i := range v.Looks {
			if l := &v.Looks[i]; l.Condition == look.Condition && l.Contrived == look.Contrived && slices.Equal(l.Layers, look.Layers) {
				l.Parts = append(l.Parts, look.Parts...)
				return
			}
		}
	}
	v.Looks = append(v.Looks, look)
}
