package diff

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/resolve"
)

// Details are the changes to a vehicle or tile type that no picture shows: to its ID, name, dates and statistics.
type Details struct {
	choose.Identity
	Changes []string `json:"changes"`
}

// figure is one line of the purchase window.
type figure struct{ name, value, unit string }

var english = message.NewPrinter(language.English)

func identityChanges(was, is choose.Identity) (changes []string) {
	if was.Number != is.Number {
		changes = append(changes, fmt.Sprintf("ID %d to %d, which breaks saved games", was.Number, is.Number))
	}
	if was.GRFID != is.GRFID {
		changes = append(changes, fmt.Sprintf("GRFID %s to %s, which breaks saved games", was.GRFID, is.GRFID))
	}
	if was.Name != is.Name {
		changes = append(changes, fmt.Sprintf("name “%s” to “%s”", was.Name, is.Name))
	}
	return changes
}

func (c *comparison) details(p pair) []string {
	changes := identityChanges(choose.Identify(p.before.Type), choose.Identify(p.after.Type))
	before := c.before.figures(p.before)
	for i, latest := range c.after.figures(p.after) {
		if before[i] != latest {
			changes = append(changes, fmt.Sprintf("%s %s to %s%s", latest.name, before[i].value, latest.value, latest.unit))
		}
	}
	return changes
}

// figures returns the same lines for any vehicle, as they are on the day that it appears.
func (v *version) figures(u *vehicles.Unit) []figure {
	v.pricing.Lock()
	defer v.pricing.Unlock()
	v.world.SetDate(trains.Introduced(u.Type))
	s := v.world.TypeStatistics(u.ID)
	retired := "never"
	if u.Type.Retired != 0 {
		retired = u.Type.Retired.String()
	}
	return []figure{
		{"introduction", u.Type.Introduced.String(), ""},
		{"retirement", retired, ""},
		{"life", fmt.Sprint(u.Type.Life), " years"},
		{"cost", english.Sprintf("£%d", s.Cost), ""},
		{"running cost", english.Sprintf("£%d", s.RunningCost), " a year"},
		{"speed", english.Sprintf("%d", s.Speed), " km/h"},
		{"speed at sea", english.Sprintf("%d", s.SeaSpeed), " km/h"},
		{"speed on canals", english.Sprintf("%d", s.CanalSpeed), " km/h"},
		{"power", english.Sprintf("%d", s.Power), " hp"},
		{"weight", english.Sprintf("%d", s.Weight), " t"},
		{"tractive effort", english.Sprintf("%d", s.TractiveEffort), " kN"},
		{"range", english.Sprintf("%d", s.Range), " tiles"},
		{"capacity", v.perCargo(s, func(c resolve.Capacity) int { return c.Units }), ""},
		{"loading speed", v.perCargo(s, func(c resolve.Capacity) int { return c.LoadingSpeed }), ""},
	}
}

func (v *version) perCargo(s resolve.Statistics, amount func(resolve.Capacity) int) string {
	if len(s.Capacities) == 0 {
		return "none"
	}
	var amounts []string
	for _, c := range s.Capacities {
		amounts = append(amounts, english.Sprintf("%d %s", amount(c), v.set.Catalog.Cargo(c.Cargo).Label.String()))
	}
	return strings.Join(amounts, " and ")
}
