package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// listedTile is an element of "list --json" for a tile Type.
type listedTile struct {
	id tile.TypeID

	Kind    string          `json:"kind"`
	Number  int             `json:"number"`
	Name    string          `json:"name"`
	Year    int             `json:"year"`
	Cargoes []resolve.Label `json:"cargoes"`
	GRFID   string          `json:"grfid"`
	Retired *int            `json:"retired"`

	Class       string        `json:"class"`
	Label       resolve.Label `json:"label,omitempty"`
	Waypoint    bool          `json:"waypoint,omitempty"`
	Description string        `json:"description,omitempty"`
	// Views has the tiles along X and Y of each. Track has none.
	Views [][2]int `json:"views"`
}

func (t *listedTile) row() []string {
	size := "-"
	if len(t.Views) > 0 {
		size = fmt.Sprintf("%dx%d", t.Views[0][0], t.Views[0][1])
	}
	return []string{
		t.Kind, fmt.Sprint(t.Number), t.Name, cmp.Or(t.Class, "-"), orDash(t.Year), size, orDash(len(t.Views)), strings.Trim(fmt.Sprint(t.Cargoes), "[]"),
	}
}

// listTiles takes a year of 0 for none.
func listTiles(c *tile.Catalog, ids []tile.TypeID, dealingIn string, year int) (tiles []listedTile, err error) {
	var wanted resolve.Label
	if dealingIn != "" {
		cargo, err := naming.Cargo(c.Game(), dealingIn)
		if err != nil {
			return nil, err
		}
		wanted = c.Game().Cargo(cargo).Label
	}
	menu, err := c.NewMap(tile.Options{Width: 1, Height: 1})
	if err != nil {
		return nil, err
	}
	if year != 0 {
		menu.SetDate(resolve.DateOf(year, time.January, 1))
	}
	for _, id := range ids {
		if t := newListedTile(menu, id); wanted == "" || slices.Contains(t.Cargoes, wanted) {
			tiles = append(tiles, t)
		}
	}
	return tiles, nil
}

func newListedTile(menu *tile.Map, id tile.TypeID) listedTile {
	c := menu.Catalog()
	t := c.Type(id)
	from, until := exhibit.Years(t)
	listed := listedTile{
		id: id, Kind: naming.TileKind(t), Number: naming.TileNumber(t), Name: naming.TileName(t), Year: from, GRFID: naming.TileScope(t),
		Class: naming.TileClass(t), Label: t.Class, Waypoint: exhibit.IsWaypoint(t), Description: menu.Description(id, 0),
		Cargoes: append([]resolve.Label{}, exhibit.Cargoes(c, t)...), Views: [][2]int{},
	}
	if until != 0 {
		listed.Retired = &until
	}
	if track, ok := t.Spec.(*tile.Track); ok {
		listed.Label = track.Label
		return listed
	}
	for _, view := range exhibit.Views(c, id) {
		x, y := exhibit.Size(c, id, view)
		listed.Views = append(listed.Views, [2]int{x, y})
	}
	return listed
}
