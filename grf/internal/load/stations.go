package load

import (
	"cmp"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

func init() {
	tileFeatures[feature.Stations] = &tileFeature{
		ids: idsSince14(255, 65534), newSpec: func() tile.Spec { return &tile.RailStation{} },
		setters: onceDefined("station", feature.PropStopClass, withStopSetters(stationSetters)), setGraphics: setStopGraphics, finish: finishStations,
	}
	tileFeatures[feature.RoadStops] = &tileFeature{
		ids: idsSince14(0, 64000), newSpec: func() tile.Spec { return &tile.RoadStop{Hides: tile.WaypointGround} },
		setters: withStopSetters(roadStopSetters), setGraphics: setStopGraphics, finish: finishRoadStops,
	}
}

func (t *tileType) station() *tile.RailStation { return t.Spec.(*tile.RailStation) }

func (t *tileType) roadStop() *tile.RoadStop { return t.Spec.(*tile.RoadStop) }

// withStopSetters adds what stations and road stops have alike.
func withStopSetters(own setters[*tileType]) setters[*tileType] {
	skipList := func(_ *loader, _ *tileType, v value) { v.rest.Bytes(int(v.rest.Extended())) }
	maps.Copy(own, setters[*tileType]{
		feature.PropStopClass:         setStopClass,
		feature.PropStopName:          setTileName,
		feature.PropStopClassName:     setTileClassName,
		feature.PropStopCallbacks:     setTileCallbacks,
		feature.PropStopFrames:        setTileFrames,
		feature.PropStopSpeed:         setTileSpeed,
		feature.PropStopTriggers:      setTileTriggers,
		feature.PropStopBadges:        setTileBadges,
		feature.PropStopBridgeHeights: skipList,
		feature.PropStopBridgePillars: skipList,
	})
	return own
}

func setStopClass(l *loader, t *tileType, v value) {
	if !l.isDefined(t) {
		t.Animation.Speed = usualSpeed
	}
	setTileClass(l, t, v)
}

// setStopGraphics keeps the first default that it is given.
func setStopGraphics(l *loader, feat feature.Number, id, purpose int, set cargoset.CargoSet) {
	if t := l.tileType(feat, id); t != nil && (purpose != forDefault || !t.hasGraphics) {
		setTileGraphics(l, feat, id, purpose, set)
	}
}

var stationSetters = setters[*tileType]{
	feature.PropStationLayouts: setStationLayouts(func(l *loader, r *action.Reader) *cargoset.Layout {
		if ahead := *r; ahead.Dword() == 0 && !ahead.Short() {
			*r = ahead
			return nil // the game's own
		}
		return l.readListedLayout(r)
	}),
	feature.PropStationAdvancedLayouts: setStationLayouts(func(l *loader, r *action.Reader) *cargoset.Layout {
		return l.readLayout(r, feature.Stations, r.Byte())
	}),
	feature.PropStationCopyLayouts:   copyFromStation(func(to, from *tile.RailStation) { to.Layouts = from.Layouts }),
	feature.PropStationCopyPlans:     copyFromStation(func(to, from *tile.RailStation) { to.Plans = slices.Clip(from.Plans) }),
	feature.PropStationPlans:         setStationPlans,
	feature.PropStationBarredCounts:  func(_ *loader, t *tileType, v value) { t.station().BarredCounts = uint8(v.n) },
	feature.PropStationBarredLengths: func(_ *loader, t *tileType, v value) { t.station().BarredLengths = uint8(v.n) },
	feature.PropStationThreshold:     func(_ *loader, t *tileType, v value) { t.station().Threshold = uint16(v.n) },
	feature.PropStationPylons:        setPlatformFlag(tile.PlatformPylons),
	feature.PropStationNoWires:       setPlatformFlag(tile.PlatformNoWires),
	feature.PropStationBlocked:       setPlatformFlag(tile.PlatformBlocked),
	feature.PropStationOldHeights:    func(*loader, *tileType, value) {},
	feature.PropStationTileFlags: func(_ *loader, t *tileType, v value) {
		s := t.station()
		s.Tiles = nil
		for _, flags := range v.rest.Bytes(int(v.rest.Extended())) {
			s.Tiles = append(s.Tiles, tile.PlatformFlags(flags))
		}
	},
	feature.PropStopFlags: func(_ *loader, t *tileType, v value) {
		const randomFrames = 1 << 2
		t.station().Flags, t.Animation.Random = tile.StationFlags(v.n), v.n&randomFrames != 0
	},
	feature.PropStopCargoTriggers: func(l *loader, t *tileType, v value) {
		t.station().Rerolls = resolve.CargoMask(v.n)
		if l.file.env.Format >= 7 {
			t.station().Rerolls = l.cargoesByBits(v)
		}
	},
}

var roadStopSetters = setters[*tileType]{
	feature.PropStopCargoTriggers: func(l *loader, t *tileType, v value) { t.roadStop().Rerolls = l.cargoesByBits(v) },
	feature.PropRoadStopDrawMode:  func(_ *loader, t *tileType, v value) { t.roadStop().Hides = ^tile.StopParts(v.n) },
	feature.PropRoadStopServes: func(_ *loader, t *tileType, v value) {
		const buses, lorries, both = 0, 1, 2
		t.roadStop().NoBuses, t.roadStop().NoLorries = v.n != buses && v.n != both, v.n != lorries && v.n != both
	},
	feature.PropStopFlags: func(_ *loader, t *tileType, v value) {
		const randomFrames = 1 << 0
		// The game keeps one byte of them, and so never takes the way to draw the road from a register.
		t.roadStop().Flags, t.Animation.Random = tile.StopFlags(v.n), v.n&randomFrames != 0
	},
}

// setStationLayouts drops an odd one at the end, as the game does.
func setStationLayouts(read func(*loader, *action.Reader) *cargoset.Layout) func(*loader, *tileType, value) {
	return func(l *loader, t *tileType, v value) {
		var layouts []*cargoset.Layout
		for n := v.rest.Extended(); n > 0 && !v.rest.Short(); n-- {
			layouts = append(layouts, read(l, v.rest))
		}
		t.station().Layouts = layouts[:len(layouts)&^1]
		l.countEntries(len(layouts))
	}
}

func copyFromStation(take func(to, from *tile.RailStation)) func(*loader, *tileType, value) {
	return func(l *loader, t *tileType, v value) {
		if from := l.tileType(feature.Stations, int(v.n)); from != nil {
			take(t.station(), from.station())
			l.countEntries(len(from.station().Layouts) + len(from.station().Plans))
		}
	}
}

func setStationPlans(l *loader, t *tileType, v value) {
	// Version 13 disables a file whose action ends straight after a plan.
	for r, s := v.rest, t.station(); r.Len() > 0 || l.Version < resolve.Version14 && len(s.Plans) > 0; {
		length, count := int(r.Byte()), int(r.Byte())
		if length == 0 || count == 0 {
			return
		}
		if tiles := r.Bytes(length * count); !r.Short() {
			s.Plans = append(s.Plans, slices.Collect(slices.Chunk(slices.Clone(tiles), length)))
		}
	}
}

// setPlatformFlag returns the setter for a property that has a bit for each of the first eight tile numbers.
func setPlatformFlag(flag tile.PlatformFlags) func(*loader, *tileType, value) {
	return func(_ *loader, t *tileType, v value) {
		s := t.station()
		s.Tiles = append(s.Tiles, make([]tile.PlatformFlags, max(8-len(s.Tiles), 0))...)
		for i := range 8 {
			s.Tiles[i] = s.Tiles[i]&^flag | flag*tile.PlatformFlags(v.n>>i&1)
		}
	}
}

// waitingStages reads a station's basic Action 2: the stages for a little cargo, then those for a lot.
func (l *loader) waitingStages(references []byte, little int) cargoset.CargoSet {
	stages := l.stages(feature.Stations, references)
	if little == 0 {
		return graphs.ByStage(l.origin(), stages, stages[:1])
	}
	return graphs.ByStage(l.origin(), stages[little:], stages[:little])
}

// The classes of the game's own.
const defaultClass, waypointClass resolve.Label = "DFLT", "WAYP"

func (l *loader) isForWaypoints(t *tileType) bool {
	return t.Class == waypointClass || t.Class[0] == 0xFF && l.Version >= resolve.Version15
}

// waitingCargo returns the entries of an Action 3 that are for cargoes.
func (l *loader) waitingCargo(t *tileType, rerolls resolve.CargoMask) tile.WaitingCargo {
	const forNoCargo = 0xFE
	w := tile.WaitingCargo{ByCargo: map[resolve.CargoType]cargoset.CargoSet{}, NoCargo: t.byCargo[forNoCargo], Rerolls: rerolls}
	for _, number := range slices.Sorted(maps.Keys(t.byCargo)) {
		if slot := l.cargoes.inTable(l.cargoTable(t.file), number); slot != noCargo && number != forNoCargo {
			w.ByCargo[slot] = t.byCargo[number]
		}
	}
	return w
}

// addStops puts the game's own station and waypoint before the sets'.
func addStops(b *tile.Builder, station, waypoint tile.Type, fromSets []*tileType) {
	classNames := map[resolve.Label]string{defaultClass: "Default station", waypointClass: "Waypoints"}
	station.Class, waypoint.Class, waypoint.LocalID = defaultClass, waypointClass, 1
	types := []tile.Type{station, waypoint}
	for _, t := range fromSets {
		classNames[t.Class] = cmp.Or(t.ClassName, classNames[t.Class])
		if t.hasGraphics {
			types = append(types, t.Type)
		}
	}
	for _, t := range types {
		t.ClassName = classNames[t.Class]
		b.Types = append(b.Types, t)
	}
}

type spriteRun struct {
	first spriteset.SpriteID
	count int
}

// spritesInOrder returns those of all its Actions 1, which the game numbers without a gap.
func (f *file) spritesInOrder() []spriteset.SpriteID {
	sprites := []spriteset.SpriteID{}
	for _, run := range f.runs {
		for i := range spriteset.SpriteID(run.count) {
			sprites = append(sprites, run.first+i)
		}
	}
	return sprites
}

// emptyForStation stands for a sprite set with no sprites. It gives no foundations, but layouts count from the file's next sprite.
func (l *loader) emptyForStation(at spriteset.SpriteID) cargoset.CargoSet {
	next := l.newSprites(nil, []spriteset.Subset{{First: at, Count: 1}})
	l.file.emptySets = append(l.file.emptySets, next)
	return cargoset.On(cargoset.Term{Variable: feature.VarForFoundations, Mask: 1}, nil, cargoset.Case{Set: next})
}

func (f *file) settleEmptySets(sprites []spriteset.SpriteID) {
	for _, set := range f.emptySets {
		if place, _ := slices.BinarySearch(sprites, set.Loaded[0].First); place < len(sprites) {
			set.Loaded[0].First = sprites[place]
		} else {
			set.Loaded = nil
		}
	}
}

func finishStations(l *loader, b *tile.Builder) {
	for _, f := range l.files {
		stations := l.tiles.byFile[tileOwner{f, feature.Stations}]
		if len(stations) == 0 {
			continue
		}
		sprites := f.spritesInOrder()
		f.settleEmptySets(sprites)
		for id, t := range stations {
			t.name, t.className = cmp.Or(t.name, f.givenName(stationNames, id)), cmp.Or(t.className, f.givenName(stationClassNames, id))
			s := t.station()
			s.Waypoint, s.WaitingCargo, s.Sprites = l.isForWaypoints(t), l.waitingCargo(t, s.Rerolls), sprites
		}
	}
	addStops(b,
		tile.Type{Name: "Railway station", Spec: &tile.RailStation{}},
		tile.Type{Name: "Waypoint", Spec: &tile.RailStation{Waypoint: true}},
		l.finishedTiles(feature.Stations))
}

func finishRoadStops(l *loader, b *tile.Builder) {
	stops := l.finishedTiles(feature.RoadStops)
	for _, t := range stops {
		s := t.roadStop()
		s.Waypoint, s.WaitingCargo = l.isForWaypoints(t), l.waitingCargo(t, s.Rerolls)
	}
	addStops(b,
		tile.Type{Name: "Road stop", Spec: &tile.RoadStop{}},
		tile.Type{Name: "Road waypoint", Spec: &tile.RoadStop{Waypoint: true}, Disabled: l.Version < resolve.Version15},
		stops)
}
