package host

import "github.com/newgrf-go/newgrf/tile"

func init() {
	tileFeatures["airport"] = &tileFeature{
		kind: tile.KindAirport, describe: describeAirport, build: buildAirport, trigger: triggerStation,
		state: func(l *landscape, at tile.Point, s *tileState) { s.Shared = l.m.Building(at).Random() },
	}
}

func describeAirport(l *landscape, t *thing, a answer) error {
	var previews, names, texts []string
	for i := range l.Set.Tiles.Type(t.id).Spec.(*tile.Airport).Layouts {
		for _, piece := range l.m.MenuLook(nil, t.id, uint8(i), l.livery).Layout {
			previews = append(previews, l.pieceName(piece.Sprite))
		}
		names, texts = append(names, l.m.LayoutName(t.id, uint8(i))), append(texts, l.m.Description(t.id, uint8(i)))
	}
	a["previews"], a["layout_names"], a["texts"] = previews, names, texts
	return nil
}

func buildAirport(l *landscape, b *building, p tile.Placement, q line) error {
	r, err := decode[struct {
		Station int
		Layout  uint8
	}](q)
	if err != nil {
		return err
	}
	p.View = r.Layout
	station, err := l.m.BuildAirport(b.id, p)
	if err == nil {
		l.stations[r.Station] = station
	}
	return err
}
