package host

import (
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// statisticsRecord has the questions of offer, purchase_list and make_up records.
type statisticsRecord struct {
	// Refit is a cargo and a subtype.
	Refit *[2]uint8
	// Steps each buy a vehicle. All but the first are then coupled, if the game allows.
	Steps []*record
	Loads []uint16
	// Schemes are each a number and two colours.
	Schemes    [][3]uint8
	Direction  spriteset.Direction
	EffectBits uint32 `json:"effect_bits"`
}

// named holds answers by what was asked.
type named map[string]any

func (n named) put(what string, number int, answer any) { n[fmt.Sprint(what, " ", number)] = answer }

// answerStatistics returns the answers in each category.
func (g *Game) answerStatistics(r *record) (any, error) {
	ask := map[string]func(*record) (named, error){
		"offer": g.offer, "purchase_list": g.purchaseList, "make_up": g.makeUp, "unloading": g.unloading,
	}[r.Type]
	answers, err := ask(r)
	return named{"answers": answers}, err
}

func (g *Game) offer(r *record) (named, error) {
	id := g.types[r.Engine]
	t, s := g.Set.Catalog.VehicleType(id), g.world.TypeStatistics(id)
	answers := figures(t.Kind, s)
	maps.Copy(answers, named{"cost": s.Cost, "life": t.Life, "range": s.Range})
	if r.Refit != nil {
		refitted, err := g.world.RefittedStatistics(id, resolve.CargoType(r.Refit[0]))
		if err != nil {
			return nil, err
		}
		maps.Copy(answers, named{"refitted_cost": refitted.Cost, "refitted_capacities": capacities(refitted)})
	}
	return named{"statistics": answers}, nil
}

func figures(kind resolve.Kind, s resolve.Statistics) named {
	answers := named{"running_cost": s.RunningCost, "speed": s.Speed, "capacities": capacities(s)}
	if kind.OnGround() {
		maps.Copy(answers, named{"power": s.Power, "weight": s.Weight, "tractive_effort": s.TractiveEffort})
	}
	return answers
}

func capacities(s resolve.Statistics) [][2]int {
	list := [][2]int{}
	for _, c := range s.Capacities {
		list = append(list, [2]int{int(c.Cargo), c.Units})
	}
	slices.SortFunc(list, func(a, b [2]int) int { return a[0] - b[0] })
	return list
}

func (g *Game) purchaseList(r *record) (named, error) {
	defer g.world.SetDate(g.world.Date())
	g.world.SetDate(r.Date)
	kind := g.Set.Catalog.VehicleType(g.types[r.Engine]).Kind
	track, ok := g.Set.Catalog.FindTrack(kind, r.Track)
	if !ok {
		track = resolve.AnyTrack
	}
	lines := [][3]int{}
	for _, offer := range g.world.PurchaseList(kind, track) {
		lines = append(lines, [3]int{g.engineNumber(offer.Type), offer.Depth, map[bool]int{true: 1}[offer.Heading]})
	}
	return named{"lists": named{"lines": lines}}, nil
}

// makeUp puts a consist together as a player would, loads it, paints it and sets it moving.
func (g *Game) makeUp(r *record) (named, error) {
	statistics, rules := named{}, named{}
	var c *resolve.Consist
	for i, step := range r.Steps {
		bought, err := g.buyInDepot(step, r.Track)
		if err != nil {
			return nil, err
		}
		if step.Refit != nil {
			cost, err := refit(bought.Front(), resolve.CargoType(step.Refit[0]), step.Refit[1])
			if err != nil {
				return nil, err
			}
			statistics.put("refit_cost", i, cost)
		}
		if i == 0 {
			c = bought
			continue
		}
		couples := c.CanAppend(bought) == nil && c.Append(bought) == nil
		rules.put("couples", i, couples)
	}
	kind := c.Front().Type().Kind
	statistics["empty"], rules["starts"] = figures(kind, g.world.Statistics(c)), c.CanStart() == nil
	for i, load := range r.Loads[:min(len(r.Loads), c.Len())] {
		c.Vehicle(i).SetLoad(load)
	}
	statistics["loaded"] = figures(kind, g.world.Statistics(c))

	for _, s := range r.Schemes {
		g.world.SetSchemeLivery(resolve.Scheme(s[0]), resolve.Livery{First: resolve.Colour(s[1]), Second: resolve.Colour(s[2])})
		defer g.world.ClearSchemeLivery(resolve.Scheme(s[0]), 0)
	}
	liveries := g.liveries(c)
	return named{"statistics": statistics, "rules": rules, "liveries": liveries, "effects": g.effects(c, r)}, nil
}

func (g *Game) buyInDepot(step *record, label resolve.Label) (*resolve.Consist, error) {
	g.world.SetRandomSource(step.draws())
	c, err := g.world.Buy(g.types[step.Engine])
	if err != nil {
		return nil, err
	}
	putInDepot(c)
	if track, ok := g.Set.Catalog.FindTrack(c.Front().Type().Kind, label); ok {
		err = c.SetTrack(track)
	}
	return c, err
}

func refit(v *resolve.Vehicle, cargo resolve.CargoType, subtype uint8) (resolve.Pounds, error) {
	cost, err := v.RefitCost(cargo, subtype)
	if err != nil {
		return 0, err
	}
	return cost, v.Refit(cargo, subtype)
}

func (g *Game) unloading(r *record) (named, error) {
	c, err := g.build(g.world, &r.consistRecord)
	if err != nil {
		return nil, err
	}
	answers := named{}
	for i, v := range c.Vehicles() {
		answers.put("loading_speed", i, g.world.LoadingSpeed(v))
	}
	return named{"statistics": answers}, nil
}

func (g *Game) liveries(c *resolve.Consist) named {
	const varCompany = 0x43
	answers := named{}
	for i, v := range c.Vehicles() {
		company, _ := g.world.Read(v, cargoset.Input{Variable: varCompany})
		answers.put("colours", i, []any{company >> 24, g.recolourName(g.world.Recolour(v))})
	}
	return answers
}

func (g *Game) effects(c *resolve.Consist, r *record) named {
	const creeping = 2
	gameNumbers := map[resolve.EffectKind]int32{resolve.SteamPuff: 1, resolve.DieselFumes: 2, resolve.Spark: 3, resolve.BlackSmoke: 10}
	c.SetSpeed(creeping)
	c.SetDirection(r.Direction)
	for _, v := range c.Vehicles() {
		v.SetHidden(false)
		v.SetStopped(false)
		if v.Type().Kind == resolve.Train {
			v.SetMovement(resolve.OnStraightTrack)
		}
	}
	answers := named{}
	for i, v := range c.Vehicles() {
		places, from := [][4]int32{}, v.Position()
		for _, e := range g.world.Effects(nil, v, r.EffectBits) {
			places = append(places, [4]int32{gameNumbers[e.Kind], e.At.X - from.X, e.At.Y - from.Y, e.At.Z - from.Z})
		}
		answers.put("places", i, places)
		answers.put("rhythm", i, gameNumbers[g.world.EffectRhythm(v)])
	}
	return answers
}
