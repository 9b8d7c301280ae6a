package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/naming"
)

// addTileFlags adds those that only a tile type's state has.
func (f *explainFlags) addTileFlags(cmd *cobra.Command) {
	f.ofTile = choose.State{}
	for name, usage := range map[string]string{
		"ask":     "of a tile type, explain this `question`: layout, menu, a callback such as colour, or a part of track such as depot",
		"layout":  "the tile type's view or layout with this `number`, from 1",
		"at":      "its tile at `X,Y` from the north corner",
		"waiting": "so many `units` of the --cargo at a station (default: plenty)",
		"given":   "`values` that the tile's set is to see, such as \"frame=3 slope@1,-1=4\"; may be repeated",
	} {
		cmd.Flags().Func(name, usage, func(text string) error {
			if name == "given" {
				text = strings.TrimSpace(f.ofTile[name] + " " + text)
			}
			f.ofTile[name] = text
			return nil
		})
	}
}

// namesTile reports whether the flags are about a tile type. A name that fits a vehicle too must be the whole of the type's.
func (f *explainFlags) namesTile(set *grf.Set) (bool, error) {
	if f.typed["consist"] != "" {
		if len(f.ofTile) > 0 {
			return false, fmt.Errorf("--%s is for a tile type, and not for a --consist", slices.Min(slices.Collect(maps.Keys(f.ofTile))))
		}
		return false, nil
	}
	vehicles, tiles, err := naming.Things(set.Catalog, set.Tiles, f.patterns...)
	switch {
	case len(f.ofTile) > 0:
		return true, nil
	case err != nil && len(exhibit.Own(set.Tiles)) > 0:
		return false, err
	case len(tiles) == 0 || len(vehicles) == 0:
		return len(tiles) > 0, nil
	}
	id, err := naming.Tile(set.Tiles, f.patterns[0])
	return err == nil && naming.Fold(naming.TileReference(set.Tiles, id)) == naming.Fold(f.patterns[0]), nil
}

func (f *explainFlags) explainTile(cmd *cobra.Command, set *grf.Set) error {
	if cmd.Flags().Changed("position") {
		return errors.New("--position is not for a tile type; --at names one of its tiles")
	}
	state := f.state()
	maps.Copy(state, f.ofTile)
	state["vehicle"] = f.patterns[0]
	e, err := inspect.ExplainTile(set, state)
	if err != nil {
		return err
	}
	sources, err := f.sources(cmd, set)
	if err != nil {
		return err
	}
	e.Name(sources)
	if f.asJSON {
		return printJSON(cmd.OutOrStdout(), e)
	}
	p := explanationPrinter{nameFiles: len(set.GRFs) > 1}
	p.line("%s", e.Title())
	p.line("%s", e.Situation)
	for _, walk := range e.Walks {
		p.line("")
		p.line("%s", walk.Title)
		p.steps(walk.Steps)
	}
	p.line("")
	p.line("⇒ %s", e.Outcome)
	for _, piece := range e.Pieces {
		p.line("    %s", piece.Title())
		p.source("      ", piece.Source)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), p.String())
	return err
}
