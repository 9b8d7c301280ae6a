// Package tile resolves what stands on the map: the ground, track, stations,
// objects, houses, industries and airports.
//
// A [Map] is to scenery what a [resolve.Fleet] is to vehicles. The host shapes
// the land and builds on it. The Map runs the callbacks and the animation that
// decide each tile's [Look], and says which tiles look different. Its [Catalog]
// comes from a [Builder], or from package grf.
package tile

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// Options describe a new Map.
type Options struct {
	// Width and Height count tiles along X and Y, up to 4096.
	Width, Height int
	// OwnTileLoop leaves it to the host to call [Map.TileLoop].
	OwnTileLoop bool
}

// Map is the land and all that stands on it. It belongs to one goroutine.
type Map struct {
	grid
	catalog *Catalog
	game    feature.Game
	random  rand.Source
	// snowLine is the game's, kept here as it is read often.
	snowLine uint8

	towns []*Town
	// countryside stands in for a town until there is one.
	countryside *Town
	// keepsNearest is set if any site may know its nearest town.
	keepsNearest bool
	// buildings are listed by TypeID.
	buildings [][]*Building
	tallies   tallies

	animated []animatedTile
	// periodic lists the tiles for each tick of the tile loop. It is nil if that is the host's.
	periodic *[tileLoopTicks]turn

	stills   stills
	tracking tracking
	subject  subject
}

// NewMap returns flat grass at height 0, on [resolve.DefaultDate] and with seed 0.
func (c *Catalog) NewMap(opts Options) (*Map, error) {
	if opts.Width < 1 || opts.Height < 1 {
		return nil, fmt.Errorf("a map cannot be %d by %d tiles", opts.Width, opts.Height)
	}
	if err := limits.MapEdge.Check(int64(max(opts.Width, opts.Height))); err != nil {
		return nil, err
	}
	settings := c.game.Settings()
	m := &Map{
		grid: newGrid(opts.Width, opts.Height), catalog: c, buildings: make([][]*Building, len(c.entries)),
		game: feature.NewGame(settings.Version, settings.Release, settings.Climate, settings.DriveOnLeft, resolve.DefaultDate),
	}
	m.game.Supplied = map[cargoset.Variable]uint32{}
	if !opts.OwnTileLoop {
		m.periodic = new([tileLoopTicks]turn)
	}
	m.countryside = &Town{m: m, centre: Point{opts.Width / 2, opts.Height / 2}}
	m.subject.init(m)
	m.SetSnowLine(settings.SnowLine(m.Date()))
	m.Seed(0)
	return m, nil
}

// Catalog returns the Catalog that the Map was made from.
func (m *Map) Catalog() *Catalog { return m.catalog }

// Area returns all the Map's tiles.
func (m *Map) Area() Area { return areaOf(Point{}, m.width, m.height) }

// Date returns today's date.
func (m *Map) Date() resolve.Date { return m.game.Today.Date }

// SetDate changes the date. It is held from year 0 to 5,000,000.
func (m *Map) SetDate(date resolve.Date) {
	before := m.game.Today
	date = game.NearestDate(date)
	if date == before.Date {
		return
	}
	m.game.Today = game.CalendarOf(date)
	changes := feature.WithDay
	if m.game.Today.Year != before.Year {
		changes |= feature.WithYear
	}
	if m.game.Today.Month != before.Month {
		changes |= feature.WithMonth
	}
	m.announce(changes)
	if settings := m.catalog.game.Settings(); settings.SnowLine(date) != settings.SnowLine(before.Date) {
		m.SetSnowLine(settings.SnowLine(date))
	}
}

// Ticks returns the tick counter, which wraps round as sets expect.
func (m *Map) Ticks() uint16 { return m.game.Tick }

// SetTick changes the tick counter, and runs nothing.
func (m *Map) SetTick(tick uint16) {
	if tick != m.game.Tick {
		m.game.Tick = tick
		m.announce(feature.WithTick)
	}
}

// Tick runs one of the game's ticks: it animates, advances the counter, and takes
// every 256th tile through the tile loop. The game has 74 to a day, but the date is the host's to set.
func (m *Map) Tick() {
	m.animate()
	m.SetTick(m.game.Tick + 1)
	m.runTileLoop()
}

// SnowLine returns the height level above which buildings in the arctic climate are under snow.
func (m *Map) SnowLine() uint8 { return m.snowLine }

// highestSnowLine is that of summer, if there are seasons.
func (m *Map) highestSnowLine() (level uint8) {
	seasons := m.catalog.game.Settings().Seasons
	if seasons == nil {
		return m.snowLine
	}
	for _, month := range seasons {
		level = max(level, slices.Max(month[:]))
	}
	return level
}

// SetSnowLine moves the snow line, until a set's seasons next do. Snow on bare land is the host's, through [Map.SetGround].
func (m *Map) SetSnowLine(level uint8) {
	if level == m.snowLine && len(m.game.Supplied) > 0 {
		return
	}
	m.snowLine, m.game.Supplied[feature.VarSnowLine] = level, uint32(level)
	m.announce(feature.WithHost)
	if m.game.Climate == game.Arctic {
		for t := range m.allSites {
			m.forget(t)
		}
	}
}

// Seed restarts the random bits of new tiles, of triggers and of animation.
// The same seed and the same calls give the same bits on every machine.
func (m *Map) Seed(seed uint64) { m.random = rand.NewPCG(seed, 0) }

// SetRandomSource takes random bits from the host's own generator: the low 32 of a number, wherever the game draws one.
func (m *Map) SetRandomSource(source rand.Source) {
	if source == nil {
		panic("tile: the random source is nil")
	}
	m.random = source
}

func (m *Map) randomBits() uint32 { return uint32(m.random.Uint64()) }
