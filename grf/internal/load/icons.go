package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// defineIcons runs an Action 3 for cargoes, from its list of IDs on. Only the tools use it.
func (l *loader) defineIcons(r *action.Reader, count uint8) {
	slots := l.readIDs(r, count)
	for range r.Byte() {
		r.Byte()
		r.Word()
	}
	reference := r.Word()
	if r.Short() {
		return
	}
	switch set := l.follow(reference).(type) {
	case *cargoset.Switch, *cargoset.Random:
		l.noteDrawn("cargo icons that a switch chooses", false)
	default:
		for _, slot := range slots {
			if run := eval.FirstSubset(set); run.Count > 0 && slot < game.MaxCargoes {
				icon := contents.Icon{Cargo: resolve.CargoType(slot), Sprite: run.First}
				l.file.Icons = append(slices.DeleteFunc(l.file.Icons, func(i contents.Icon) bool { return i.Cargo == icon.Cargo }), icon)
			}
		}
	}
}
