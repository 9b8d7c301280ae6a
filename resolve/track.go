package resolve

import (
	"math"
	"slices"
)

// TrackID numbers a [TrackType] among the Catalog's rail types, or among its road types.
type TrackID uint8

// MaxTracks is how many rail types there can be, and how many road types.
const MaxTracks = 64

// TrackMask is a set of rail types or of road types: bit n stands for TrackID n.
type TrackMask uint64

// Has reports whether the type is in the set.
func (m TrackMask) Has(track TrackID) bool { return m>>track&1 != 0 }

// TrackType describes a type of railway, road or tramway. One with no Label is an unused slot.
type TrackType struct {
	Label Label
	// Aliases are other labels that it stands in for.
	Aliases  []Label
	Tram     bool
	Catenary bool
	// Powered are the types on which its vehicles have power, and Compatible the
	// rail types on which they can roll.
	Powered, Compatible TrackMask
	Badges              []string
}

var noTrack TrackType

func (c *Catalog) track(kind Kind, id TrackID) *TrackType {
	if tracks := c.Tracks(kind); int(id) < len(tracks) {
		return &tracks[id]
	}
	return &noTrack
}

// FindTrack returns the type of railway, road or tramway that has a label, or else stands in for it.
func (c *Catalog) FindTrack(kind Kind, label Label) (TrackID, bool) {
	tracks := c.Tracks(kind)
	i := slices.IndexFunc(tracks, func(t TrackType) bool { return t.Label == label })
	if i < 0 {
		i = slices.IndexFunc(tracks, func(t TrackType) bool { return slices.Contains(t.Aliases, label) })
	}
	return TrackID(max(i, 0)), i >= 0 && label != ""
}

// poweredOn returns the tracks on which a type of vehicle has power.
func (c *Catalog) poweredOn(t *VehicleType) (powered TrackMask) {
	for id, track := range c.Tracks(t.Kind) {
		if t.Tracks.Has(TrackID(id)) {
			powered |= track.Powered
		}
	}
	return powered
}

// trackTable returns the asking set's table for the track under a vehicle, and that track.
func (s *scope) trackTable(v *Vehicle) ([]Label, *TrackType) {
	env, track := s.match.env, s.match.catalog.track(v.kind(), v.track)
	switch {
	case v.kind() == Train:
		return env.RailTable, track
	case track.Tram:
		return env.TramTable, track
	}
	return env.RoadTable, track
}

// trackDetails is variable 4A.
func (s *scope) trackDetails(v *Vehicle, _ uint32) uint32 {
	if !v.kind().OnGround() {
		return 0
	}
	table, track := s.trackTable(v)
	number := uint8(v.track)
	if len(table) > 0 {
		number = uint8(slices.Index(table, track.Label))
	}
	return uint32(number) | bit(v.kind() == Road || v.match.poweredOn.Has(v.track))<<8 | bit(track.Catenary)<<9
}

// trackTest is variable 63: how vehicles made for one type of track fare on that under this vehicle.
func (s *scope) trackTest(v *Vehicle, number uint32) uint32 {
	const known, compatible, powered, same = 1, 2, 4, 8
	table, under := s.trackTable(v)
	id, ok := TrackID(number), true
	if len(table) > 0 {
		if ok = int(id) < len(table); ok {
			id, ok = s.match.catalog.FindTrack(v.kind(), table[id])
		}
	}
	named := s.match.catalog.track(v.kind(), id)
	switch {
	case !ok || named.Label == "" || named.Tram != under.Tram:
		return 0
	case id == v.track:
		return known | compatible | powered | same
	case v.kind() == Road:
		return known | (compatible|powered)*bit(named.Powered.Has(v.track))
	}
	return known | compatible*bit(named.Compatible.Has(v.track)) | powered*bit(named.Powered.Has(v.track))
}

// trackBadge is variable 65.
func (s *scope) trackBadge(v *Vehicle, number uint32) uint32 {
	if !v.kind().OnGround() {
		return math.MaxUint32
	}
	_, track := s.trackTable(v)
	return s.hasBadge(track.Badges, number)
}
