package main

import (
	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// offerTiles follows addTo, in a command that takes tile Types too.
func (c *chooseFlags) offerTiles(cmd *cobra.Command) {
	cmd.Flags().Lookup("vehicle").Usage = "only vehicles or tile types with this `name`, part of a name, number, kind or class; may be repeated"
}

// things returns the vehicles and tile Types that --vehicle names, or else all of the sets' own.
func (c *chooseFlags) things(set *grf.Set) ([]resolve.VehicleTypeID, []tile.TypeID, error) {
	return naming.Things(set.Catalog, set.Tiles, c.patterns...)
}
