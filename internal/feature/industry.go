package feature

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// IndustrySlots is how many cargoes an industry can take, and how many it can make.
const IndustrySlots = 16

// An industry's economy.
var (
	ProductionLevel   = define(Quantity{Name: "production level", Changes: WithBuilding, Most: octet, Default: 16})
	ProductionCounter = define(Quantity{Name: "production counter", Changes: WithBuilding, Most: word})
	// ProductionLocks are a game script's bans on its changing.
	ProductionLocks = define(Quantity{Name: "production locks", Changes: WithBuilding, Most: octet})
	// LastProduced is a year.
	LastProduced = define(Quantity{Name: "last produced", Changes: WithBuilding, Most: game.MaxYear})
	WasSupplied  = define(Quantity{Name: "was supplied", Changes: WithBuilding, Most: 1})
	// IndustryOrigin is 1 if it was built in play, 2 with the map and 3 in the editor.
	IndustryOrigin = define(Quantity{Name: "industry origin", Changes: WithBuilding, Most: 3, Default: 1})

	// These are for the slot in Param. The labels are 0 where there is no cargo.
	InputLabel    = define(Quantity{Name: "input label", Changes: WithMakeUp, Most: dword})
	InputWaiting  = define(Quantity{Name: "input waiting", Changes: WithBuilding, Most: word})
	InputAccepted = define(Quantity{Name: "input accepted", Changes: WithBuilding, Most: uint32(game.LastDate)})
	OutputLabel   = define(Quantity{Name: "output label", Changes: WithMakeUp, Most: dword})
	OutputWaiting = define(Quantity{Name: "output waiting", Changes: WithBuilding, Most: word})
	OutputRate    = define(Quantity{Name: "output rate", Changes: WithBuilding, Most: octet})
	// OutputMade and OutputMoved are for this month, and then for the last.
	OutputMade = [...]*Quantity{
		define(Quantity{Name: "output made this month", Changes: WithBuilding, Most: word}),
		define(Quantity{Name: "output made last month", Changes: WithBuilding, Most: word}),
	}
	OutputMoved = [...]*Quantity{
		define(Quantity{Name: "output moved this month", Changes: WithBuilding, Most: word}),
		define(Quantity{Name: "output moved last month", Changes: WithBuilding, Most: word}),
	}
)

// What follows from an industry's state.
var (
	// InputSlot and OutputSlot find the cargo whose number, in the subject's set, is in Param. They are [IndustrySlots] if it has none.
	InputSlot  = define(Quantity{Name: "input slot", Changes: WithMakeUp, Most: IndustrySlots})
	OutputSlot = define(Quantity{Name: "output slot", Changes: WithMakeUp, Most: IndustrySlots})
	// InputCargo and OutputCargo are the game's number for the cargo of the slot in Param, or 0xFF.
	InputCargo  = define(Quantity{Name: "input cargo", Changes: WithMakeUp, Most: octet})
	OutputCargo = define(Quantity{Name: "output cargo", Changes: WithMakeUp, Most: octet})
	// InputStock is [InputWaiting] as its production callback counts it.
	InputStock   = define(Quantity{Name: "input stock", Changes: WithBuilding, Most: word})
	LastAccepted = define(Quantity{Name: "last accepted", Changes: WithBuilding, Most: uint32(game.LastDate)})

	IndustryID       = define(Quantity{Name: "industry id", Changes: WithMakeUp, Most: word})
	BuildingHasBadge = define(Quantity{Name: "building has badge", Changes: WithMakeUp, Most: dword})
	IndustryWidth    = define(Quantity{Name: "industry width", Changes: WithMakeUp, Most: word})
	IndustryLength   = define(Quantity{Name: "industry length", Changes: WithMakeUp, Most: word})
	// IndustryTile numbers its north corner as [TownTile] does.
	IndustryTile = define(Quantity{Name: "industry tile", Changes: WithBuilding, Most: dword})
	// HasTile is 0 for the callbacks that the game asks of an industry as a whole.
	HasTile = define(Quantity{Name: "has tile", Changes: WithMakeUp, Most: 1})
	// WaterDistance is to the nearest land, for an industry that stands in water.
	WaterDistance = define(Quantity{Name: "water distance", Changes: WithCensus, Most: 0x200})

	// IndustryDistance is from the tile to the nearest other of the type that Param names, or all ones.
	IndustryDistance = define(Quantity{Name: "industry distance", Changes: WithCensus, Most: dword})
	// IndustryCensus is variable 68, for the Input's Set. Param has a LocalID, and from bit 8 the filter of register 101.
	IndustryCensus = define(Quantity{Name: "industry census", Changes: WithCensus, Most: 0xFFFFFF})

	// NearestTownZone is [TownZone] of the nearest town, whichever its building belongs to.
	NearestTownZone = define(Quantity{Name: "nearest town zone", Changes: WithTown | WithCensus, Most: 4})
	// StandIn is one more than the number of the game's own tile that shows there for want of graphics, or 0.
	StandIn = define(Quantity{Name: "stand-in", Changes: WithMakeUp, Most: 0x100})
)

// The tables of industries, and of their tiles.
var (
	IndustryTable     = newTileTable(Industries, withSiteCheck(industryVariables()), townVariables)
	IndustryTileTable = newTileTable(IndustryTiles, industryTileVariables(), industryVariables())
)

func industryTileVariables() []Variable {
	return onSite([]Variable{
		{Number: 0x40, Fields: whole("construction_state", 2, ConstructionStage)},
		{Number: 0x41, Fields: whole("terrain_type", 8, Terrain)},
		{Number: 0x42, Fields: whole("town_zone", 3, NearestTownZone)},
		{Number: 0x43, Fields: relativePosition},
		{Number: 0x44, Fields: whole("animation_frame", 8, Frame)},
		{Number: cargoset.VarRandom, Fields: tileRandomFields},
		{Number: 0x60, Fields: landInfo(nearby, TileSlope, SameBuilding)},
		{Number: 0x61, Fields: whole("nearby_tile_animation_frame", 32, nearby(ownFrame))},
		{Number: 0x62, Fields: whole("nearby_tile_industrytile_id", 16, nearby(tileID))},
		{Number: 0x7A, Since: 15, Fields: whole("has_badge", 32, HasBadge.of(param))},
	})
}

// industryVariables count some steps from the tile that asks, even as its Parent.
func industryVariables() []Variable {
	from := func(anchor Anchor) func(Formula) Formula {
		return func(f Formula) Formula { return atStep(func(x, y int16) Place { return Step(anchor, x, y) }, f) }
	}
	census := func(name string, filter Formula) fields {
		both := IndustryCensus.ofSet(either(lowByte(param), product(filter, number(1<<8))))
		return fields{field(name+"_distance", 0, 16, both), field(name+"_count", 16, 8, part(both, 16, octet))}
	}
	filter := formula(func(r *Reader) symbolic.Expr { return r.Field(r.walk.Register(cargoset.RegisterResult+1), 0, 0x1FF) })
	ofCompany := func(f Formula) Formula { return when(is(Company, uint8(NoCompany)), zero, f) }
	return onSite(slices.Concat(economyVariables(), []Variable{
		{Number: 0x43, If: HasTile, Fields: whole("water_distance", 32, WaterDistance)},
		{Number: 0x44, Unbuilt: zero, Fields: whole("layout_num", 8, sum(View, number(1)))},
		{Number: 0x45, Fields: fields{
			field("founder", 0, 8, Company),
			field("founder_colour1", 24, 4, ofCompany(FirstColour)).in(InColour),
			field("founder_colour2", 28, 4, ofCompany(SecondColour)).in(InColour),
		}},
		{Number: 0x46, Unbuilt: zero, Fields: fields{field("build_date", 0, 32, BuildDate).in(InDate)}},
		{Number: cargoset.VarRandom, Fields: fields{field("random_bits", 8, 16, BuildingRandom)}},

		{Number: 0x60, Fields: whole("nearby_tile_industry_tile_id", 16, from(Parent)(tileID))},
		{Number: 0x61, If: HasTile, Fields: whole("nearby_tile_random_bits", 8, from(Self)(onlyIf(SameBuilding, TileRandom)))},
		{Number: 0x62, If: HasTile, Fields: landInfo(from(Self), TileSlope, zero)},
		{Number: 0x63, If: HasTile, Fields: whole("nearby_tile_animation_frame", 32, from(Self)(ownFrame))},
		{Number: 0x64, If: HasTile, Fields: whole("nearest_industry_distance", 32, IndustryDistance.of(lowByte(param)))},
		{Number: 0x65, If: HasTile, Fields: fields{
			field("town_manhattan_dist", 0, 16, nearby(TownDistance)),
			field("town_zone", 16, 8, nearby(TownZone)),
		}},
		{Number: 0x66, If: HasTile, Fields: whole("town_euclidean_dist", 32, nearby(TownDistanceSquared))},
		{Number: 0x67, Fields: census("industry", zero)},
		{Number: 0x68, Fields: census("industry_layout", filter)},
		{Number: 0x7A, Since: 15, Fields: whole("has_badge", 32, BuildingHasBadge.of(param))},
		{Number: 0x7C, Fields: whole("LOAD_PERM", 32, BuildingStored.of(param))},

		{Number: 0x80, Fields: whole("", 32, IndustryTile)},
		{Number: 0x81, Fields: whole("", 8, part(IndustryTile, 8, octet))},
		{Number: 0x82, Fields: whole("", 16, TownIndex)},
		{Number: 0x86, Unbuilt: zero, Fields: whole("", 16, IndustryWidth)},
		{Number: 0x87, Unbuilt: zero, Fields: whole("", 16, IndustryLength)},
		{Number: 0xA6, Fields: whole("", 16, IndustryID)},
		{Number: 0xA7, Fields: whole("founder", 8, Company)},
		{Number: 0xA8, Fields: fields{field("colour", 0, 4, BuildingColour).in(InColour)}},
		{Number: 0xB0, Unbuilt: zero, Fields: fields{field("", 0, 16, shortDate(BuildDate)).in(InDateSince1920)}},
		{Number: 0xB3, Unbuilt: zero, Fields: whole("build_type", 2, IndustryOrigin)},
	}))
}

func economyVariables() []Variable {
	const thisMonth, lastMonth = 0, 1
	share := func(slot Formula) Formula {
		made := OutputMade[lastMonth].of(slot)
		return onlyIf(made, least(quotient(product(OutputMoved[lastMonth].of(slot), number(256)), made), number(octet)))
	}
	input, output := InputSlot.of(lowByte(param)), OutputSlot.of(lowByte(param))
	years := difference(greatest(LastProduced, number(baseYear)), number(baseYear))
	rows := []Variable{
		{Number: 0x47, Fields: whole("gs_disallows", 8, ProductionLocks)},
		{Number: 0x69, Fields: whole("produced_cargo_waiting", 16, OutputWaiting.of(output))},
		{Number: 0x6A, Fields: whole("this_month_production", 16, OutputMade[thisMonth].of(output))},
		{Number: 0x6B, Fields: whole("this_month_transported", 16, OutputMoved[thisMonth].of(output))},
		{Number: 0x6C, Fields: whole("last_month_production", 16, OutputMade[lastMonth].of(output))},
		{Number: 0x6D, Fields: whole("last_month_transported", 16, OutputMoved[lastMonth].of(output))},
		{Number: 0x6E, Fields: fields{field("last_cargo_accepted_at", 0, 32, InputAccepted.of(input)).in(InDate)}},
		{Number: 0x6F, Fields: whole("incoming_cargo_waiting", 16, InputWaiting.of(input))},
		{Number: 0x70, Fields: whole("production_rate", 8, OutputRate.of(output))},
		{Number: 0x71, Fields: whole("transported_last_month_share", 8, share(output))},
		{Number: 0x93, Unbuilt: zero, Fields: whole("production_level", 8, ProductionLevel)},
		{Number: 0xA9, Fields: fields{field("", 0, 8, least(years, number(octet))).in(InYearsSince1920)}},
		{Number: 0xAC, Fields: fields{flag("", 0, WasSupplied)}},
		{Number: 0xB4, Fields: fields{field("", 0, 16, shortDate(LastAccepted)).in(InDateSince1920)}},
	}
	add := func(n cargoset.Variable, name string, width uint8, value Formula) {
		rows = append(rows, Variable{Number: n, Fields: whole(name, width, value)})
	}
	addWord := func(n cargoset.Variable, name string, value Formula) {
		add(n, name, 16, value)
		add(n+1, "", 8, part(value, 8, octet))
	}
	addWord(0xAA, "counter", ProductionCounter)
	for i, nth := range [...]string{"_1", "_2", "_3"} {
		n, slot := cargoset.Variable(i), number(i)
		add(0x40+n, "waiting_cargo"+nth, 16, InputStock.of(slot))
		add(0x90+n, "", 8, InputCargo.of(slot))
	}
	for i, nth := range [...]string{"_1", "_2"} {
		n, slot := cargoset.Variable(i), number(i)
		add(0x88+n, "", 8, OutputCargo.of(slot))
		add(0x8E+n, "production_rate"+nth, 8, OutputRate.of(slot))
		add(0x9C+n, "transported_last_month_share"+nth, 8, share(slot))
		addWord(0x8A+2*n, "produced_cargo_waiting"+nth, OutputWaiting.of(slot))
		addWord(0x94+2*n, "produced_this_month"+nth, OutputMade[thisMonth].of(slot))
		addWord(0x98+2*n, "transported_this_month"+nth, OutputMoved[thisMonth].of(slot))
		addWord(0x9E+2*n, "produced_last_month"+nth, OutputMade[lastMonth].of(slot))
		addWord(0xA2+2*n, "transported_last_month"+nth, OutputMoved[lastMonth].of(slot))
	}
	return rows
}

// SiteRandom is what the check of an industry's site has for random bits.
var SiteRandom = define(Quantity{Name: "site random", Changes: WithBuilding, Most: dword})

// withSiteCheck gives some numbers the other meanings that they have in [IndustrySiteCheck].
func withSiteCheck(rows []Variable) []Variable {
	meanings := map[cargoset.Variable]Formula{
		0x44: View,
		0x86: View,
		0x87: Terrain,
		0x88: TownZone,
		0x89: least(TownDistance, number(octet)),
		0x8A: heightForSet,
		0x8B: WaterDistance,
		0x8D: least(TownDistanceSquared, number(word)),
		0x8F: SiteRandom,
	}
	for i := range rows {
		if meaning := meanings[rows[i].Number]; meaning != nil {
			rows[i].Unbuilt = meaning
		}
	}
	return rows
}

// The callbacks of industries, and of their tiles.
var (
	IndustrySiteCheck  = TileCallback{0x28, "location_check", 1 << 3}
	IndustryMenuText   = TileCallback{0x38, "extra_text_fund", 1 << 7}
	IndustryText       = TileCallback{0x3A, "extra_text_industry", 1 << 8}
	IndustryColour     = TileCallback{0x14A, "colour", 1 << 11}
	IndustryInputs     = TileCallback{0x14B, "cargo_input", 1 << 12}
	IndustryOutputs    = TileCallback{0x14C, "cargo_output", 1 << 13}
	IndustryFirstLevel = TileCallback{0x15F, "build_prod_change", 1 << 14}

	IndustrySlopeCheck = TileCallback{0x2F, "tile_check", 1 << 4}
	IndustryFoundation = TileCallback{0x30, "foundations", 1 << 5}
	IndustryAnimation  = animation(0x25, 0x26, 0x27, 1<<0, 1<<1)
)

// The masks of the callbacks that the host runs: those by which an industry produces, and those that change its level.
const (
	IndustryProduces     = 1<<1 | 1<<2
	IndustryChangesLevel = 1<<4 | 1<<5
)

var ofIndustries, ofIndustryTiles = propertiesOf(Industries), propertiesOf(IndustryTiles)

// The properties of industries.
var (
	PropIndustrySubstitute    = ofIndustries("substitute", u8(0x08))
	PropIndustryOverride      = ofIndustries("override", u8(0x09))
	PropIndustryLayouts       = ofIndustries("layouts", OwnForm.at(0x0A))
	_                         = ofIndustries("life_type", u8(0x0B))
	_                         = ofIndustries("closure_msg", u16(0x0C))
	_                         = ofIndustries("prod_increase_msg", u16(0x0D))
	_                         = ofIndustries("prod_decrease_msg", u16(0x0E))
	_                         = ofIndustries("fund_cost_multiplier", u8(0x0F))
	PropIndustryTwoOutputs    = ofIndustries("prod_cargo_types", u16(0x10))
	PropIndustryThreeInputs   = ofIndustries("accept_cargo_types", u32(0x11))
	PropIndustryFirstRate     = ofIndustries("prod_multiplier_1", u8(0x12))
	PropIndustrySecondRate    = ofIndustries("prod_multiplier_2", u8(0x13))
	_                         = ofIndustries("min_cargo_distr", u8(0x14))
	_                         = ofIndustries("random_sound_effects", ByteList.at(0x15))
	PropIndustryConflicts     = ofIndustries("conflicting_ind_types", OwnForm.at(0x16))
	_                         = ofIndustries("prob_map_gen", u8(0x17))
	_                         = ofIndustries("prob_in_game", u8(0x18))
	_                         = ofIndustries("map_colour", u8(0x19))
	PropIndustryFlags         = ofIndustries("spec_flags", u32(0x1A))
	_                         = ofIndustries("new_ind_msg", u16(0x1B))
	_                         = ofIndustries("input_multiplier_1", u32(0x1C))
	_                         = ofIndustries("input_multiplier_2", u32(0x1D))
	_                         = ofIndustries("input_multiplier_3", u32(0x1E))
	PropIndustryName          = ofIndustries("name", u16(0x1F))
	_                         = ofIndustries("prospect_chance", u32(0x20))
	PropIndustryCallbacks     = ofIndustries("callback_flags", u8(0x21))
	PropIndustryMoreCallbacks = ofIndustries("more_callback_flags", u8(0x22))
	_                         = ofIndustries("remove_cost_multiplier", u32(0x23))
	_                         = ofIndustries("nearby_station_name", u16(0x24))
	PropIndustryOutputs       = ofIndustries("produced_cargo_list", ByteList.at(0x25))
	PropIndustryInputs        = ofIndustries("accepted_cargo_list", ByteList.at(0x26))
	PropIndustryRates         = ofIndustries("prod_multiplier_list", ByteList.at(0x27))
	PropIndustryYields        = ofIndustries("input_multiplier_list", OwnForm.at(0x28))
	PropIndustryBadges        = ofIndustries("badges", WordList.at(0x29).since(15))
)

// The properties of industries' tiles.
var (
	PropIndustryTileSubstitute = ofIndustryTiles("substitute", u8(0x08))
	PropIndustryTileOverride   = ofIndustryTiles("override", u8(0x09))
	_                          = ofIndustryTiles("accepted_cargo_1", u16(0x0A))
	_                          = ofIndustryTiles("accepted_cargo_2", u16(0x0B))
	_                          = ofIndustryTiles("accepted_cargo_3", u16(0x0C))
	PropIndustryTileLand       = ofIndustryTiles("land_shape_flags", u8(0x0D))
	PropIndustryTileCallbacks  = ofIndustryTiles("callback_flags", u8(0x0E))
	PropIndustryTileFrames     = ofIndustryTiles("animation_info", u16(0x0F))
	PropIndustryTileSpeed      = ofIndustryTiles("animation_speed", u8(0x10))
	PropIndustryTileTriggers   = ofIndustryTiles("animation_triggers", u8(0x11))
	PropIndustryTileFlags      = ofIndustryTiles("special_flags", u8(0x12))
	PropIndustryTileAccepted   = ofIndustryTiles("accepted_cargos", OwnForm.at(0x13))
	PropIndustryTileBadges     = ofIndustryTiles("badges", WordList.at(0x14).since(15))
)
