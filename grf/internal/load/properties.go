package load

import (
	"fmt"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// form is how a property's value is laid out. An unknown property has none,
// which is why it is fatal: there is no telling where the next one starts.
type form uint8

const (
	unknown form = iota
	oneByte
	oneWord
	oneDword
	extended
	oneLabel
	oneText
	byteList  // a byte count, then bytes
	labelList // a byte count, then labels
	wordList  // a word count, then words
	labelPair
	snowTable
	nameMap // bytes each with a text, up to a zero
)

// value is a property's number, or its bytes without the count.
type value struct {
	n   uint32
	raw []byte
}

func (v value) label() resolve.Label { return resolve.Label(v.raw[:4]) }

func (f form) read(r *action.Reader) (v value) {
	switch f {
	case oneByte:
		v.n = uint32(r.Byte())
	case oneWord:
		v.n = uint32(r.Word())
	case oneDword:
		v.n = r.Dword()
	case extended:
		v.n = uint32(r.Extended())
	case oneLabel:
		v.raw = r.Bytes(4)
	case oneText:
		v.raw = r.Text()
	case byteList:
		v.raw = r.Bytes(int(r.Byte()))
	case labelList:
		v.raw = r.Bytes(4 * int(r.Byte()))
	case wordList:
		v.raw = r.Bytes(2 * int(r.Word()))
	case labelPair:
		v.raw = r.Bytes(8)
	case snowTable:
		v.raw = r.Bytes(12 * 32)
	case nameMap:
		for r.Byte() != 0 {
			r.Text()
		}
	}
	return v
}

// property is one row of a feature's table. Those that bear on no vehicle's look have no set.
type property[T any] struct {
	form  form
	set   func(*loader, T, value)
	since resolve.Version
}

// table lists a feature's properties by number.
type table[T any] []property[T]

// items says which things an Action 0 changes, and how many properties of each.
type items struct {
	feature                  action.Feature
	properties, count, first int
}

// setProperties runs an Action 0. Those for other features are not looked into.
func (l *loader) setProperties(r *action.Reader) {
	in := items{action.Feature(r.Byte()), int(r.Byte()), int(r.Byte()), int(r.Extended())}
	switch f := in.feature; {
	case r.Short() || !l.knows(f):
	case f.IsVehicle() && l.pass == activate:
		vehicleProperties[f].apply(l, r, in, func(id int) *vehicle { return l.vehicle(f, uint16(id)) })
	case f == action.Globals:
		globalProperties.apply(l, r, in, func(id int) entry { return entry{id, in.first} })
	case f == action.Cargoes && l.pass == reserve:
		cargoProperties.apply(l, r, in, func(id int) *cargo { return l.cargoSlot(id, in) })
	case f == action.RailTypes:
		railProperties.apply(l, r, in, func(id int) trackRef { return l.trackRef(id, in) })
	case f == action.RoadTypes, f == action.TramTypes:
		roadProperties.apply(l, r, in, func(id int) trackRef { return l.trackRef(id, in) })
	case f == action.Badges && l.pass == activate:
		badgeProperties.apply(l, r, in, func(id int) int { return id })
	}
}

// apply reads the properties. item finds the thing with an ID, or disables the file.
func (t table[T]) apply(l *loader, r *action.Reader, in items, item func(id int) T) {
	for i := 0; i < in.properties && r.Len() > 0; i++ {
		number := int(r.Byte())
		var p property[T]
		if number < len(t) {
			p = t[number]
		}
		for id := in.first; id < in.first+in.count; id++ {
			target := item(id)
			if p.form == unknown || p.since > l.Version {
				l.rejectProperty(in.feature, number, p.since)
			}
			v := p.form.read(r)
			if r.Short() || l.file.status == disabled {
				return
			}
			if p.set != nil {
				p.set(l, target, v)
			}
		}
	}
}

func (l *loader) rejectProperty(feature action.Feature, number int, since resolve.Version) {
	what := fmt.Sprintf("it sets property %02X of feature %02X", number, uint8(feature))
	if since == 0 {
		l.reject(fmt.Sprintf("%s, which no game up to version %d has", what, game.DefaultVersion))
		return
	}
	l.file.disable(l.sprite, fmt.Sprintf("%s, which game version %d lacks", what, l.Version), fmt.Sprintf("imitate game version %d or later", since))
}

func (l *loader) rejectID(what string, id int) {
	l.reject(fmt.Sprintf("it changes %s %d, which is out of range or not defined", what, id))
}
