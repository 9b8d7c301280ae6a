package load

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// mostHouses is how many the game has room for, its own included.
const mostHouses = 4096

func init() {
	tileFeatures[feature.Houses] = &tileFeature{
		ids: idsSince14(255, mostHouses), newSpec: func() tile.Spec { return &tile.House{} }, setters: houseSetters, finish: finishHouses,
	}
}

func (t *tileType) house() *tile.House { return t.Spec.(*tile.House) }

// The bits of a house's flags and zones.
const (
	houseSizes, houseAnimated, houseOnePerTown, houseRandomFrames tile.HouseFlags = 0b11101, 1 << 5, 0b11 << 6, 1 << 11

	townZones, aboveSnow, belowSnow, houseClimates uint16 = 0x1F, 1 << 11, 1 << 13, 0xF800
)

var houseSetters = setters[*tileType]{
	feature.PropHouseSubstitute: func(l *loader, t *tileType, v value) {
		if l.substitute(t, v, tile.KindHouse, len(builtin.Houses)) {
			t.copyHouse(builtin.Houses[v.n])
			t.house().Flags &^= houseOnePerTown
			t.house().Colours = [...]resolve.Colour{resolve.Red, resolve.Blue, resolve.Orange, resolve.Green}
		}
	},
	feature.PropHouseOverride:      setOverride(len(builtin.Houses)),
	feature.PropHouseName:          setTileName,
	feature.PropHouseCallbacks:     setLowCallbacks,
	feature.PropHouseMoreCallbacks: setHighCallbacks,
	feature.PropHouseAccepted:      skipAcceptance,
	feature.PropHouseBadges:        setDefinedBadges,
	feature.PropHouseZones:         func(_ *loader, t *tileType, v value) { t.zones = uint16(v.n) },
	feature.PropHouseFlags:         func(_ *loader, t *tileType, v value) { t.house().Flags = t.house().Flags&0xFF00 | tile.HouseFlags(v.n) },
	feature.PropHouseMoreFlags: func(_ *loader, t *tileType, v value) {
		t.house().Flags = t.house().Flags&0xFF | tile.HouseFlags(v.n)<<8
	},
	feature.PropHousePopulation:  func(_ *loader, t *tileType, v value) { t.house().Population = uint8(v.n) },
	feature.PropHouseProbability: func(_ *loader, t *tileType, v value) { t.house().Probability = uint8(v.n) },
	feature.PropHouseRest:        func(_ *loader, t *tileType, v value) { t.house().Rest = uint8(min(v.n, 63)) },
	feature.PropHouseClass:       func(_ *loader, t *tileType, v value) { t.house().Class = uint16(v.n) + 1 },
	feature.PropHouseSpeed:       func(_ *loader, t *tileType, v value) { t.Animation.Speed = uint8(min(max(v.n, 2), 16)) },
	feature.PropHouseFrom:        func(_ *loader, t *tileType, v value) { t.house().From = int(v.n) },
	feature.PropHouseUntil: func(_ *loader, t *tileType, v value) {
		t.house().Until = int(v.n)
		if v.n == 0xFFFF {
			t.house().Until = game.MaxYear
		}
	},
	feature.PropHouseYears: func(_ *loader, t *tileType, v value) {
		t.house().From, t.house().Until = shortYear(uint8(v.n)), shortYear(uint8(v.n>>8))
	},
	feature.PropHouseFrames: func(_ *loader, t *tileType, v value) {
		t.Animation.LastFrame, t.Animation.Loops = uint8(v.n&0x7F), v.n>>7 != 0
	},
	feature.PropHouseColours: func(_ *loader, t *tileType, v value) {
		for i := range t.house().Colours {
			t.house().Colours[i] = resolve.Colour(v.n >> (8 * i) % game.Colours)
		}
	},
	feature.PropHouseWatched: func(l *loader, t *tileType, v value) {
		for _, number := range v.raw {
			if h, cargo := t.house(), l.labelOf(number); cargo != "" && !slices.Contains(h.Watched, cargo) {
				h.Watched = append(h.Watched, cargo)
			}
		}
	},
}

func shortYear(since1920 uint8) int {
	if since1920 > 150 {
		return game.MaxYear
	}
	return 1920 + int(since1920)
}

func (t *tileType) copyHouse(own builtin.House) {
	const usualProbability = 16
	t.Spec = &tile.House{Flags: tile.HouseFlags(own.Flags), From: own.From, Until: own.Until, Population: own.Population, Probability: usualProbability}
	t.zones, t.Animation.Speed = own.Zones, usualSpeed
}

func (t *tileType) houseSize() tile.HouseSize {
	switch t.house().Flags & houseSizes {
	case 1 << 0:
		return tile.OneTile
	case 1 << 2:
		return tile.TwoAlongX
	case 1 << 3:
		return tile.TwoAlongY
	case 1 << 4:
		return tile.FourTiles
	}
	return tile.PartOfHouse
}

// isSoundHouse is the game's IsHouseSpecValid. next returns the one so many places on, or nil.
func (t *tileType) isSoundHouse(next func(n int) *tileType) bool {
	size := t.houseSize()
	for n := 1; n < len(size.Steps()); n++ {
		if part := next(n); part == nil || part.Disabled || part.house().Flags&houseSizes != 0 || part.house().Population != 0 {
			return false
		}
	}
	isOffered := t.zones&townZones != 0 && t.zones&houseClimates != 0
	return t.house().Flags&houseSizes == tile.HouseFlags(builtin.Houses[t.BuiltIn.Number].Flags)&houseSizes && (size != tile.PartOfHouse || !isOffered)
}

// listHouses returns the game's own, and then those of sets that are sound, as FinaliseHouseArray does.
func (l *loader) listHouses() (all []*tileType) {
	changes := l.changesTo(feature.Houses)
	for i, own := range builtin.Houses {
		t := &tileType{Type: tile.Type{
			Name: l.gameName(own.Name), LocalID: uint16(i), Disabled: changes.withdrawn[i], BuiltIn: tile.BuiltIn{Kind: tile.KindHouse, Number: uint16(i)},
		}}
		t.copyHouse(own)
		all = append(all, t)
	}
	for _, t := range l.finishedTiles(feature.Houses) {
		siblings := l.tiles.byFile[tileOwner{t.file, t.feat}]
		if len(all) == mostHouses || !t.isSoundHouse(func(n int) *tileType { return siblings[int(t.LocalID)+n] }) {
			continue
		}
		name := cmp.Or(t.name, t.file.givenName(houseNames, int(t.LocalID)))
		t.Name, t.EnglishName = name.lineOr(all[t.BuiltIn.Number].Name), l.inEnglish(name)
		t.Animation.Starts, t.Animation.Random = t.house().Flags&houseAnimated != 0, t.house().Flags&houseRandomFrames != 0
		all = append(all, t)
	}
	// Leaving out one tile may have spoilt the house before it.
	for i, t := range all {
		next := func(n int) *tileType {
			if i+n >= len(all) {
				return nil
			}
			return all[i+n]
		}
		if !t.isSoundHouse(next) {
			t.Disabled, t.house().Flags = true, 0
		}
	}
	return all
}

func finishHouses(l *loader, b *tile.Builder) {
	climates := [...][]uint16{resolve.Temperate: {1 << 12}, resolve.Arctic: {aboveSnow, belowSnow}, resolve.Tropic: {1 << 14}, resolve.Toyland: {1 << 15}}[l.Climate]
	all, here := l.listHouses(), uint16(0)
	for _, climate := range climates {
		here |= climate
		for zone := uint16(1); zone&townZones != 0; zone <<= 1 {
			offerEarliest(all, climate|zone)
		}
	}
	for i, by := range l.changesTo(feature.Houses).overriddenBy {
		if by != nil && slices.Contains(all, by) {
			all[i].Disabled = true
		}
	}
	for _, t := range all {
		h, zones := t.house(), t.zones
		h.Size, h.Shuns = t.houseSize(), tile.TownParts(^zones&townZones)
		for n := 1; n < len(h.Size.Steps()); n++ {
			h.Others = append(h.Others, tile.TypeID(len(b.Types)+n))
		}
		if zones&aboveSnow == 0 {
			h.Shuns |= tile.AboveSnow
		}
		if zones&belowSnow == 0 {
			h.Shuns |= tile.BelowSnow
		}
		if h.Until == 0 {
			h.From = game.MaxYear // it ends before it starts
		}
		t.Disabled = t.Disabled || zones&here == 0
		b.Types = append(b.Types, t.Type)
	}
}

// offerEarliest has the first houses for some zone grow from year 0, as the game's EnsureEarlyHouse does.
func offerEarliest(all []*tileType, zones uint16) {
	suited := slices.DeleteFunc(slices.Clone(all), func(t *tileType) bool { return t.Disabled || t.zones&zones != zones })
	earliest := game.MaxYear
	for _, t := range suited {
		earliest = min(earliest, t.house().From)
	}
	for _, t := range suited {
		if t.house().From == earliest {
			t.house().From = 0
		}
	}
}
