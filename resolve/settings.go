package resolve

import (
	"cmp"

	"github.com/newgrf-go/newgrf/grf/rules"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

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
	// Seasons, if set, has the snow line by month and day, both from 0. It takes the place of the Rules'.
	Seasons *[12][31]uint8
	// CacheSize is how many matches stay compiled; 0 means 8,192.
	CacheSize int
}

// SnowLine returns the height level on a day, or 255 if no land can be high enough for snow.
func (s Settings) SnowLine(date Date) uint8 {
	level := cmp.Or(s.Rules.SnowLine, uint8(feature.SnowLine.Default))
	if s.Seasons != nil {
		day := game.CalendarOf(game.NearestDate(date))
		level = s.Seasons[day.Month][day.DayOfMonth]
	}
	if level > cmp.Or(s.Rules.HeightLimit, game.DefaultHeightLimit) {
		return game.NoSnow
	}
	return level
}
