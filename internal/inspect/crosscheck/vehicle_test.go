package crosscheck

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// model names a type of vehicle in both versions, in which its VehicleTypeID may differ.
type model struct {
	kind  resolve.Kind
	scope resolve.Label
	id    uint16
}

func modelOf(t *resolve.VehicleType) model { return model{t.Kind, t.Scope, t.LocalID} }

func (m model) String() string { return fmt.Sprint(m.kind, " ", m.id) }

// in finds the model, if it is on sale.
func (m model) in(c *resolve.Catalog) (resolve.VehicleTypeID, bool) {
	id, ok := c.FindVehicleType(m.kind, m.scope, m.id)
	return id, ok && !c.VehicleType(id).Disabled
}

// vehicle is the subject for a vehicle that can be bought, with all its parts.
type vehicle struct {
	model   model
	catalog *resolve.Catalog
	name    string
	parts   []model
	// stock is all that can be coupled to it, and overriders the engines that give it other sprites.
	stock, engines, overriders []model
}

func vehicles(set *grf.Set) (subjects []subject) {
	c := set.Catalog
	var stock, engines []model
	for id, t := range c.VehicleTypes() {
		// Of the game's own vehicles, a few will do.
		if t.Kind == resolve.Train && !t.Disabled && (len(c.Overrides(id)) > 0 || t.LocalID%9 == 0) {
			stock = append(stock, modelOf(t))
			if !t.Wagon {
				engines = append(engines, modelOf(t))
			}
		}
	}
	world := c.NewWorld()
	for id, t := range c.VehicleTypes() {
		if t.Disabled || len(c.Overrides(id)) == 0 {
			continue
		}
		bought, err := world.Buy(id)
		if err != nil {
			continue
		}
		v := &vehicle{model: modelOf(t), catalog: c, name: t.Name, stock: stock, engines: engines}
		for _, part := range bought.Vehicles() {
			v.parts = append(v.parts, modelOf(part.Type()))
			for _, o := range c.Overrides(part.TypeID()) {
				if o.HasEngine && !c.VehicleType(o.Engine).Disabled {
					v.overriders = append(v.overriders, modelOf(c.VehicleType(o.Engine)))
				}
			}
		}
		subjects = append(subjects, v)
	}
	return subjects
}

func (v *vehicle) String() string { return fmt.Sprintf("%q (%v)", v.name, v.model) }

func (v *vehicle) isNamed(feature byte, id uint16) bool {
	return slices.ContainsFunc(v.parts, func(m model) bool { return m.kind == resolve.Kind(feature) && m.id == id })
}

func (v *vehicle) diff(before, after *version) (verdict, error) {
	only := func(set *grf.Set, id resolve.VehicleTypeID) bool {
		return modelOf(set.Catalog.VehicleType(id)) == v.model
	}
	report, err := diff.Compare(before.Set, after.Set, diff.Options{Only: only})
	switch {
	case err != nil:
		return verdict{}, err
	case len(report.Vehicles) > 0:
		return verdict{outcome: agrees}, nil
	case len(report.Unfinished) > 0:
		return verdict{cutShort, report.Unfinished[0].Why}, nil
	}
	return verdict{outcome: wrong}, nil
}

func (v *vehicle) looks(in *version, scenes []scene) (verdict, error) {
	id, ok := v.model.in(in.Catalog)
	if !ok {
		return verdict{}, nil
	}
	found := inspect.NewSurvey(in.Catalog).Looks(id)
	if !found.Complete {
		return verdict{cutShort, found.Limits[len(found.Limits)-1]}, nil
	}
	listed, err := list(in.Catalog, found)
	if err != nil {
		return verdict{}, err
	}
	for _, scene := range scenes {
		for _, s := range scene.sights {
			combined := found.Combined && scene.ordinary && !s.hidden
			if what := listed.lacks(s, scene.state.(*train).Livery, combined); what != "" {
				return verdict{wrong, fmt.Sprintf("it lacks %s: %v\nstate: %v", what, s, scene.state)}, nil
			}
		}
	}
	return verdict{outcome: agrees}, nil
}

// listing is what a vehicle's looks show in all their directions.
type listing struct {
	sprites   map[ofPart[spriteset.SpriteID]]bool
	stacks    map[ofPart[stack]]bool
	recolours map[ofPart[recolouring]]bool
}

type ofPart[T comparable] struct {
	part int
	what T
}

type stack [resolve.MaxLayers]spriteset.SpriteID

// recolouring is a map, or the first of a run from which one or two company colours choose.
type recolouring struct {
	first   resolve.Recolour
	colours int
}

// recolourings returns the ways in which a livery can have come by a map.
func recolourings(r resolve.Recolour, l resolve.Livery) []recolouring {
	return []recolouring{{r, 0}, {r - resolve.Recolour(l.First), 1}, {r - resolve.Recolour(l.First) - 16*resolve.Recolour(l.Second), 2}}
}

func list(c *resolve.Catalog, v *inspect.Vehicle) (listing, error) {
	l := listing{map[ofPart[spriteset.SpriteID]]bool{}, map[ofPart[stack]]bool{}, map[ofPart[recolouring]]bool{}}
	for _, look := range v.Looks {
		_, consist, err := look.State.Build(c)
		if err != nil {
			return l, err
		}
		for _, part := range look.Parts {
			for d := range spriteset.Direction(spriteset.Directions) {
				var all stack
				for i, layer := range look.Facing(d) {
					all[i] = c.Replaced(layer.Sprite)
					l.sprites[ofPart[spriteset.SpriteID]{part, all[i]}] = true
					for _, r := range recolourings(layer.Recolour, consist.Livery()) {
						l.recolours[ofPart[recolouring]{part, r}] = true
					}
				}
				l.stacks[ofPart[stack]{part, all}] = true
			}
		}
	}
	return l, nil
}

// lacks names what a sight has and the listing has not, or returns "".
func (l listing) lacks(s sight, livery resolve.Livery, combined bool) string {
	isListed := func(r recolouring) bool { return l.recolours[ofPart[recolouring]{s.part, r}] }
	var all stack
	for i, layer := range s.drawn {
		all[i] = layer.Sprite
		if !l.sprites[ofPart[spriteset.SpriteID]{s.part, layer.Sprite}] {
			return fmt.Sprint("the sprite of layer ", i)
		}
		if layer.Recolour != resolve.WreckRecolour && !slices.ContainsFunc(recolourings(layer.Recolour, livery), isListed) {
			return fmt.Sprint("the recolour of layer ", i)
		}
	}
	if combined && len(s.drawn) > 0 && !l.stacks[ofPart[stack]{s.part, all}] {
		return "a combination of layers"
	}
	return ""
}

func (v *vehicle) check(in *version, scenes []scene) (verdict, error) {
	id, ok := v.model.in(in.Catalog)
	if !ok {
		return verdict{}, nil
	}
	gap, err := firstGap(in.Catalog, scenes)
	if gap == "" {
		return verdict{}, err
	}
	report, err := check.Run(in.Set, check.Options{Vehicles: []resolve.VehicleTypeID{id}})
	// A reference that leads nowhere is reported as the cause of its gap.
	isGap := func(f check.Finding) bool { return f.Kind == check.NoSprite || f.Kind == check.Undefined }
	switch {
	case err != nil:
		return verdict{}, err
	case slices.ContainsFunc(report.Faults, isGap):
		return verdict{outcome: agrees}, nil
	case len(report.Unfinished) > 0:
		return verdict{cutShort, report.Unfinished[0].Why}, nil
	}
	return verdict{wrong, gap}, nil
}

// firstGap describes a state of ordinary play in which a part has no sprite, though in another it has one.
func firstGap(c *resolve.Catalog, scenes []scene) (string, error) {
	bare, err := grf.Load(grf.Options{Version: c.Settings().Version})
	if err != nil {
		return "", err
	}
	isTheGames := func(t *resolve.VehicleType) bool {
		id, ok := bare.Catalog.FindVehicleType(t.Kind, "", t.LocalID)
		return ok && bare.Catalog.VehicleType(id).Name == t.Name
	}
	drawn, gaps := map[int]bool{}, map[int]string{}
	for _, scene := range scenes {
		for _, s := range scene.sights {
			switch {
			case !scene.ordinary || s.hidden:
				continue
			case len(s.custom) > 0:
				drawn[s.part] = true
			case gaps[s.part] == "" && !isTheGames(s.pose.(pose).of):
				gaps[s.part] = fmt.Sprintf("there is no sprite where %v\nstate: %v", s, scene.state)
			}
			if drawn[s.part] && gaps[s.part] != "" {
				return gaps[s.part], nil
			}
		}
	}
	return "", nil
}
