package load

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/tile"
)

// This file serves the features whose Types start as copies of the game's own: houses, industries, airports and their tiles.

// changesToOwn is what sets have done to the game's own things of one feature, by their numbers.
type changesToOwn struct {
	withdrawn    [0x100]bool
	overriddenBy [0x100]*tileType
}

// withdraw is the substitute that defines nothing, but disables the game's own thing with that ID.
const withdraw = 0xFF

// substitute handles the property that names one of so many of the game's own things, and reports whether it has defined the Type.
func (l *loader) substitute(t *tileType, v value, kind tile.Kind, own int) bool {
	if v.n == withdraw && int(t.LocalID) < own {
		l.changesTo(t.feat).withdrawn[t.LocalID] = true
	}
	if int(v.n) >= own || l.isDefined(t) {
		return false
	}
	t.BuiltIn = tile.BuiltIn{Kind: kind, Number: uint16(v.n)}
	l.defineTile(t)
	return true
}

// setOverride returns the setter for a feature of which the game has so many. The first to ask for one gets it.
func setOverride(own int) func(*loader, *tileType, value) {
	return func(l *loader, t *tileType, v value) {
		if by := &l.changesTo(t.feat).overriddenBy; int(v.n) < own && by[v.n] == nil && l.isDefined(t) {
			by[v.n] = t
		}
	}
}

func (l *loader) changesTo(feat feature.Number) *changesToOwn {
	if l.tiles.changesToOwn[feat] == nil {
		l.tiles.changesToOwn[feat] = new(changesToOwn)
	}
	return l.tiles.changesToOwn[feat]
}

// addLayoutTiles adds the tiles that a feature's layouts are made of: the game's own, and then those that sets have defined,
// which numberOf numbers by their places in that list. It returns the Type that each number leads to, after overrides.
func (l *loader) addLayoutTiles(b *tile.Builder, feat feature.Number, own []tile.Type, defined []*tileType, numberOf func(place int) uint16) map[uint16]tile.TypeID {
	byNumber, ids := map[uint16]tile.TypeID{}, map[*tileType]tile.TypeID{}
	for _, t := range own {
		byNumber[t.LocalID] = tile.TypeID(len(b.Types))
		b.Types = append(b.Types, t)
	}
	for _, t := range l.finishedTiles(feat) {
		if place := slices.Index(defined, t); place >= 0 {
			ids[t] = tile.TypeID(len(b.Types))
			byNumber[numberOf(place)] = ids[t]
			b.Types = append(b.Types, t.Type)
		}
	}
	for number, by := range l.changesTo(feat).overriddenBy {
		if id, ok := ids[by]; ok {
			b.Types[byNumber[uint16(number)]].Disabled = true
			byNumber[uint16(number)] = id
		}
	}
	return byNumber
}

// gameName returns one of the game's own strings.
func (l *loader) gameName(id uint16) string {
	return text.NewTable(l.Language, l.Version).Ref(id).Line()
}

// fitsCargoes disables the file if a list has too many for a defined Type.
func (l *loader) fitsCargoes(t *tileType, count int) bool {
	if count > feature.IndustrySlots && l.isDefined(t) {
		l.reject(fmt.Sprintf("it lists %d cargoes for ID %d of feature %02X, and the most is %d", count, t.LocalID, uint8(t.feat), feature.IndustrySlots))
	}
	return count <= feature.IndustrySlots
}

// skipAcceptance steps over a list of cargoes, each with an amount.
func skipAcceptance(l *loader, t *tileType, v value) {
	count := int(v.rest.Byte())
	l.fitsCargoes(t, count)
	v.rest.Bytes(2 * count)
}

// setDefinedBadges is for the features whose badges the game cannot step over, as in IgnoreTownHouseProperty.
func setDefinedBadges(l *loader, t *tileType, v value) {
	if !l.isDefined(t) {
		l.reject(fmt.Sprintf("it gives badges to ID %d of feature %02X, which it has not defined", t.LocalID, uint8(t.feat)))
	}
	setTileBadges(l, t, v)
}
