package load

import (
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// checkStatic disables a static set that could change play. As in the game's
// safety scan (GRFUnsafe), an action counts even if the set would skip it.
func (l *loader) checkStatic(f *file) {
	for n := int64(1); n < int64(f.Sprites); n++ {
		data, _ := f.data.Pseudo(int(n))
		r := action.NewReader(data)
		code := action.Code(r.Byte())
		if len(data) > 0 && l.changesPlay(code, r) {
			f.disable(int(n), "it is listed as static, but can change more than how the game looks", "list it under [newgrf]")
			return
		}
		n += action.Payload(code, &r)
	}
}

// changesPlay reads a copy of r.
func (l *loader) changesPlay(code action.Code, r action.Reader) bool {
	const townNames = 0x0F
	switch code {
	case action.CargoOverrides, action.Sounds, townNames:
		return true
	case action.Assign:
		target := r.Byte()
		return !isParam(target) && target != varFeatures
	case action.Disable:
		for range r.Byte() {
			if uint8(r.Dword()) != 0xFF { // Those of base sets may be.
				return true
			}
		}
	case action.Properties:
		return !l.areStaticProperties(&r)
	}
	return false
}

// areStaticProperties reports whether an Action 0 only gives bridges their sprites, or makes static sets add-ons.
func (l *loader) areStaticProperties(r *action.Reader) bool {
	feat, properties, count, _, number := feature.Number(r.Byte()), r.Byte(), r.Byte(), r.Extended(), r.Byte()
	if property := feat.Property(number).Property; properties != 1 || property != feature.PropEngineOverride {
		return properties == 1 && property == feature.PropBridgeSprites
	}
	for range count {
		addOn, _ := l.findNumber(r.Dword()), r.Dword()
		if addOn != nil && !addOn.static {
			return false
		}
	}
	return true
}
