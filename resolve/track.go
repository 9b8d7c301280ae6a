package resolve

import (
	"math"
	"math/bits"
	"slices"
)

// TrackID numbers a [TrackType] among the Catalog's rail types, or among its road types.
type TrackID uint8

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

// lastTrack is the greatest TrackID that a vehicle can be on.
func (c *Catalog) lastTrack(kind Kind) TrackID { return TrackID(max(len(c.Tracks(kind)), 1) - 1) }

func (t *VehicleType) firstTrack() TrackID { return TrackID(bits.TrailingZeros64(uint64(t.Tracks))) }

// trackType returns the type in the low byte of a parameter, among those for the vehicle's kind.
func (v *Vehicle) trackType(param uint32) *TrackType {
	return v.match.catalog.track(v.kind(), TrackID(param))
}

func (s *subject) trackNumber(v *Vehicle, track uint32) uint32 {
	return uint32(element(element(s.env.trackNumbers[:], uint32(v.kind()), nil), track, 0))
}

// trackSuits says how vehicles made for the set's type of track in the second byte fare on the type in the first.
func (s *subject) trackSuits(v *Vehicle, param uint32) uint32 {
	const known, compatible, powered, same = 1, 2, 4, 8
	on, under := TrackID(param), v.trackType(param)
	table := s.env.trackTable(v.kind(), under)
	id, ok := TrackID(param>>8), v.kind() == Train // only rail types have numbers without a table
	if len(table) > 0 {
		id, ok = v.match.catalog.FindTrack(v.kind(), element(table, param>>8, ""))
	}
	named := v.trackType(uint32(id))
	switch {
	case !ok || named.Label == "" || named.Tram != under.Tram:
		return 0
	case id == on:
		return known | compatible | powered | same
	case v.kind() == Road:
		return known | (compatible|powered)*bit(named.Powered.Has(on))
	}
	return known | compatible*bit(named.Compatible.Has(on)) | powered*bit(named.Powered.Has(on))
}

func (s *subject) trackHasBadge(v *Vehicle, param uint32) uint32 {
	number := param >> 8
	if int(number) >= len(s.env.BadgeTable) {
		return math.MaxUint32
	}
	return bit(slices.Contains(v.trackType(param).Badges, s.env.BadgeTable[number]))
}
