package load

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func init() {
	tileFeatures[feature.Objects] = &tileFeature{
		ids: idsSince14(255, 64000), newSpec: func() tile.Spec { return &tile.Object{} }, setters: objectSetters, finish: finishObjects,
	}
}

func (t *tileType) object() *tile.Object { return t.Spec.(*tile.Object) }

var objectSetters = setters[*tileType]{
	feature.PropObjectClass:     setTileClass,
	feature.PropObjectClassName: setTileClassName,
	feature.PropObjectName:      setTileName,
	feature.PropObjectFrames:    setTileFrames,
	feature.PropObjectSpeed:     setTileSpeed,
	feature.PropObjectTriggers:  setTileTriggers,
	feature.PropObjectCallbacks: setTileCallbacks,
	feature.PropObjectBadges:    setTileBadges,
	feature.PropObjectClimates:  func(_ *loader, t *tileType, v value) { t.climates = uint8(v.n) },
	feature.PropObjectFrom:      func(_ *loader, t *tileType, v value) { t.object().From = resolve.Date(v.n) },
	feature.PropObjectUntil:     func(_ *loader, t *tileType, v value) { t.object().Until = resolve.Date(v.n) },
	feature.PropObjectFlags:     func(_ *loader, t *tileType, v value) { t.object().Flags = tile.ObjectFlags(v.n) },
	feature.PropObjectHeight:    func(_ *loader, t *tileType, v value) { t.object().Height = uint8(v.n) },
	feature.PropObjectSize: func(_ *loader, t *tileType, v value) {
		o := t.object()
		o.Width, o.Length = uint8(v.n&0xF), uint8(v.n>>4)
		if o.Width == 0 || o.Length == 0 {
			o.Width, o.Length = 1, 1
		}
	},
	feature.PropObjectViews: func(_ *loader, t *tileType, v value) {
		t.object().Views = 1
		if v.n == 2 || v.n == 4 {
			t.object().Views = uint8(v.n)
		}
	},
}

// ownObjects are the game's, in its order.
var ownObjects = []struct {
	name     string
	climates uint8
	spec     tile.Object
}{
	{"Transmitter", 0b0111, tile.Object{Height: 10}},
	{"Lighthouse", 0b0011, tile.Object{Height: 8}},
	{"Statue", 0b1111, tile.Object{Height: 5}},
	{"Company-owned land", 0b1111, tile.Object{Flags: tile.ObjectNoFoundation}},
	{"Company headquarters", 0b1111, tile.Object{Width: 2, Length: 2, Height: 7}},
}

func finishObjects(l *loader, b *tile.Builder) {
	const animated, randomFrames = 1 << 6, 1 << 12
	for i, own := range ownObjects {
		b.Types = append(b.Types, tile.Type{
			Name: own.name, Spec: &own.spec, LocalID: uint16(i), Disabled: own.climates>>l.Climate&1 == 0,
			BuiltIn: tile.BuiltIn{Kind: tile.KindObject, Number: uint16(i)},
		})
	}
	for _, t := range l.finishedTiles(feature.Objects) {
		if !t.hasGraphics {
			continue
		}
		t.Disabled = t.climates>>l.Climate&1 == 0
		t.Animation.Random = t.object().Flags&randomFrames != 0
		if t.object().Flags&animated == 0 {
			t.Animation = tile.Animation{}
		}
		b.Types = append(b.Types, t.Type)
	}
}
