package atlas

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"sort"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// vehicleIndex is the file for engines that cannot ask the library. docs/command.md describes it.
type vehicleIndex struct {
	Meta struct {
		App  string     `json:"app"`
		Zoom pixel.Zoom `json:"zoom"`
	} `json:"meta"`
	Vehicles []vehicle `json:"vehicles"`
	// Looks and Views hold each distinct one once.
	Looks list[look]  `json:"looks"`
	Views list[views] `json:"views"`
}

type vehicle struct {
	Type    resolve.VehicleTypeID `json:"type"`
	Name    string                `json:"name"`
	Kind    resolve.Kind          `json:"kind"`
	Scope   string                `json:"scope"`
	LocalID uint16                `json:"localId"`
	Cargo   string                `json:"cargo"`
	// Looks has a place in that list for each cargo's label.
	Looks map[string]int `json:"looks"`
}

// look is a vehicle as it is bought, with all its parts, fitted for one cargo.
type look struct {
	Capacity int `json:"capacity"`
	// Spacing has each part's steps behind the one ahead.
	Spacing    []int32 `json:"spacing"`
	Travelling []stage `json:"travelling"`
	Loading    []stage `json:"loading"`
}

// stage holds from its Load until the next one's.
type stage struct {
	Load int `json:"load"`
	// Parts has a place in the list of views for each part.
	Parts []int `json:"parts"`
}

// views are the layers of one part, for each direction.
type views [spriteset.Directions][]piece

type piece struct {
	Frame string `json:"frame"`
	// Recolour is what is still to be applied to the frame.
	Recolour resolve.Recolour `json:"recolour,omitempty"`
	// The anchor goes this many pixels from where the part's position appears.
	xy[int]
}

// list numbers distinct values.
type list[T any] struct {
	values []T
	places map[string]int
}

func (l *list[T]) MarshalJSON() ([]byte, error) { return json.Marshal(append([]T{}, l.values...)) }

// place returns the number of the value with a key, which it makes only if that is new.
func (l *list[T]) place(key []byte, value func() T) int {
	if n, ok := l.places[string(key)]; ok {
		return n
	}
	if l.places == nil {
		l.places = map[string]int{}
	}
	l.places[string(key)] = len(l.values)
	l.values = append(l.values, value())
	return len(l.values) - 1
}

// indexer buys each vehicle, and puts it in every state that the index tells apart.
type indexer struct {
	*Atlas
	vehicleIndex
	world   *resolve.World
	scene   *render.Scene
	lookups int64

	// The vehicle in hand, without an aircraft's shadow and rotor.
	consist  *resolve.Consist
	parts    []*resolve.Vehicle
	capacity int
	// drawn is set once it has shown a frame of the atlas.
	drawn bool
}

// noBits makes every random choice the first.
type noBits struct{}

func (noBits) Uint64() uint64 { return 0 }

func (a *Atlas) indexVehicles(catalog *resolve.Catalog) *vehicleIndex {
	x := &indexer{Atlas: a, world: catalog.NewWorld(), scene: render.NewScene(catalog)}
	x.Meta.App, x.Meta.Zoom, x.Vehicles = app, a.options.Zoom, []vehicle{}
	x.world.SetRandomSource(noBits{})
	if len(a.options.Liveries) > 0 {
		x.world.SetLivery(a.options.Liveries[0])
	}
	for id, t := range catalog.VehicleTypes() {
		if t.Disabled || a.options.Types != nil && !slices.Contains(a.options.Types, id) {
			continue
		}
		if err := x.add(id, t); err != nil {
			a.Problems = append(a.Problems, fmt.Errorf("%s ends before vehicle type %d: %w", vehiclesName, id, err))
			break
		}
	}
	return &x.vehicleIndex
}

func (x *indexer) add(id resolve.VehicleTypeID, t *resolve.VehicleType) error {
	catalog := x.world.Catalog()
	x.world.SetDate(cmp.Or(x.options.Date, max(t.Introduced, resolve.DefaultDate)))
	if err := x.buy(id); err != nil {
		return err
	}
	x.drawn = false
	entry := vehicle{Type: id, Name: t.Name, Kind: t.Kind, Scope: t.Scope.Hex(), LocalID: t.LocalID}
	if i := slices.IndexFunc(x.parts, func(v *resolve.Vehicle) bool { return v.Capacity() > 0 }); i >= 0 {
		entry.Cargo = catalog.Cargo(x.parts[i].Cargo()).Label.String()
	}
	entry.Looks = map[string]int{entry.Cargo: x.look()}
	for slot, cargo := range catalog.Cargoes() {
		_, known := entry.Looks[cargo.Label.String()]
		if known || !slices.ContainsFunc(x.parts, func(v *resolve.Vehicle) bool { return v.Type().Refits.Has(slot) }) {
			continue
		}
		// Parts that do not take this cargo must not keep the last one.
		if err := cmp.Or(x.buy(id), limits.AtlasLookups.Check(x.lookups)); err != nil {
			return err
		}
		refusal := x.consist.Refit(slot, 0)
		if refusal == nil {
			entry.Looks[cargo.Label.String()] = x.look()
		}
	}
	if x.drawn {
		x.Vehicles = append(x.Vehicles, entry)
	}
	return limits.AtlasLookups.Check(x.lookups)
}

func (x *indexer) buy(id resolve.VehicleTypeID) (err error) {
	x.consist, err = x.world.Buy(id)
	if err != nil {
		return err
	}
	x.parts = x.parts[:0]
	for _, v := range x.consist.Vehicles() {
		if v.Role() != resolve.Shadow && v.Role() != resolve.Rotor {
			x.parts = append(x.parts, v)
		}
	}
	return nil
}

func (x *indexer) look() int {
	l := look{Spacing: make([]int32, len(x.parts))}
	for i, v := range x.parts {
		l.Capacity += int(v.Capacity())
		if i > 0 {
			l.Spacing[i] = render.Spacing(x.parts[i-1], v)
		}
	}
	x.capacity = l.Capacity
	l.Travelling = x.stages()
	x.consist.SetLoading(true)
	l.Loading = x.stages()
	return x.Looks.place(fmt.Append(nil, l), func() look { return l })
}

// stages tries loads at even steps, and finds the very unit at which the layers change.
func (x *indexer) stages() []stage {
	const steps = 32
	render.LineUp(x.world.Catalog(), x.consist, resolve.Position{}, spriteset.East)
	loads, shown := []int{0}, x.layersAt(0, nil)
	var other []resolve.Layer
	differs := func(load int) bool {
		other = x.layersAt(load, other)
		return !slices.Equal(shown, other)
	}
	for same := 0; same < x.capacity; {
		next := min(same+1+x.capacity/steps, x.capacity)
		if differs(next) {
			next = same + 1 + sort.Search(next-same-1, func(i int) bool { return differs(same + 1 + i) })
			loads, shown = append(loads, next), x.layersAt(next, shown)
		}
		same = next
	}
	stages := make([]stage, len(loads))
	for i, load := range loads {
		x.fill(load)
		stages[i] = stage{load, x.viewsOfParts()}
	}
	return stages
}

// fill shares a load among the parts.
func (x *indexer) fill(load int) {
	for _, v := range x.parts {
		v.SetLoad(uint16(int64(v.Capacity()) * int64(load) / int64(max(x.capacity, 1))))
	}
}

func (x *indexer) layersAt(load int, room []resolve.Layer) []resolve.Layer {
	x.fill(load)
	x.lookups += int64(len(x.parts))
	layers := room[:0]
	for _, v := range x.parts {
		layers = x.world.Look(layers, v, resolve.OnMap)
	}
	return layers
}

// placed is a layer, and its anchor from its part's position.
type placed struct {
	direction spriteset.Direction
	layer     resolve.Layer
	anchor    image.Point
}

func (x *indexer) viewsOfParts() []int {
	all, zoom := make([][]placed, len(x.parts)), x.options.Zoom
	for d := range spriteset.Direction(spriteset.Directions) {
		render.LineUp(x.world.Catalog(), x.consist, resolve.Position{}, d)
		x.lookups += int64(len(x.parts))
		for i, v := range x.parts {
			x.scene.Reset()
			x.scene.AddVehicle(&x.world.Resolver, v)
			for p := range x.scene.Placements() {
				if _, _, ok := x.Find(p.Layer); ok && !p.Shadow {
					all[i], x.drawn = append(all[i], placed{d, p.Layer, p.At(zoom).Sub(render.Project(v.Position(), zoom))}), true
				}
			}
		}
	}
	places := make([]int, len(all))
	var key []byte
	for i, layers := range all {
		key = key[:0]
		for _, p := range layers {
			for _, n := range [...]int{int(p.direction), int(p.layer.Sprite), int(p.layer.Recolour), p.anchor.X, p.anchor.Y} {
				key = binary.AppendVarint(key, int64(n))
			}
		}
		places[i] = x.Views.place(key, func() views { return x.viewsFrom(layers) })
	}
	return places
}

func (x *indexer) viewsFrom(layers []placed) (all views) {
	for d := range all {
		all[d] = []piece{}
	}
	for _, p := range layers {
		_, remaining, _ := x.Find(p.layer)
		p.layer.Recolour -= remaining
		all[p.direction] = append(all[p.direction], piece{Key(p.layer), remaining, xy[int](p.anchor)})
	}
	return all
}
