package render_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// offsets lead from a vehicle's position to its anchor, for each direction.
type offsets [spriteset.Directions][2]int32

// Rail vehicles by length, as read from a running OpenTTD 13.0.
var (
	forwards = map[uint8]offsets{
		1: {{2, 2}, {0, -1}, {2, -4}, {-1, -6}, {-4, -4}, {-6, -1}, {-4, 2}, {-1, 0}},
		2: {{2, 2}, {0, -1}, {2, -4}, {-1, -6}, {-4, -4}, {-6, -1}, {-4, 2}, {-1, 0}},
		3: {{1, 1}, {-1, -1}, {1, -3}, {-1, -5}, {-3, -3}, {-5, -1}, {-3, 1}, {-1, -1}},
		4: {{1, 1}, {-1, -1}, {1, -3}, {-1, -5}, {-3, -3}, {-5, -1}, {-3, 1}, {-1, -1}},
		5: {{0, 0}, {-2, -1}, {0, -2}, {-1, -4}, {-2, -2}, {-4, -1}, {-2, 0}, {-1, -2}},
		6: {{0, 0}, {-2, -1}, {0, -2}, {-1, -4}, {-2, -2}, {-4, -1}, {-2, 0}, {-1, -2}},
		7: {{-1, -1}, {-3, -1}, {-1, -1}, {-1, -3}, {-1, -1}, {-3, -1}, {-1, -1}, {-1, -3}},
		8: {{-1, -1}, {-3, -1}, {-1, -1}, {-1, -3}, {-1, -1}, {-3, -1}, {-1, -1}, {-1, -3}},
	}
	flipped = map[uint8]offsets{
		1: {{-5, -5}, {-7, -1}, {-5, 3}, {-1, 1}, {3, 3}, {1, -1}, {3, -5}, {-1, -7}},
		2: {{-4, -4}, {-6, -1}, {-4, 2}, {-1, 0}, {2, 2}, {0, -1}, {2, -4}, {-1, -6}},
		3: {{-4, -4}, {-6, -1}, {-4, 2}, {-1, 0}, {2, 2}, {0, -1}, {2, -4}, {-1, -6}},
		4: {{-3, -3}, {-5, -1}, {-3, 1}, {-1, -1}, {1, 1}, {-1, -1}, {1, -3}, {-1, -5}},
		5: {{-3, -3}, {-5, -1}, {-3, 1}, {-1, -1}, {1, 1}, {-1, -1}, {1, -3}, {-1, -5}},
		6: {{-2, -2}, {-4, -1}, {-2, 0}, {-1, -2}, {0, 0}, {-2, -1}, {0, -2}, {-1, -4}},
		7: {{-2, -2}, {-4, -1}, {-2, 0}, {-1, -2}, {0, 0}, {-2, -1}, {0, -2}, {-1, -4}},
		8: {{-1, -1}, {-3, -1}, {-1, -1}, {-1, -3}, {-1, -1}, {-3, -1}, {-1, -1}, {-1, -3}},
	}
)

func checkAnchors(t *testing.T, version resolve.Version, vt resolve.VehicleType, flip bool, want offsets) {
	t.Helper()
	y := newFixture(t, version, vt)
	c := y.buy(t, 0)
	c.Front().ForceFlipped(flip)
	for d, by := range want {
		render.LineUp(y.Catalog(), c, resolve.Position{X: 100, Y: 40, Z: 8}, spriteset.Direction(d))
		y.scene.AddFleet(y.Fleet)
		at := render.Project(resolve.Position{X: 100 + by[0], Y: 40 + by[1], Z: 8}, pixel.Zoom1x)
		what := fmt.Sprintf("%v short by %d, flipped %v, facing %d", vt.Kind, vt.Shortening, flip, d)
		check(t, what, []image.Point{at}, y.anchors(pixel.Zoom1x))
	}
}

func TestRailAnchors(t *testing.T) {
	for length := range forwards {
		vt := resolve.VehicleType{Shortening: resolve.FullLength - length}
		checkAnchors(t, 0, vt, false, forwards[length])
		checkAnchors(t, 0, vt, true, flipped[length])
		vt.Flags = resolve.FlagHandlesFlip
		checkAnchors(t, 0, vt, true, forwards[length])
	}
}

func TestRoadAndShipAnchors(t *testing.T) {
	van := resolve.VehicleType{Kind: resolve.Road, Shortening: 5}
	checkAnchors(t, resolve.Version14, van, false, forwards[resolve.FullLength])
	checkAnchors(t, resolve.Version15, van, false, offsets{{1, 1}, {-2, -1}, {1, -3}, {-1, -2}, {-3, -3}, {-2, -1}, {-3, 1}, {-1, -2}})
	checkAnchors(t, 0, resolve.VehicleType{Kind: resolve.Ship}, false, offsets{{-3, -3}, {-16, -3}, {-3, -3}, {-3, -16}, {-3, -3}, {-16, -3}, {-3, -3}, {-3, -16}})
}

func TestProject(t *testing.T) {
	at := resolve.Position{X: 16, Y: 4, Z: 8}
	check(t, "1x, 4x and 1/8", []image.Point{{-24, 12}, {-96, 48}, {-3, 1}},
		[]image.Point{render.Project(at, pixel.Zoom1x), render.Project(at, pixel.Zoom4x), render.Project(at, pixel.ZoomEighth)})
}

// A sprite starts where the vehicle ahead ends, whatever their lengths.
func TestLineUpLeavesNoGaps(t *testing.T) {
	lengths := []uint8{8, 3, 5, 4, 1, 7}
	for _, kind := range []resolve.Kind{resolve.Train, resolve.Road} {
		var types []resolve.VehicleType
		var parts []resolve.Part
		for i, length := range lengths {
			types = append(types, resolve.VehicleType{Kind: kind, Shortening: resolve.FullLength - length})
			parts = append(parts, resolve.Part{Type: resolve.VehicleTypeID(i), Role: resolve.Articulated, Length: length})
		}
		parts[0].Role = resolve.Engine
		y := newFixture(t, 0, types...)
		c := must(y.Assemble(parts...))(t)
		for d := range spriteset.Direction(spriteset.Directions) {
			render.LineUp(y.Catalog(), c, resolve.Position{}, d)
			dx, dy := d.Step()
			step := render.Project(resolve.Position{X: dx, Y: dy}, pixel.Zoom1x)
			for i := 1; i < c.Len(); i++ {
				y.scene.AddVehicle(&y.Resolver, c.Vehicle(i-1))
				want := y.anchors(pixel.Zoom1x)[0].Sub(step.Mul(int(lengths[i-1])))
				y.scene.AddVehicle(&y.Resolver, c.Vehicle(i))
				check(t, fmt.Sprint(kind, " part ", i, " facing ", d), want, y.anchors(pixel.Zoom1x)[0])
			}
		}
	}
}

func TestNearerVehiclesAreDrawnLater(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{}, resolve.VehicleType{Wagon: true})
	c := y.buy(t, 0, 1, 1, 1)
	c.Vehicle(1).SetHidden(true)
	c.Vehicle(2).SetInView(false)
	for d, want := range map[spriteset.Direction][]image.Point{
		spriteset.North:     {{0, -2}, {0, 46}},
		spriteset.South:     {{0, -50}, {0, -2}},
		spriteset.SouthWest: {{52, -28}, {4, -4}},
	} {
		render.LineUp(y.Catalog(), c, resolve.Position{}, d)
		y.Update()
		y.scene.AddFleet(y.Fleet)
		check(t, d.String(), want, y.anchors(pixel.Zoom1x))
	}
}

func TestHelicopterBringsShadowAndRotor(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{Kind: resolve.Aircraft, Helicopter: true})
	c := y.buy(t, 0)
	c.Front().SetPosition(resolve.Position{X: 500, Y: 500, Z: 108})
	y.scene.Ground = func(_, _ int32) int32 { return 8 }
	y.scene.AddFleet(y.Fleet)
	var shadows []bool
	for p := range y.scene.Placements() {
		shadows = append(shadows, p.Shadow)
	}
	check(t, "shadows", []bool{true, false, false}, shadows)
	// The game has the shadow at (500, 488, 8), and the rotor at a height of 113.
	check(t, "anchors", []image.Point{{-24, 980}, {0, 890}, {0, 885}}, y.anchors(pixel.Zoom1x))
}

func TestDepotView(t *testing.T) {
	wide := &resolve.Environment{DepotWidth: 32, DepotOffset: 2}
	y := newFixture(t, 0, resolve.VehicleType{}, resolve.VehicleType{Wagon: true, Shortening: 5, Environment: wide})
	c := y.buy(t, 0, 1, 1, 1)
	c.Vehicle(2).ForceFlipped(true)
	y.scene.AddDepotView(&y.Resolver, c)
	check(t, "1x", []image.Point{{14, 0}, {29 + 16, 2}, {41 - 4, 2}, {53 + 16, 2}}, y.anchors(pixel.Zoom1x))
	y.scene.AddDepotView(&y.Resolver, c)
	check(t, "4x", image.Pt(58, 0), y.anchors(pixel.Zoom4x)[0])
}

func TestAnEmptiedConsistShowsNothing(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{}, resolve.VehicleType{Wagon: true})
	wagon := must(y.Buy(1))(t)
	if err := y.buy(t, 0).Append(wagon); err != nil {
		t.Fatal(err)
	}
	render.LineUp(y.Catalog(), wagon, resolve.Position{}, spriteset.East)
	y.scene.AddConsist(&y.Resolver, wagon)
	y.scene.AddDepotView(&y.Resolver, wagon)
	check(t, "sprites", nil, y.anchors(pixel.Zoom1x))
}
