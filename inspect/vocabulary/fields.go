package vocabulary

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
)

// field is a named run of bits in a variable.
type field struct {
	name        string
	first, bits uint8
	// unit may be nil, if the number says it all.
	unit unit
	// kinds has a bit for each Kind that has the field, or is 0 for all.
	kinds uint8
}

const (
	trains   = 1 << resolve.Train
	roads    = 1 << resolve.Road
	ships    = 1 << resolve.Ship
	aircraft = 1 << resolve.Aircraft
)

func plain(name string, first, bits uint8) field { return field{name: name, first: first, bits: bits} }

func flag(name string, bit uint8) field { return plain(name, bit, 1).in(yesOrNo) }

func (f field) in(u unit) field {
	f.unit = u
	return f
}

func (f field) of(kinds uint8) field {
	f.kinds = kinds
	return f
}

// fields has NML's names. Where NML offers a value only after some arithmetic,
// the name undoes that; where it does not offer it at all, the name is ours.
var fields = map[cargoset.Variable][]field{
	0x00: {plain("days_since_1920", 0, 32).in(dateSince1920)},
	0x01: {plain("(current_year - 1920)", 0, 8).in(yearSince1920)},
	0x02: {plain("current_month", 0, 8).in(month), plain("current_day_of_month", 8, 5), flag("is_leapyear", 15), plain("current_day_of_year", 16, 9)},
	0x03: {plain("climate", 0, 8).in(climate)},
	0x06: {plain("traffic_side", 4, 1).in(oneOf("left", "right"))},
	0x09: {plain("date_fraction", 0, 16)},
	0x0A: {plain("animation_counter", 0, 16)},
	0x0C: {plain("current_callback", 0, 16).in(callback)},
	0x10: {plain("extra_callback_info1", 0, 32).in(firstParameter)},
	0x12: {plain("game_mode", 0, 8).in(oneOf("title screen", "in a game", "scenario editor"))},
	0x18: {plain("extra_callback_info2", 0, 32)},
	0x1B: {plain("display_options", 0, 6)},
	0x1C: {plain("last_computed_result", 0, 32)},
	0x1D: {plain("ttd_platform", 0, 32).in(oneOf("TTDPatch", "OpenTTD"))},
	0x20: {plain("snowline_height", 0, 8)},
	0x21: {plain("openttd_version", 0, 32)},
	0x22: {plain("difficulty_level", 0, 8)},
	0x23: {plain("current_date", 0, 32).in(date)},
	0x24: {plain("current_year", 0, 32)},
	0x25: {plain("grfid", 0, 32).in(label)},

	0x40: {plain("position_in_consist", 0, 8), plain("position_in_consist_from_end", 8, 8), plain("(num_vehs_in_consist - 1)", 16, 8)},
	0x41: {plain("position_in_vehid_chain", 0, 8), plain("position_in_vehid_chain_from_end", 8, 8), plain("num_vehs_in_vehid_chain", 16, 8)},
	0x42: {
		plain("cargo_classes_in_consist", 0, 8).in(cargoClasses), plain("most_common_cargo_type", 8, 8).in(commonestCargo),
		plain("most_common_cargo_subtype", 16, 8), plain("bitmask_consist_info", 24, 8),
	},
	0x43: {
		plain("company_num", 0, 8), plain("company_type", 16, 2),
		plain("company_colour1", 24, 4).in(colour), plain("company_colour2", 28, 4).in(colour),
	},
	0x44: {plain("airport_type", 0, 8).in(oneOf("small", "large", "heliport", "oil rig")), plain("aircraft_height", 8, 8)},
	0x45: {
		plain("curv_info_prev_cur", 0, 4).in(bend), plain("curv_info_cur_next", 8, 4).in(bend),
		plain("curv_info_prev_next", 16, 4).in(bend), plain("curv_info", 0, 12),
	},
	0x46: {plain("motion_counter", 8, 24)},
	0x47: {plain("cargo_type_in_veh", 0, 8).in(cargo), plain("cargo_unit_weight", 8, 8), plain("cargo_classes", 16, 16).in(cargoClasses)},
	0x48: {flag("vehicle_is_available", 0), flag("vehicle_is_testing", 1), flag("vehicle_is_offered", 2)},
	0x49: {plain("build_year", 0, 32)},
	0x4A: {
		plain("current_railtype", 0, 8).in(track).of(trains), plain("current_roadtype", 0, 8).in(track).of(roads),
		flag("vehicle_is_potentially_powered", 8), flag("tile_has_catenary", 9),
	},
	0x4B: {plain("date_of_last_service", 0, 32).in(date)},
	0x4C: {plain("current_max_speed", 0, 16).in(speed)},
	0x4D: {plain("position_in_articulated_veh", 0, 8), plain("position_in_articulated_veh_from_end", 8, 8)},
	0x5F: {plain("waiting_triggers", 0, 8), plain("random_bits", 8, 16)},

	0x60: {plain("count_veh_id", 0, 8)},
	0x62: {
		plain("other_veh_curv_info", 0, 4).in(bend), flag("other_veh_is_hidden", 7),
		plain("other_veh_x_offset", 8, 8), plain("other_veh_y_offset", 16, 8), plain("other_veh_z_offset", 24, 8),
	},
	0x63: {
		flag("tile_supports_railtype", 1).of(trains), flag("tile_powers_railtype", 2).of(trains), flag("tile_is_railtype", 3).of(trains),
		flag("tile_supports_roadtype", 1).of(roads), flag("tile_powers_roadtype", 2).of(roads), flag("tile_is_roadtype", 3).of(roads),
	},
	0x64: {plain("count_has_badge", 0, 8)},
	0x65: {flag("tile_has_badge", 0)},
	0x7A: {flag("has_badge", 0)},
	0x7D: {plain("LOAD_TEMP", 0, 32)},
	0x7F: {plain("param", 0, 32)},

	0x8A: {plain("current_order", 0, 8)},
	0x92: {plain("last_service_since_1920", 0, 16).in(dateSince1920)},
	0x98: {plain("max_speed", 0, 16).in(speed)},
	0x9A: {plain("x_position", 0, 16)},
	0x9C: {plain("y_position", 0, 16)},
	0x9E: {plain("z_position", 0, 8)},
	0x9F: {plain("direction", 0, 8).in(direction)},
	0xB2: {flag("vehicle_is_hidden", 0), flag("vehicle_is_stopped", 1), flag("vehicle_is_crashed", 7)},
	0xB4: {plain("current_speed", 0, 16).in(speed)},
	0xB9: {plain("cargo_slot", 0, 8).in(cargoSlot)},
	0xBA: {plain("cargo_capacity", 0, 16)},
	0xBC: {plain("cargo_count", 0, 16)},
	0xC0: {plain("age_in_days", 0, 16)},
	0xC2: {plain("max_age_in_days", 0, 16)},
	0xC4: {plain("(build_year - 1920)", 0, 8).in(yearSince1920)},
	0xC5: {plain("unit_number", 0, 8)},
	0xC6: {plain("vehicle_type_id", 0, 16).in(vehicleType)},
	0xC8: {flag("vehicle_is_flipped", 1), plain("sprite_id", 0, 8)},
	0xCA: {plain("breakdowns_since_last_service", 0, 8)},
	0xCB: {plain("breakdown_counter", 0, 8)},
	0xCE: {plain("reliability", 0, 16)},
	0xDA: {plain("next_vehicle", 0, 16)},
	0xE2: {flag("vehicle_is_in_depot", 7).of(trains | ships), plain("flight_state", 0, 8).of(aircraft), plain("movement_state", 0, 8)},
	0xE6: {plain("flight_action", 0, 8).of(aircraft)},
	0xF2: {plain("cargo_subtype", 0, 8)},
	0xFA: {plain("random_bits", 0, 16)},
	0xFE: {
		flag("vehicle_is_unloading", 1), flag("vehicle_is_powered", 5), flag("vehicle_is_not_powered", 6),
		flag("vehicle_is_reversed", 8), flag("built_during_preview", 10),
	},
	0xFF: {flag("vehicle_is_reversed", 0), flag("built_during_preview", 2)},

	cargoset.VarLoading: {flag("is_loading", 0)},
	cargoset.VarStage:   {plain("load_stage", 0, 16)},
}
