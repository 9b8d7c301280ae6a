// Package rules holds the lesser settings of a game that sets can ask about while they load.
package rules

// Rules are named for how they differ from the zero value. That is the game's
// defaults, but on a map of 128 by 128 tiles and with airports that never
// expire. The comments give the settings' names in openttd.cfg.
type Rules struct {
	// MapWidth and MapHeight are powers of two, in tiles, from 64 to 4096; 0 means 128.
	MapWidth, MapHeight int
	HeightLimit         uint8 // map_height_limit, in levels; 0 means 30
	SnowLine            uint8 // snow_line_height, in levels; 0 means 10
	FreightWeight       uint8 // freight_trains, a multiplier; 0 means 1
	PlaneSlowdown       uint8 // plane_speed, a divisor from 1 to 4; 0 means 4

	AirportsExpire      bool // never_expire_airports is off
	AirportNoise        bool // station_noise_level
	FixedSignalSide     bool // train_signal_side is not that of the road traffic
	Inflation           bool // inflation
	NoBuildingOnSlopes  bool // build_on_slopes is off
	NoElectricRail      bool // disable_elrails: electric trains run on plain rail
	NoGradualLoading    bool // gradual_loading is off
	NoImprovedLoading   bool // improved_load is off
	NoTownRoads         bool // allow_town_roads is off
	NoWagonSpeedLimits  bool // wagon_speed_limits is off
	SharedVehicleIDs    bool // dynamic_engines is off: a later set changes an earlier one's vehicles
	ShortBridges        bool // max_bridge_length is 16 or less
	VehiclesNeverExpire bool // never_expire_vehicles
}
