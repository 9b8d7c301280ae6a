package resolve

import "time"

// Date counts days from 1 January of year 0, in the Gregorian calendar.
type Date int32

const (
	secondsPerDay = 24 * 60 * 60
	unixEpoch     = 719528 // 1 January 1970

	// The oldest variables count from 1920, and their years stop at 2090.
	baseYear      = 1920
	baseDate Date = 701265
	lastYear      = 2090
)

// DefaultDate is 1 January 1950, when a new game starts.
const DefaultDate Date = 712223

// MaxYear is the last year that the game's calendar has.
const MaxYear = 5_000_000

// lastDate is 31 December of MaxYear.
const lastDate Date = MaxYear*365 + MaxYear/4 - MaxYear/100 + MaxYear/400 + 365

// DateOf returns the Date of a day. One before year 0 or after [MaxYear] gives the first or last day that there is.
func DateOf(year int, month time.Month, day int) Date {
	year = min(max(year, -1), MaxYear+1)
	days := time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + unixEpoch
	return Date(min(max(days, 0), int64(lastDate)))
}

// held returns the nearest day in the game's calendar.
func (d Date) held() Date { return min(max(d, 0), lastDate) }

// Time returns the start of the day, in UTC.
func (d Date) Time() time.Time { return time.Unix((int64(d)-unixEpoch)*secondsPerDay, 0).UTC() }

// Year returns the year that the day is in.
func (d Date) Year() int { return d.Time().Year() }

func (d Date) String() string { return d.Time().Format(time.DateOnly) }

func (d Date) sinceBase() uint32 { return uint32(max(d, baseDate) - baseDate) }

func yearsSinceBase(year int) uint32 { return uint32(min(max(year, baseYear), lastYear) - baseYear) }

// calendar is a Date taken apart, once for all lookups on that day.
type calendar struct {
	date Date
	year int
	// details is variable 02: month, day of the month, leap year and day of the year.
	details uint32
	// daysLeftInMonth and daysLeftInYear are 0 on the last day.
	daysLeftInMonth, daysLeftInYear uint32
}

func calendarOf(d Date) calendar {
	t := d.Time()
	year, month, day := t.Date()
	c := calendar{
		date:            d,
		year:            year,
		details:         uint32(month-1) | uint32(day-1)<<8 | uint32(t.YearDay()-1)<<16,
		daysLeftInMonth: uint32(DateOf(year, month+1, 0) - d),
		daysLeftInYear:  uint32(DateOf(year, time.December, 31) - d),
	}
	if uint32(t.YearDay())+c.daysLeftInYear == 366 {
		c.details |= 1 << 15
	}
	return c
}
