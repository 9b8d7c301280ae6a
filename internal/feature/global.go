package feature

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// The game's settings, and what loading has settled for a set.
var (
	Climate     = define(Quantity{Name: "climate", Owner: Shared, Most: 3})
	DriveOnLeft = define(Quantity{Name: "drive on left", Owner: Shared, Most: 1})
	// GameVersion is as sets read it.
	GameVersion = define(Quantity{Name: "game version", Owner: Shared, Most: dword})
	// OldFormat is 1 if the set follows the rules from before GRF version 8.
	OldFormat = define(Quantity{Name: "old format", Owner: Shared, Most: 1})
	// Parameter is the set's parameter with the number in Param.
	Parameter = define(Quantity{Name: "parameter", Owner: Shared, Most: dword})
	// IsLoaded is 1 if loading has given a value to the variable in Param, and Loaded is that value.
	IsLoaded = define(Quantity{Name: "is loaded", Owner: Shared, Most: 1})
	Loaded   = define(Quantity{Name: "loaded", Owner: Shared, Most: dword})
)

// What only a running game knows.
var (
	Tick         = define(Quantity{Name: "tick", Owner: Shared, Changes: WithTick, Most: word})
	DateFraction = define(Quantity{Name: "date fraction", Owner: Shared, Changes: WithHost, Most: word})
	GameMode     = define(Quantity{Name: "game mode", Owner: Shared, Changes: WithHost, Most: 2, Default: 1, Ordinary: span(1, 1)})
	// SnowLine is in height levels.
	SnowLine = define(Quantity{Name: "snow line", Owner: Shared, Changes: WithHost, Most: octet, Default: 10, Ordinary: span(2, 253)})
)

// loaded returns what loading has made of a variable, or else a default.
func loaded(variable, otherwise number) Formula {
	return when(IsLoaded.of(variable), Loaded.of(variable), otherwise)
}

const heightOfLevel = 8

var (
	callback   = known(func(r *Reader) uint32 { return uint32(r.Question.Callback) })
	firstParam = formula(func(r *Reader) symbolic.Expr {
		return r.Op(arith.Or, r.View, symbolic.Constant(r.Question.Param1))
	})
	secondParam = known(func(r *Reader) uint32 { return r.Question.Param2 })
	snowLine    = when(is(Climate, game.Arctic), when(is(SnowLine, uint8(game.NoSnow)), number(game.NoSnow), snowHeight), number(game.NoSnow))
	snowHeight  = least(product(SnowLine, when(OldFormat, number(heightOfLevel), number(1))), number(game.NoSnow-1))
)

var globalVariables = []Variable{
	{Number: 0x00, Fields: fields{field("days_since_1920", 0, 32, daysSince1920(Date)).in(InDateSince1920)}},
	{Number: 0x01, Fields: fields{field("(current_year - 1920)", 0, 8, yearsSince1920(Year)).in(InYearsSince1920)}},
	{Number: 0x02, Fields: fields{
		field("current_month", 0, 8, Month).in(InMonth),
		field("current_day_of_month", 8, 5, DayOfMonth),
		flag("is_leapyear", 15, LeapYear),
		field("current_day_of_year", 16, 9, DayOfYear),
	}},
	{Number: 0x03, Fields: fields{field("climate", 0, 8, Climate).in(InClimate)}},
	{Number: 0x06, Fields: fields{field("traffic_side", 4, 1, not(DriveOnLeft)).in(InTrafficSide)}},
	{Number: 0x09, Supplies: DateFraction, Fields: whole("date_fraction", 16, DateFraction)},
	{Number: 0x0A, Fields: whole("animation_counter", 16, Tick)},
	{Number: 0x0B, Fields: whole("", 32, number(2<<24|6<<20|1<<16|1382))}, // the game claims to be TTDPatch 2.6.1, build 1382
	{Number: 0x0C, OfQuestion: true, Fields: fields{field("current_callback", 0, 16, callback).in(InCallback)}},
	{Number: 0x0D, Fields: whole("", 32, loaded(0x0D, 0))},              // the palette
	{Number: 0x0E, Fields: whole("", 32, loaded(0x0E, 0))},              // the offset of trains in a depot
	{Number: 0x0F, Fields: whole("", 32, loaded(0x0F, 8|12<<8|24<<16))}, // the cost of rail, electrified rail and maglev
	{Number: 0x10, OfQuestion: true, Fields: fields{field("extra_callback_info1", 0, 32, firstParam).in(InFirstParam)}},
	{Number: 0x11}, // the rail tool in use
	{Number: 0x12, Supplies: GameMode, Fields: fields{field("game_mode", 0, 8, GameMode).in(InGameMode)}},
	{Number: 0x18, OfQuestion: true, Fields: whole("extra_callback_info2", 32, secondParam)},
	{Number: cargoset.VarAllOnes, Fields: whole("", 32, number(dword))},
	{Number: 0x1B, Fields: whole("display_options", 6, number(0x3F))},
	{Number: 0x1D, Fields: fields{field("ttd_platform", 0, 32, number(1)).in(InPlatform)}},
	{Number: 0x1E, Fields: whole("", 32, loaded(0x1E, 0))}, // features that sets turn on
	{Number: 0x20, Supplies: SnowLine, Fields: whole("snowline_height", 8, snowLine)},
	{Number: 0x21, Fields: whole("openttd_version", 32, GameVersion)},
	{Number: 0x22, Fields: whole("difficulty_level", 8, number(3))}, // custom
	{Number: 0x23, Fields: fields{field("current_date", 0, 32, Date).in(InDate)}},
	{Number: 0x24, Fields: whole("current_year", 32, Year)},
	{Number: VarParameter, Fields: whole("param", 32, Parameter.of(param))},
}

// Global holds the variables that every feature has.
var Global = func() *Table {
	t := new(Table)
	for _, row := range globalVariables {
		t.add(row)
	}
	return t
}()

// VarParameter reads one of the set's own parameters.
const VarParameter = 0x7F
