package tile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// The Views of platforms.
const (
	AlongX uint8 = iota
	AlongY
)

// Platforms says how to build a [RailStation]. Their View is AlongX or AlongY.
type Platforms struct {
	Placement
	// Count is how many lie side by side, each Length tiles long; 0 means 1.
	Count, Length int
	Track         resolve.TrackID
	// Join is the Station that they are added to. With none they make a new one, unless they are built over one.
	Join Station
}

// tile returns the one that is so far along a platform.
func (p *Platforms) tile(platform, along int) Point {
	if p.View == AlongY {
		return p.At.Add(platform, along)
	}
	return p.At.Add(along, platform)
}

// BuildStation builds platforms or a waypoint: on free land, over straight track that runs their way, or over others of the same Station.
func (m *Map) BuildStation(id TypeID, p Platforms) (Station, error) {
	e, err := m.catalog.entry(id, KindStation)
	if err != nil {
		return Station{}, err
	}
	p.Count, p.Length = cmp.Or(p.Count, 1), cmp.Or(p.Length, 1)
	b, to, err := m.checkPlatforms(e, &p)
	if err != nil {
		return Station{}, err
	}
	if _, err := m.catalog.checkTrack(resolve.Train, p.Track); err != nil {
		return Station{}, fmt.Errorf("cannot build %v: %w", e, err)
	}
	section, err := freeSection(e, to)
	if err != nil {
		return Station{}, err
	}
	m.extend(to, b)
	// Sets see the Station grow tile by tile, but at its full size.
	to.set(feature.StationFacilities, 0, 0, to.values.get(feature.StationFacilities, 0, 0)|hasPlatforms)
	to.setSize(to.Area())
	plan := e.railStation().plan(p.Count, p.Length)
	state := siteState{rail: uint8(p.Track) + 1}
	for platform := range p.Count {
		for along := range p.Length {
			number := plan(platform, along)&^1 | p.View
			if !b.isWaypoint() {
				state.random = uint8(m.randomBits() & platformRandomBits)
				number = m.chooseTileNumber(b, &p, platform, along, number)
			}
			state.shape = uint16(section)<<8 | uint16(number)
			t := m.place(e, to, p.tile(platform, along), state)
			if !b.isWaypoint() {
				m.signalStop(t, stationBuilt)
			}
		}
	}
	Station{to}.survey()
	return Station{to}, nil
}

// checkPlatforms returns a new Building for them, and the one that they are to be part of.
func (m *Map) checkPlatforms(e *entry, p *Platforms) (b, to *Building, err error) {
	spec := e.railStation()
	if err := checkView(e, "view", p.View, int(AlongY)+1); err != nil {
		return nil, nil, err
	}
	switch {
	case p.Count < 0 || p.Length < 0 || !p.Unchecked && !spec.Allows(p.Count, p.Length):
		return nil, nil, fmt.Errorf("cannot build %v with %d platforms of length %d: it does not come in that size", e, p.Count, p.Length)
	case !m.contains(p.At) || !m.contains(p.tile(p.Count-1, p.Length-1)):
		return nil, nil, misfit(e, p.At, "it would run off the map")
	}
	b, err = m.newBuilding(e, Area{p.At, p.tile(p.Count-1, p.Length-1)}, p.Placement)
	if err != nil {
		return nil, nil, err
	}
	to = p.Join.Building
	for at := range b.Area().Points() {
		switch t := m.site(at); {
		case t != nil && t.kind == KindStation && cmp.Or(to, t.building) == t.building:
			to = t.building
		case t != nil && t.railPieces() == RailX<<p.View:
		default:
			if err := m.checkFree(e, at); err != nil {
				return nil, nil, err
			}
		}
	}
	to = cmp.Or(to, b)
	if err := m.checkJoin(b, to); err != nil || p.Unchecked {
		return b, to, err
	}
	for at := range b.Area().Points() {
		if err := m.checkPlatformSlope(b, p, at); err != nil {
			return nil, nil, err
		}
	}
	if spec.Waypoint {
		return b, to, nil
	}
	return b, to, m.inMenu(e.id, p.View, p.Owner).checkOffered()
}

func (m *Map) checkPlatformSlope(b *Building, p *Platforms, at Point) error {
	e, level := b.entry, m.top(p.At)
	if b.isWaypoint() {
		level = m.top(at)
	}
	if err := cmp.Or(m.checkLevel(e, at, level), m.checkEntrances(e, at, tileEdges[p.View], tileEdges[p.View+2])); err != nil || b.isWaypoint() {
		return err
	}
	slope, _ := m.Slope(at)
	alongTrack, along, across := slope, at.X-p.At.X, at.Y-p.At.Y
	if p.View == AlongY {
		alongTrack, along, across = slope&^(RaisedWest|RaisedEast)|slope&RaisedWest<<2|slope&RaisedEast>>2, across, along
	}
	s := m.planPlatform(b, at)
	s.self.shape = hasAxis | uint16(p.View)
	answer := s.ask(feature.StationSlopeCheck, uint32(slope<<4|alongTrack), uint32(p.Count<<24|p.Length<<16|across<<8|along), noSlot)
	if answer == cargoset.Failed {
		return nil
	}
	return slopeRefusal(e, at, answer)
}

// hasAxis is in the shape of a platform that is not yet built, while its slope is checked.
const hasAxis = 1 << 8

// planPlatform makes the subject a tile that has no Station yet, and so belongs to the nearest town.
func (m *Map) planPlatform(b *Building, at Point) *subject {
	s := &m.subject
	s.planned.building = Building{entry: b.entry, town: m.nearestTown(at), buildingState: b.buildingState}
	return s.plan(b.entry, &s.planned.building, at)
}

// freeSection returns the number for new tiles. Only when a Station has run out do they share one with others of their Type.
func freeSection(e *entry, b *Building) (uint8, error) {
	if !e.railStation().custom {
		return 0, nil
	}
	var users [0x100]*entry
	for t := range b.sites {
		if t.kind == KindStation {
			users[t.section()] = t.entry
		}
	}
	for _, user := range [...]*entry{nil, e} {
		if i := slices.Index(users[1:0xFF], user); i >= 0 {
			return uint8(i + 1), nil
		}
	}
	return 0, fmt.Errorf("cannot build %v: the station has as many parts as it can, 254", e)
}

// plan returns what gives the tile numbers for a size.
func (r *RailStation) plan(count, length int) func(platform, along int) uint8 {
	for _, plan := range slices.Backward(r.Plans) {
		if len(plan) == count && len(plan[0]) == length {
			return func(platform, along int) uint8 { return plan[platform][along] }
		}
	}
	const bare, building, farRoof, nearRoof = 0, 2, 4, 6
	return func(platform, along int) uint8 {
		// Roofs span two platforms, so an odd one out stands alone, with the building in its middle.
		alone := platform == 0 && count%2 == 1
		switch {
		case length == 1 && platform == (count-1)/2, length > 1 && alone && along == (length-1)/2:
			return building
		case length == 1, alone, length > 4 && (along == 0 || along == length-1):
			return bare
		case (count-platform)%2 == 0:
			return farRoof
		}
		return nearRoof
	}
}

// chooseTileNumber lets a set replace the planned one.
func (m *Map) chooseTileNumber(b *Building, p *Platforms, platform, along int, planned uint8) uint8 {
	info := uint32(planned) << 24
	for i, n := range [...]int{along, p.Length - along - 1, platform, p.Count - platform - 1, p.Length, p.Count} {
		info |= uint32(min(n, 0xF)) << (4 * i)
	}
	if answer := m.planPlatform(b, p.tile(platform, along)).ask(feature.StationTileType, info, 0, noSlot); answer <= 0xFF {
		return uint8(answer)&^1 | p.View
	}
	return planned
}
