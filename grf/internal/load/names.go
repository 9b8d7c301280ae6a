package load

import (
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// setNames runs an Action 4.
func (l *loader) setNames(r *action.Reader) {
	const isGeneral, generalFeature = 0x80, 0x48
	f, feat := l.file, feature.Number(r.Byte())
	if !l.knows(feat) && feat != generalFeature {
		return
	}
	language, count := r.Byte(), r.Byte()
	general := language&isGeneral != 0
	var first uint16
	switch {
	case general:
		first = r.Word()
	case feat.IsVehicle():
		first = r.Extended()
	default:
		return
	}
	// A list that would run past the last ID names nothing, as the sum in the game's FeatureNewName wraps.
	for id := first; id < first+uint16(count) && r.Len() > 0; id++ {
		raw := r.Text()
		if general {
			f.addString(id, text.RankIn(f.env.Format, language&^isGeneral), raw)
			continue
		}
		v := l.vehicle(feat, id)
		if v != nil {
			v.rename(f, language, raw)
		}
	}
}

func (f *file) addString(id uint16, rank text.Rank, raw []byte) {
	if rank != text.Foreign {
		choice := f.strings[id]
		choice.Offer(rank, raw)
		f.strings[id] = choice
	}
}
