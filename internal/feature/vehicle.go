package feature

import "github.com/newgrf-go/newgrf/cargoset"

// Vehicles holds the Table for each kind of vehicle.
var Vehicles = func() (tables [Aircraft + 1]*Table) {
	for kind := range Aircraft + 1 {
		tables[kind] = newTable(kind, vehicleVariables)
	}
	return tables
}()

const (
	typeIsAvailable = 1
	largeAirport    = 1
	noVehicle       = 0xFFFFF
	noStation       = 0xFFFF
)

var (
	onlyTrains, onlyRoad, onlyAircraft = []Number{Trains}, []Number{RoadVehicles}, []Number{Aircraft}
	onGround                           = []Number{Trains, RoadVehicles}

	zero     = number(0)
	aStation = fields{field("", 0, 16, number(noStation)).hosted(0)}
)

// hosted returns the row for a number that only a running game knows.
func hosted(variable cargoset.Variable, name string, bytes uint8, byDefault Formula, ordinary uint32) Variable {
	return Variable{Number: variable, Bytes: bytes, Suppliable: true, Fields: fields{field(name, 0, 8*bytes, byDefault).hosted(ordinary)}}
}

// wider returns the Fields of a number that has more bits than NML reads.
func wider(name string, read, width uint8, value Formula) fields {
	return fields{field(name, 0, read, nil), field(name, 0, width, value)}
}

func (v Variable) of(features []Number) Variable {
	v.Only = features
	return v
}

var vehicleVariables = []Variable{
	{Number: 0x25, Fields: fields{field("grfid", 0, 32, GRFID).in(InLabel)}},

	{Number: 0x40, Cached: true, Fields: fields{
		field("position_in_consist", 0, 8, Ahead),
		field("position_in_consist_from_end", 8, 8, Behind),
		field("(num_vehs_in_consist - 1)", 16, 8, nil),
		field("(num_vehs_in_consist - 1)", 16, 9, sum(lowByte(Ahead), lowByte(Behind))),
	}},
	{Number: 0x41, Cached: true, Fields: fields{
		field("position_in_vehid_chain", 0, 8, RunAhead),
		field("position_in_vehid_chain_from_end", 8, 8, RunBehind),
		field("num_vehs_in_vehid_chain", 16, 8, nil),
		field("num_vehs_in_vehid_chain", 16, 9, sum(RunAhead, RunBehind, number(1))),
	}},
	{Number: 0x42, Cached: true, Fields: fields{
		field("cargo_classes_in_consist", 0, 8, ClassesBehind).in(InCargoClasses),
		field("most_common_cargo_type", 8, 8, CommonestCargo).in(InCommonestCargo),
		field("most_common_cargo_subtype", 16, 8, CommonestSubtype),
		field("bitmask_consist_info", 24, 8, UserDataBehind),
	}},
	{Number: 0x43, Unbuilt: asIfBuilt, Fields: fields{
		field("company_num", 0, 8, Company),
		field("company_type", 16, 2, zero), // a person's
		field("company_colour1", 24, 4, FirstPaint).in(InColour),
		field("company_colour2", 28, 4, SecondPaint).in(InColour),
	}},
	{Number: 0x44, Suppliable: true, Fields: fields{
		field("airport_type", 0, 8, when(flies, number(largeAirport), number(octet))).in(InAirport).hosted(3),
		field("aircraft_height", 8, 8, when(flies, Altitude, number(octet))).hosted(0x7F),
		field("", 16, 16, onlyIf(not(flies), number(word))),
	}},
	{Number: 0x45, Fields: fields{
		field("curv_info_prev_cur", 0, 4, bend(turnFromAhead)).in(InBend).of(onGround...),
		field("curv_info_cur_next", 8, 4, bend(turnToBehind)).in(InBend).of(onGround...),
		field("curv_info_prev_next", 16, 4, bend(sum(turnFromAhead, turnToBehind))).in(InBend).of(onGround...),
		field("curv_info", 0, 12, nil),
	}},
	{Number: 0x46, Unbuilt: zero, Fields: fields{
		field("motion_counter", 8, 24, nil),
		field("", 0, 32, onlyIf(Rolling, Motion)),
	}},
	{Number: 0x47, Unbuilt: asIfBuilt, Fields: fields{
		field("cargo_type_in_veh", 0, 8, CargoNumber).in(InCargo),
		field("cargo_unit_weight", 8, 8, CargoWeight),
		field("cargo_classes", 16, 16, CargoClasses).in(InCargoClasses),
	}},
	{Number: 0x48, Suppliable: true, Unbuilt: number(typeIsAvailable), Fields: fields{
		flag("vehicle_is_available", 0, number(typeIsAvailable)).hosted(1),
		flag("vehicle_is_testing", 1, zero).hosted(1),
		flag("vehicle_is_offered", 2, zero).hosted(1),
	}},
	{Number: 0x49, Unbuilt: Year, Fields: whole("build_year", 32, Built)},
	{Number: 0x4A, Suppliable: true, Fields: fields{
		field("current_railtype", 0, 8, TrackNumber.of(Track)).in(InTrack).of(Trains),
		field("current_roadtype", 0, 8, TrackNumber.of(Track)).in(InTrack).of(RoadVehicles),
		flag("vehicle_is_potentially_powered", 8, PoweredOn.of(Track)).of(Trains),
		flag("vehicle_is_potentially_powered", 8, TrackIsKnown.of(Track)).of(RoadVehicles),
		flag("tile_has_catenary", 9, TrackCatenary.of(Track)).of(onGround...),
	}},
	{Number: 0x4B, Unbuilt: Date, Fields: fields{field("date_of_last_service", 0, 32, Serviced).in(InDate)}},
	{Number: 0x4C, Suppliable: true, Fields: fields{field("current_max_speed", 0, 16, speedLimit).in(InSpeed).hosted(0)}},
	{Number: 0x4D, Cached: true, Fields: fields{
		field("position_in_articulated_veh", 0, 8, PartsAhead),
		field("position_in_articulated_veh_from_end", 8, 8, PartsBehind),
	}},
	{Number: cargoset.VarRandom, Unbuilt: zero, Fields: fields{
		field("waiting_triggers", 0, 8, Triggers),
		field("random_bits", 8, 16, Random),
	}},

	{Number: 0x60, Fields: wider("count_veh_id", 8, 16, TypeCount.of(param))},
	{Number: VarNeighbour, Only: onGround, read: neighbourVariable},
	{Number: 0x62, Fields: fields{
		field("other_veh_curv_info", 0, 4, bend(gap(Turn))).in(InBend).of(onGround...),
		flag("other_veh_is_hidden", 7, behind(signedParam, Hidden)).of(onGround...),
		field("other_veh_x_offset", 8, 8, gap(OffsetX)).of(onGround...),
		field("other_veh_y_offset", 16, 8, gap(OffsetY)).of(onGround...),
		field("other_veh_z_offset", 24, 8, gap(OffsetZ)).of(onGround...),
	}},
	{Number: 0x63, Suppliable: true, Fields: fields{
		flag("tile_supports_railtype", 1, nil).of(Trains),
		flag("tile_powers_railtype", 2, nil).of(Trains),
		flag("tile_is_railtype", 3, nil).of(Trains),
		flag("tile_supports_roadtype", 1, nil).of(RoadVehicles),
		flag("tile_powers_roadtype", 2, nil).of(RoadVehicles),
		flag("tile_is_roadtype", 3, nil).of(RoadVehicles),
		field("", 0, 4, TrackSuits.of(trackAnd(lowByte(param)))).of(onGround...),
	}},
	{Number: 0x64, Since: 15, Fields: wider("count_has_badge", 8, 32, BadgeCount.of(param))},
	{Number: 0x65, Since: 15, Suppliable: true, Fields: fields{
		flag("tile_has_badge", 0, nil),
		field("", 0, 32, TrackHasBadge.of(trackAnd(least(param, number(word))))).of(onGround...),
		field("", 0, 32, number(dword)).of(Ships, Aircraft),
	}},
	{Number: 0x7A, Since: 15, Unbuilt: asIfBuilt, Fields: fields{
		flag("has_badge", 0, nil),
		field("", 0, 32, HasBadge.of(param)),
	}},

	{Number: 0x80, Fields: whole("", 8, sum(kind, number(0x10)))},
	{Number: 0x81, Suppliable: true, Fields: whole("", 8, oldSubtype)},
	hosted(0x84, "", 2, Ahead, 0), // its number
	{Number: 0x8A, Suppliable: true, Fields: whole("current_order", 8, order)},
	hosted(0x8B, "", 1, zero, 0),    // destination
	hosted(0x8C, "", 1, zero, 0x1F), // number of orders
	hosted(0x8D, "", 1, zero, 0),    // current order
	hosted(0x90, "", 2, zero, 0),    // ticks to wait
	{Number: 0x92, Bytes: 2, Unbuilt: shortDate(Date), Fields: fields{
		field("last_service_since_1920", 0, 16, shortDate(Serviced)).in(InDateSince1920),
	}},
	hosted(0x94, "", 2, onlyIf(isEngine, lookUp(kind, 150, 150, 360, 100)), 0), // service interval, in days
	{Number: 0x96, Suppliable: true, Fields: aStation},                         // last station
	hosted(0x97, "", 1, zero, octet),                                           // its own tick counter
	{Number: 0x98, Bytes: 2, Suppliable: true, Fields: fields{field("max_speed", 0, 16, shownSpeed(TopSpeed)).in(InSpeed).hosted(0)}},
	{Number: 0x9A, Bytes: 2, Fields: wider("x_position", 16, 32, X)},
	{Number: 0x9C, Bytes: 2, Fields: wider("y_position", 16, 32, Y)},
	{Number: 0x9E, Fields: wider("z_position", 8, 32, Z)},
	{Number: 0x9F, Fields: fields{field("direction", 0, 8, shownDirection).in(InDirection)}},
	hosted(0xA8, "", 2, zero, 0), // the game withholds the current sprite
	{Number: 0xB2, Bytes: 2, Suppliable: true, Fields: fields{
		flag("vehicle_is_hidden", 0, Hidden),
		flag("vehicle_is_stopped", 1, Stopped),
		field("", 2, 4, lookUp(Role, 2, 2, 2, 2, 1|8, 1)), // unclickable, in company colours, unused, shadow
		flag("vehicle_is_crashed", 7, Crashed),
	}},
	{Number: 0xB4, Bytes: 2, Fields: fields{field("current_speed", 0, 16, onlyIf(IsParent, shownSpeed(Speed))).in(InSpeed)}},
	hosted(0xB6, "", 1, zero, octet),                        // fraction of the speed
	hosted(0xB7, "", 1, onlyIf(leads, Acceleration), octet), // acceleration
	{Number: 0xB9, Fields: fields{field("cargo_slot", 0, 8, CargoSlot).in(InCargoSlot)}},
	{Number: 0xBA, Bytes: 2, Fields: whole("cargo_capacity", 16, Capacity)},
	{Number: 0xBC, Bytes: 2, Fields: whole("cargo_count", 16, Load)},
	{Number: 0xBE, Suppliable: true, Fields: aStation}, // where the cargo is from
	hosted(0xBF, "", 1, zero, octet),                   // the cargo's time in transit
	{Number: 0xC0, Bytes: 2, Fields: whole("age_in_days", 16, least(Age, number(word)))},
	{Number: 0xC2, Bytes: 2, Fields: whole("max_age_in_days", 16, MaxAge)},
	{Number: 0xC4, Unbuilt: yearsSince1920(Year), Fields: fields{field("(build_year - 1920)", 0, 8, yearsSince1920(Built)).in(InYearsSince1920)}},
	hosted(0xC5, "unit_number", 1, leads, octet),
	{Number: 0xC6, Bytes: 2, Unbuilt: asIfBuilt, Fields: fields{field("vehicle_type_id", 0, 16, LocalID).in(InVehicleType)}},
	{Number: 0xC8, Fields: fields{flag("vehicle_is_flipped", 1, nil), field("sprite_id", 0, 8, Image)}},
	hosted(0xC9, "", 1, zero, octet), // day counter
	hosted(0xCA, "breakdowns_since_last_service", 1, zero, 0x0F),
	hosted(0xCB, "breakdown_counter", 1, zero, 3),
	hosted(0xCC, "", 1, zero, 0), // breakdown delay
	hosted(0xCD, "", 1, zero, 0), // breakdown chance
	hosted(0xCE, "reliability", 2, number(word), word),
	hosted(0xD0, "", 2, onlyIf(isEngine, product(ReliabilityDecay, number(4))), 0), // decay of reliability
	hosted(0xD2, "", 4, zero, 0),                                                   // profit this year
	hosted(0xD6, "", 4, zero, 0),                                                   // profit last year
	{Number: 0xDA, Suppliable: true, Unbuilt: number(noVehicle), Fields: fields{
		field("next_vehicle", 0, 32, when(Behind, sum(Ahead, number(1)), number(noVehicle))),
	}},
	hosted(0xDC, "", 4, onlyIf(either(isEngine, is(Role, WagonRole)), Value), 1<<31-1), // value
	{Number: 0xE2, Fields: fields{
		flag("vehicle_is_in_depot", 7, nil).of(Trains, Ships),
		field("flight_state", 0, 8, nil).of(Aircraft),
		field("movement_state", 0, 8, Movement),
	}},
	hosted(0xE3, "", 1, zero, 0).of(onlyAircraft), // target airport
	hosted(0xE4, "", 2, zero, 0).of(onlyRoad),     // ticks blocked
	hosted(0xE6, "", 1, OwnTrack, 0).of(onlyTrains),
	hosted(0xE6, "", 1, zero, 0).of(onlyRoad), // overtaking
	hosted(0xE6, "flight_action", 1, flightAction, 0).of(onlyAircraft),
	hosted(0xE7, "", 1, zero, 0).of(onlyRoad), // ticks overtaking
	hosted(0xE8, "", 2, zero, 0).of(onlyRoad), // ticks crashed
	{Number: 0xF2, Unbuilt: zero, Fields: fields{field("cargo_subtype", 0, 8, Subtype).in(InSubtype)}},
	{Number: 0xF3, Only: onlyTrains, Fields: whole("", 8, difference(number(0x88), Length))},
	hosted(0xF4, "", 4, onlyIf(IsParent, Power), word).of(onlyTrains), // power
	{Number: 0xFA, Fields: whole("random_bits", 16, Random)},
	{Number: 0xFB, Fields: whole("", 8, Triggers)},
	hosted(0xFC, "", 2, zero, 0).of(onlyTrains), // the front's number
	{Number: 0xFE, Bytes: 2, Suppliable: true, Fields: fields{
		flag("vehicle_is_unloading", 1, Unloading),
		flag("vehicle_is_powered", 5, onlyIf(drives, hasPower)).of(Trains),
		flag("vehicle_is_not_powered", 6, onlyIf(drives, not(hasPower))).of(Trains),
		flag("vehicle_is_reversed", 8, onlyIf(IsParent, Reversed)).of(Trains),
		flag("built_during_preview", 10, zero).hosted(1),
	}},

	{Number: cargoset.VarLoading, Fields: fields{flag("is_loading", 0, Loading)}},
	{Number: cargoset.VarStage, Fields: whole("load_stage", 16, Stage.of(least(param, number(word))))},
	{Number: cargoset.VarRandomOf, Unbuilt: zero, read: neighbourRandom},
}
