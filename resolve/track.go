package resolve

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
