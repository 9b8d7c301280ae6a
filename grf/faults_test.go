package grf_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
)

// These are mistakes that other readers of the format have made. Numbers are OpenTTD's issues.

// 3964 and 9562.
func TestShortListsOfStages(t *testing.T) {
	for name, c := range map[string]struct {
		stages            []byte
		underWay, loading int
	}{
		"two loaded, none loading": {raw(2, 0, word(0), word(1)), 3, nothing},
		"the same twice":           {raw(2, 0, word(1), word(1)), 4, nothing},
		"one loaded":               {raw(1, 0, word(1)), 4, 4},
		"one loading":              {raw(0, 1, word(1)), 4, 4},
		"none":                     {raw(0, 0), nothing, nothing},
		"one undefined":            {raw(1, 1, word(9), word(1)), nothing, 4},
		"one a callback result":    {raw(1, 1, word(0), word(0x8001)), 3, nothing},
	} {
		t.Run(name, func(t *testing.T) {
			set := load(t, v15, plain(ranges(2), act(0x02, 0, 0, c.stages), use(coalTruck, 0)))
			equal(t, "active", true, set.GRFs[0].Active)
			world := set.Catalog.NewWorld()
			truck := buy(t, world, coalTruck)
			equal(t, "under way", c.underWay, shown(set, world, truck.Front()))
			truck.SetLoading(true)
			equal(t, "loading", c.loading, shown(set, world, truck.Front()))
		})
	}
}

// 2435.
func TestLoadStages(t *testing.T) {
	set := load(t, v15, plain(ranges(4), act(0x02, 0, 0, 4, 0, word(0), word(1), word(2), word(3)), use(coalTruck, 0)))
	world := set.Catalog.NewWorld()
	truck := buy(t, world, coalTruck).Front()
	for _, c := range [][3]uint16{{100, 0, 0}, {100, 1, 0}, {100, 24, 0}, {100, 25, 1}, {100, 99, 3}, {100, 100, 3}, {0, 0, 0}} {
		truck.SetCapacity(c[0])
		truck.SetLoad(c[1])
		equal(t, fmt.Sprintf("stage at %d of %d", c[1], c[0]), int(c[2]), shown(set, world, truck)-3)
	}
}

// 13123, and the signs of narrow terms.
func TestArithmeticOfSwitches(t *testing.T) {
	const allOnes, more, divided, modulo, divide, store, replace = 0x1A, 0x20, 0x40, 0x80, 0x06, 0x0E, 0x0F
	returns := raw(0, word(0))
	for name, c := range map[string]struct {
		body nfo
		want cargoset.Answer
	}{
		"term divided by 0":   {act(0x02, 0, 1, 0x81, allOnes, divided, 7, 2, 0, returns), 9},
		"term modulo 0":       {act(0x02, 0, 1, 0x81, allOnes, modulo, 7, 2, 0, returns), 0},
		"operator dividing 0": {act(0x02, 0, 1, 0x81, allOnes, more, 7, divide, allOnes, 0, 0, returns), 7},
		"negative byte":       {act(0x02, 0, 1, 0x81, allOnes, divided, -6, 0, 2, returns), 0xFD},
		"negative word":       {act(0x02, 0, 1, 0x85, allOnes, divided, word(-6), word(0), word(-2), returns), 3},
		"stored byte": {slices.Concat(
			act(0x02, 0, 0, 0x81, allOnes, more, -2, store, allOnes, 0, 5, returns),
			act(0x02, 0, 1, 0x89, 0x7E, 0, more, dword(0), replace, 0x7D, 5, 20, dword(0xFFF), returns)), 0xFFF},
	} {
		set := load(t, v15, plain(c.body, use(tankEngine, 1)))
		equal(t, name, c.want, set.Catalog.NewWorld().TypeCallback(tankEngine, 0x36, 0, 0))
	}
}

func TestRangesOfSwitches(t *testing.T) {
	for name, c := range map[string]struct {
		ranges []byte
		want   int
	}{
		"undefined target": {raw(1, word(0x50), 7, 7), nothing},
		"overlap":          {raw(2, word(1), 5, 9, word(2), 7, 7), 4},
		"backwards":        {raw(1, word(1), 9, 5), 3},
		"none":             {raw(0), nothing},
	} {
		set := load(t, v15, plain(looks(3), act(0x02, 0, 9, 0x81, 0x1A, 0, 7, c.ranges, word(0)), use(tankEngine, 9)))
		equal(t, name, c.want, shownBy(t, set, tankEngine))
	}
}

// 3828.
func TestRandomBitsOfNoVehicle(t *testing.T) {
	const fiveBehind = 0x05
	set := load(t, v15, plain(looks(2), act(0x02, 0, 9, 0x84, fiveBehind, 0, 0, 2, word(0), word(1)), use(tankEngine, 9)))
	world := set.Catalog.NewWorld()
	engine := buy(t, world, tankEngine).Front()
	engine.SetRandom(0xFFFF)
	equal(t, "past the end", 3, shown(set, world, engine))
	equal(t, "for sale", game.SpriteID(0, 3), world.GetCustomPurchaseSprite(nil, tankEngine, resolve.OnMap, 0)[0].Sprite)
}

// 10701.
func TestSixteenRandomBits(t *testing.T) {
	f := plain(looks(1), act(0x02, 0, 9, 0x89, 0x5F, 8, dword(0xFFFF), 1, word(0), dword(0), dword(255), word(0x7FFF)), use(tankEngine, 9))
	for version, want := range map[resolve.Version]int{13: 3, 14: nothing} {
		set := load(t, grf.Options{Version: version}, f)
		world := set.Catalog.NewWorld()
		engine := buy(t, world, tankEngine).Front()
		engine.SetRandom(0x0100)
		equal(t, fmt.Sprint("version ", version), want, shown(set, world, engine))
	}
}

// 1405.
func TestOverrideFollowsRefit(t *testing.T) {
	answer := func(id, value int) nfo { return act(0x02, 0, id, 0x81, 0x1A, 0, value, 0, word(0)) }
	set := load(t, v15, plain(looks(1), answer(1, 11), answer(2, 22), use(tankEngine, 0),
		act(0x00, 0, 1, 1, coalTruck, 0x28, word(0xFF)),
		act(0x03, 0, 0x81, coalTruck, 2, coal, word(1), mail, word(2), word(0))))
	world := set.Catalog.NewWorld()
	truck := buy(t, world, tankEngine, coalTruck).Vehicle(1)
	equal(t, "coal", 11, world.Callback(truck, 0x12, 0, 0))
	if err := truck.Refit(mail, 0); err != nil {
		t.Fatal(err)
	}
	equal(t, "mail", 22, world.Callback(truck, 0x12, 0, 0))
}

// recoloured defines CargoSet 9, which shows CargoSet 0 and answers the recolour callback.
func recoloured(answer int) nfo {
	return act(0x02, 0, 9, 0x85, 0x0C, 0, word(0xFFFF), 1, word(0x8000|answer), word(0x2D), word(0x2D), word(0))
}

// 2642.
func TestOverriddenWagonKeepsItsColours(t *testing.T) {
	const inCompanyColours = 0x4000
	set := load(t, v15, plain(looks(1), recoloured(inCompanyColours|6200), use(tankEngine, 0),
		act(0x00, 0, 3, 1, coach, 0x12, 0xFD, 0x1E, 0x40, 0x27, 0x02),
		act(0x03, 0, 0x81, coach, 0, word(9))))
	world := set.Catalog.NewWorld()
	world.SetLivery(resolve.Livery{First: resolve.Red, Second: resolve.Blue})
	train := buy(t, world, tankEngine, coach)
	equal(t, "engine", game.FirstCompanyRecolour+4, world.Recolour(train.Front()))
	equal(t, "coach", game.Numbering15.Recolour(6200+4+16*8), world.Recolour(train.Vehicle(1)))
}

// 1461 and 13131. In the tropics, slot 1 holds rubber and bit 1 is coal, which does not exist there.
func TestMeaningOfCargoNumbers(t *testing.T) {
	for _, c := range []struct {
		game          resolve.Version
		format        int
		table         bool
		number        int
		entry, listed resolve.Label
	}{
		{15, 6, false, 1, "RUBR", "RUBR"},
		{15, 7, false, 16, "RUBR", "RUBR"},
		{15, 8, false, 13, "FRUT", "FRUT"},
		{15, 6, true, 1, "WATR", "RUBR"},
		{15, 7, true, 1, "WATR", "WATR"},
		{15, 8, true, 1, "WATR", "WATR"},
		{13, 6, false, 4, "", "FRUT"},
		{13, 7, false, 16, "RUBR", "RUBR"},
		{13, 8, true, 1, "WATR", "WATR"},
	} {
		var table nfo
		if c.table {
			table = act(0x00, 8, 1, 2, 0, 0x09, "WOOD", "WATR")
		}
		set := load(t, grf.Options{Version: c.game, Climate: resolve.Tropic}, file("test.grf", header(c.format, "TEST"), looks(1), table,
			act(0x00, 0, 1, 1, coach, 0x2C, 1, c.number),
			act(0x03, 0, 1, coach, 1, c.number, word(0), word(0))))
		var entry resolve.Label
		for _, o := range set.Catalog.Overrides(coach) {
			if o.HasCargo {
				entry = set.Catalog.Cargo(o.Cargo).Label
			}
		}
		equal(t, fmt.Sprintf("%+v: Action 3", c), c.entry, entry)
		equal(t, fmt.Sprintf("%+v: refits", c), []resolve.Label{c.listed}, labels(set, set.Catalog.VehicleType(coach).Refits))
	}
}

// 13986.
func TestEachSetReadsItsOwnVariables(t *testing.T) {
	dos := file("dos.grf", act(0x14, "CINFO", "BPALS", word(1), "D", 0, 0), header(8, "DOS_"),
		setParam(0x8E, 2), setParam(0x9E, 8), custom(tankEngine))
	windows := file("windows.grf", header(8, "WIN_"), custom(steamEngine))
	ofDOS, ofWindows := [3]uint32{0, 2, 8}, [3]uint32{1, 0, 0}
	for _, c := range []struct {
		opts         grf.Options
		files        []grf.File
		dos, windows [3]uint32
	}{
		{v15, []grf.File{dos, windows}, ofDOS, ofWindows},
		{v15, []grf.File{windows, dos}, ofDOS, ofWindows},
		{v14, []grf.File{dos, windows}, ofWindows, ofWindows},
		{v14, []grf.File{windows, dos}, ofDOS, ofDOS},
	} {
		world := load(t, c.opts, c.files...).Catalog.NewWorld()
		for id, want := range map[resolve.VehicleTypeID][3]uint32{tankEngine: c.dos, steamEngine: c.windows} {
			var got [3]uint32
			for i, variable := range []cargoset.Variable{0x0D, 0x0E, 0x1E} {
				got[i], _ = world.Read(buy(t, world, id).Front(), cargoset.Input{Variable: variable})
			}
			equal(t, fmt.Sprintf("version %d, %s first, type %d", c.opts.Version, c.files[0].Name, id), want, got)
		}
	}
}

// 5227.
func TestExtendedRanges(t *testing.T) {
	const label = 0x40
	extended := slices.Concat(act(0x01, 0, 0, 0xFF, word(300), 0xFF, word(256), 1), dots(256, 100))
	rest := slices.Concat(act(0x02, 0, 0, 1, 0, word(555)), use(tankEngine, 0))
	equal(t, "last set", 258, shownBy(t, load(t, v15, plain(extended, rest)), tankEngine))

	skipped := load(t, v15, plain(act(0x07, 0x9A, 1, 0, 0, label), extended, act(0x10, label), extended, rest))
	equal(t, "after a skipped one", 517, shownBy(t, skipped, tankEngine))
}

// 5404.
func TestRecolourThatIsNoMap(t *testing.T) {
	set := load(t, v15, plain(act(0x0A, 1, 1, word(1000)), dots(1, 100)))
	for r, want := range map[resolve.Recolour]error{1000: raster.ErrNotMap, 1001: grf.ErrNoBaseSet} {
		m, err := set.RecolourMap(r)
		if !errors.Is(err, want) {
			t.Errorf("recolour %d: got error %v, want %v", r, err, want)
		}
		equal(t, "fallback", raster.Company(0), m)
	}
}
