package main

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/ebitengine/internal/gametest"
	"github.com/newgrf-go/newgrf/ebitengine/storage"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/resolve"
)

func TestMain(m *testing.M) { gametest.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func demoGame(t *testing.T) *game {
	t.Helper()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	options := grf.Options{Date: resolve.DateOf(firstYear, 1, 1)}
	set, err := grf.Load(options, demo.File())
	check(t, err)
	g, err := newGame(set, options)
	check(t, err)
	return g
}

func (g *game) offerOf(t *testing.T, name string) offer {
	t.Helper()
	offers := g.list(resolve.Train)
	i := slices.IndexFunc(offers, func(o offer) bool { return o.name == name })
	if i < 0 {
		t.Fatalf("%s is not on sale", name)
	}
	return offers[i]
}

// busyGame has one of everything under way.
func busyGame(t *testing.T) *game {
	t.Helper()
	g := demoGame(t)
	for _, tab := range tabs {
		for _, o := range g.list(tab.kind) {
			if g.catalog.VehicleType(o.Type).Wagon {
				check(t, g.couple(o))
			} else {
				check(t, g.buy(o))
			}
		}
	}
	for c := range g.fleet.Consists() {
		check(t, g.startOrStop(c.Front()))
	}
	g.run(100)
	return g
}

func (g *game) run(ticks int) {
	for range ticks {
		g.tick()
	}
}

func TestTheLibraryTakesUnder100Lines(t *testing.T) {
	code, err := os.ReadFile("library.go")
	check(t, err)
	if lines := bytes.Count(code, []byte("\n")); lines >= 100 {
		t.Errorf("library.go has %d lines", lines)
	}
}

func TestAFrameIsAsRenderDrawsIt(t *testing.T) {
	g := busyGame(t)
	g.view.LookAt(g.fleet.Consist(0).Front().Position())
	got, want := ebiten.NewImage(900, 600), image.NewRGBA(image.Rect(0, 0, 900, 600))
	got.Fill(sky)
	g.drawWorld(got)

	scene := g.view.Begin(want.Rect)
	scene.AddMap(g.view.Renderer(), g.land)
	g.runway.addTo(scene)
	scene.AddFleet(g.fleet)
	g.smoke.addTo(scene, g.Ticks)
	draw.Draw(want, want.Rect, image.NewUniform(sky), image.Point{}, draw.Src)
	g.view.Renderer().Draw(want, scene, g.view.Project(resolve.Position{}))
	gametest.Compare(t, want, got, 3) // puffs of smoke overlap, and each may round otherwise
	if problems := g.view.Renderer().Problems(); len(problems) > 0 {
		t.Error(problems)
	}

	body := g.fleet.Consist(0).Front().Position()
	body.Z += 4
	g.choose(nil)
	g.pick(g.view.Project(body))
	if g.chosen != g.fleet.Consist(0).Front() {
		t.Error("a click on the engine did not choose it")
	}
}

func TestATrainEarnsItsKeep(t *testing.T) {
	g := demoGame(t)
	hopper := g.offerOf(t, "Hopper")
	if g.couple(hopper) == nil {
		t.Error("a wagon was coupled to nothing")
	}
	check(t, g.buy(g.offerOf(t, "Pioneer Steam Loco")))
	check(t, g.couple(hopper))
	check(t, g.couple(hopper))
	check(t, g.sell(g.chosen))
	g.chooseNext()
	wagon := g.chosen
	refits := wagon.Refits()
	check(t, g.refit(wagon, refits[len(refits)-1]))
	if wagon.Cargo() != refits[len(refits)-1].Cargo || wagon.Consist().Len() != 3 {
		t.Fatalf("it carries %v, in a train of %d", wagon.Cargo(), wagon.Consist().Len())
	}
	check(t, g.startOrStop(wagon))
	if err := g.couple(hopper); !errors.Is(err, errRunning) {
		t.Errorf("coupling under way: %v", err)
	}
	before := g.Money
	g.run(2200) // a lap and a bit
	costs := g.journeyOf(wagon).statistics.RunningCost / 365 * resolve.Pounds(g.Ticks/ticksPerDay)
	if got, want := g.Money-before, fare*resolve.Pounds(wagon.Capacity())-costs; got != want {
		t.Errorf("it made £%d, want £%d", got, want)
	}
}

func TestConsistsKeepApart(t *testing.T) {
	g := demoGame(t)
	g.Money = 1 << 40
	engines := []offer{g.offerOf(t, "Pioneer Steam Loco"), g.offerOf(t, "Swift Express")}
	for i := range 12 {
		check(t, g.buy(engines[i/2%2]))
		check(t, g.startOrStop(g.chosen))
	}
	for range 2000 {
		g.tick()
		for number, j := range g.Journeys {
			if !g.fits(j, j.length) {
				t.Fatalf("consist %d has run into another", number)
			}
		}
	}
}

func TestALoadedGameGoesOnTheSame(t *testing.T) {
	g := busyGame(t)
	check(t, g.save())
	later := func() (state []any) {
		g.run(900)
		for c := range g.fleet.Consists() {
			for _, v := range c.Vehicles() {
				state = append(state, v.Position(), v.Load(), v.Part())
			}
		}
		return append(state, g.Money, g.fleet.Date())
	}
	want := later()
	check(t, g.load())
	if diff := cmp.Diff(want, later()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	saved, err := storage.Read(saveName)
	check(t, err)
	for _, damaged := range [][]byte{nil, saved[:40], saved[:len(saved)-9], bytes.ReplaceAll(saved, []byte(`"Route":`), []byte(`"Route":9`)), bytes.ReplaceAll(saved, []byte("Journeys"), []byte("Other"))} {
		check(t, storage.Write(saveName, damaged))
		fleet := g.fleet
		if err := g.load(); !errors.Is(err, resolve.ErrDamagedSave) || g.fleet != fleet {
			t.Errorf("loading %d bytes: %v", len(damaged), err)
		}
	}
}

func TestEveryButtonCanBePressed(t *testing.T) {
	g, screen := busyGame(t), ebiten.NewImage(minWidth, minHeight)
	for i := range 70 {
		g.drawWindows(screen)
		g.windows.buttons[i*7%len(g.windows.buttons)].click()
		g.windows.fresh = false
		g.run(10)
		if consists := len(slices.Collect(g.fleet.Consists())); consists != len(g.Journeys) {
			t.Fatalf("press %d left %d consists and %d journeys", i, consists, len(g.Journeys))
		}
	}
}

func TestVariantsUnfoldOnTheWayToTheWantedOne(t *testing.T) {
	var w windows
	for _, depth := range []int{0, 1, 0, 1, 2, 1, 2, 2, 0} {
		w.offers = append(w.offers, offer{Offer: resolve.Offer{Depth: depth}})
	}
	for wanted, want := range map[int][]int{8: {0, 2, 8}, 1: {0, 1, 2, 8}, 2: {0, 2, 3, 5, 8}, 7: {0, 2, 3, 5, 6, 7, 8}} {
		if diff := cmp.Diff(want, w.unfolded(wanted)); diff != "" {
			t.Errorf("with %d wanted (-want +got):\n%s", wanted, diff)
		}
	}
}
