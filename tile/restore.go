package tile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/savefile"
	"github.com/newgrf-go/newgrf/resolve"
)

// RestoreMap makes a Map again from what [Map.Save] wrote, and reads no further.
//
// The Catalog may have its sets in another order, or more of them: Types are
// found by GRFID and number, and cargoes and tracks by label. If any Type or
// track that the Map uses is not there, the error wraps [ErrMissing] and names it.
func (c *Catalog) RestoreMap(from io.Reader) (*Map, error) {
	d, err := saveFormat.Read(from)
	if err != nil {
		return nil, err
	}
	saved := savefile.Get[savedMap](d)
	m, err := c.NewMap(Options{int(saved.Width), int(saved.Height), saved.OwnTileLoop})
	if err != nil {
		d.Fail(err.Error())
		return nil, d.Err
	}
	m.SetDate(resolve.Date(saved.Date))
	m.SetTick(saved.Tick)
	m.SetSnowLine(saved.SnowLine)
	if random := d.Random(); random != nil {
		m.random = random
	}
	r := restorer{Decoder: d, m: m}
	for _, step := range []func(){r.readTypes, r.readTracks, r.readQuantities, r.readLand, r.readTowns, r.readBuildings, r.readSites, r.readAnimated} {
		step()
		if d.Err != nil {
			return nil, d.Err
		}
		if len(r.missing) > 0 {
			return nil, fmt.Errorf("%w: %s", ErrMissing, r.listMissing())
		}
	}
	return m, nil
}

type restorer struct {
	*savefile.Decoder
	m       *Map
	missing []string

	types      []*entry
	tracks     [2][]restoredTrack
	quantities []*feature.Quantity
	buildings  []*Building
}

// restoredTrack has a number as in a siteState, which is 0 if the Catalog lacks the label.
type restoredTrack struct {
	label  resolve.Label
	number uint8
}

func (r *restorer) listMissing() string {
	const most = 8
	if n := len(r.missing); n > most {
		return fmt.Sprintf("%s, and %d more", strings.Join(r.missing[:most], ", "), n-most)
	}
	return strings.Join(r.missing, ", ")
}

// each runs a step for each item of a list, until one fails.
func (r *restorer) each(most int64, step func()) {
	for n := r.Count(most); n > 0 && r.Err == nil; n-- {
		step()
	}
}

// pick returns an item of a list, or else fails.
func pick[T any](r *restorer, list []T, place uint32) (item T) {
	if uint64(place) >= uint64(len(list)) {
		r.Fail("a number is past the end of its list")
		return item
	}
	return list[place]
}

func (r *restorer) point(saved savedPoint) Point {
	at := Point{int(saved.X), int(saved.Y)}
	if err := r.m.check(at); err != nil {
		r.Fail(err.Error())
	}
	return at
}

func (r *restorer) readTypes() {
	c := r.m.catalog
	r.each(limits.TileTypes.Max, func() {
		saved, name := savefile.Get[savedType](r.Decoder), r.Text()
		if id, ok := c.byName[typeName{Kind(saved.Kind), saved.GRFID, saved.LocalID}]; ok {
			r.types = append(r.types, &c.entries[id])
			return
		}
		grfid := resolve.Label(binary.LittleEndian.AppendUint32(nil, saved.GRFID))
		r.missing = append(r.missing, fmt.Sprintf("%v %d (%q) of the set %v", Kind(saved.Kind), saved.LocalID, name, grfid))
	})
}

func (r *restorer) readTracks() {
	for i, kind := range [...]resolve.Kind{resolve.Train, resolve.Road} {
		r.each(game.MaxTracks, func() {
			label, isTram := resolve.Label(r.Text()), savefile.Get[bool](r.Decoder)
			id := slices.IndexFunc(r.m.catalog.game.Tracks(kind), func(t resolve.TrackType) bool { return t.Label == label && t.Tram == isTram })
			r.tracks[i] = append(r.tracks[i], restoredTrack{label, uint8(id + 1)})
		})
	}
}

func (r *restorer) track(kind resolve.Kind, saved uint8) uint8 {
	if saved == 0 {
		return 0
	}
	track := pick(r, r.tracks[kind], uint32(saved-1))
	if track.number == 0 {
		if name := fmt.Sprintf("the type of track %v", track.label); !slices.Contains(r.missing, name) {
			r.missing = append(r.missing, name)
		}
	}
	return track.number
}

func (r *restorer) readQuantities() {
	r.each(math.MaxUint16, func() {
		name := r.Text()
		i := slices.IndexFunc(feature.Quantities, func(q *feature.Quantity) bool { return q.Name == name && readers[q.Index] != nil })
		if i < 0 {
			r.Fail(fmt.Sprintf("there is no quantity %q", name))
			return
		}
		r.quantities = append(r.quantities, feature.Quantities[i])
	})
}

func (r *restorer) readLand() {
	m := r.m
	var shaped []Point
	r.each(int64(len(m.chunks)), func() {
		saved := savefile.Get[savedLand](r.Decoder)
		north := Point{int(saved.North.X), int(saved.North.Y)}
		if !m.hasCorner(north) || north.X%chunkEdge+north.Y%chunkEdge != 0 {
			r.Fail(fmt.Sprintf("no square of land starts at %v", north))
			return
		}
		land, _ := m.landToWrite(north)
		land.heights, shaped = saved.Heights, append(shaped, north)
		for i, ground := range saved.Grounds {
			land.grounds[i] = packedGround(ground)
			if err := land.grounds[i].unpack().check(); err != nil {
				r.Fail(err.Error())
			}
		}
	})
	for _, north := range shaped {
		for at := range areaOf(north.Add(-1, -1), chunkEdge+1, chunkEdge+1).Points() {
			for _, next := range [...]Point{at.Add(1, 0), at.Add(0, 1)} {
				if abs(int(m.Height(at))-int(m.Height(next))) > 1 && m.hasCorner(at) && m.hasCorner(next) {
					r.Fail(fmt.Sprintf("the land has a cliff at %v", at))
					return
				}
			}
		}
	}
}

func (r *restorer) readValues() (all values) {
	r.each(math.MaxUint32, func() {
		saved := savefile.Get[savedValue](r.Decoder)
		if q := pick(r, r.quantities, uint32(saved.Quantity)); q != nil {
			all = append(all, value{keyOf(q, saved.Label, saved.Param), min(saved.Value, q.Most)})
		}
	})
	all.sort()
	return all
}

func (r *restorer) readTowns() {
	m := r.m
	m.countryside.values = r.readValues()
	r.each(limits.Towns.Max, func() {
		centre := r.point(savefile.Get[savedPoint](r.Decoder))
		m.towns = append(m.towns, &Town{m: m, index: len(m.towns), centre: centre, values: r.readValues()})
	})
}

func (r *restorer) readBuildings() {
	towns := append([]*Town{r.m.countryside}, r.m.towns...)
	r.each(int64(r.m.width*r.m.height), func() {
		saved := savefile.Get[savedBuilding](r.Decoder)
		owner := resolve.Livery{Company: saved.Company, First: resolve.Colour(saved.First), Second: resolve.Colour(saved.Second)}
		b := &Building{
			entry: pick(r, r.types, saved.Type), town: pick(r, towns, saved.Town), values: r.readValues(),
			north: spotOf(r.point(saved.North)), south: spotOf(r.point(saved.South)),
			buildingState: buildingState{
				built: game.NearestDate(resolve.Date(saved.Built)), random: saved.Random, owner: validOwner(owner),
				view: saved.View, colour: saved.Colour, triggers: saved.Triggers,
			},
		}
		if r.Err == nil {
			r.m.addBuilding(b)
			if slices.Contains([]Kind{KindStation, KindRoadStop, KindAirport}, b.entry.kind) {
				b.restoreStock()
			}
			r.buildings = append(r.buildings, b)
		}
	})
}

func (r *restorer) readSites() {
	m := r.m
	r.each(int64(m.width*m.height), func() {
		saved := savefile.Get[savedSite](r.Decoder)
		at := r.point(saved.At)
		t := &site{entry: pick(r, r.types, saved.Type), at: spotOf(at), flags: isPlaced, siteState: siteState{
			frame: saved.Frame, random: saved.Random, triggers: saved.Triggers, stage: saved.Stage % 4, counter: saved.Counter, shape: saved.Shape,
			rail: r.track(resolve.Train, saved.Rail), road: r.track(resolve.Road, saved.Road), tram: r.track(resolve.Road, saved.Tram),
		}}
		if saved.Building != 0 {
			t.building = pick(r, r.buildings, saved.Building-1)
		}
		if saved.Moving {
			t.flags |= isMoving
		}
		switch {
		case r.Err != nil || len(r.missing) > 0:
		case m.site(at) != nil || !t.isSound():
			r.Fail(fmt.Sprintf("%v cannot stand at %v", t.entry, at))
		default:
			m.addSite(t)
			m.joinTileLoop(t)
		}
	})
}

// isSound reports whether building could have made a site, as far as its Kind relies on that.
func (t *site) isSound() bool {
	b := t.building
	switch t.kind {
	case KindRail:
		return b == nil && t.rail != 0
	case KindRoad, KindTram:
		return b == nil && t.road|t.tram != 0
	}
	if b == nil || b.Area().distance(t.point()) != 0 {
		return false
	}
	switch whole := b.entry.kind; t.kind {
	case KindObject, KindHouse:
		return whole == t.kind
	case KindIndustryTile:
		return whole == KindIndustry
	case KindAirportTile:
		return whole == KindAirport
	case KindStation, KindRoadStop:
		hasTrack := t.kind == KindStation && t.rail != 0 || t.kind == KindRoadStop && t.road|t.tram != 0 && t.stopKind() <= roadWaypoint
		return hasTrack && (whole == KindStation || whole == KindRoadStop)
	}
	return false
}

func (r *restorer) readAnimated() {
	m := r.m
	r.each(int64(m.width*m.height), func() {
		t := m.site(r.point(savefile.Get[savedPoint](r.Decoder)))
		if t == nil || t.animated != 0 {
			r.Fail("its list of animated tiles is wrong")
			return
		}
		m.listAnimated(t)
	})
}
