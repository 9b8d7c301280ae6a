package vocabulary

import (
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/resolve"
)

// ForTile returns the Glossary for a Question to a tile of some set's.
func ForTile(catalog *resolve.Catalog, env *resolve.Environment, q *probe.Question) Glossary {
	// Of a Type, the units that tiles have need only its set's numbers.
	g := Glossary{Catalog: catalog, Type: &resolve.VehicleType{Environment: env}, Callback: q.Callback}
	if q.Graph != nil {
		g.Tiles = q.Graph.Table
	}
	return g
}

// Name is [Name], for the Glossary's vehicle or tile.
func (g Glossary) Name(in cargoset.Input, shift uint8, mask uint32) string {
	if g.Tiles == nil {
		return Name(in, g.Type.Kind, shift, mask)
	}
	whose := ""
	if in.Scope == cargoset.Parent && !feature.IsGlobal(in.Variable) && ofWalk[in.Variable] == nil {
		whose = " of the parent"
	}
	part, ok := find(in.Variable, g.tileTable(in), shift, mask)
	switch {
	case !ok:
		return unnamed(in, shift, mask) + whose
	case in.Variable.TakesParam() && strings.HasPrefix(part.Name, "nearby_tile"):
		return part.name(fmt.Sprintf("(%d, %d)", int8(in.Param<<4)>>4, int8(in.Param)>>4)) + whose
	}
	return part.name(argument(in)) + whose
}

// Unit is [Unit], for the Glossary's vehicle or tile.
func (g Glossary) Unit(in cargoset.Input, shift uint8, mask uint32) feature.Unit {
	if g.Tiles == nil {
		return Unit(in, g.Type.Kind, shift, mask)
	}
	// Only vehicles' callbacks are known by their numbers alone.
	if unit := unitIn(g.tileTable(in), in, shift, mask); unit != feature.InCallback {
		return unit
	}
	return feature.NoUnit
}

func (g Glossary) tileTable(in cargoset.Input) *feature.Table {
	if in.Scope == cargoset.Parent {
		return g.Tiles.Parent
	}
	return g.Tiles
}
