package feature

import (
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Today. A solver varies the Year and the Day, and the others follow.
var (
	Year = define(Quantity{Name: "year", Owner: Shared, Changes: WithYear, Most: game.MaxYear})
	// Day counts from 0 as in a leap year, so that each value has one month and day of the month.
	Day = define(Quantity{Name: "day", Owner: Shared, Changes: WithDay, Most: 365})

	Date       = define(Quantity{Name: "date", Owner: Shared, Changes: WithDay, Most: uint32(game.LastDate), Twin: call(DateOf, Year, Day)})
	LeapYear   = define(Quantity{Name: "leap year", Owner: Shared, Changes: WithYear, Most: 1, Twin: call(isLeapYear, Year, number(0))})
	Month      = define(Quantity{Name: "month", Owner: Shared, Changes: WithMonth, Most: 11, Twin: lookUp(Day, months...)})
	DayOfMonth = define(Quantity{Name: "day of the month", Owner: Shared, Changes: WithDay, Most: 30, Twin: lookUp(Day, daysOfMonth...)})
	DayOfYear  = define(Quantity{Name: "day of the year", Owner: Shared, Changes: WithDay, Most: 365, Twin: call(dayOfYear, Day, LeapYear)})
)

// LeapDay is the [Day] of 29 February. In other years it is taken for the day after.
const LeapDay = 31 + 28

// months and daysOfMonth count from 0, for each Day.
var months, daysOfMonth = func() (months, days []uint32) {
	for month, length := range []uint32{31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31} {
		for day := range length {
			months, days = append(months, uint32(month)), append(days, day)
		}
	}
	return months, days
}()

var (
	isLeapYear = &symbolic.Function{Name: "leap", Most: 1, Apply: func(year, _ uint32) uint32 {
		if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
			return 1
		}
		return 0
	}}
	dayOfYear = &symbolic.Function{Name: "day of the year", Rising: true, Apply: func(day, leap uint32) uint32 {
		if day > LeapDay && leap == 0 {
			return day - 1
		}
		return day
	}}
	// DateOf takes a Year and a Day. It runs for every halving of a range of dates, so it does without package time.
	DateOf = &symbolic.Function{Name: "date", Rising: true, Apply: func(year, day uint32) uint32 {
		leapDays := (year+3)/4 - (year+99)/100 + (year+399)/400
		return 365*year + leapDays + dayOfYear.Apply(day, isLeapYear.Apply(year, 0))
	}}
)

// The oldest variables count from 1920, and their years stop at 2090.
const baseYear, baseDate, lastOldYear = 1920, 701265, 2090

func daysSince1920(date Formula) Formula {
	return difference(greatest(date, number(baseDate)), number(baseDate))
}

func yearsSince1920(year Formula) Formula {
	return difference(least(greatest(year, number(baseYear)), number(lastOldYear)), number(baseYear))
}
