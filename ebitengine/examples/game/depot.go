package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// longestTrain is in steps.
const longestTrain = 7 * tileSide

var (
	errRunning = errors.New("stop it first")
	errNoRoom  = errors.New("there is no room: start some of the others, or sell them")
)

func (g *game) choose(v *resolve.Vehicle) {
	g.chosen, g.windows.refits.top, g.windows.fresh = v, 0, false
}

// chooseNext goes along the chosen train, and then on to the next consist.
func (g *game) chooseNext() {
	var first, next *resolve.Vehicle
	passed := false
	for c := range g.fleet.Consists() {
		for _, v := range c.Vehicles() {
			bought := v.Role() == resolve.Engine || v.Role() == resolve.Wagon
			if bought && first == nil {
				first = v
			}
			if bought && passed && next == nil {
				next = v
			}
			passed = passed || v == g.chosen
		}
	}
	next = cmp.Or(next, first)
	if next != nil {
		g.choose(next)
		g.view.LookAt(next.Position())
	}
}

func (g *game) journeyOf(v *resolve.Vehicle) *journey { return g.Journeys[v.Consist().Number()] }

func (g *game) afford(cost resolve.Pounds) error {
	if cost > max(g.Money, 0) {
		return errors.New(numbers.Sprintf("that costs £%d, which is more than you have", cost))
	}
	return nil
}

// buy puts a new consist on one of the routes for its kind.
func (g *game) buy(o offer) error {
	if err := g.afford(o.Cost); err != nil {
		return err
	}
	c, err := g.fleet.Buy(o.Type)
	if err != nil {
		return err
	}
	j := g.findRoom(c)
	if j == nil {
		return errNoRoom
	}
	if err := g.fleet.Add(c); err != nil {
		return err
	}
	g.Money -= o.Cost
	g.Journeys[c.Number()] = j
	g.remade(c)
	g.choose(c.Front())
	g.view.LookAt(c.Front().Position())
	g.say("Bought %s for £%d.", o.name, o.Cost)
	return nil
}

// couple buys a vehicle for the rear of the chosen train.
func (g *game) couple(o offer) error {
	if g.chosen == nil || g.chosen.Type().Kind != resolve.Train {
		return errors.New("choose a train to couple it to")
	}
	train, j := g.chosen.Consist(), g.journeyOf(g.chosen)
	if !j.stands() {
		return errRunning
	}
	if err := g.afford(o.Cost); err != nil {
		return err
	}
	wagon, err := g.fleet.Buy(o.Type)
	if err != nil {
		return err
	}
	if err := train.CanAppend(wagon); err != nil {
		return err // with the set's own reason
	}
	length := j.length + lengthOf(wagon)
	if length > longestTrain {
		return fmt.Errorf("a train is at most %d tiles long", longestTrain/tileSide)
	}
	if !g.fits(j, length) {
		return errNoRoom
	}
	front := wagon.Front()
	if err := train.Append(wagon); err != nil {
		return err
	}
	g.Money -= o.Cost
	g.remade(train)
	g.choose(front)
	g.say("Coupled %s for £%d.", o.name, o.Cost)
	return nil
}

func (g *game) refit(v *resolve.Vehicle, to resolve.Refit) error {
	if !g.journeyOf(v).stands() {
		return errRunning
	}
	cost, err := v.RefitCost(to.Cargo, to.Subtype)
	if err := cmp.Or(err, g.afford(cost)); err != nil {
		return err
	}
	if err := v.Refit(to.Cargo, to.Subtype); err != nil {
		return err
	}
	for _, part := range v.Parts() {
		part.SetLoad(0)
	}
	g.Money -= cost
	g.remade(v.Consist())
	g.say("Refitted to %s for £%d.", to.Name, cost)
	return nil
}

func (g *game) flip(v *resolve.Vehicle) error {
	if !g.journeyOf(v).stands() {
		return errRunning
	}
	defer g.remade(v.Consist())
	return v.SetFlipped(!v.Flipped())
}

// sell takes a wagon from its train, or with the front vehicle all of it, for half the price.
func (g *game) sell(v *resolve.Vehicle) error {
	if !g.journeyOf(v).stands() {
		return errRunning
	}
	sold := v.Consist()
	if v.Parts()[0] == sold.Front() {
		g.choose(nil)
	} else {
		train := sold
		var err error
		if sold, err = train.Uncouple(v); err != nil {
			return err
		}
		g.remade(train)
		g.choose(train.Front())
	}
	price := g.fleet.Statistics(sold).Cost / 2
	g.Money += price
	delete(g.Journeys, sold.Number())
	g.fleet.Remove(sold)
	g.say("Sold for £%d.", price)
	return nil
}

func (g *game) startOrStop(v *resolve.Vehicle) error {
	j := g.journeyOf(v)
	if !j.Running {
		if err := v.Consist().CanStart(); err != nil {
			return err
		}
	}
	j.Running = !j.Running
	g.say("")
	return nil
}

// resume takes up a saved game, if its journeys go with its consists.
func (g *game) resume(fleet *resolve.Fleet, land *tile.Map, saved progress) error {
	journeys := map[int]*journey{}
	for c := range fleet.Consists() {
		j := saved.Journeys[c.Number()]
		if j == nil || !j.valid() {
			return resolve.ErrDamagedSave
		}
		journeys[c.Number()] = j
	}
	g.fleet, g.land, g.progress = fleet, land, progress{saved.Money, max(saved.Ticks, 0), journeys, saved.Waiting}
	for c := range fleet.Consists() {
		g.remade(c)
	}
	g.smoke.clear()
	g.choose(nil)
	g.chooseNext()
	g.restock()
	return nil
}
