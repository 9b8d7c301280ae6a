package feature

var (
	ofSettings = propertiesOf(GlobalSettings)
	ofCargoes  = propertiesOf(Cargoes)
	ofRail     = propertiesOf(RailTypes)
	ofBadges   = propertiesOf(Badges)
)

// ofTracks adds a row that rail, road and tram types all write in one way.
func ofTracks(name string, e Encoding) *Property {
	return propertiesOf(RailTypes, RoadTypes, TramTypes)(name, e, e, e)
}

// The properties of the game as a whole. Each sets a run of entries in a list.
var (
	PropBaseCost       = ofSettings("base_cost", u8(0x08))
	PropCargoTable     = ofSettings("cargotable", OneLabel.at(0x09))
	_                  = ofSettings("currency_name", u16(0x0A))
	_                  = ofSettings("currency_multiplier", u32(0x0B))
	_                  = ofSettings("currency_options", u16(0x0C))
	_                  = ofSettings("currency_prefix", u32(0x0D))
	_                  = ofSettings("currency_suffix", u32(0x0E))
	_                  = ofSettings("euro_introduction", u16(0x0F))
	PropSnowLine       = ofSettings("snowline", SnowTable.at(0x10))
	PropEngineOverride = ofSettings("engine_override", LabelPair.at(0x11))
	PropRailTable      = ofSettings("railtypetable", OneLabel.at(0x12))
	PropGenders        = ofSettings("genders", NameMap.at(0x13))
	PropCases          = ofSettings("cases", NameMap.at(0x14))
	PropPlural         = ofSettings("plural_form", u8(0x15))
	PropRoadTable      = ofSettings("roadtypetable", OneLabel.at(0x16))
	PropTramTable      = ofSettings("tramtypetable", OneLabel.at(0x17))
	PropBadgeTable     = ofSettings("badgetable", OneText.at(0x18).since(15))
)

// The properties of cargoes.
var (
	PropCargoBit        = ofCargoes("number", u8(0x08))
	PropCargoName       = ofCargoes("type_name", u16(0x09))
	_                   = ofCargoes("unit_name", u16(0x0A))
	PropCargoOldUnits   = ofCargoes("units_of_cargo", u16(0x0B))
	PropCargoOldAmount  = ofCargoes("items_of_cargo", u16(0x0C))
	_                   = ofCargoes("type_abbreviation", u16(0x0D))
	_                   = ofCargoes("sprite", u16(0x0E))
	PropCargoWeight     = ofCargoes("weight", u8(0x0F))
	_                   = ofCargoes("penalty_lowerbound", u8(0x10))
	_                   = ofCargoes("single_penalty_length", u8(0x11))
	_                   = ofCargoes("price_factor", u32(0x12))
	_                   = ofCargoes("station_list_colour", u8(0x13))
	_                   = ofCargoes("cargo_payment_list_colour", u8(0x14))
	PropIsFreight       = ofCargoes("is_freight", u8(0x15))
	PropCargoClasses    = ofCargoes("cargo_classes", u16(0x16))
	PropCargoLabel      = ofCargoes("cargo_label", OneLabel.at(0x17))
	_                   = ofCargoes("town_growth_effect", u8(0x18))
	_                   = ofCargoes("town_growth_multiplier", u16(0x19))
	_                   = ofCargoes("callback_flags", u8(0x1A))
	PropCargoUnits      = ofCargoes("units_text", u16(0x1B))
	PropCargoAmount     = ofCargoes("amount_text", u16(0x1C))
	PropCargoMultiplier = ofCargoes("capacity_multiplier", u16(0x1D))
	_                   = ofCargoes("town_production_effect", u8(0x1E).since(14))
	_                   = ofCargoes("town_production_multiplier", u16(0x1F).since(14))
)

// The properties of rail, road and tram types.
var (
	PropTrackLabel       = ofTracks("label", OneLabel.at(0x08))
	PropTrackCaption     = ofTracks("toolbar_caption", u16(0x09))
	_                    = ofTracks("menu_text", u16(0x0A))
	_                    = ofTracks("build_window_caption", u16(0x0B))
	_                    = ofTracks("autoreplace_text", u16(0x0C))
	_                    = ofTracks("new_engine_text", u16(0x0D))
	PropCompatibleTracks = ofRail("compatible_railtype_list", LabelList.at(0x0E))
	PropPoweredTracks    = ofTracks("powered_list", LabelList.at(0x0F))
	PropTrackFlags       = ofTracks("flags", u8(0x10))
	_                    = ofRail("curve_speed_multiplier", u8(0x11))
	PropTrackFallback    = ofRail("station_graphics", u8(0x12))
	PropTrackCost        = ofTracks("construction_cost", u16(0x13))
	PropSpeedLimit       = ofTracks("speed_limit", u16(0x14))
	_                    = ofRail("acceleration_model", u8(0x15))
	_                    = ofTracks("map_colour", u8(0x16))
	_                    = ofTracks("introduction_date", u32(0x17))
	_                    = ofTracks("requires_list", LabelList.at(0x18))
	_                    = ofTracks("introduces_list", LabelList.at(0x19))
	_                    = ofTracks("sort_order", u8(0x1A))
	PropTrackName        = ofTracks("name", u16(0x1B))
	_                    = ofTracks("maintenance_cost", u16(0x1C))
	PropTrackAliases     = ofTracks("alternative_list", LabelList.at(0x1D))
	PropTrackBadges      = ofTracks("badges", WordList.at(0x1E).since(15))
)

// The properties of badges.
var (
	PropBadgeLabel = ofBadges("label", OneText.at(0x08))
	PropBadgeFlags = ofBadges("flags", u32(0x09))
)

// PropBridgeSprites is the one property of bridges that the loader knows. Its layout is its own, so it has no Form.
var PropBridgeSprites = propertiesOf(Bridges)("sprite_layout", Unknown.at(0x0D))
