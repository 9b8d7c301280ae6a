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
	// SpeedLimit is in the unit of [Consist.SetSpeed]; 0 means none.
	SpeedLimit uint16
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

func (e *Environment) trackTable(kind Kind, track *TrackType) []Label {
	switch {
	case kind == Train:
		return e.RailTable
	case track.Tram:
		return e.TramTable
	}
	return e.RoadTable
}

// trackNumbers returns a set's own number for each type of track, or 0xFF.
func (c *Catalog) trackNumbers(kind Kind, env *Environment) []uint8 {
	numbers := make([]uint8, len(c.Tracks(kind)))
	for id := range numbers {
		track := c.track(kind, TrackID(id))
		if numbers[id] = uint8(id); len(env.trackTable(kind, track)) > 0 {
			numbers[id] = uint8(slices.Index(env.trackTable(kind, track), track.Label))
		}
	}
	return numbers
}

// trackDetails is variable 4A.
func (s *scope) trackDetails(v *Vehicle, _ uint32) uint32 {
	if int(v.Track()) >= len(s.match.trackNumbers) {
		return 0
	}
	powered := v.kind() == Road || v.match().poweredOn.Has(v.Track())
	return uint32(s.match.trackNumbers[v.Track()]) | bit(powered)<<8 | bit(v.trackType().Catenary)<<9
}

func (v *Vehicle) trackType() *TrackType { return v.match().catalog.track(v.kind(), v.Track()) }

// trackTest is variable 63: how vehicles made for one type of track fare on that under this vehicle.
func (s *scope) trackTest(v *Vehicle, number uint32) uint32 {
	const known, compatible, powered, same = 1, 2, 4, 8
	under := v.trackType()
	table := s.match.env.trackTable(v.kind(), under)
	id, ok := TrackID(number), v.kind() == Train // only rail types have numbers without a table
	if len(table) > 0 {
		if ok = int(id) < len(table); ok {
			id, ok = s.match.catalog.FindTrack(v.kind(), table[id])
		}
	}
	named := s.match.catalog.track(v.kind(), id)
	switch {
	case !ok || named.Label == "" || named.Tram != under.Tram:
		return 0
	case id == v.Track():
		return known | compatible | powered | same
	case v.kind() == Road:
		return known | (compatible|powered)*bit(named.Powered.Has(v.Track()))
	}
	return known | compatible*bit(named.Compatible.Has(v.Track())) | powered*bit(named.Powered.Has(v.Track()))
}

// trackBadge is variable 65.
func (s *scope) trackBadge(v *Vehicle, number uint32) uint32 {
	if !v.kind().OnGround() {
		return math.MaxUint32
	}
	return s.hasBadge(v.trackType().Badges, number)
}
