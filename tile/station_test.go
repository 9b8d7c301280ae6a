package tile

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func init() {
	testedFeatures = append(testedFeatures, func(d drawer, b *Builder) func() edit {
		first := TypeID(len(b.Types))
		for i := range 3 {
			b.Add(d.railStation(i == 2))
		}
		for i := range 2 {
			b.Add(d.tileType(&RoadStop{
				Waypoint: i == 1, Hides: StopParts(d.below(8)),
				WaitingCargo: d.waitingCargo(func() cargoset.CargoSet { return d.graph(feature.RoadStopTable) }),
			}))
		}
		return func() edit { return d.stationEdit(first) }
	})
}

func (d drawer) waitingCargo(graph func() cargoset.CargoSet) WaitingCargo {
	w := WaitingCargo{Rerolls: resolve.CargoMask(d.below(4))}
	if d.below(2) == 0 {
		w.ByCargo = map[resolve.CargoType]cargoset.CargoSet{resolve.CargoType(d.below(2)): graph()}
	}
	if d.below(4) == 0 {
		w.NoCargo = graph()
	}
	return w
}

// railStation has any graph as a procedure, whose answer and registers then choose the sprites and shape the Layouts.
func (d drawer) railStation(waypoint bool) Type {
	run := func() cargoset.CargoSet {
		return cargoset.Stages(spriteset.Subset{First: spriteset.SpriteID(10000 + 100*d.below(50)), Count: 10})
	}
	graph := func() cargoset.CargoSet {
		inner := d.graph(feature.StationTable)
		byAmount := graphs.ByStage(cargoset.Origin{}, []cargoset.CargoSet{run(), run()}, []cargoset.CargoSet{run(), run(), run()})
		return cargoset.On(cargoset.Term{Variable: cargoset.VarProcedure, Procedure: inner, Mask: 3}, byAmount, cargoset.Case{Set: inner}, cargoset.Case{Low: 1, High: 1, Set: run()})
	}
	spec := &RailStation{
		Waypoint: waypoint, Flags: StationFlags(d.below(32)), Threshold: uint16(d.below(3) * 100), WaitingCargo: d.waitingCargo(graph),
		Tiles: []PlatformFlags{PlatformFlags(d.below(8)), PlatformFlags(d.below(8))},
	}
	for range 2 * d.below(4) {
		register := func() cargoset.Operand { return cargoset.Operand(d.below(3)) }
		spec.Layouts = append(spec.Layouts, &cargoset.Layout{Parts: []cargoset.Part{
			{Piece: spriteset.Piece{Sprite: 1012}, Sprites: uint16(d.below(2) * 10)},
			{Piece: spriteset.Piece{Kind: spriteset.Box, Sprite: spriteset.SpriteID(d.below(9))}, Sprites: 10, Recoloured: true, AddSprite: register(), SpriteWalk: register()},
			{Piece: spriteset.Piece{Kind: spriteset.Child, Sprite: 1070}, Show: register(), AddX: register()},
		}})
	}
	t := d.tileType(spec)
	t.Graphics = graph()
	return t
}

func (d drawer) stationEdit(first TypeID) edit {
	at, n, cargo := d.point(), d.below(256), resolve.CargoType(d.below(2))
	onStation := func(change func(*Map, Station) error) edit {
		return func(m *Map) error {
			station, _ := m.StationAt(at)
			return change(m, station)
		}
	}
	switch d.below(8) {
	case 0, 1:
		id, p := first+TypeID(d.below(3)), Platforms{Placement: d.placement(2), Count: d.below(3), Length: d.below(4), Track: resolve.TrackID(n % 2)}
		return onStation(func(m *Map, join Station) error {
			p.Join = join
			_, err := m.BuildStation(id, p)
			return err
		})
	case 2:
		id, p := first+3+TypeID(d.below(2)), Stop{Placement: d.placement(6), Lorries: n%3 == 0, Track: resolve.TrackID(n % 2)}
		return onStation(func(m *Map, join Station) error {
			p.Join = join
			_, err := m.BuildRoadStop(id, p)
			return err
		})
	case 3:
		return always(func(m *Map) { m.SetReserved(at, n%2 == 0) })
	case 4, 5:
		return func(m *Map) error { return m.TriggerStation(at, StationEvent(n%9), cargo) }
	}
	goods := Goods{Waiting: uint32(n % 3 * n * 9), Age: uint16(n), Accepted: n&4 != 0, Rated: n&8 != 0, Rating: uint8(n), LastSpeed: uint8(n % 5), Delivered: uint8(n)}
	return d.onBuilding(func(b *Building) {
		Station{b}.SetVisitors(Visitors(n % 32))
		_ = Station{b}.SetGoods(cargo, goods) // a waypoint takes none
	})
}
