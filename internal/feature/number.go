package feature

// Number is the format's number for a feature.
type Number uint8

// The features.
const (
	Trains Number = iota
	RoadVehicles
	Ships
	Aircraft
	Stations
	Canals
	Bridges
	Houses
	GlobalSettings
	IndustryTiles
	Industries
	Cargoes
	Sounds
	Airports
	Signals
	Objects
	RailTypes
	AirportTiles
	RoadTypes
	TramTypes
	RoadStops
	Badges

	// Count is how many there are.
	Count
)

// IsVehicle reports whether it is one of the four kinds of vehicle.
func (n Number) IsVehicle() bool { return n <= Aircraft }

// KnownTo reports whether a major version of the game has the feature.
func (n Number) KnownTo(version uint8) bool {
	since := [Count]uint8{RoadStops: 14, Badges: 15}
	return n < Count && version >= since[n]
}
