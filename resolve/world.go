package resolve

import (
	"math/rand/v2"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

// World is the state of one game that all its vehicles share. It belongs to one goroutine.
type World struct {
	// Resolver answers lookups on the World's own goroutine.
	Resolver

	catalog *Catalog
	globals
	random rand.Source

	// outside is the home of consists that are in no Fleet.
	outside shard
	// fleet is nil unless the World is a Fleet's.
	fleet *Fleet
}

// NewWorld returns a World on [DefaultDate], with seed 0.
func (c *Catalog) NewWorld() *World {
	w := &World{catalog: c, globals: newGlobals(&c.settings, DefaultDate)}
	w.init(w)
	w.outside.world = w
	w.Seed(0)
	return w
}

// Catalog returns the Catalog that the World was made from.
func (w *World) Catalog() *Catalog { return w.catalog }

// Date returns today's date.
func (w *World) Date() Date { return w.now.Today.Date }

// SetDate changes the date, and so the age of every vehicle. It is held from year 0 to 5,000,000.
func (w *World) SetDate(date Date) {
	date = game.NearestDate(date)
	days := uint32(date - w.now.Today.Date) // a step back counts as a huge one forwards
	if days == 0 {
		return
	}
	if level := w.catalog.settings.SnowLine(date); level != w.catalog.settings.SnowLine(w.Date()) {
		w.supply(feature.VarSnowLine, uint32(level))
	}
	w.now.Today = game.CalendarOf(date)
	if w.fleet != nil {
		w.fleet.elapse(dateClock, days)
	}
}

// Tick returns the tick counter, which wraps round as sets expect.
func (w *World) Tick() uint16 { return w.now.Tick }

// SetTick changes the tick counter, by which sets animate.
func (w *World) SetTick(tick uint16) {
	ticks := uint32(tick - w.now.Tick)
	w.now.Tick = tick
	if ticks != 0 && w.fleet != nil {
		w.fleet.elapse(tickClock, ticks)
	}
}

// Livery returns that of the purchase list and of new consists.
func (w *World) Livery() Livery { return w.livery }

// SetLivery changes the livery of the purchase list, and of consists made from now on.
func (w *World) SetLivery(livery Livery) { w.livery = livery.valid() }

// Seed restarts the random bits of new vehicles and of triggers.
// The same seed and the same calls give the same bits on every machine.
func (w *World) Seed(seed uint64) { w.random = rand.NewPCG(seed, 0) }

// SetRandomSource takes random bits from the host's own generator, low bits first.
func (w *World) SetRandomSource(source rand.Source) {
	if source == nil {
		panic("resolve: the random source is nil")
	}
	w.random = source
}

func (w *World) randomBits() uint16 { return uint16(w.random.Uint64()) & w.catalog.randomMask() }

func (c *Catalog) randomMask() uint16 {
	if c.settings.Version == Version13 {
		return 0xFF
	}
	return 0xFFFF
}
