package main

import (
	"bytes"
	"errors"
	"image"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/atomicfile"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

func (f *renderFlags) animated() bool { return strings.EqualFold(filepath.Ext(f.output), ".gif") }

// wantsFilm reports whether the picture is one to publish, with one view of each thing and no captions.
func (f *renderFlags) wantsFilm(cmd *cobra.Command) bool {
	return f.animated() || f.clear || cmd.Flags().Changed("direction") || cmd.Flags().Changed("view")
}

// cast is what a film shows.
type cast struct {
	description string
	// weight is about how many vehicles would take its room.
	weight int
	addTo  func(*sheet.Film) error
}

func (f *renderFlags) renderFilm(cmd *cobra.Command, set *grf.Set) error {
	settings, err := f.filmSettings(set)
	if err != nil {
		return err
	}
	choose := f.castOfTypes
	if cmd.Flags().Changed("consist") {
		choose = f.castOfConsist
	}
	things, err := choose(set)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	var size image.Point
	err = f.atFittingZoom(cmd, set, things.weight, func(r *render.Renderer, _ bool) (err error) {
		film := settings
		film.Renderer = r
		if err := things.addTo(&film); err != nil {
			return err
		}
		if film.Animated {
			size, err = film.WriteGIF(&file)
		} else {
			size, err = film.WritePNG(&file)
		}
		return err
	})
	if err != nil {
		return err
	}
	if f.output == "-" {
		_, err := file.WriteTo(cmd.OutOrStdout())
		return err
	}
	if err := atomicfile.WriteBytes(f.output, file.Bytes()); err != nil {
		return err
	}
	return reportSheet(cmd, f.output, things.description, size)
}

func (f *renderFlags) filmSettings(set *grf.Set) (sheet.Film, error) {
	film := sheet.Film{Direction: spriteset.West, Animated: f.animated(), Clear: f.clear}
	state, err := statetext.Parse(set.Catalog, f.state())
	if err != nil {
		return film, err
	}
	if d, ok := state.Get(feature.Direction); ok {
		film.Direction = spriteset.Direction(d)
	}
	film.View, err = f.state().ShownIn()
	if f.onTrack && film.View != resolve.OnMap {
		return film, errors.New("--on-track is only for --view map")
	}
	return film, err
}

func (f *renderFlags) castOfTypes(set *grf.Set) (cast, error) {
	options, err := f.sheetOptions(set)
	if err != nil {
		return cast{}, err
	}
	total := len(options.Types) + len(options.TileTypes)
	if total == 0 {
		return cast{}, nothingToShow(set)
	}
	return cast{f.subtitle(0, total, options), weight(options), func(film *sheet.Film) error {
		return film.AddTypes(set.Catalog, options)
	}}, nil
}

func (f *renderFlags) castOfConsist(set *grf.Set) (cast, error) {
	world, consist, err := f.state().Build(set.Catalog)
	if err != nil {
		return cast{}, err
	}
	if f.animated() && f.typed["speed"] == "" && !consist.Loading() {
		consist.SetSpeed(sheet.RunningSpeed)
	}
	var tiles *tile.Catalog
	if f.showsTiles = f.onTrack; f.onTrack {
		tiles = set.Tiles
	}
	return cast{f.typed["consist"], consist.Len(), func(film *sheet.Film) error {
		return film.AddConsist(world, consist, tiles)
	}}, nil
}
