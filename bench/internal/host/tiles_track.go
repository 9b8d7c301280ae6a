package host

import (
	"errors"
	"fmt"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func init() {
	for name, kind := range map[string]tile.Kind{"rail": tile.KindRail, "road": tile.KindRoad, "tram": tile.KindTram} {
		tileFeatures[name] = &tileFeature{
			kind: kind,
			find: func(l *landscape, q line) (tile.TypeID, error) {
				r, err := decode[struct{ Label resolve.Label }](q)
				if err != nil {
					return 0, err
				}
				return l.findTrack(kind, r.Label)
			},
			describe: func(l *landscape, t *thing, a answer) error {
				a["sprites"] = l.trackSprites(t.id, tile.TrackSite{Setting: tile.InMenu})
				return nil
			},
			build: layTrack,
			describeTile: func(l *landscape, s *site, a answer) error {
				a["sprites"] = l.trackSprites(s.id, tile.TrackSite{At: s.at})
				return nil
			},
		}
	}
}

func (l *landscape) findTrack(kind tile.Kind, label resolve.Label) (tile.TypeID, error) {
	id, ok := l.Set.Tiles.Find(kind, label, 0)
	if !ok {
		return 0, fmt.Errorf("the Catalog has no %v %q", kind, label)
	}
	return id, nil
}

func (l *landscape) track(id tile.TypeID) *tile.Track { return l.Set.Tiles.Type(id).Spec.(*tile.Track) }

func layTrack(l *landscape, b *building, p tile.Placement, q line) error {
	r, err := decode[struct {
		Pieces     uint8
		Ground     string
		Paved      bool
		Tram       resolve.Label
		TramPieces tile.RoadPieces `json:"tram_pieces"`
	}](q)
	if err != nil {
		return err
	}
	if t := l.track(b.id); t.Kind == tile.KindRail {
		err = l.m.LayRail(p.At, t.ID, tile.RailPieces(r.Pieces))
	} else {
		err = l.m.LayRoad(p.At, t.ID, tile.RoadPieces(r.Pieces))
	}
	if r.Tram != "" && err == nil {
		var tram tile.TypeID
		if tram, err = l.findTrack(tile.KindTram, r.Tram); err == nil {
			err = l.m.LayRoad(p.At, l.track(tram).ID, r.TramPieces)
		}
	}
	l.m.SetPaved(p.At, r.Paved)
	// Snow and sand are for the library to work out.
	ground := tile.Ground{Zone: l.m.Ground(p.At).Zone}
	switch r.Ground {
	case "bare":
		ground.Thin = 3
	case "shore":
		ground.Cover = tile.Sea
	}
	return errors.Join(err, l.m.SetGround(p.At, ground))
}

// trackSprites names the first of each run that a set gives, with its count.
func (l *landscape) trackSprites(id tile.TypeID, where tile.TrackSite) answer {
	t, all := l.track(id), answer{}
	sprites := l.m.RoadSprites
	if t.Kind == tile.KindRail {
		sprites = l.m.RailSprites
	}
	for part := range t.Parts {
		if run, builtIn := sprites(t.ID, part, where); !builtIn && part != tile.TrackSignals {
			all[part.String()] = []any{l.pieceName(run.First), run.Count}
		}
	}
	signals := make([]string, 6*2*2)
	for i := 0; i < len(signals) && t.Kind == tile.KindRail; i++ {
		sprite, builtIn := l.m.SignalSprite(t.ID, tile.Signal{Type: tile.SignalType(i / 4), Semaphore: i&2 != 0, Green: i&1 != 0}, where)
		if !builtIn {
			signals[i], all["signals"] = l.pieceName(sprite), signals
		}
	}
	return all
}
