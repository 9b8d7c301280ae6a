package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// entry is a place in one of the lists that the global feature sets, and where the action began in it.
type entry struct{ id, first int }

var globalSetters = setters[entry]{
	feature.PropCargoTable: func(l *loader, e entry, v value) {
		l.file.madeTable = false
		fillCargoTable(l, e, v)
	},
	feature.PropRailTable:      fillTable(func(f *file) *[]resolve.Label { return &f.env.RailTable }),
	feature.PropRoadTable:      fillTable(func(f *file) *[]resolve.Label { return &f.env.RoadTable }),
	feature.PropTramTable:      fillTable(func(f *file) *[]resolve.Label { return &f.env.TramTable }),
	feature.PropBadgeTable:     (*loader).fillBadgeTable,
	feature.PropBaseCost:       (*loader).setPriceShift,
	feature.PropSnowLine:       (*loader).setSeasons,
	feature.PropEngineOverride: (*loader).setAddOn,
	feature.PropGenders:        setGrammar(func(t *text.Table, language int, v value) { t.MapGenders(language, v.raw) }),
	feature.PropCases:          setGrammar(func(t *text.Table, language int, v value) { t.MapCases(language, v.raw) }),
	feature.PropPlural:         setGrammar(func(t *text.Table, language int, v value) { t.SetPlural(language, uint8(v.n)) }),
}

var fillCargoTable = fillTable(func(f *file) *[]resolve.Label { return &f.cargoTable })

// fillTable returns the setter for one of a file's translation tables.
func fillTable(of func(*file) *[]resolve.Label) func(*loader, entry, value) {
	return func(l *loader, e entry, v value) {
		if e.first != 0 {
			l.reject("a translation table does not start at 0")
			return
		}
		labels := of(l.file)
		if e.id == 0 {
			*labels = nil
		}
		*labels = append(*labels, v.label())
		if grfid, ok := l.addOnTargets[l.file.GRFID]; ok && l.Version >= resolve.Version15 {
			if target := l.find(grfid); target != nil {
				*of(target) = *labels
			}
		}
	}
}

// setSeasons keeps the first table that is given. Its heights are shares of the greatest that the map may have.
func (l *loader) setSeasons(e entry, v value) {
	if l.pass != activate || l.Seasons != nil || e.id != 0 {
		return
	}
	whole, none := uint32(256), uint8(255)
	if l.file.env.Format < 8 {
		whole, none = 128, 128
	}
	l.Seasons = new([12][31]uint8)
	for month := range l.Seasons {
		// The game counts days from 1, so it never reads the first of a month's 32.
		for day, share := range v.raw[32*month+1:][:31] {
			l.Seasons[month][day] = game.NoSnow
			if share < none {
				l.Seasons[month][day] = uint8(uint32(share) * (l.heightLimit() + 1) / whole)
			}
		}
	}
}

// setAddOn lets one set change the vehicles of another.
func (l *loader) setAddOn(_ entry, v value) {
	if l.pass != reserve {
		return
	}
	if addOn, target := v.label(), resolve.Label(v.raw[4:]); target == noLabel {
		delete(l.addOnTargets, addOn)
	} else {
		l.addOnTargets[addOn] = target
	}
}

// scope returns the GRFID under which a file's vehicles are numbered.
func (l *loader) scope(f *file) resolve.Label {
	if l.Rules.SharedVehicleIDs {
		return ""
	}
	if target, ok := l.addOnTargets[f.GRFID]; ok {
		return target
	}
	return f.GRFID
}

func (l *loader) fillBadgeTable(e entry, v value) {
	labels := &l.file.env.BadgeTable
	if e.id == 0 {
		*labels = nil
	}
	if e.id != len(*labels) {
		l.reject("a badge table neither starts at 0 nor goes on from its end")
		return
	}
	*labels = append(*labels, badgeLabel(v))
}

var badgeSetters = setters[int]{
	feature.PropBadgeLabel: func(l *loader, id int, v value) { l.file.badgeIDs[id] = badgeLabel(v) },
	feature.PropBadgeFlags: func(l *loader, id int, v value) {
		if label, ok := l.file.badgeIDs[id]; ok {
			l.copiedBadges[label] = v.n&1 != 0
		} else {
			l.rejectID("badge", id)
		}
	},
}

// badgeLabel cuts off an absurdly long label, since labels are compared over and over.
func badgeLabel(v value) string { return string(v.raw[:min(len(v.raw), 256)]) }

// badges translates a list of places in the badge table, dropping those past its end.
func (l *loader) badges(v value) []string {
	var labels []string
	for i := range len(v.raw) / 2 {
		if place := int(word(v.raw, i)); place < len(l.file.env.BadgeTable) {
			labels = append(labels, l.file.env.BadgeTable[place])
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
