package feature

import "github.com/newgrf-go/newgrf/cargoset"

// The quantities of houses.
var (
	// PlaceHash is the game's TileHash2Bit, which is the same for each square of 16 tiles.
	PlaceHash = define(Quantity{Name: "place hash", Changes: WithMakeUp, Most: 3})
	// TileX and TileY never change, but have too many values to be part of the make-up.
	TileX = define(Quantity{Name: "x", Changes: WithTile, Most: word})
	TileY = define(Quantity{Name: "y", Changes: WithTile, Most: word})

	// HouseAge is in years since it was finished.
	HouseAge = define(Quantity{Name: "house age", Changes: WithBuilding | WithYear, Most: octet})
	// HouseWork counts the visits of the tile loop since its stage of construction began.
	HouseWork = define(Quantity{Name: "house work", Changes: WithBuilding, Most: 7})

	// HouseCount and HouseClassCount count tiles. Param is a LocalID with some of the Count flags.
	HouseCount      = define(Quantity{Name: "house count", Changes: WithCensus, Most: octet})
	HouseClassCount = define(Quantity{Name: "house class count", Changes: WithCensus, Most: octet})
	// LikeHouseNearby and LikeHouseAfar are the distance that variable 65 gives for Param. The first is for a short search.
	LikeHouseNearby = define(Quantity{Name: "like house nearby", Changes: WithMakeUp, Most: 2 * shortSearch})
	LikeHouseAfar   = define(Quantity{Name: "like house afar", Changes: WithCensus, Most: 2 * SearchRadius})
	// HouseNumber and HouseClassNumber have 1 in their upper byte for the subject's own set, and 2 for another.
	HouseNumber      = define(Quantity{Name: "house number", Changes: WithMakeUp, Most: 0x2FF})
	HouseClassNumber = define(Quantity{Name: "house class number", Changes: WithMakeUp, Most: 0x2FF})

	// HouseDeliveries and HouseSeesDelivery are for the cargo whose number, in the subject's set, is in Param.
	HouseDeliveries   = define(Quantity{Name: "house deliveries", Changes: WithBuilding, Most: 0xF})
	HouseSeesDelivery = define(Quantity{Name: "house sees delivery", Changes: WithBuilding, Most: 1})
)

// The flags in the Param of [HouseCount]. With neither of the first two, it is about the subject's own type.
const (
	CountBuiltIn = 1 << (16 + iota)
	CountOwnSet
	CountInTown
)

// SearchRadius masks the radius in the parameter of variable 65. The bits above say what makes a house alike.
const SearchRadius = 0x3F

const shortSearch = 8

// HouseTable holds the variables of houses.
var HouseTable = newTileTable(Houses, houseVariables(), townVariables)

func houseVariables() []Variable {
	// The build menu has all of them, mostly as 0.
	placed := func(f Formula) Formula { return onlyIf(OnMap, f) }
	beside := func(f Formula) Formula { return placed(nearby(f)) }
	isHouse := is(TileClass, HouseClass)
	ofHouse := func(f, otherwise Formula) Formula { return when(OnMap, nearby(when(isHouse, f, otherwise)), otherwise) }
	counts := func(prefix string, which Formula) fields {
		inTown := either(which, number(CountInTown))
		return fields{
			field(prefix+"_house_count_town", 0, 8, placed(HouseCount.of(inTown))),
			field(prefix+"_house_count_map", 8, 8, placed(HouseCount.of(which))),
			field(prefix+"_class_count_town", 16, 8, placed(HouseClassCount.of(inTown))),
			field(prefix+"_class_count_map", 24, 8, placed(HouseClassCount.of(which))),
		}
	}
	search := lowByte(param)
	isFar := difference(greatest(part(search, 0, SearchRadius), number(shortSearch)), number(shortSearch))
	rows := []Variable{
		{Number: 0x40, Fields: fields{
			field("construction_state", 0, 2, ConstructionStage),
			field("pseudo_random_bits", 2, 2, PlaceHash),
		}},
		{Number: 0x41, Fields: whole("age", 8, HouseAge)},
		{Number: 0x42, Fields: whole("town_zone", 8, placed(TownZone))},
		{Number: 0x43, Fields: whole("terrain_type", 8, placed(Terrain))},
		{Number: 0x44, Fields: counts("same", zero)},
		{Number: 0x45, Fields: fields{flag("generating_town", 0, zero)}},
		{Number: 0x46, Fields: whole("animation_frame", 8, Frame)},
		{Number: 0x47, Fields: fields{field("x_coordinate", 0, 16, TileX), field("y_coordinate", 16, 16, TileY)}},
		{Number: cargoset.VarRandom, Fields: tileRandomFields},

		{Number: 0x60, Fields: counts("old", either(least(param, number(word)), number(CountBuiltIn)))},
		{Number: 0x61, Fields: counts("other", either(part(param, 0, word), number(CountOwnSet)))},
		{Number: 0x62, Fields: landInfo(beside, TileSlope, zero)},
		{Number: 0x63, Fields: whole("nearby_tile_animation_frame", 8, ofHouse(Frame, zero))},
		{Number: 0x64, Fields: fields{
			field("cargo_accepted_nearby", 0, 4, HouseDeliveries.of(lowByte(param))),
			flag("cargo_accepted_nearby_watched", 4, HouseSeesDelivery.of(lowByte(param))),
		}},
		{Number: 0x65, Fields: whole("nearest_house_matching_criterion", 8, placed(when(isFar, LikeHouseAfar.of(search), LikeHouseNearby.of(search))))},
		{Number: 0x66, Fields: fields{
			field("nearby_tile_house_id", 0, 16, ofHouse(HouseNumber, number(word))),
			field("nearby_tile_house_class", 16, 16, ofHouse(HouseClassNumber, number(word))),
		}},
		{Number: 0x67, Fields: whole("nearby_tile_house_grfid", 32, beside(when(isHouse, GRFID, number(dword))))},
		{Number: 0x7A, Since: 15, Fields: whole("has_badge", 32, HasBadge.of(param))},
	}
	for i := range rows {
		rows[i].Unbuilt = asIfBuilt
	}
	return rows
}

// The callbacks of houses. The Control of their animation belongs to the tile loop.
var (
	HouseSiteCheck  = TileCallback{0x17, "construction_check", 1 << 0}
	HouseNewStage   = TileCallback{0x1C, "construction_anim", 1 << 3}
	HouseColour     = TileCallback{0x1E, "colour", 1 << 4}
	HouseDelivery   = TileCallback{0x148, "watched_cargo_accepted", 0}
	HouseName       = TileCallback{0x14D, "name", 0}
	HouseFoundation = TileCallback{0x14E, "foundations", 1 << 11}
	HouseAnimation  = func() Animation {
		a := animation(0x1B, 0x1A, 0x20, 1<<1, 1<<6)
		a.Control.Mask = 1 << 2
		return a
	}()
)

var ofHouses = propertiesOf(Houses)

// The properties of houses.
var (
	PropHouseSubstitute    = ofHouses("substitute", u8(0x08))
	PropHouseFlags         = ofHouses("building_flags", u8(0x09))
	PropHouseYears         = ofHouses("years_available", u16(0x0A))
	PropHousePopulation    = ofHouses("population", u8(0x0B))
	_                      = ofHouses("mail_multiplier", u8(0x0C))
	_                      = ofHouses("passenger_acceptance", u8(0x0D))
	_                      = ofHouses("mail_acceptance", u8(0x0E))
	_                      = ofHouses("goods_acceptance", u8(0x0F))
	_                      = ofHouses("local_authority_impact", u16(0x10))
	_                      = ofHouses("removal_cost_multiplier", u8(0x11))
	PropHouseName          = ofHouses("name", u16(0x12))
	PropHouseZones         = ofHouses("availability_mask", u16(0x13))
	PropHouseCallbacks     = ofHouses("callback_flags", u8(0x14))
	PropHouseOverride      = ofHouses("override", u8(0x15))
	PropHouseRest          = ofHouses("refresh_multiplier", u8(0x16))
	PropHouseColours       = ofHouses("random_colours", u32(0x17))
	PropHouseProbability   = ofHouses("probability", u8(0x18))
	PropHouseMoreFlags     = ofHouses("extra_flags", u8(0x19))
	PropHouseFrames        = ofHouses("animation_info", u8(0x1A))
	PropHouseSpeed         = ofHouses("animation_speed", u8(0x1B))
	PropHouseClass         = ofHouses("building_class", u8(0x1C))
	PropHouseMoreCallbacks = ofHouses("more_callback_flags", u8(0x1D))
	_                      = ofHouses("accepted_cargo_types", u32(0x1E))
	_                      = ofHouses("minimum_lifetime", u8(0x1F))
	PropHouseWatched       = ofHouses("watched_cargo_types", ByteList.at(0x20))
	PropHouseFrom          = ofHouses("first_year", u16(0x21))
	PropHouseUntil         = ofHouses("last_year", u16(0x22))
	PropHouseAccepted      = ofHouses("accepted_cargos", OwnForm.at(0x23))
	PropHouseBadges        = ofHouses("badges", WordList.at(0x24).since(15))
)
