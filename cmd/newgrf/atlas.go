package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render/atlas"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() { register(atlasCommand) }

type atlasFlags struct {
	chooseFlags
	draw     drawFlags
	output   string
	colours  []string
	settings atlas.Options
}

func atlasCommand() *cobra.Command {
	var f atlasFlags
	cmd := &cobra.Command{
		Use:   "atlas [SET...]",
		Short: "Pack every sprite that vehicles and tiles can show into texture pages",
		Long: `Pack every sprite that vehicles and tiles can show into PNG pages, each with an
index in TexturePacker's JSON hash form, which PixiJS and Phaser read.

A frame is named by its sprite number, as in "70012", or by sprite and recolour,
as in "70012@779". vehicle-index.json leads from a vehicle, cargo, load and
direction to its frames. The same input gives the same files. They replace an
earlier atlas in the folder, and no other file.`,
		Example: `  newgrf atlas trains.grf -o textures
  newgrf atlas -o textures --zoom 2 --colours red,white --colours blue`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "atlas", "`folder` to write to")
	flags.StringArrayVar(&f.colours, "colours", nil, "also store every sprite in one or two company `colours`; may be repeated")
	flags.IntVar(&f.settings.PageSize, "page-size", atlas.DefaultPageSize, "greatest width and height of a page, in `pixels`")
	flags.IntVar(&f.settings.Padding, "padding", 0, "`pixels` between frames; give 1 or 2 for linear filtering")
	f.addTo(cmd)
	f.offerTiles(cmd)
	f.draw.addTo(cmd, &f.loadFlags, pixel.Zoom1x)
	f.leaveBaseOut()
	return cmd
}

func (f *atlasFlags) run(cmd *cobra.Command, paths []string) error {
	if err := checkFolder(f.output); err != nil {
		return err
	}
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	options, err := f.atlasOptions(set)
	if err != nil {
		return err
	}
	bar := newProgress(cmd)
	options.Progress = bar.report
	packed, err := atlas.Build(set.Catalog, set, options)
	if err == nil {
		err = f.write(packed)
	}
	bar.clear()
	if tooLarge, ok := errors.AsType[*limits.Error](err); ok && tooLarge.Limit == limits.AtlasPixels {
		return fmt.Errorf("%s: %w; choose fewer vehicles or a smaller --zoom", fileNames(set), err)
	} else if errors.Is(err, atlas.ErrEmpty) {
		return fmt.Errorf("%s: %w", fileNames(set), err)
	} else if err != nil {
		return err
	}
	warnAll(cmd, packed.Problems)
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s on %s\n", safe(f.output), count(len(packed.Layers()), "frame"), count(len(packed.Pages), "page"))
	return err
}

func (f *atlasFlags) write(packed *atlas.Atlas) error {
	files, err := packed.Encode()
	if err != nil {
		return err
	}
	return uninterrupted(func() error { return files.Save(f.output) })
}

// uninterrupted runs a short last step that must not be left half done. A request
// to stop that comes meanwhile is dropped, as the command is about to end.
func uninterrupted(step func() error) error {
	_, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	return step()
}

func (f *atlasFlags) atlasOptions(set *grf.Set) (atlas.Options, error) {
	options := f.settings
	options.Zoom, options.Depth = f.draw.options.Zoom, f.draw.options.Depth
	if year := f.shownYear(); year != 0 {
		options.Date = resolve.DateOf(year, time.January, 1)
	}
	for _, colours := range f.colours {
		livery, err := statetext.Livery(colours)
		if err != nil {
			return options, err
		}
		options.Liveries = append(options.Liveries, livery)
	}
	vehicles, tiles, err := f.things(set)
	if len(tiles) > 0 {
		options.Tiles = set.Tiles
	}
	if err != nil || len(f.patterns) == 0 {
		return options, err
	}
	vehicles, err = naming.WithParts(set.Catalog, vehicles)
	// Nil would stand for all.
	options.Types, options.TileTypes = append([]resolve.VehicleTypeID{}, vehicles...), tiles
	return options, err
}
