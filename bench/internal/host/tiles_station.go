package host

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func init() {
	for name, own := range map[string]uint16{"station": 0, "waypoint": 1} {
		tileFeatures[name] = &tileFeature{
			kind: tile.KindStation, find: findStop(tile.KindStation, own), build: buildPlatforms, pose: reservePlatforms,
			state: stationState, trigger: triggerStation, describeTile: describePlatform,
			describe: func(l *landscape, t *thing, a answer) error {
				a["menu"] = l.menu(t.id, 2)
				return nil
			},
		}
	}
	for name, own := range map[string]uint16{"road stop": 0, "road waypoint": 1} {
		tileFeatures[name] = &tileFeature{
			kind: tile.KindRoadStop, find: findStop(tile.KindRoadStop, own), build: buildRoadStop, state: stationState, trigger: triggerStation,
			describe: func(l *landscape, t *thing, a answer) error {
				a["menu"] = l.menu(t.id, int(tile.ThroughY)+1)[own*uint16(tile.ThroughX):]
				return nil
			},
		}
	}
	tileRecords["station"] = poseStation
}

// findStop takes the LocalID of the game's own, which a trace does not give.
func findStop(kind tile.Kind, own uint16) func(*landscape, line) (tile.TypeID, error) {
	return func(l *landscape, q line) (tile.TypeID, error) {
		r, err := decode[struct{ GRF int }](q)
		if id, ok := l.Set.Tiles.Find(kind, "", own); ok && r.GRF < 0 {
			return id, err
		}
		return l.findThing(kind, q)
	}
}

// stopRecord is what a "build" record says of platforms or a road stop.
type stopRecord struct {
	Station, Platforms, Length int
	Axis                       uint8
	Lorries, Tram              bool
	Track                      resolve.Label
}

// buildStop finds the record's type of track, and remembers the Station by its number.
func (l *landscape) buildStop(q line, kind resolve.Kind, build func(stopRecord, resolve.TrackID) (tile.Station, error)) error {
	r, err := decode[stopRecord](q)
	if err != nil {
		return err
	}
	track := slices.IndexFunc(l.Set.Catalog.Tracks(kind), func(t resolve.TrackType) bool { return t.Label == r.Track && t.Tram == r.Tram })
	if track < 0 {
		return fmt.Errorf("there is no type of track %v", r.Track)
	}
	station, err := build(r, resolve.TrackID(track))
	if err == nil {
		l.stations[r.Station] = station
	}
	return err
}

func buildPlatforms(l *landscape, b *building, p tile.Placement, q line) error {
	return l.buildStop(q, resolve.Train, func(r stopRecord, track resolve.TrackID) (tile.Station, error) {
		p.View = r.Axis
		return l.m.BuildStation(b.id, tile.Platforms{Placement: p, Count: r.Platforms, Length: r.Length, Track: track, Join: l.stations[r.Station]})
	})
}

func buildRoadStop(l *landscape, b *building, p tile.Placement, q line) error {
	return l.buildStop(q, resolve.Road, func(r stopRecord, track resolve.TrackID) (tile.Station, error) {
		return l.m.BuildRoadStop(b.id, tile.Stop{Placement: p, Lorries: r.Lorries, Track: track, Join: l.stations[r.Station]})
	})
}

func stationState(l *landscape, at tile.Point, s *tileState) {
	platform, _ := l.m.Platform(at)
	s.Layout, s.Shared = platform.Number, l.m.Building(at).Random()
}

func describePlatform(l *landscape, s *site, a answer) error {
	p, _ := l.m.Platform(s.at)
	flags := map[string]bool{}
	for name, set := range map[string]bool{"blocked": p.Flags&tile.PlatformBlocked != 0, "wires": p.Flags&tile.PlatformNoWires == 0, "pylons": p.Flags&tile.PlatformPylons != 0} {
		if set {
			flags[name] = true
		}
	}
	a["flags"] = flags
	return nil
}

func reservePlatforms(l *landscape, _ *building, q line) error {
	r, err := decode[struct {
		Reserved bool
		Tiles    []tileState
	}](q)
	for _, s := range r.Tiles {
		l.m.SetReserved(s.At.tile(), r.Reserved)
	}
	return err
}

var stationEvents = map[string]tile.StationEvent{
	"new cargo": tile.CargoArrives, "cargo taken": tile.CargoTaken, "arrives": tile.VehicleArrives, "departs": tile.VehicleDeparts,
	"loads": tile.VehicleLoads, "acceptance": tile.AcceptanceTick, "reserved": tile.PathReserved,
}

func triggerStation(l *landscape, _ *building, q line) error {
	r, err := decode[struct {
		Event string
		At    point
		Cargo resolve.CargoType
	}](q)
	if err != nil {
		return err
	}
	return l.m.TriggerStation(r.At.tile(), stationEvents[r.Event], r.Cargo)
}

func poseStation(l *landscape, q line) (answer, error) {
	r, err := decode[struct {
		Station   int
		Shared    *uint16
		VisitedBy uint8 `json:"visited_by"`
		Goods     *[]struct {
			Cargo          resolve.CargoType
			Waiting        uint32
			Age            uint16
			Status, Rating uint8
			SincePickup    uint8 `json:"since_pickup"`
			LastSpeed      uint8 `json:"last_speed"`
			LastAge        uint8 `json:"last_age"`
		}
	}](q)
	station, ok := l.stations[r.Station]
	if err != nil || !ok {
		return nil, err // An industry's own station has no tiles here.
	}
	l.posed = true
	if r.Shared != nil {
		station.SetRandom(*r.Shared)
	}
	if r.Goods == nil {
		return nil, nil
	}
	station.SetVisitors(tile.Visitors(r.VisitedBy >> 1))
	goods := map[resolve.CargoType]tile.Goods{}
	for _, g := range *r.Goods {
		goods[g.Cargo] = tile.Goods{
			Waiting: g.Waiting, Age: g.Age, Accepted: g.Status&1 != 0, Rated: g.Status&2 != 0, Delivered: g.Status >> 2,
			Rating: g.Rating, LastSpeed: g.LastSpeed, LastAge: g.LastAge, SincePickup: g.SincePickup,
		}
	}
	for cargo := range l.Set.Catalog.Cargoes() {
		err = errors.Join(err, station.SetGoods(cargo, goods[cargo]))
	}
	return nil, err
}
