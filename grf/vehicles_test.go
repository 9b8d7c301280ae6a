package grf_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func name(id int, text string) nfo { return act(0x04, 0, 0x7F, 1, id, text, 0) }

func TestBuiltInVehicles(t *testing.T) {
	for _, opts := range []grf.Options{v13, v14, v15} {
		// These are the counts in a running game.
		for climate, want := range []int{129, 123, 129, 89} {
			opts.Climate = resolve.Climate(climate)
			offered := 0
			for _, vt := range load(t, opts).Catalog.VehicleTypes() {
				if !vt.Disabled {
					offered++
				}
			}
			equal(t, fmt.Sprintf("types in version %d, %v", opts.Version, opts.Climate), want, offered)
		}
	}
	world := load(t, v15).Catalog.NewWorld()
	truck := buy(t, world, coalTruck).Front()
	truck.SetDirection(spriteset.SouthWest)
	equal(t, "empty", 2738, world.Look(nil, truck, resolve.OnMap)[0].Sprite)
	truck.SetLoad(truck.Capacity())
	equal(t, "full", 2782, world.Look(nil, truck, resolve.OnMap)[0].Sprite)
}

func TestWhoOwnsAnID(t *testing.T) {
	catalog := load(t, v15,
		file("a.grf", header(8, "AAAA"), name(coach, "First"), name(200, "New")),
		file("b.grf", header(8, "BBBB"), custom(coach)),
		file("c.grf", header(8, "CCCC"), act(0x00, 8, 1, 1, 0, 0x11, "CCCC", "AAAA"), name(200, "Renamed")),
	).Catalog
	var got []string
	for id, vt := range catalog.VehicleTypes() {
		if vt.Scope != "" {
			got = append(got, fmt.Sprintf("%d: %v %d %s, %d seats", id, vt.Scope, vt.LocalID, vt.Name, vt.Capacity))
		}
	}
	equal(t, "types", []string{"27: AAAA 27 First, 40 seats", "256: AAAA 200 Renamed, 0 seats", "257: BBBB 27 Passenger Carriage, 40 seats"}, got)
}

func TestNamesAreInEnglish(t *testing.T) {
	in := func(language int, text string) nfo { return act(0x04, 0, language, 1, tankEngine, text, 0) }
	for want, texts := range map[string]nfo{
		"Kirby Paul Tank (Steam)": in(2, "Lok"),
		"British":                 slices.Concat(in(1, "British"), in(0x7F, "Any"), in(0, "American")),
		"Any":                     slices.Concat(in(0x7F, "Any"), in(0, "American"), in(2, "Lok")),
		"Class 9F":                slices.Concat(act(0x04, 0, 0xFF, 1, word(0xD001), "Class", 0), in(0x7F, "\x81\x01\xD4 9F")),
	} {
		equal(t, "name", want, load(t, v15, plain(texts)).Catalog.VehicleType(tankEngine).Name)
	}
}

func TestFirstWagonOverrideWins(t *testing.T) {
	behind := func(entries ...any) nfo { return act(0x03, 0, 0x81, coalTruck, raw(entries...)) }
	set := load(t, v15, plain(looks(3), custom(coalTruck), use(tankEngine, 0), behind(0, word(1)), behind(1, coal, word(2), word(2))))
	world := set.Catalog.NewWorld()
	equal(t, "sprite", 4, shown(set, world, buy(t, world, tankEngine, coalTruck).Vehicle(1)))
	equal(t, "behind another", nothing, shown(set, world, buy(t, world, steamEngine, coalTruck).Vehicle(1)))
	equal(t, "cause", contents.Shadowed, set.GRFs[0].Dropped[0].Cause)
}

func TestRecordForAuthors(t *testing.T) {
	g := load(t, v15, plain(
		act(0x02, 0, 1, 1, 0, word(0)),
		act(0x03, 0, 0x81, coach, 0, word(0)),
		act(0x01, 0, 1, 2), dots(2, 1),
		act(0x02, 0, 1, 1, 0, word(7)),
		act(0x02, 0, 2, 0x80, 0, 0, 1, word(0x33)),
		act(0x03, 0, 1, coach, 1, 40, word(2), word(1)),
		act(0x01, 1, 2, 1), dots(1, 1),
	)).GRFs[0]
	at := func(sprite int) cargoset.Origin { return cargoset.Origin{File: "test.grf", Sprite: sprite} }
	equal(t, "ranges", []contents.SpriteRange{
		{Sprite: 4, Subset: spriteset.Subset{First: game.SpriteID(0, 5), Count: 2}},
		{Sprite: 10, Kind: resolve.Road, Subset: spriteset.Subset{First: game.SpriteID(0, 11), Count: 1}},
	}, g.Ranges)
	equal(t, "CargoSets", []cargoset.CargoSet{
		&cargoset.Undefined{Origin: at(7), What: "sprite set 7"},
		&cargoset.Random{Origin: at(8), Choices: []cargoset.CargoSet{&cargoset.Undefined{Origin: at(8), What: "switch or spritegroup 0x33"}}},
	}, g.CargoSets)
	for i := range g.Dropped {
		g.Dropped[i].Text = ""
	}
	meantFor := []resolve.VehicleTypeID{27}
	equal(t, "dropped", []contents.Dropped{
		{Sprite: 2, Cause: contents.MissingSprites},
		{Sprite: 3, Cause: contents.NoEngine},
		{Sprite: 9, Cause: contents.BadValue, Vehicles: meantFor},
		{Sprite: 9, Cause: contents.UndefinedCargoSet, Vehicles: meantFor},
		{Sprite: 10, Cause: contents.MissingSprites},
	}, g.Dropped)
}

func TestRefitRules(t *testing.T) {
	const bulk, liquid, potable = 0x10, 0x40, 0x2000
	table := act(0x00, 8, 1, 4, 0, 0x09, "NONE", "IORE", "MAIL", "COAL")
	for name, c := range map[string]struct {
		count      int
		properties []byte
		cargo      resolve.Label
		refits     []resolve.Label
	}{
		"classes":            {1, raw(0x28, word(bulk|liquid)), "COAL", []resolve.Label{"COAL", "OIL_", "GRAI", "IORE"}},
		"refused":            {2, raw(0x28, word(bulk), 0x29, word(potable)), "COAL", []resolve.Label{"COAL", "IORE"}},
		"required":           {2, raw(0x28, word(bulk), 0x32, word(potable)), "GRAI", []resolve.Label{"GRAI"}},
		"toggled":            {2, raw(0x28, word(bulk), 0x1D, dword(0b1100)), "IORE", []resolve.Label{"MAIL", "GRAI", "IORE"}},
		"lists":              {2, raw(0x2C, 3, 0, 2, 3, 0x2D, 1, 3), "MAIL", []resolve.Label{"MAIL"}},
		"default cargo only": {1, raw(0x15, 2), "MAIL", nil},
		"absent cargo only":  {1, raw(0x2C, 1, 0), "", nil},
	} {
		set := load(t, v15, plain(table, act(0x00, 0, c.count, 1, coalTruck, c.properties)))
		vt := set.Catalog.VehicleType(coalTruck)
		equal(t, name+": cargo", c.cargo, set.Catalog.Cargo(vt.Cargo).Label)
		equal(t, name+": refits", c.refits, labels(set, vt.Refits))
		equal(t, name+": disabled", c.cargo == "", vt.Disabled)
	}
}

func TestRefitCallback(t *testing.T) {
	const allow, forbid = 0x8001, 0x8002
	f := plain(act(0x00, 0, 1, 1, coalTruck, 0x31, 0x02),
		act(0x02, 0, 0, 0x81, 0x18, 0, 0xFF, 2, word(allow), mail, mail, word(forbid), coal, coal, word(0x8000)), use(coalTruck, 0))
	for version, want := range map[resolve.Version]resolve.Label{14: "COAL", 15: "MAIL"} {
		set := load(t, grf.Options{Version: version}, f)
		equal(t, fmt.Sprint("version ", version), []resolve.Label{want}, labels(set, set.Catalog.VehicleType(coalTruck).Cargoes()))
	}
}

func TestCargoSet(t *testing.T) {
	set := load(t, v15, plain(
		act(0x04, 0x0B, 0xFF, 1, word(0xDC00), "\x8EGravel", 0),
		act(0x00, 0x0B, 4, 1, 20, 0x08, 20, 0x17, "GRVL", 0x16, word(0x10), 0x09, word(0xDC00)),
		act(0x00, 0x0B, 1, 1, 8, 0x08, 0xFF),
		looks(1), custom(coalTruck), act(0x03, 0, 1, coalTruck, 1, 20, word(0), word(0x7FFF))))
	equal(t, "name", "Gravel", set.Catalog.Cargo(20).Name)
	equal(t, "refits of a built-in hopper", []resolve.Label{"COAL", "GRVL"}, labels(set, set.Catalog.VehicleType(coalTruck).Refits))
	equal(t, "its own cargo, with no table", 20, set.Catalog.Overrides(coalTruck)[0].Cargo)
	const oreHopper = 35
	equal(t, "hopper with no cargo left", true, set.Catalog.VehicleType(oreHopper).Disabled)
}

func TestTracksAndBadges(t *testing.T) {
	vehicles := plain(
		act(0x00, 8, 1, 3, 0, 0x12, "NONE", "3RDR", "MONO"),
		act(0x00, 8, 1, 1, 0, 0x18, "power/steam", 0),
		act(0x00, 0, 2, 1, tankEngine, 0x34, 4, 0, 1, 2, 9, 0x33, word(3), word(0), word(0), word(5)),
		act(0x00, 0, 1, 1, steamEngine, 0x05, 0))
	tracks := file("tracks.grf", header(8, "TRAK"),
		act(0x00, 8, 1, 3, 0, 0x18, "gauge/narrow", 0, "gauge/standard", 0, "kept", 0),
		act(0x00, 0x15, 2, 2, 0, 0x08, "gauge/narrow", 0, "gauge/standard", 0, 0x09, dword(1), dword(1)),
		act(0x00, 0x10, 3, 1, 9, 0x08, "MTRO", 0x1D, 1, "3RDR", 0x1E, word(1), word(0)),
		act(0x00, 0x10, 2, 1, 8, 0x08, "RAIL", 0x1E, word(2), word(1), word(2)))
	catalog := load(t, v15, vehicles, tracks).Catalog
	equal(t, "tracks", 1<<2|1<<4, catalog.VehicleType(tankEngine).Tracks)
	equal(t, "badges, from the track that it began with", []string{"power/steam", "newgrf/54455354", "gauge/standard"}, catalog.VehicleType(tankEngine).Badges)
	equal(t, "with no track", true, catalog.VehicleType(steamEngine).Disabled)
}

func TestBadgeOfTheSet(t *testing.T) {
	set := load(t, v15, file("a.grf", header(8, "JK\xAB\x0C"), custom(tankEngine)))
	equal(t, "badges", []string{"newgrf/4a4bab0c"}, set.Catalog.VehicleType(tankEngine).Badges)
}

func TestTrackTypeOutOfRange(t *testing.T) {
	f := plain(act(0x00, 0, 1, 1, tankEngine, 0x05, 3))
	equal(t, "disabled in 14", false, load(t, v14, f).Catalog.VehicleType(tankEngine).Disabled)
	equal(t, "disabled in 15", true, load(t, v15, f).Catalog.VehicleType(tankEngine).Disabled)
}

func TestTableMadeForOwnCargoes(t *testing.T) {
	const fish = 40
	// In the arctic, food has slot 11 and bit 12.
	for format, food := range map[int]int{6: 11, 8: 12} {
		set := load(t, grf.Options{Climate: resolve.Arctic}, file("own.grf", header(format, "TEST"),
			act(0x00, 0x0B, 2, 1, fish, 0x08, fish, 0x17, "FISH"), looks(1), custom(coalTruck),
			act(0x00, 0, 3, 1, coalTruck, 0x15, fish, 0x2C, 1, fish, 0x1D, dword(1<<food)),
			act(0x03, 0, 1, coalTruck, 1, fish, word(0), word(0x7FFF))))
		wagon := set.Catalog.VehicleType(coalTruck)
		equal(t, "default cargo", fish, wagon.Cargo)
		equal(t, "refits", []resolve.Label{"FOOD", "FISH"}, labels(set, wagon.Refits))
		equal(t, "sprite", 3+1, shownBy(t, set, coalTruck))
	}
}

func TestToylandCargoShips(t *testing.T) {
	for version, want := range map[resolve.Version]resolve.CargoType{13: 5, 15: 1} {
		catalog := load(t, grf.Options{Version: version, Climate: resolve.Toyland}).Catalog
		id, _ := catalog.FindVehicleType(resolve.Ship, "", 9)
		equal(t, fmt.Sprint("version ", version), want, catalog.VehicleType(id).Cargo)
	}
}

func TestNamesByVersion(t *testing.T) {
	const german, anyLanguage, id = 0x02, 0x7F, 200
	for _, c := range []struct {
		name       nfo
		in13, in15 string
	}{
		{act(0x04, 0, anyLanguage, 1, id, "Open"), "Ope", "Open"},
		{act(0x04, 0, german, 1, id, "Wagen", 0), "", "(undefined string)"},
		{act(0x04, 0, anyLanguage, 1, id, "A \x81", word(0xD101), 0), "A (undefined string)", "A (undefined string)"},
	} {
		name := func(opts grf.Options) string {
			catalog := load(t, opts, plain(c.name)).Catalog
			found, _ := catalog.FindVehicleType(resolve.Train, "TEST", id)
			return catalog.VehicleType(found).Name
		}
		equal(t, "names in 13 and 15", [2]string{c.in13, c.in15}, [2]string{name(v13), name(v15)})
	}
}

func TestComputedTarget(t *testing.T) {
	f := plain(act(0x02, 0, 0, 0x81, 0x1A, 0, 7, 1, word(0x8000), 0, 0, word(0x7FFE)), use(tankEngine, 0))
	equal(t, "version 15", 7, load(t, v15, f).Catalog.NewWorld().TypeCallback(tankEngine, 0x36, 0, 0))
	equal(t, "version 14", cargoset.Failed, load(t, v14, f).Catalog.NewWorld().TypeCallback(tankEngine, 0x36, 0, 0))
}

func TestAddOnLendsItsTable(t *testing.T) {
	files := []grf.File{
		plain(act(0x00, 8, 1, 1, 0, 0x12, "RAIL"), custom(tankEngine)),
		file("addon.grf", header(8, "ADDN"), act(0x00, 8, 1, 1, 0, 0x11, "ADDN", "TEST"), act(0x00, 8, 1, 1, 0, 0x12, "MONO")),
	}
	equal(t, "version 14", []resolve.Label{"RAIL"}, load(t, v14, files...).Catalog.VehicleType(tankEngine).Environment.RailTable)
	equal(t, "version 15", []resolve.Label{"MONO"}, load(t, v15, files...).Catalog.VehicleType(tankEngine).Environment.RailTable)
}
