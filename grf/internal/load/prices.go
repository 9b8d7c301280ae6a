package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// pricing is what a file does to the base prices.
type pricing struct {
	// shifts say how often it doubles each. It is nil if the file changes none.
	shifts map[builtin.BasePrice]int8
	// features has a bit for each that the file defines things of.
	features uint32
}

const vehicleFeatures = 1<<(feature.Aircraft+1) - 1

func (p *pricing) set(price builtin.BasePrice, shift int8) {
	if p.shifts == nil {
		p.shifts = map[builtin.BasePrice]int8{}
	}
	p.shifts[price] = shift
}

// isAmong reports whether a price belongs to one of some features.
func isAmong(price builtin.BasePrice, features uint32) bool {
	feat, ok := price.Feature()
	return ok && features>>feat&1 != 0
}

func (l *loader) noteFeature(feat feature.Number) {
	if l.pass == activate {
		l.file.pricing.features |= 1 << feat
	}
}

func (l *loader) setPriceShift(e entry, v value) {
	const unchanged, most = 8, 16
	if l.pass == activate && e.id < int(builtin.BasePrices) {
		l.file.pricing.set(builtin.BasePrice(e.id), int8(min(int(v.n)-unchanged, most)))
	}
}

// setRunningCostBase takes the address that the price had in the original game.
func (l *loader) setRunningCostBase(t *vehicle, v value) {
	const firstAddress, size = 0x4B34, 6
	switch offset := v.n - firstAddress; {
	case v.n == 0:
		t.sale.runningBase = builtin.BasePrices
	case offset%size == 0 && offset/size < uint32(builtin.BasePrices):
		t.sale.runningBase = builtin.BasePrice(offset / size)
	default:
		l.drop(contents.BadValue, []resolve.VehicleTypeID{t.id}, "running cost base %#04x is none of the game's prices", v.n)
	}
}

// finishPrices gives each type its base prices. As in FinalisePriceBaseMultipliers, a set keeps a
// change to itself if it has things of that feature, and otherwise makes it for the whole game.
func (l *loader) finishPrices() {
	l.sharePrices()
	var global [builtin.BasePrices]int8
	for _, f := range l.files {
		p := &f.pricing
		for price := range builtin.BasePrices {
			if _, own := p.shifts[price]; !own && f.env.Format < 8 {
				if shift, ok := p.shifts[price.Older()]; ok {
					p.shifts[price] = shift
				}
			}
		}
		for price, shift := range p.shifts {
			if !isAmong(price, p.features) {
				global[price] = shift
				delete(p.shifts, price)
			}
		}
	}
	rebase := func(t *vehicle, price *resolve.Price, base builtin.BasePrice) {
		price.Base = base.Amount(global[base])
		if t.owner != nil {
			price.Doublings = t.owner.pricing.shifts[base]
		}
	}
	for _, t := range l.vehicles.all {
		rebase(t, &t.Cost, t.purchaseBase())
		if t.sale.runningBase != builtin.BasePrices {
			rebase(t, &t.RunningCost, t.sale.runningBase)
		}
	}
}

// sharePrices makes a set and its add-ons agree on the prices of their vehicles. The last to name one wins.
func (l *loader) sharePrices() {
	type pair struct {
		addOn, target *pricing
		addOnIsLater  bool
	}
	var pairs []pair
	for _, f := range l.files {
		if grfid, ok := l.addOnTargets[f.GRFID]; ok {
			if target := l.find(grfid); target != nil && target != f {
				pairs = append(pairs, pair{&f.pricing, &target.pricing, f.env.File > target.env.File})
			}
		}
	}
	pass := func(from, to *pricing, replace bool) {
		shared := (from.features | to.features) & vehicleFeatures
		from.features, to.features = from.features|shared, to.features|shared
		for price, shift := range from.shifts {
			if _, own := to.shifts[price]; isAmong(price, shared) && (replace || !own) {
				to.set(price, shift)
			}
		}
	}
	for _, p := range pairs {
		if p.addOnIsLater {
			pass(p.addOn, p.target, true)
		}
	}
	for _, p := range slices.Backward(pairs) {
		if !p.addOnIsLater {
			pass(p.addOn, p.target, false)
		}
	}
	for _, p := range pairs {
		pass(p.target, p.addOn, true)
	}
}

func (t *vehicle) purchaseBase() builtin.BasePrice {
	if t.Wagon {
		return builtin.BuyWagon
	}
	return [...]builtin.BasePrice{builtin.BuyEngine, builtin.BuyRoadVehicle, builtin.BuyShip, builtin.BuyAircraft}[t.Kind]
}
