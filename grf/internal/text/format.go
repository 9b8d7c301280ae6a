package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/game"
)

// style is a way of printing a value.
type style uint8

const (
	asNumber style = iota
	asHex
	asMoney
	asSpeed
	asPower
	asForce
	asWeight
	asShortWeight
	asVolume
	asShortVolume
	asDay
	asMonth
	asOldDay // counted from 1920
	asOldMonth
	asStation
	asString
	asCargoName
	asCargoAmount
	asCargoUnits
	asCargoNumber
)

// hasAmount reports whether the value is a cargo, and a second one says how much of it.
func (s style) hasAmount() bool { return s > asCargoName }

// format says how many bytes a code takes from the stack, and how it prints them.
type format struct {
	size   int
	signed bool
	style  style
}

// The codes that the game's own strings use.
const (
	comma  code = 0x7E
	volume code = 0x87
	weight code = 0x9A0D
)

// format returns the zero value for a code that prints no value.
func (c code) format() format {
	if c >= ' ' && c < 0x7B { // Most codes are letters.
		return format{}
	}
	return formats[c]
}

var formats = map[code]format{
	0x7B:        {4, true, asNumber},
	0x7C:        {2, true, asNumber},
	0x7D:        {1, true, asNumber},
	comma:       {2, false, asNumber},
	0x7F:        {4, true, asMoney},
	stackString: {2, false, asString},
	0x82:        {2, false, asOldDay},
	0x83:        {2, false, asOldMonth},
	0x84:        {2, true, asSpeed},
	volume:      {2, true, asVolume},
	0x9A01:      {8, true, asMoney},
	0x9A06:      {1, false, asHex},
	0x9A07:      {2, false, asHex},
	0x9A08:      {4, false, asHex},
	0x9A0B:      {8, false, asHex},
	0x9A0C:      {2, false, asStation},
	weight:      {2, false, asWeight},
	0x9A16:      {4, false, asDay},
	0x9A17:      {4, false, asMonth},
	0x9A18:      {2, false, asPower},
	0x9A19:      {2, true, asShortVolume},
	0x9A1A:      {2, false, asShortWeight},
	0x9A1B:      {2, false, asCargoAmount},
	0x9A1C:      {2, false, asCargoUnits},
	0x9A1D:      {2, false, asCargoNumber},
	0x9A1E:      {2, false, asCargoName},
	0x9A21:      {4, false, asForce},
}

const (
	// noBreak keeps a number with its unit.
	noBreak      = "\u00A0"
	litresInUnit = 1000
)

// format prints a number in the game's default units: metric, with pounds sterling.
func (l *Language) format(s style, n int64) string {
	const kmhInMph, metricInImperialHP, mphParts = 1.609344, 1.01387, 16
	w := l.words()
	in := func(n int64, unit string) string { return l.grouped(n) + noBreak + unit }
	switch s {
	case asHex:
		return fmt.Sprintf("0x%X", uint64(n))
	case asMoney:
		digits, isDebt := strings.CutPrefix(l.grouped(n), "-")
		if isDebt {
			return "-£" + digits
		}
		return "£" + digits
	case asSpeed: // The game's ConvertKmhishSpeedToDisplaySpeed has no sign.
		return in(int64(float64(uint32(n*10))*kmhInMph)/mphParts, w.kmh)
	case asPower:
		return in(int64(math.Round(float64(n)*metricInImperialHP)), w.hp)
	case asForce:
		return in(int64(math.Round(float64(n)/1000)), "kN")
	case asWeight:
		return in(n, w.unit(tonnes, n))
	case asShortWeight:
		return in(n, "t")
	case asVolume:
		return in(n*litresInUnit, w.unit(litres, n*litresInUnit))
	case asShortVolume:
		return in(n*litresInUnit, "l")
	case asOldDay, asOldMonth:
		return l.format(s-asOldDay+asDay, n+int64(game.DateOf(1920, 1, 1)))
	case asDay:
		day := dateOf(n).Time()
		return fmt.Sprintf("%s %.3s %d", ordinal(day.Day()), day.Month(), day.Year())
	case asMonth:
		day := dateOf(n).Time()
		return fmt.Sprintf("%s %d", day.Month(), day.Year())
	case asStation:
		return "unknown station"
	}
	return l.grouped(n)
}

func dateOf(days int64) game.Date { return game.Date(min(days, int64(game.LastDate))) }

func ordinal(day int) string {
	suffix := "th"
	if ones := day % 10; ones >= 1 && ones <= 3 && day/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[ones-1]
	}
	return strconv.Itoa(day) + suffix
}

// grouped uses the game's mark for thousands, which is not always the one that locale tables have.
func (l *Language) grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + l.thousands + digits[at:]
	}
	return digits
}
