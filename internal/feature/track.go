package feature

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
)

// What a type of track knows of the tile that it is drawn on, which may be a station's or the host's.
var (
	// TrackTerrain is as [Terrain], for the half of the tile or the bridge that is asked about.
	TrackTerrain   = define(Quantity{Name: "track terrain", Changes: WithMakeUp, Most: 4})
	CrossingBarred = define(Quantity{Name: "crossing barred", Changes: WithMakeUp, Most: 1})
	InDepot        = define(Quantity{Name: "in a depot", Changes: WithMakeUp, Most: 1})
	DepotBuilt     = define(Quantity{Name: "depot built", Changes: WithBuilding, Most: uint32(game.LastDate)})
	// TrackSeesTown is 0 in the menu and, for rail, anywhere but in a depot or on a crossing.
	TrackSeesTown = define(Quantity{Name: "track sees town", Changes: WithMakeUp, Most: 1})
	// TrackRandom follows from the tile's place.
	TrackRandom = define(Quantity{Name: "track random", Changes: WithMakeUp, Most: 3})
	// TrackOnTile is the set's number for the tile's road, tramway or rail, as Param is 0, 1 or 2.
	// It is 0xFF if there is none, and 0xFE if the set has no number for it.
	TrackOnTile = define(Quantity{Name: "track on tile", Changes: WithMakeUp, Most: octet})
)

// TrackTable holds the variables of rail, road and tram types. They are the same in the menu, and have no parent.
var TrackTable = newTileTable(RailTypes, []Variable{
	{Number: 0x40, Fields: whole("terrain_type", 8, TrackTerrain)},
	{Number: 0x41, Fields: whole("enhanced_tunnels", 8, zero)},
	{Number: 0x42, Fields: fields{flag("level_crossing_status", 0, CrossingBarred)}},
	{Number: 0x43, Fields: fields{field("build_date", 0, 32, when(InDepot, DepotBuilt, Date)).in(InDate)}},
	{Number: 0x44, Fields: whole("town_zone", 8, onlyIf(TrackSeesTown, TownZone))},
	{Number: 0x45, Since: 15, Fields: fields{
		field("roadtype", 0, 8, TrackOnTile.of(number(0))),
		field("tramtype", 8, 8, TrackOnTile.of(number(1))),
		field("railtype", 16, 8, TrackOnTile.of(number(2))),
	}},
	{Number: cargoset.VarRandom, Fields: fields{field("random_bits", 8, 2, TrackRandom)}},
}, []Variable{{Number: cargoset.VarRandom}})
