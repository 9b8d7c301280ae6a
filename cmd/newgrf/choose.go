package main

import (
	"flag"
	"image"
	"image/png"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/atomicfile"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// chooseFlags say which vehicles a command is about, and in what state. They include the loadFlags.
type chooseFlags struct {
	loadFlags
	patterns []string
	typed    choose.State
}

// addTo adds --vehicle, the loadFlags, and those flags of [choose.State] that are named.
func (c *chooseFlags) addTo(cmd *cobra.Command, stateFlags ...string) {
	cmd.Flags().StringArrayVarP(&c.patterns, "vehicle", "v", nil, "only vehicles with this `name`, part of a name, number or kind; may be repeated")
	all := c.typed.Flags()
	for _, name := range stateFlags {
		cmd.Flags().AddGoFlag(all.Lookup(name))
	}
	c.loadFlags.addTo(cmd)
}

// stateFlagsBut names the flags of [choose.State], with some left out.
// The year is always left out, as it is one of the loadFlags.
func stateFlagsBut(unwanted ...string) (names []string) {
	new(choose.State).Flags().VisitAll(func(f *flag.Flag) {
		if f.Name != "year" && !slices.Contains(unwanted, f.Name) {
			names = append(names, f.Name)
		}
	})
	return names
}

func (c *chooseFlags) state() choose.State {
	state := c.typed
	state.Year = c.shownYear()
	return state
}

// vehicles returns those that --vehicle names, or else all of the sets' own.
func (c *chooseFlags) vehicles(set *grf.Set) ([]resolve.VehicleTypeID, error) {
	return choose.Vehicles(set.Catalog, c.patterns...)
}

// drawFlags say how pictures are drawn.
type drawFlags struct{ options render.Options }

// addTo adds the flags, with a default zoom. It also gives the loadFlags --base, which matters only for pixels.
func (d *drawFlags) addTo(cmd *cobra.Command, load *loadFlags, zoom pixel.Zoom) {
	flags := cmd.Flags()
	flags.TextVarP(&d.options.Zoom, "zoom", "z", zoom, "`magnification`: 1/8, 1/4, 1/2, 1, 2 or 4")
	flags.TextVar(&d.options.Depth, "depth", pixel.Best, "which `images` to use: best, or indexed for 8bpp")
	flags.StringVar(&load.base, "base", "auto", "`path` of a base set such as OpenGFX, for the game's own sprites; auto looks in the game's folders, or give none")
}

func (d *drawFlags) renderer(set *grf.Set) *render.Renderer { return render.New(set, d.options) }

// writePNG writes a picture whole or not at all. The path "-" is standard output.
func writePNG(cmd *cobra.Command, path string, picture image.Image) error {
	if path == "-" {
		return png.Encode(cmd.OutOrStdout(), picture)
	}
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
