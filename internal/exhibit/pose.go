package exhibit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// Pose is one way to build a Type. The zero value is its first view, finished, on land that suits it.
// A field that means nothing to the Type is ignored.
type Pose struct {
	// View is as in a [tile.Placement]. For track it is the axis, or the way that a Depot faces.
	View uint8
	// Unfinished is how many stages a house or an industry is short of [tile.Finished].
	Unfinished uint8
	// Platforms and Length are the size of a station; 0 means 1.
	Platforms, Length int
	// Waiting is how much of Cargo lies at a station.
	Cargo   resolve.CargoType
	Waiting uint32
	// Streets are the sides of a house that a road runs along, just outside the Area.
	Streets tile.RoadPieces
	Shape   Shape
	Land    Land
	// Variant gives other random bits.
	Variant uint8
}

// Shape is how track is laid.
type Shape uint8

// The Shapes.
const (
	Straight Shape = iota
	Ramp
	Ring
	Junction
	Depot
)

// frontStreets are those of a house's view. Some sets draw only a courtyard on a tile that no road passes.
const frontStreets = roadSW | roadSE

// plenty is enough cargo to fill a station that spreads it over many platforms.
const plenty = 60_000

// Views returns the Poses that a player chooses among, or for track, a sample of each Shape.
func Views(c *tile.Catalog, id tile.TypeID) (views []Pose) {
	t := c.Type(id)
	for view, plan := range plans(t) {
		// A set may leave one of an airport's empty.
		if len(plan) > 0 {
			views = append(views, Pose{View: uint8(view)})
		}
	}
	var first, end int
	switch spec := t.Spec.(type) {
	case *tile.Track:
		return trackViews(spec)
	case *tile.RailStation:
		count, length := nearestSize(spec, 1, 1)
		return bothAxes(Pose{Platforms: count, Length: length})
	case *tile.RoadStop:
		end = int(tile.ThroughY) + 1
		if spec.Waypoint || spec.Flags&tile.StopThroughOnly != 0 {
			first = int(tile.ThroughX)
		}
	case *tile.Object:
		end = int(spec.Views)
	case *tile.House:
		return []Pose{{Streets: frontStreets}}
	}
	for view := first; view < end; view++ {
		views = append(views, Pose{View: uint8(view)})
	}
	return views
}

func bothAxes(p Pose) []Pose {
	turned := p
	turned.View = tile.AlongY
	return []Pose{p, turned}
}

// nearestSize returns the allowed size that differs least from one that is wanted.
func nearestSize(spec *tile.RailStation, wantCount, wantLength int) (count, length int) {
	const largest = 8 // which stands for all above it
	count, length, least := 1, 1, 2*largest*largest
	for c := 1; c <= largest; c++ {
		for l := 1; l <= largest; l++ {
			if d := (c-wantCount)*(c-wantCount) + (l-wantLength)*(l-wantLength); d < least && spec.Allows(c, l) {
				count, length, least = c, l, d
			}
		}
	}
	return count, length
}

// States returns other Poses in which a Type may look different: larger, with
// cargo, by other roads, with other random bits, in snow or desert, and under construction.
func States(c *tile.Catalog, id tile.TypeID) (states []Pose) {
	t, views := c.Type(id), Views(c, id)
	if len(views) == 0 {
		return nil
	}
	vary := func(change func(p *Pose)) {
		p := views[0]
		change(&p)
		states = append(states, p)
	}
	if spec, ok := t.Spec.(*tile.RailStation); ok {
		count, length := nearestSize(spec, 2, 3)
		if count != views[0].Platforms || length != views[0].Length {
			states = bothAxes(Pose{Platforms: count, Length: length})
		}
	}
	if waitingCargo(t) != nil && !IsWaypoint(t) {
		for slot := range c.Game().Cargoes() {
			vary(func(p *Pose) { p.Cargo, p.Waiting = slot, plenty })
		}
	}
	if t.Kind() == tile.KindHouse {
		for _, sides := range []tile.RoadPieces{roadSW, roadSE, roadNE, roadNW, roadNW | roadSW, roadNE | roadSE, roadNE | roadNW, 0} {
			vary(func(p *Pose) { p.Streets = sides })
		}
	}
	if kind := t.Kind(); kind == tile.KindHouse || kind == tile.KindObject {
		const variants = 7
		for n := range uint8(variants) {
			vary(func(p *Pose) { p.Variant = n + 1 })
		}
	}
	switch c.Game().Settings().Climate {
	case resolve.Arctic:
		vary(func(p *Pose) { p.Land.Ground = Snow })
	case resolve.Tropic:
		vary(func(p *Pose) { p.Land.Ground = Desert })
	default:
	}
	if kind := t.Kind(); kind == tile.KindHouse || kind == tile.KindIndustry {
		for short := uint8(tile.Finished); short > 0; short-- {
			vary(func(p *Pose) { p.Unfinished = short })
		}
	}
	return states
}

// Size counts the tiles that a Type takes up along X and Y.
func Size(c *tile.Catalog, id tile.TypeID, p Pose) (x, y int) {
	t := c.Type(id)
	x, y = 1, 1
	switch spec := t.Spec.(type) {
	case *tile.Track:
		return trackSize(p)
	case *tile.House:
		return 1 + int(spec.Size&tile.TwoAlongX), 1 + int(spec.Size&tile.TwoAlongY>>1)
	case *tile.Object:
		x, y = int(spec.Width), int(spec.Length)
	case *tile.RailStation:
		x, y = max(p.Length, 1), max(p.Platforms, 1)
	}
	if all := plans(t); int(p.View) < len(all) {
		for _, part := range all[p.View] {
			if !part.Water {
				x, y = max(x, int(part.X)+1), max(y, int(part.Y)+1)
			}
		}
		return x, y
	}
	if p.View%2 == 1 {
		return y, x
	}
	return x, y
}

var (
	axisNames   = [...]string{"NE–SW", "NW–SE"}
	facingNames = [...]string{"NE", "SE", "SW", "NW"}
)

// Caption says in a few words what sets a Pose apart. That of a Type's only view is empty.
func Caption(c *tile.Catalog, id tile.TypeID, p Pose) string {
	var words []string
	if p.Waiting > 0 {
		cargo := c.Game().Cargo(p.Cargo)
		words = append(words, cmp.Or(cargo.Name, cargo.Label.String()))
	}
	if p.Variant > 0 {
		words = append(words, "variant")
	}
	if p.Unfinished > 0 {
		words = append(words, fmt.Sprint("stage ", tile.Finished+1-p.Unfinished))
	}
	if p.Land.Ground != Suitable {
		words = append(words, p.Land.Ground.String())
	}
	if len(words) > 0 {
		return strings.Join(words, ", ")
	}
	return viewName(c.Type(id), p)
}

func viewName(t *tile.Type, p Pose) string {
	switch spec := t.Spec.(type) {
	case *tile.Track:
		return [...]string{Straight: axisNames[p.View%2], Ramp: "slope", Ring: "curves", Junction: "junction", Depot: "depot " + facingNames[p.View%4]}[p.Shape]
	case *tile.RailStation:
		if p.Platforms > 1 || p.Length > 1 {
			return fmt.Sprintf("%s, %d × %d", axisNames[p.View%2], max(p.Platforms, 1), max(p.Length, 1))
		}
		return axisNames[p.View%2]
	case *tile.RoadStop:
		if p.View < tile.ThroughX {
			return "bay " + facingNames[p.View]
		}
		return axisNames[p.View%2]
	case *tile.House:
		return streetsName(p.Streets)
	case *tile.Object:
		if spec.Views > 1 {
			return fmt.Sprint("view ", p.View+1)
		}
	}
	if len(plans(t)) > 1 {
		return fmt.Sprint("layout ", int(p.View)+1)
	}
	return ""
}

func streetsName(streets tile.RoadPieces) string {
	var sides []string
	for facing, side := range [...]tile.RoadPieces{roadNE, roadSE, roadSW, roadNW} {
		if streets&side != 0 {
			sides = append(sides, facingNames[facing])
		}
	}
	switch streets {
	case frontStreets:
		return ""
	case 0:
		return "no road"
	}
	return "road " + strings.Join(sides, ", ")
}
