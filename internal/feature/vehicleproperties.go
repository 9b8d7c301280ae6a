package feature

var ofVehicles = propertiesOf(Trains, RoadVehicles, Ships, Aircraft)

// The properties of vehicles. A row gets a variable once the loader keeps its value.
var (
	PropOldIntroduction  = ofVehicles("introduction_days_since_1920", u16(0x00), u16(0x00), u16(0x00), u16(0x00))
	PropIntroduction     = ofVehicles("introduction_date", u32(0x2A), u32(0x1F), u32(0x1A), u32(0x1A))
	PropLife             = ofVehicles("vehicle_life", u8(0x03), u8(0x03), u8(0x03), u8(0x03))
	PropClimates         = ofVehicles("climates_available", u8(0x06), u8(0x06), u8(0x06), u8(0x06))
	PropReliabilityDecay = ofVehicles("reliability_decay", u8(0x02), u8(0x02), u8(0x02), u8(0x02))
	PropModelLife        = ofVehicles("model_life", u8(0x04), u8(0x04), u8(0x04), u8(0x04))
	PropRetireEarly      = ofVehicles("retire_early", u8(0x26), u8(0x1B), u8(0x16), u8(0x16))
	PropSortBefore       = ofVehicles("sort_before", ExtendedByte.at(0x1A), ExtendedByte.at(0x20), ExtendedByte.at(0x1B), ExtendedByte.at(0x1B))
	PropVariantOf        = ofVehicles("variant_group", u16(0x2F), u16(0x26), u16(0x20), u16(0x20))
	_                    = ofVehicles("ai_special_flag", u8(0x08))
	_                    = ofVehicles("ai_engine_rank", u8(0x18))

	// Looks and shape.
	PropImage         = ofVehicles("sprite_id", u8(0x12), u8(0x0E), u8(0x08), u8(0x08))
	PropFlags         = ofVehicles("misc_flags", u8(0x27), u8(0x1C), u8(0x17), u8(0x17))
	PropCallbacks     = ofVehicles("callback_flags", u8(0x1E), u8(0x17), u8(0x12), u8(0x14))
	PropMoreCallbacks = ofVehicles("more_callback_flags", u8(0x31).since(14), u8(0x28).since(14), u8(0x22).since(14), u8(0x22).since(14))
	PropShortening    = ofVehicles("length", u8(0x21), u8(0x23))
	PropDualHeaded    = ofVehicles("dual_headed", u8(0x13))
	PropIsPlane       = ofVehicles("aircraft_type", absent, absent, absent, u8(0x09))
	PropUserData      = ofVehicles("bitmask_vehicle_info", u8(0x25))
	PropVisualEffect  = ofVehicles("visual_effect", u8(0x22), u8(0x21), u8(0x1C))
	PropBadges        = ofVehicles("badges", WordList.at(0x33).since(15), WordList.at(0x2A).since(15), WordList.at(0x26).since(15), WordList.at(0x24).since(15))
	PropExtraFlags    = ofVehicles("extra_flags", u32(0x30), u32(0x27), u32(0x21), u32(0x21))
	PropIsLarge       = ofVehicles("is_large", absent, absent, absent, u8(0x0A))
	_                 = ofVehicles("sound_effect", absent, u8(0x12), u8(0x10), u8(0x12))

	// Track.
	PropTrack    = ofVehicles("track_type", u8(0x05), u8(0x05))
	PropTracks   = ofVehicles("track_types", ByteList.at(0x34).since(15))
	PropTraction = ofVehicles("engine_class", u8(0x19))

	// Cargo.
	PropCapacity        = ofVehicles("cargo_capacity", u8(0x14), u8(0x0F), u16(0x0D), u16(0x0F))
	PropMailCapacity    = ofVehicles("mail_capacity", absent, absent, absent, u8(0x11))
	PropDefaultCargo    = ofVehicles("default_cargo_type", u8(0x15), u8(0x10), u8(0x0C))
	PropRefittable      = ofVehicles("is_refittable", absent, absent, u8(0x09))
	PropToggledCargoes  = ofVehicles("refittable_cargo_types", u32(0x1D), u32(0x16), u32(0x11), u32(0x13))
	PropAllowedClasses  = ofVehicles("refittable_cargo_classes", u16(0x28), u16(0x1D), u16(0x18), u16(0x18))
	PropRefusedClasses  = ofVehicles("non_refittable_cargo_classes", u16(0x29), u16(0x1E), u16(0x19), u16(0x19))
	PropRequiredClasses = ofVehicles("required_cargo_classes", u16(0x32).since(15), u16(0x29).since(15), u16(0x25).since(15), u16(0x23).since(15))
	PropIncludedCargoes = ofVehicles("cargo_allow_refit", ByteList.at(0x2C), ByteList.at(0x24), ByteList.at(0x1E), ByteList.at(0x1D))
	PropExcludedCargoes = ofVehicles("cargo_disallow_refit", ByteList.at(0x2D), ByteList.at(0x25), ByteList.at(0x1F), ByteList.at(0x1E))
	PropLoadingSpeed    = ofVehicles("loading_speed", u8(0x07), u8(0x07), u8(0x07), u8(0x07))
	_                   = ofVehicles("cargo_age_period", u16(0x2B), u16(0x22), u16(0x1D), u16(0x1C))

	// Performance. PropSpeed is the one that callbacks change; PropOtherSpeed has a finer unit or a wider range.
	PropSpeed        = ofVehicles("speed", u16(0x09), u8(0x15), u8(0x0B), u8(0x0C))
	PropOtherSpeed   = ofVehicles("other_speed", absent, u8(0x08), u16(0x23).since(14))
	PropSeaSlowing   = ofVehicles("ocean_speed_fraction", absent, absent, u8(0x14))
	PropPower        = ofVehicles("power", u16(0x0B), u8(0x13))
	PropWagonPower   = ofVehicles("extra_power_per_wagon", u16(0x1B))
	PropCanalSlowing = ofVehicles("canal_speed_fraction", absent, absent, u8(0x15))
	_                = ofVehicles("curve_speed_mod", u16(0x2E))
	PropAcceleration = ofVehicles("acceleration", absent, absent, u8(0x24).since(14), u8(0x0D))
	PropRange        = ofVehicles("range", absent, absent, absent, u16(0x1F))
	PropWeight       = ofVehicles("weight", u8(0x16), u8(0x14))
	PropWeightHigh   = ofVehicles("weight_high_byte", u8(0x24))
	PropWagonWeight  = ofVehicles("extra_weight_per_wagon", u8(0x23))
	PropAdhesion     = ofVehicles("tractive_effort_coefficient", u8(0x1F), u8(0x18))
	_                = ofVehicles("air_drag_coefficient", u8(0x20), u8(0x19))

	// Costs.
	PropCost            = ofVehicles("cost_factor", u8(0x17), u8(0x11), u8(0x0A), u8(0x0B))
	PropRunningCost     = ofVehicles("running_cost_factor", u8(0x0D), u8(0x09), u8(0x0F), u8(0x0E))
	PropRunningCostBase = ofVehicles("running_cost_base", u32(0x0E), u32(0x0A))
	PropRefitCost       = ofVehicles("refit_cost", u8(0x1C), u8(0x1A), u8(0x13), u8(0x15))
)
