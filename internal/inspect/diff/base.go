package diff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/coverage"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// BaseSprites are consecutive sprites of the game's own that a set replaces, and that differ in the same way.
// They are Added if only the new version replaces them.
type BaseSprites struct {
	// First is the game's number for it.
	First  int    `json:"first"`
	Count  int    `json:"count"`
	Status Status `json:"status"`

	// ids are those that have pictures.
	ids []spriteset.SpriteID
}

// Title returns their numbers.
func (b BaseSprites) Title() string {
	if b.Count == 1 {
		return fmt.Sprint("base sprite ", b.First)
	}
	return fmt.Sprintf("base sprites %d to %d", b.First, b.First+b.Count-1)
}

// baseSprites compares the replacements, but for those that are compared as vehicles.
func (c *comparison) baseSprites(r *Report) {
	ids := slices.Concat(coverage.Replaced(c.before.set), coverage.Replaced(c.after.set))
	slices.Sort(ids)
	ofVehicles := c.after.ofVehicles()
	ids = slices.DeleteFunc(slices.Compact(ids), func(id spriteset.SpriteID) bool { return ofVehicles[id] })
	r.BaseSpritesCompared = len(ids)
	for i, status := range parallel.Map(ids, c.baseSprite, nil) {
		number := int(c.after.set.Catalog.Numbering().Number(resolve.Recolour(ids[i])))
		switch n := len(r.BaseSprites) - 1; {
		case status == "":
			continue
		case n < 0 || r.BaseSprites[n].Status != status || r.BaseSprites[n].First+r.BaseSprites[n].Count != number:
			r.BaseSprites = append(r.BaseSprites, BaseSprites{First: number, Status: status})
		}
		run := &r.BaseSprites[len(r.BaseSprites)-1]
		run.Count++
		if !c.before.isMap(ids[i]) && !c.after.isMap(ids[i]) {
			run.ids = append(run.ids, ids[i])
		}
	}
}

func (v *version) isMap(id spriteset.SpriteID) bool {
	_, err := v.set.MapIn(id)
	return err == nil
}

// baseSprite returns no Status for one that looks the same.
func (c *comparison) baseSprite(id spriteset.SpriteID) Status {
	switch {
	case c.before.sprite(id) == c.after.sprite(id) && c.before.mapIn(id) == c.after.mapIn(id):
		return ""
	case c.before.set.Catalog.Replaced(id) == id:
		return Added
	case c.after.set.Catalog.Replaced(id) == id:
		return Removed
	}
	return Changed
}

// Icon is a cargo whose icon differs.
type Icon struct {
	Cargo  string `json:"cargo"`
	Status Status `json:"status"`

	before, after []spriteset.SpriteID
}

// Title names it.
func (i Icon) Title() string { return "icon of " + i.Cargo }

func (c *comparison) icons(r *Report) {
	olds, news := coverage.Icons(c.before.set), coverage.Icons(c.after.set)
	labels := slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))
	slices.Sort(labels)
	for _, label := range slices.Compact(labels) {
		old, had := olds[label]
		latest, has := news[label]
		icon := Icon{label.String(), Changed, []spriteset.SpriteID{old}, []spriteset.SpriteID{latest}}
		switch {
		case !had:
			icon.Status, icon.before = Added, nil
		case !has:
			icon.Status, icon.after = Removed, nil
		case c.before.sprite(old) == c.after.sprite(latest):
			continue
		}
		r.Icons = append(r.Icons, icon)
	}
}
