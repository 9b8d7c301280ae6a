package host

import "github.com/newgrf-go/newgrf/tile"

func init() {
	tileFeatures["object"] = &tileFeature{
		kind: tile.KindObject,
		describe: func(l *landscape, t *thing, a answer) error {
			a["menu"] = l.menu(t.id, int(l.Set.Tiles.Type(t.id).Spec.(*tile.Object).Views))
			return nil
		},
		build: func(l *landscape, b *building, p tile.Placement, _ line) error {
			_, err := l.m.BuildObject(b.id, p)
			return err
		},
		state: func(l *landscape, at tile.Point, s *tileState) { s.Colour = l.m.Building(at).Colour() },
	}
}
