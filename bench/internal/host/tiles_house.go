package host

import (
	"errors"
	"fmt"
	"time"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func init() {
	tileFeatures["house"] = &tileFeature{
		kind: tile.KindHouse, describe: describeHouse, build: buildHouse, pose: poseHouse, trigger: triggerInTown,
		state:        func(l *landscape, at tile.Point, s *tileState) { s.Stage = l.m.Stage(at) },
		describeTile: describeByName,
	}
	// The probe leaps from date to date, and its houses grow no older for that.
	setClock := tileRecords["clock"]
	tileRecords["clock"] = func(l *landscape, q line) (answer, error) {
		before := l.m.Date().Year()
		a, err := setClock(l, q)
		for b := range l.m.Buildings() {
			if l.Set.Tiles.Type(b.Type()).Kind() == tile.KindHouse {
				l.setAge(b, before-b.Built().Year())
			}
		}
		return a, err
	}
}

func (l *landscape) setAge(b *tile.Building, years int) {
	b.SetBuilt(resolve.DateOf(l.m.Date().Year()-years, time.January, 1))
}

func describeHouse(l *landscape, t *thing, a answer) error {
	menu := l.menu(t.id, 1)
	for _, other := range l.Set.Tiles.Type(t.id).Spec.(*tile.House).Others {
		menu = append(menu, l.menu(other, 1)...)
	}
	a["menu"], a["menu_name"] = append(menu, l.menu(t.id, 4)[3]), l.m.MenuName(t.id)
	return nil
}

func describeByName(l *landscape, s *site, a answer) error {
	a["name"] = l.m.Name(s.at)
	return nil
}

// buildHouse also holds the library to the game's word on whether a town would have built it.
func buildHouse(l *landscape, b *building, p tile.Placement, q line) error {
	r, err := decode[struct{ Finished, Unsuited bool }](q)
	if err != nil {
		return err
	}
	p.UnderConstruction = !r.Finished
	_, err = l.m.GrowHouse(b.id, p)
	switch {
	case !r.Unsuited || p.Unchecked:
		return err
	case err == nil:
		return errors.New("a town would not build it there, but GrowHouse did")
	}
	_, err = l.m.BuildHouse(b.id, p)
	return err
}

func poseHouse(l *landscape, b *building, q line) error {
	r, err := decode[struct {
		Age   int
		Tiles []tileState
	}](q)
	if house := l.m.Building(b.tiles[0]); len(r.Tiles) > 0 {
		house.SetStage(r.Tiles[0].Stage)
		l.setAge(house, r.Age)
	}
	return err
}

// townEvent is a trigger of a house or an industry.
type townEvent struct {
	Event  string
	At     point
	Cargo  resolve.CargoType
	Visits int
}

func triggerInTown(l *landscape, b *building, q line) error {
	switch r, err := decode[townEvent](q); r.Event {
	case "visits":
		for range r.Visits {
			l.m.TileLoop(r.At.tile())
		}
	case "accepted":
		tile.BuiltHouse{Building: l.m.Building(r.At.tile())}.Deliver(r.At.tile(), l.labelIn(r.Cargo))
	case "received":
		l.industry(b).Receive()
	case "distributed":
		l.industry(b).Send()
	default:
		return errors.Join(err, fmt.Errorf("there is no event %q", r.Event))
	}
	return nil
}

// labelIn returns that of the cargo in a slot, or "".
func (l *landscape) labelIn(slot resolve.CargoType) resolve.Label {
	if cargo := l.Set.Catalog.Cargo(slot); cargo != nil {
		return cargo.Label
	}
	return ""
}
