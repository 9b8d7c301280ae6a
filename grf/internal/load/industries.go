package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// How many the game has room for, its own included.
const mostIndustries, mostIndustryTiles = 240, 512

func init() {
	tileFeatures[feature.IndustryTiles] = &tileFeature{
		ids: idsInAnyVersion(255), newSpec: func() tile.Spec { return &tile.IndustryTile{} }, setters: industryTileSetters,
	}
	tileFeatures[feature.Industries] = &tileFeature{
		ids: idsInAnyVersion(128), newSpec: func() tile.Spec { return &tile.Industry{} }, setters: industrySetters, finish: finishIndustries,
	}
}

var industryTileSetters = setters[*tileType]{
	feature.PropIndustryTileSubstitute: func(l *loader, t *tileType, v value) {
		if v.n == withdraw || !l.substitute(t, v, tile.KindIndustryTile, builtin.IndustryTiles) {
			return
		}
		t.Spec, t.Animation = ownIndustryTile(int(v.n)), tile.Animation{Speed: usualSpeed, Held: true}
		if builtin.IndustryTiles+len(l.tiles.industryTiles) < mostIndustryTiles {
			l.tiles.industryTiles = append(l.tiles.industryTiles, t)
		}
	},
	feature.PropIndustryTileOverride:  setOverride(builtin.IndustryTiles),
	feature.PropIndustryTileCallbacks: setTileCallbacks,
	feature.PropIndustryTileSpeed:     setTileSpeed,
	feature.PropIndustryTileTriggers:  setTileTriggers,
	feature.PropIndustryTileAccepted:  skipAcceptance,
	feature.PropIndustryTileBadges:    setDefinedBadges,
	feature.PropIndustryTileFlags:     func(_ *loader, t *tileType, v value) { t.Animation.Random = v.n&1 != 0 },
	feature.PropIndustryTileLand: func(_ *loader, t *tileType, v value) {
		const amphibious = 1 << 5
		t.Spec = &tile.IndustryTile{Refuses: tile.Slope(v.n % amphibious), Amphibious: v.n&amphibious != 0}
	},
	feature.PropIndustryTileFrames: func(l *loader, t *tileType, v value) {
		setStartingFrames(l, t, v)
		t.Animation.Held = !t.Animation.Starts
	},
}

func ownIndustryTile(number int) *tile.IndustryTile {
	return &tile.IndustryTile{Refuses: tile.Slope(builtin.RefusedSlopes(number))}
}

// industryDraft is what an industry has in the game's own numbers, until all files have run.
type industryDraft struct {
	layouts   [][]builtin.PlanTile
	conflicts []uint8
}

func (t *tileType) industry() *tile.Industry { return t.Spec.(*tile.Industry) }

var industrySetters = setters[*tileType]{
	feature.PropIndustrySubstitute: func(l *loader, t *tileType, v value) {
		if l.substitute(t, v, tile.KindIndustry, len(builtin.Industries)) {
			l.copyIndustry(t)
		}
	},
	feature.PropIndustryOverride:      setOverride(len(builtin.Industries)),
	feature.PropIndustryLayouts:       setIndustryLayouts,
	feature.PropIndustryName:          setTileName,
	feature.PropIndustryCallbacks:     setLowCallbacks,
	feature.PropIndustryMoreCallbacks: setHighCallbacks,
	feature.PropIndustryBadges:        setTileBadges,
	feature.PropIndustryFlags:         func(_ *loader, t *tileType, v value) { t.industry().Flags = tile.IndustryFlags(v.n) },
	feature.PropIndustryConflicts:     func(_ *loader, t *tileType, v value) { t.draft.conflicts = slices.Clone(v.rest.Bytes(3)) },
	feature.PropIndustryFirstRate:     func(_ *loader, t *tileType, v value) { overwrite(&t.industry().Rates, 0, uint8(v.n)) },
	feature.PropIndustrySecondRate:    func(_ *loader, t *tileType, v value) { overwrite(&t.industry().Rates, 1, uint8(v.n)) },
	feature.PropIndustryInputs:        func(l *loader, t *tileType, v value) { t.industry().Inputs = l.labelsOf(t, v) },
	feature.PropIndustryOutputs:       func(l *loader, t *tileType, v value) { t.industry().Outputs = l.labelsOf(t, v) },
	feature.PropIndustryTwoOutputs: func(l *loader, t *tileType, v value) {
		overwrite(&t.industry().Outputs, 0, l.labelOf(uint8(v.n)), l.labelOf(uint8(v.n>>8)))
	},
	feature.PropIndustryThreeInputs: func(l *loader, t *tileType, v value) {
		overwrite(&t.industry().Inputs, 0, l.labelOf(uint8(v.n)), l.labelOf(uint8(v.n>>8)), l.labelOf(uint8(v.n>>16)))
	},
	feature.PropIndustryRates: func(l *loader, t *tileType, v value) {
		if l.fitsCargoes(t, len(v.raw)) {
			t.industry().Rates = slices.Clone(v.raw)
		}
	},
	feature.PropIndustryYields: func(l *loader, t *tileType, v value) {
		inputs, outputs := int(v.rest.Byte()), int(v.rest.Byte())
		l.fitsCargoes(t, max(inputs, outputs))
		v.rest.Bytes(2 * inputs * outputs)
	},
}

// overwrite changes some items of a list, which grows to hold them.
func overwrite[T any](list *[]T, first int, items ...T) {
	*list = append(*list, make([]T, max(first+len(items)-len(*list), 0))...)
	copy((*list)[first:], items)
}

func (l *loader) labelsOf(t *tileType, v value) (labels []resolve.Label) {
	if l.fitsCargoes(t, len(v.raw)) {
		for _, number := range v.raw {
			labels = append(labels, l.labelOf(number))
		}
	}
	return labels
}

// copyIndustry makes a Type the same as its BuiltIn.
func (l *loader) copyIndustry(t *tileType) {
	present := func(choices []string) []resolve.Label {
		labels := make([]resolve.Label, len(choices))
		for i, choice := range choices {
			for _, label := range slices.Backward(strings.Fields(choice)) {
				if l.cargoes.byLabel(resolve.Label(label)) != noCargo {
					labels[i] = resolve.Label(label)
				}
			}
		}
		return labels
	}
	own := builtin.Industries[t.BuiltIn.Number]
	t.Spec = &tile.Industry{Flags: tile.IndustryFlags(own.Flags), Inputs: present(own.Inputs), Outputs: present(own.Outputs), Rates: own.Rates[:]}
	t.draft = industryDraft{own.Layouts, own.Conflicts}
}

// setIndustryLayouts leaves out those that have two tiles in one place, or build nothing.
func setIndustryLayouts(l *loader, t *tileType, v value) {
	r, draft := v.rest, &t.draft
	count := r.Byte()
	if l.isDefined(t) {
		r.Dword() // their size, which IgnoreIndustryProperty forgets
	}
	draft.layouts = nil
	for range count {
		layout := l.readIndustryLayout(r, t)
		places := map[[2]int16]bool{}
		for _, p := range layout {
			places[[...]int16{p.X, p.Y}] = true
		}
		if len(places) == len(layout) && slices.ContainsFunc(layout, func(p builtin.PlanTile) bool { return p.Tile != builtin.Water }) {
			draft.layouts = append(draft.layouts, layout)
		}
	}
}

func (l *loader) readIndustryLayout(r *action.Reader, t *tileType) (layout []builtin.PlanTile) {
	const borrowed, endY, ownTile = 0xFE, 0x80, 0xFE
	for !r.Short() {
		x, y := r.Byte(), r.Byte()
		switch {
		case x == borrowed && layout == nil:
			return l.borrowLayout(t, int(y), int(r.Byte()))
		case x == 0 && y == endY:
			return layout
		}
		p := builtin.PlanTile{X: int16(x), Y: int16(y), Tile: uint16(r.Byte())}
		switch p.Tile {
		case ownTile:
			if i := slices.Index(l.tiles.industryTiles, l.tileType(feature.IndustryTiles, int(r.Word()))); i >= 0 {
				p.Tile = industryTileNumber(i)
			}
		case builtin.Water:
			p.X, p.Y = int16(int8(x)), int16(int8(y))
			if p.X < 0 && l.file.env.Format < 8 {
				p.Y++ // the two were once added to a tile's number as one word
			}
		}
		layout = append(layout, p)
	}
	return nil
}

// industryTileNumber returns the game's for one of those that sets have defined. It steps over that of Water.
func industryTileNumber(i int) uint16 {
	number := uint16(builtin.IndustryTiles + i)
	if number >= builtin.Water {
		number++
	}
	return number
}

func (l *loader) borrowLayout(t *tileType, industry, layout int) []builtin.PlanTile {
	if industry < len(builtin.Industries) && layout < len(builtin.Industries[industry].Layouts) {
		return builtin.Industries[industry].Layouts[layout]
	}
	if l.isDefined(t) {
		l.reject(fmt.Sprintf("it borrows layout %d of the game's industry %d, which has none such", layout, industry))
	}
	return nil
}

func ownIndustryTiles() (all []tile.Type) {
	for i := range uint16(builtin.IndustryTiles) {
		all = append(all, tile.Type{Spec: ownIndustryTile(int(i)), LocalID: i, BuiltIn: tile.BuiltIn{Kind: tile.KindIndustryTile, Number: i}})
	}
	return all
}

// listIndustries returns them all, and the game's list of them. A set's takes the place
// of the first that it overrides, or else the first that is free, as in IndustryOverrideManager.
func (l *loader) listIndustries() (all []*tileType, list [mostIndustries]*tileType) {
	changes := l.changesTo(feature.Industries)
	for i, own := range builtin.Industries {
		t := &tileType{Type: tile.Type{
			Name: l.gameName(own.Name), LocalID: uint16(i), BuiltIn: tile.BuiltIn{Kind: tile.KindIndustry, Number: uint16(i)},
			Disabled: changes.withdrawn[i] || own.Climates>>l.Climate&1 == 0,
		}}
		l.copyIndustry(t)
		all, list[i] = append(all, t), t
	}
	for _, t := range l.finishedTiles(feature.Industries) {
		number := slices.Index(changes.overriddenBy[:], t)
		for i := 0; number < 0 && i < len(list); i++ {
			if changes.overriddenBy[i] == nil && (list[i] == nil || list[i].Disabled) {
				number = i
			}
		}
		if number < 0 {
			continue
		}
		if number < len(builtin.Industries) {
			all[number].Disabled = true
		}
		t.Name = t.name.lineOr(all[t.BuiltIn.Number].Name)
		all, list[number] = append(all, t), t
	}
	return all, list
}

func finishIndustries(l *loader, b *tile.Builder) {
	const ownSet = 0x80
	tiles := l.addLayoutTiles(b, feature.IndustryTiles, ownIndustryTiles(), l.tiles.industryTiles, industryTileNumber)
	all, list := l.listIndustries()
	first := len(b.Types)
	for _, t := range all {
		spec := t.industry()
		spec.Number = uint8(slices.Index(list[:], t) + 1)
		for _, layout := range t.draft.layouts {
			plan := make([]tile.PlanTile, len(layout))
			for i, p := range layout {
				id, defined := tiles[p.Tile]
				if !defined {
					id = tiles[0]
				}
				plan[i] = tile.PlanTile{X: p.X, Y: p.Y, Type: id, Water: p.Tile == builtin.Water}
			}
			spec.Layouts = append(spec.Layouts, plan)
		}
		for _, number := range t.draft.conflicts {
			other := list[number&^ownSet]
			if number&ownSet != 0 {
				other = l.tiles.byFile[tileOwner{t.file, t.feat}][int(number&^ownSet)]
			}
			if i := slices.Index(all, other); i >= 0 && number != 0xFF {
				spec.Conflicts = append(spec.Conflicts, tile.TypeID(first+i))
			}
		}
		b.Types = append(b.Types, t.Type)
	}
}
