package load

import (
	"fmt"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// value is a property's number, or its bytes without the count.
type value struct {
	n   uint32
	raw []byte
	// rest is for a property with its own form, whose setter must read it.
	rest *action.Reader
}

func (v value) label() resolve.Label { return resolve.Label(v.raw[:4]) }

func readValue(r *action.Reader, form feature.Form) (v value) {
	switch form {
	case feature.OneByte:
		v.n = uint32(r.Byte())
	case feature.OneWord:
		v.n = uint32(r.Word())
	case feature.OneDword:
		v.n = r.Dword()
	case feature.ExtendedByte:
		v.n = uint32(r.Extended())
	case feature.OneLabel:
		v.raw = r.Bytes(4)
	case feature.OneText:
		v.raw = r.Text()
	case feature.ByteList:
		v.raw = r.Bytes(int(r.Byte()))
	case feature.LabelList:
		v.raw = r.Bytes(4 * int(r.Byte()))
	case feature.WordList:
		v.raw = r.Bytes(2 * int(r.Word()))
	case feature.LabelPair:
		v.raw = r.Bytes(8)
	case feature.SnowTable:
		v.raw = r.Bytes(12 * 32)
	case feature.OwnForm:
		v.rest = r
	case feature.NameMap:
		for number := r.Byte(); number != 0; number = r.Byte() {
			v.raw = append(append(append(v.raw, number), r.Text()...), 0)
		}
	}
	return v
}

// setters say where the loader keeps each property of a feature. Others are stepped over.
type setters[T any] map[*feature.Property]func(*loader, T, value)

// items says which things an Action 0 changes, and how many properties of each.
type items struct {
	feat                     feature.Number
	properties, count, first int
}

// setProperties runs an Action 0. Those for features such as bridges are not looked into.
func (l *loader) setProperties(r *action.Reader) {
	in := items{feature.Number(r.Byte()), int(r.Byte()), int(r.Byte()), int(r.Extended())}
	l.noteFeature(in.feat)
	switch f := in.feat; {
	case r.Short() || !l.knows(f):
	case f.IsVehicle() && l.pass == activate:
		vehicleSetters.apply(l, r, in, func(id int) *vehicle { return l.vehicle(f, uint16(id)) })
	case f == feature.GlobalSettings:
		globalSetters.apply(l, r, in, func(id int) entry { return entry{id, in.first} })
	case f == feature.Cargoes && l.pass == reserve:
		cargoSetters.apply(l, r, in, func(id int) *cargo { return l.cargoSlot(id, in) })
	case f == feature.RailTypes, f == feature.RoadTypes, f == feature.TramTypes:
		trackSetters.apply(l, r, in, func(id int) trackRef { return l.trackRef(id, in) })
	case l.pass == activate && tileFeatures[f] != nil:
		l.setTileProperties(r, in)
	case f == feature.Badges && l.pass == activate:
		badgeSetters.apply(l, r, in, func(id int) int { return id })
	}
}

// apply reads the properties. item finds the thing with an ID, or disables the file.
func (s setters[T]) apply(l *loader, r *action.Reader, in items, item func(id int) T) {
	for i := 0; i < in.properties && r.Len() > 0; i++ {
		number := r.Byte()
		e := in.feat.Property(number)
		set := s[e.Property]
		for id := in.first; id < in.first+in.count; id++ {
			target := item(id)
			if e.Form == feature.Unknown || e.Since > uint8(l.Version) {
				l.rejectProperty(in.feat, number, e.Since)
			}
			v := readValue(r, e.Form)
			if r.Short() || l.file.status == disabled {
				return
			}
			if set != nil {
				set(l, target, v)
			}
		}
	}
}

func (l *loader) rejectProperty(feat feature.Number, number, since uint8) {
	what := fmt.Sprintf("it sets property %02X of feature %02X", number, uint8(feat))
	if since == 0 {
		l.reject(fmt.Sprintf("%s, which no game up to version %d has", what, game.DefaultVersion))
		return
	}
	l.file.disable(l.sprite, fmt.Sprintf("%s, which game version %d lacks", what, l.Version), fmt.Sprintf("imitate game version %d or later", since))
}

func (l *loader) rejectID(what string, id int) {
	l.reject(fmt.Sprintf("it changes %s %d, which is out of range or not defined", what, id))
}
