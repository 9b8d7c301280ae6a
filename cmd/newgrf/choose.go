package main

import (
	"image"
	"image/png"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/atomicfile"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// chooseFlags say which vehicles a command is about, and in what state. They include the loadFlags.
type chooseFlags struct {
	loadFlags
	patterns []string
	typed    choose.State
}

// addTo adds --vehicle, the loadFlags, and those of [statetext.Flags] that are named.
func (c *chooseFlags) addTo(cmd *cobra.Command, stateFlags ...string) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.patterns, "vehicle", "v", nil, "only vehicles with this `name`, part of a name, number or kind; may be repeated")
	c.typed = choose.State{}
	for _, f := range statetext.Flags {
		set := func(text string) error { return statetext.Set(c.typed, f.Name, text) }
		switch {
		case !slices.Contains(stateFlags, f.Name):
		case f.Switch:
			flags.BoolFunc(f.Name, f.Usage, set)
		default:
			flags.Func(f.Name, f.Usage, set)
		}
	}
	c.loadFlags.addTo(cmd)
}

// stateFlagsBut names [statetext.Flags], with some left out.
// The year is always left out, as it is one of the loadFlags.
func stateFlagsBut(unwanted ...string) (names []string) {
	for _, f := range statetext.Flags {
		if f.Name != "year" && !slices.Contains(unwanted, f.Name) {
			names = append(names, f.Name)
		}
	}
	return names
}

// state returns the state to show.
func (c *chooseFlags) state() choose.State { return c.stateIn(c.shownYear()) }

// focus returns what a search keeps to. That is not an openttd.cfg's year, since a game goes on to the others.
func (c *chooseFlags) focus() choose.State { return c.stateIn(c.year) }

func (c *chooseFlags) stateIn(year int) choose.State {
	state := maps.Clone(c.typed)
	if year != 0 {
		state["year"] = strconv.Itoa(year)
	}
	return state
}

// vehicles returns those that --vehicle names, or else all of the sets' own.
func (c *chooseFlags) vehicles(set *grf.Set) ([]resolve.VehicleTypeID, error) {
	return naming.Vehicles(set.Catalog, c.patterns...)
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

// leaveBaseOut follows addTo, so that other people's base graphics are published only when asked for.
func (l *loadFlags) leaveBaseOut() {
	l.base, l.flags.Lookup("base").DefValue = "none", "none"
}

func (d *drawFlags) renderer(set *grf.Set) *render.Renderer { return render.New(set, d.options) }

// writePNG writes a picture whole or not at all. The path "-" is standard output.
func writePNG(cmd *cobra.Command, path string, picture image.Image) error {
	if path == "-" {
		return png.Encode(cmd.OutOrStdout(), picture)
	}
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
