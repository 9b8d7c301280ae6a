package feature

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
)

// This file has what platforms, road stops and airports share: their station, and its cargo.

// These give the number of a cargo's label, or 0 if there is no such cargo.
var (
	// CargoLabelOf takes the set's own number for it, and CargoLabelIn its slot.
	CargoLabelOf = define(Quantity{Name: "cargo label of number", Changes: WithMakeUp, Most: dword})
	CargoLabelIn = define(Quantity{Name: "cargo label in slot", Changes: WithMakeUp, Most: dword})
)

var (
	// CargoSlotOf takes the set's own number for a cargo, and gives 64 if there is no such cargo.
	CargoSlotOf = define(Quantity{Name: "cargo slot of number", Changes: WithMakeUp, Most: 64})
	// WaitingInSlot is GoodsWaiting by the quicker way.
	WaitingInSlot = define(Quantity{Name: "waiting in slot", Changes: WithBuilding, Most: GoodsWaiting.Most})
)

// A station's dealings in the cargo whose label is in Param.
var (
	GoodsWaiting     = define(Quantity{Name: "goods waiting", Changes: WithBuilding, Most: 1<<24 - 1})
	GoodsAge         = define(Quantity{Name: "goods age", Changes: WithBuilding, Most: word})
	GoodsAccepted    = define(Quantity{Name: "goods accepted", Changes: WithBuilding, Most: 1})
	GoodsDelivered   = define(Quantity{Name: "goods delivered", Changes: WithBuilding, Most: 0xF})
	GoodsRated       = define(Quantity{Name: "goods rated", Changes: WithBuilding, Most: 1})
	GoodsRating      = define(Quantity{Name: "goods rating", Changes: WithBuilding, Most: octet, Default: 175})
	GoodsSincePickup = define(Quantity{Name: "goods since pickup", Changes: WithBuilding, Most: octet, Default: octet})
	// GoodsLastSpeed is 0 until a vehicle has tried to load it.
	GoodsLastSpeed = define(Quantity{Name: "goods last speed", Changes: WithBuilding, Most: octet})
	GoodsLastAge   = define(Quantity{Name: "goods last age", Changes: WithBuilding, Most: octet, Default: octet})
)

// The state of a whole station.
var (
	IsWaypoint = define(Quantity{Name: "is waypoint", Changes: WithMakeUp, Most: 1})
	// TakesGoods is its opposite.
	TakesGoods = define(Quantity{Name: "takes goods", Changes: WithMakeUp, Most: 1})
	// AcceptedCargoes has a bit for each of the first 32 slots.
	AcceptedCargoes = define(Quantity{Name: "accepted cargoes", Changes: WithBuilding, Most: dword})
	// StationVisited has bits for trains, buses, lorries, aircraft and ships.
	StationVisited = define(Quantity{Name: "station visited", Changes: WithBuilding, Most: 0x1F})
	// StationFacilities has bits for platforms, lorry stops, bus stops, an airport and a dock.
	StationFacilities = define(Quantity{Name: "station facilities", Changes: WithBuilding, Most: 0x1F})
	// StationStatus is the variable in Param, which is the host's to supply.
	StationStatus = define(Quantity{Name: "station status", Changes: WithBuilding, Most: dword})
	// ShownCargo is the place of the first that waits, among the cargoes that a type has graphics for.
	ShownCargo = define(Quantity{Name: "shown cargo", Changes: WithBuilding, Most: 64})
)

// The variables of [StationStatus].
const (
	VarStationName     cargoset.Variable = 0x84
	VarOtherFacilities cargoset.Variable = 0xF0
	VarAirportType     cargoset.Variable = 0xF1
	VarLorryStop       cargoset.Variable = 0xF2
	VarBusStop         cargoset.Variable = 0xF3
	VarAirportBlocks   cargoset.Variable = 0xF6
)

// Variables for the graphs that package tile puts round a set's.
const (
	// VarStationTile is a platform's tile number or, in the menu, its view.
	VarStationTile = cargoset.VarRandomOf + 1 + iota
	VarShownCargo
	// VarForFoundations is 1 in the walk for those.
	VarForFoundations
)

var (
	allOnes = number(dword)

	stationFacilities = either(StationFacilities, StationStatus.of(number(VarOtherFacilities)), onlyIf(IsWaypoint, number(0x80)))

	companyInfo = fields{
		field("company_num", 0, 8, Company),
		field("company_type", 16, 2, zero),
		field("company_colour1", 24, 4, FirstColour).in(InColour),
		field("company_colour2", 28, 4, SecondColour).in(InColour),
	}
)

// baseStationVariables are those of the game's GetNewGRFVariable, for stations and waypoints.
var baseStationVariables = slices.Concat(goodsVariables(), oldGoodsVariables(), []Variable{
	{Number: 0x48, Fields: whole("", 32, AcceptedCargoes)},
	{Number: 0x8A, Fields: fields{field("had_vehicle_of_type", 1, 5, onlyIf(TakesGoods, StationVisited)), flag("is_waypoint", 6, IsWaypoint)}},
	{Number: VarAirportType, Fields: whole("airport_type", 8, StationStatus.of(number(VarAirportType)))},
	{Number: VarLorryStop, Fields: whole("", 8, StationStatus.of(number(VarLorryStop)))},
	{Number: VarBusStop, Fields: whole("", 8, StationStatus.of(number(VarBusStop)))},
	{Number: VarAirportBlocks, Fields: whole("", 32, StationStatus.of(number(VarAirportBlocks)))},
	{Number: VarAirportBlocks + 1, Fields: whole("", 8, part(StationStatus.of(number(VarAirportBlocks)), 8, octet))},
})

const mostWaiting = number(4095)

func goodsVariables() []Variable {
	cargo := CargoLabelOf.of(lowByte(param))
	tried := GoodsLastSpeed.of(cargo)
	return []Variable{
		{Number: 0x60, Fields: whole("cargo_amount_waiting", 12, least(WaitingInSlot.of(CargoSlotOf.of(lowByte(param))), mostWaiting))},
		{Number: 0x61, Fields: whole("cargo_time_since_pickup", 8, onlyIf(tried, GoodsSincePickup.of(cargo)))},
		{Number: 0x62, Fields: whole("cargo_rating", 32, onlyIf(TakesGoods, when(GoodsRated.of(cargo), GoodsRating.of(cargo), allOnes)))},
		{Number: 0x63, Fields: whole("cargo_time_en_route", 16, GoodsAge.of(cargo))},
		{Number: 0x64, Fields: fields{
			field("cargo_last_vehicle_speed", 0, 8, tried),
			field("cargo_last_vehicle_age", 8, 8, onlyIf(TakesGoods, GoodsLastAge.of(cargo))),
		}},
		{Number: 0x65, Fields: fields{flag("cargo_accepted", 3, GoodsAccepted.of(cargo))}},
		{Number: 0x69, If: TakesGoods, Fields: fields{
			field("", 0, 4, GoodsDelivered.of(cargo)),
			flag("cargo_accepted_ever", 0, nil),
			flag("cargo_accepted_last_month", 1, nil),
			flag("cargo_accepted_this_month", 2, nil),
			flag("cargo_accepted_bigtick", 3, nil),
		}},
	}
}

// oldGoodsVariables are eight for each of the original twelve slots, and one more.
func oldGoodsVariables() (rows []Variable) {
	const first, last = 0x8C, 0xEC
	for n := cargoset.Variable(first); n <= last; n++ {
		cargo := CargoLabelIn.of(number((n - first) / 8))
		rows = append(rows, Variable{Number: n, Fields: [...]fields{
			whole("", 32, GoodsWaiting.of(cargo)),
			{field("", 0, 4, least(GoodsWaiting.of(cargo), mostWaiting)), flag("", 7, GoodsAccepted.of(cargo))},
			whole("", 8, onlyIf(TakesGoods, GoodsSincePickup.of(cargo))),
			whole("", 8, GoodsRating.of(cargo)),
			whole("", 16, allOnes), // the station that it came from
			whole("", 16, GoodsAge.of(cargo)),
			whole("", 8, GoodsLastSpeed.of(cargo)),
			whole("", 8, onlyIf(TakesGoods, GoodsLastAge.of(cargo))),
		}[(n-first)%8]})
	}
	return rows
}

// stopVariables are those that platforms and road stops have alike. tileRandom is as many bits as the tile has.
func stopVariables(tileRandom Formula) []Variable {
	return append([]Variable{
		{Number: cargoset.VarRandom, Unbuilt: zero, Fields: fields{
			field("waiting_triggers", 0, 8, BuildingTriggers),
			field("random_bits_station", 8, 16, BuildingRandom),
			field("random_bits_tile", 24, 8, tileRandom),
		}},
		{Number: 0x7A, Since: 15, Unbuilt: asIfBuilt, Fields: whole("has_badge", 32, HasBadge.of(param))},
		{Number: 0xFA, Unbuilt: shortDate(Date), Fields: fields{field("build_date_since_1920", 0, 16, shortDate(BuildDate)).in(InDateSince1920)}},
		{Number: VarShownCargo, Fields: whole("", 8, ShownCargo)},
	}, baseStationVariables...)
}
