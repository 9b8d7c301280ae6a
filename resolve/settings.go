package resolve

import "github.com/newgrf-go/newgrf/grf/rules"

// Settings are the game's, fixed for the life of a Catalog. The zero value is a good default.
type Settings struct {
	Version Version
	// Release is what sets read from variable 21, to imitate another release of
	// the same Version; 0 means [Version.Number].
	Release uint32
	Climate Climate
	// DriveOnLeft is the side that road traffic keeps.
	DriveOnLeft bool
	// Rules are the lesser settings. Statistics follow FreightWeight, NoWagonSpeedLimits and NoGradualLoading.
	Rules rules.Rules
	// CacheSize is how many matches stay compiled; 0 means 8,192.
	CacheSize int
}
