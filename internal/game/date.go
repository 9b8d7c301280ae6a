package game

import "time"

// Date counts days from 1 January of year 0, in the Gregorian calendar.
type Date int32

const (
	secondsPerDay = 24 * 60 * 60
	unixEpoch     = 719528 // 1 January 1970
)

// DefaultDate is 1 January 1950, when a new game starts.
const DefaultDate Date = 712223

// MaxYear is the last year that the game's calendar has.
const MaxYear = 5_000_000

// LastDate is 31 December of MaxYear.
const LastDate Date = MaxYear*365 + MaxYear/4 - MaxYear/100 + MaxYear/400 + 365

// DateOf returns the Date of a day. One before year 0 or after [MaxYear] gives the first or last day that there is.
func DateOf(year int, month time.Month, day int) Date {
	year = min(max(year, -1), MaxYear+1)
	days := time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + unixEpoch
	return Date(min(max(days, 0), int64(LastDate)))
}

// NearestDate returns the nearest day in the game's calendar.
func NearestDate(d Date) Date { return min(max(d, 0), LastDate) }

// Time returns the start of the day, in UTC.
func (d Date) Time() time.Time { return time.Unix((int64(d)-unixEpoch)*secondsPerDay, 0).UTC() }

// Year returns the year that the day is in.
func (d Date) Year() int { return d.Time().Year() }

func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// Calendar is a Date taken apart, once for all lookups on that day. Months and days count from 0.
type Calendar struct {
	Date                               Date
	Year, Month, DayOfMonth, DayOfYear uint32
	DaysLeftInMonth, DaysLeftInYear    uint32
}

// CalendarOf takes a Date apart.
func CalendarOf(d Date) Calendar {
	t := d.Time()
	year, month, day := t.Date()
	return Calendar{
		Date: d, Year: uint32(year), Month: uint32(month - 1), DayOfMonth: uint32(day - 1), DayOfYear: uint32(t.YearDay() - 1),
		DaysLeftInMonth: uint32(DateOf(year, month+1, 0) - d),
		DaysLeftInYear:  uint32(DateOf(year, time.December, 31) - d),
	}
}

// IsLeap reports whether the year has 366 days.
func (c *Calendar) IsLeap() bool { return c.DayOfYear+c.DaysLeftInYear == 365 }
