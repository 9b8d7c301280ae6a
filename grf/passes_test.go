package grf_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/resolve"
)

const rebuild = "get another release of the set, or tell its author"

var fatal = act(0x0B, 3, 0x7F, 0xFF, "No", 0, 0)

func TestWhyASetIsInactive(t *testing.T) {
	other := file("other.grf", header(8, "OTHR"))
	for name, c := range map[string]struct {
		opts  grf.Options
		files []grf.File
		want  string
	}{
		"newer property": {v13, []grf.File{plain(act(0x00, 0, 1, 1, 0, 0x31, 1))},
			"sprite 2: it sets property 31 of feature 00, which game version 13 lacks; imitate game version 14 or later"},
		"unknown property": {v15, []grf.File{plain(act(0x00, 3, 1, 1, 0, 0x01, 1))},
			"sprite 2: it sets property 01 of feature 03, which no game up to version 15 has; " + rebuild},
		"short action": {v15, []grf.File{plain(act(0x0C), act(0x02, 0, 0, 0x89, 0x1A, 0x20))},
			"sprite 3: an Action 2 ends before its last field; " + rebuild},
		"stray sprite": {v15, []grf.File{plain(dots(1, 1))},
			"sprite 2: there is a real or oversized sprite where an action should be; " + rebuild},
		"two headers": {v15, []grf.File{plain(header(8, "TEST"))}, "sprite 2: it has more than one Action 8; " + rebuild},
		"cargo 64": {v15, []grf.File{plain(act(0x00, 0x0B, 1, 2, 63, 0x08, 1, 2))},
			"sprite 2: it changes cargo 64, which is out of range or not defined; " + rebuild},
		"unlabelled track": {v15, []grf.File{plain(act(0x00, 0x10, 1, 1, 4, 0x10, 1))},
			"sprite 2: it changes track type 4, which is out of range or not defined; " + rebuild},
		"no header": {v15, []grf.File{file("test.grf", act(0x0C))},
			"it has no GRFID (Action 8), so it is not a NewGRF; if it belongs to a base set, give it as the base set"},
		"version 9":   {v15, []grf.File{file("test.grf", header(9, "TEST"))}, "it is in GRF version 9, and the game reads 2 to 8; " + rebuild},
		"given twice": {v15, []grf.File{plain(), plain()}, "it has the same GRFID, TEST, as test.grf; leave one of the two out"},
		"disabled by another": {v15, []grf.File{file("other.grf", header(8, "OTHR"), act(0x0E, 1, "TEST")), plain()},
			"other.grf disables it, in sprite 2; leave one of the two out"},
		"stock message": {v14, []grf.File{plain(act(0x0B, 3, 0x7F, 6, "15.0", 0))},
			"sprite 2: it needs OpenTTD 15.0 or later; imitate a later game version"},
		"climate, through a parameter": {v15, []grf.File{plain(act(0x0D, 9, 0, 0x83, 0), act(0x09, 9, 1, 2, 3, 1), fatal)},
			`sprite 4: it says "No"; change the climate`},
		"other set": {v15, []grf.File{other, plain(act(0x07, 0x88, 4, 0x0A, "OTHR", 1), fatal)},
			`sprite 3: it says "No"; change the other sets and their order`},
		"skips its header": {v15, []grf.File{file("test.grf", act(0x09, 0, 1, 2, 1, 0), header(8, "TEST")).WithParams(1)},
			"sprite 1: it turns itself off, by skipping its Action 8; change its parameters"},
	} {
		t.Run(name, func(t *testing.T) {
			records := load(t, c.opts, c.files...).GRFs
			for i, g := range records {
				equal(t, g.File+" active", i < len(records)-1, g.Active)
			}
			equal(t, "problem", c.want, fmt.Sprint(records[len(records)-1].Problem))
		})
	}
}

func TestMessages(t *testing.T) {
	set := load(t, v15, plain(
		act(0x0B, 0x81, 0x7F, 0xFF, "\x80: \x80 is\r\x7B", 0, "speed", 0, 0),
		act(0x0B, 3, 0x02, 0xFF, "Nur auf Deutsch", 0, 0),
		act(0x0B, 0, 0x01, 5, "the track set", 0)).WithParams(7))
	equal(t, "active", true, set.GRFs[0].Active)
	equal(t, "messages", []about.Message{
		{Sprite: 2, Severity: about.Warning, Text: "Test: speed is 7"},
		{Sprite: 4, Severity: about.Notice, Text: "it must be loaded after the track set"},
	}, set.GRFs[0].Messages)
}

func TestArithmeticOfParameters(t *testing.T) {
	for _, c := range []struct {
		op         int
		a, b, want int32
	}{
		{0, 5, 6, 5}, {1, 5, 6, 11}, {2, 5, 6, -1}, {3, 5, 6, 30}, {4, -5, 6, -30},
		{5, 1, 35, 8}, {5, -16, -28, 15}, {6, -16, -2, -4}, {7, 6, 3, 2}, {8, 6, 3, 7},
		{9, -2, 2, 1<<31 - 1}, {9, 7, 0, 7}, {10, -7, 2, -3}, {10, -1 << 31, -1, -1 << 31},
		{11, -1, 10, 5}, {12, -7, 2, -1}, {12, -7, 0, -7}, {13, 1, 1, 99}, {0x81, 1, 1, 99},
	} {
		set := load(t, v15, plain(act(0x0D, 2, c.op, 0, 1), custom(tankEngine)).WithParams(uint32(c.a), uint32(c.b), 99))
		equal(t, fmt.Sprintf("%+v", c), c.want, int32(paramsOf(set)[2]))
	}
}

func TestPassesCarryOver(t *testing.T) {
	const add, label = 1, 0x10
	increment := func(n int) nfo { return act(0x0D, n, add, n, 0xFF, dword(1)) }
	set := load(t, v15, plain(
		increment(0),
		act(0x07, 0x9A, 1, 0, 0, 1), increment(1), // Action 7 does not run in the first pass.
		setParam(2, 0), act(0x10, label), increment(2), act(0x09, 2, 4, 4, dword(10), label),
		setParam(3, 0x180), act(0x06, 3, 0x84, 5, 0xFF), setParam(4, 1),
		act(0x09, 50, 1, 2, 0, 0), // A test of an undefined parameter does nothing.
		custom(tankEngine)))
	equal(t, "parameters", []uint32{3, 1, 10, 0x180, 1 + 3*0x180}, paramsOf(set))
}

func TestSetsSeeEachOther(t *testing.T) {
	probe := slices.Concat(act(0x0D, 0, 0, 1, 0xFE, "OTHR"), custom(tankEngine))
	for i, kind := range []int{6, 7, 8, 9, 10} {
		probe = slices.Concat(probe, setParam(1+i, 1), act(0x07, 0x88, 4, kind, "OTHR", 1), setParam(1+i, 0))
	}
	other := file("other.grf", header(8, "OTHR")).WithParams(0, 42)
	broken := file("other.grf", header(8, "OTHR"), fatal).WithParams(0, 42)
	for name, c := range map[string]struct {
		files []grf.File
		want  []uint32
	}{
		"before":   {[]grf.File{other, plain(probe)}, []uint32{42, 1, 0, 0, 1, 0}},
		"after":    {[]grf.File{plain(probe), other}, []uint32{42, 0, 1, 1, 1, 0}},
		"disabled": {[]grf.File{plain(probe), broken}, []uint32{0, 0, 1, 0, 0, 1}},
		"absent":   {[]grf.File{plain(probe)}, []uint32{0, 0, 0, 0, 0, 1}},
	} {
		equal(t, name, c.want, paramsOf(load(t, v15, c.files...)))
	}
}

func TestOptionsReachTheSet(t *testing.T) {
	f := plain(act(0x0D, 0, 0, 0x83, 0), act(0x0D, 1, 0, 0xA4, 0), act(0x0D, 2, 0, 0xA1, 0), act(0x0D, 3, 0, 0x86, 0), custom(tankEngine))
	equal(t, "defaults", []uint32{0, 1950, 0x1F286D64, 0x10}, paramsOf(load(t, grf.Options{}, f)))
	chosen := grf.Options{Climate: resolve.Toyland, Date: resolve.DateOf(2030, 6, 1), Version: 13, DriveOnLeft: true}
	equal(t, "chosen", []uint32{3, 2030, 0x1D086D64, 0}, paramsOf(load(t, chosen, f)))
}

func TestOtherFeaturesAreSteppedOver(t *testing.T) {
	set := load(t, v13, plain(looks(1), use(tankEngine, 0),
		act(0x00, 4, 1, 1, 0, 0x08, "DFLT"),
		act(0x01, 0x14, 2, 1), dots(2, 1), act(0x02, 0x14, 0),
		act(0x05, 0x04, 2), dots(2, 1),
		act(0x11, word(1)), act(0xFF, "a sound"),
		act(0x12, 2, 0, 1, word(65), 1, 2, word(65)), dots(3, 1),
		act(0x77, "an action of the future"),
		use(steamEngine, 0)))
	equal(t, "problem", nil, set.GRFs[0].Problem)
	equal(t, "sprite", 3, shownBy(t, set, steamEngine))
}

func TestDefaultOutsideItsLimits(t *testing.T) {
	parameter := func(n, value int) []byte {
		return raw("C", dword(n), "BLIMI", word(8), dword(5), dword(9), "BDFLT", word(4), dword(value), 0)
	}
	f := file("a.grf", act(0x14, "CINFOCPARA", parameter(0, 0), parameter(1, 7), parameter(2, 10), 0, 0, 0), header(8, "TEST"))
	equal(t, "in 14", []uint32{0, 7, 10}, load(t, v14, f).GRFs[0].Params)
	equal(t, "in 15", []uint32{5, 7, 9}, load(t, v15, f).GRFs[0].Params)
}

func TestReleaseAndSeed(t *testing.T) {
	f := plain(act(0x0D, 0, 0, 0xA1, 0), act(0x0D, 1, 0, 0x17, 0xFE, dword(0xFFFF)), custom(tankEngine))
	equal(t, "by default", []uint32{0x1F286D64, 0}, paramsOf(load(t, v15, f)))
	equal(t, "as given", []uint32{0x1F086D64, 77}, paramsOf(load(t, grf.Options{Release: 0x1F086D64, Seed: 77}, f)))
}
