package load

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// How many the game has room for, its own included.
const mostAirports, mostAirportTiles = 128, 256

func init() {
	tileFeatures[feature.AirportTiles] = &tileFeature{
		ids: idsInAnyVersion(255), newSpec: func() tile.Spec { return &tile.AirportTile{} },
		setters: onceDefined("airport tile", feature.PropAirportTileSubstitute, airportTileSetters),
	}
	tileFeatures[feature.Airports] = &tileFeature{
		ids: idsInAnyVersion(mostAirports), newSpec: func() tile.Spec { return &tile.Airport{} },
		setters: onceDefined("airport", feature.PropAirportSubstitute, airportSetters), finish: finishAirports,
	}
}

var airportTileSetters = setters[*tileType]{
	feature.PropAirportTileSubstitute: func(l *loader, t *tileType, v value) {
		if v.n == withdraw || !l.substitute(t, v, tile.KindAirportTile, builtin.AirportTiles) {
			return
		}
		t.Animation.Speed = usualSpeed
		if builtin.AirportTiles+len(l.tiles.airportTiles) < mostAirportTiles {
			l.tiles.airportTiles = append(l.tiles.airportTiles, t)
		}
	},
	feature.PropAirportTileOverride:  setOverride(builtin.AirportTiles),
	feature.PropAirportTileCallbacks: setTileCallbacks,
	feature.PropAirportTileSpeed:     setTileSpeed,
	feature.PropAirportTileTriggers:  setTileTriggers,
	feature.PropAirportTileBadges:    setTileBadges,
	feature.PropAirportTileFrames:    setStartingFrames,
}

func (t *tileType) airport() *tile.Airport { return t.Spec.(*tile.Airport) }

// Until an airport is finished, the Types in its layouts are the game's numbers for tiles.
var airportSetters = setters[*tileType]{
	feature.PropAirportSubstitute: func(l *loader, t *tileType, v value) {
		if l.substitute(t, v, tile.KindAirport, len(builtin.Airports)) {
			copyAirport(t)
			setOverride(len(builtin.Airports))(l, t, v)
		}
	},
	feature.PropAirportName:        setTileName,
	feature.PropAirportBadges:      setTileBadges,
	feature.PropAirportSize:        func(_ *loader, t *tileType, v value) { t.airport().Size = uint8(v.n) },
	feature.PropAirportCatchment:   func(_ *loader, t *tileType, v value) { t.airport().Catchment = uint8(min(max(v.n, 1), 10)) },
	feature.PropAirportNoise:       func(_ *loader, t *tileType, v value) { t.airport().Noise = uint8(v.n) },
	feature.PropAirportMaintenance: func(_ *loader, t *tileType, v value) { t.airport().Maintenance = uint16(v.n) },
	feature.PropAirportYears: func(_ *loader, t *tileType, v value) {
		const never = math.MaxUint16
		t.airport().FirstYear, t.airport().LastYear = uint16(v.n), uint16(max(v.n>>16, 1)%never)
	},
	feature.PropAirportLayouts: func(l *loader, t *tileType, v value) {
		layouts := make([]tile.AirportLayout, v.rest.Byte())
		v.rest.Dword() // their size
		for i := range layouts {
			layouts[i] = l.readAirportLayout(v.rest)
		}
		t.airport().Layouts = layouts
	},
}

// copyAirport makes a Type the same as its BuiltIn.
func copyAirport(t *tileType) {
	own := builtin.Airports[t.BuiltIn.Number]
	spec := &tile.Airport{
		Size: own.Size, FirstYear: own.FirstYear, LastYear: own.LastYear, Catchment: own.Catchment, Noise: own.Noise, Maintenance: own.Maintenance,
	}
	var plan []tile.PlanTile
	for y, row := range own.Rows {
		for x, number := range row {
			plan = append(plan, tile.PlanTile{X: int16(x), Y: int16(y), Type: tile.TypeID(number)})
		}
	}
	if plan != nil {
		spec.Layouts, spec.Preview = []tile.AirportLayout{{Tiles: plan}}, game.AirportPreviews.Sprite(int(t.BuiltIn.Number))
	}
	t.Spec, t.Class = spec, own.Class
}

// readAirportLayout keeps the last of any tiles that share a place, as building them all would.
func (l *loader) readAirportLayout(r *action.Reader) tile.AirportLayout {
	const rightAngles, endY, ownTile, clearance = 6, 0x80, 0xFE, 0xFF
	layout := tile.AirportLayout{Rotation: spriteset.Direction(r.Byte() & rightAngles)}
	places := map[[2]uint8]int{}
	for !r.Short() {
		x, y := r.Byte(), r.Byte()
		if x == 0 && y == endY {
			break
		}
		p := tile.PlanTile{X: int16(x), Y: int16(y), Type: tile.TypeID(r.Byte())}
		if p.Type == clearance && x|y > math.MaxInt8 {
			continue // it would lie before the north corner
		}
		if p.Type == ownTile {
			if i := slices.Index(l.tiles.airportTiles, l.tileType(feature.AirportTiles, int(r.Word()))); i >= 0 {
				p.Type = tile.TypeID(airportTileNumber(i))
			}
		}
		if i, taken := places[[...]uint8{x, y}]; taken {
			layout.Tiles[i] = p
			continue
		}
		places[[...]uint8{x, y}], layout.Tiles = len(layout.Tiles), append(layout.Tiles, p)
	}
	return layout
}

// airportTileNumber returns the game's for one of those that sets have defined.
func airportTileNumber(i int) uint16 { return uint16(builtin.AirportTiles + i) }

func ownAirportTiles() (all []tile.Type) {
	for i := range uint16(builtin.AirportTiles) {
		last, speed := builtin.AirportAnimation(int(i))
		all = append(all, tile.Type{
			Spec: &tile.AirportTile{}, LocalID: i, BuiltIn: tile.BuiltIn{Kind: tile.KindAirportTile, Number: i},
			Animation: tile.Animation{LastFrame: last, Speed: speed, Loops: last > 0, Starts: last > 0},
		})
	}
	return all
}

func finishAirports(l *loader, b *tile.Builder) {
	firstTile := tile.TypeID(len(b.Types))
	tiles := l.addLayoutTiles(b, feature.AirportTiles, ownAirportTiles(), l.tiles.airportTiles, airportTileNumber)
	changes := l.changesTo(feature.Airports)
	fromSets := l.finishedTiles(feature.Airports)
	fromSets = fromSets[:min(len(fromSets), mostAirports-len(builtin.Airports))]
	var all []*tileType
	for i := range uint16(len(builtin.Airports)) {
		t := &tileType{Type: tile.Type{
			LocalID: i, BuiltIn: tile.BuiltIn{Kind: tile.KindAirport, Number: i},
			Disabled: changes.withdrawn[i] || slices.Contains(fromSets, changes.overriddenBy[i]),
		}}
		copyAirport(t)
		all = append(all, t)
	}
	for _, t := range append(all, fromSets...) {
		t.Name, t.ClassName = t.name.lineOr(builtin.Airports[t.BuiltIn.Number].Name), builtin.AirportClasses[t.Class]
		t.Disabled = t.Disabled || len(t.airport().Layouts) == 0
		for _, layout := range t.airport().Layouts {
			for i, p := range layout.Tiles {
				id, defined := tiles[uint16(p.Type)]
				if !defined {
					id = firstTile
				}
				layout.Tiles[i].Type = id
			}
		}
		b.Types = append(b.Types, t.Type)
	}
}
