package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/atomicfile"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// contactSheet is one page, encoded. All are kept until the last is
// ready, so that a run that fails or is stopped writes none.
type contactSheet struct {
	subtitle string
	size     image.Point
	png      bytes.Buffer
}

func (f *renderFlags) renderContactSheets(cmd *cobra.Command, set *grf.Set) error {
	options, err := f.sheetOptions(set)
	if err != nil {
		return err
	}
	total := len(options.Types) + len(options.TileTypes)
	if total == 0 {
		return nothingToShow(set)
	}
	var sheets []*contactSheet
	err = f.atFittingZoom(cmd, set, weight(options), func(r *render.Renderer, last bool) error {
		bar := newProgress(cmd)
		defer bar.clear()
		options.Progress = bar.stage("drawing")
		sheets, err = f.drawSheets(set, r, options, last)
		return err
	})
	if _, tooLarge := errors.AsType[*limits.Error](err); tooLarge && f.output == "-" && total > 1 {
		return fmt.Errorf("%w, or give -o a file's name: standard output takes only one sheet", err)
	}
	if err != nil {
		return err
	}
	if f.output == "-" {
		_, err := sheets[0].png.WriteTo(cmd.OutOrStdout())
		return err
	}
	return uninterrupted(func() error { return f.saveSheets(cmd, sheets) })
}

// drawSheets encodes each sheet while the vehicles of the next are drawn.
func (f *renderFlags) drawSheets(set *grf.Set, r *render.Renderer, options sheet.Options, lastZoom bool) ([]*contactSheet, error) {
	var (
		sheets         []*contactSheet
		encoder        errgroup.Group
		shown, encoded int
	)
	total := len(options.Types) + len(options.TileTypes)
	for grid, err := range f.pages(set, r, options, lastZoom) {
		encodeErr := encoder.Wait()
		if err := cmp.Or(encodeErr, err, limits.Sheets.Check(int64(len(sheets)+1)), limits.SheetBytes.Check(int64(encoded))); err != nil {
			return nil, err
		}
		if len(grid.Cards) < total && !lastZoom {
			return nil, errSmallerZoom
		}
		grid.Title, grid.Subtitle = sheetTitle(set), f.subtitle(shown, len(grid.Cards), options)
		shown += len(grid.Cards)
		s := &contactSheet{subtitle: grid.Subtitle}
		sheets = append(sheets, s)
		encoder.Go(func() (err error) {
			s.size, err = grid.WritePNG(&s.png)
			encoded += s.png.Len()
			return err
		})
	}
	return sheets, encoder.Wait()
}

// pages lays the sheets out. Standard output takes only one, so there it may be
// as large as any picture.
func (f *renderFlags) pages(set *grf.Set, r *render.Renderer, options sheet.Options, lastZoom bool) iter.Seq2[*sheet.Grid, error] {
	if f.output != "-" || !lastZoom {
		return sheet.Pages(set.Catalog, r, options)
	}
	return func(yield func(*sheet.Grid, error) bool) { yield(sheet.Contact(set.Catalog, r, options)) }
}

func (f *renderFlags) writeSheets(sheets []*contactSheet) error {
	for i, s := range sheets {
		if err := atomicfile.WriteBytes(sheetName(f.output, i, len(sheets)), s.png.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func (f *renderFlags) saveSheets(cmd *cobra.Command, sheets []*contactSheet) error {
	if err := f.writeSheets(sheets); err != nil {
		return err
	}
	for i, s := range sheets {
		if err := reportSheet(cmd, sheetName(f.output, i, len(sheets)), s.subtitle, s.size); err != nil {
			return err
		}
	}
	return nil
}

// sheetName numbers all but the first. The total keeps the names clear of a
// user's own, and of what a longer run has left.
func sheetName(output string, i, total int) string {
	if i == 0 {
		return output
	}
	ext := filepath.Ext(output)
	return fmt.Sprintf("%s-%0*d-of-%d%s", strings.TrimSuffix(output, ext), len(fmt.Sprint(total)), i+1, total, ext)
}

// subtitle says which of the things a sheet shows.
func (f *renderFlags) subtitle(before, shown int, options sheet.Options) string {
	counts, total := census(options), len(options.Types)+len(options.TileTypes)
	text := counts[0]
	if last := len(counts) - 1; last > 0 {
		text = strings.Join(counts[:last], ", ") + " and " + counts[last]
	}
	if shown < total {
		if len(counts) > 1 {
			text = fmt.Sprintf("%d (%s)", total, text)
		}
		text = fmt.Sprintf("%d to %d of %s", before+1, before+shown, text)
	}
	if f.shownYear() != 0 {
		text += fmt.Sprint(" in ", f.shownYear())
	}
	return text
}

func (f *renderFlags) sheetOptions(set *grf.Set) (sheet.Options, error) {
	state, err := statetext.Parse(set.Catalog, f.state())
	if err != nil {
		return sheet.Options{}, err
	}
	options := sheet.Options{Seed: state.Seed, Livery: state.Livery()}
	if cargo, ok := state.Get(feature.CargoSlot); ok {
		options.Cargo = new(resolve.CargoType(cargo))
	}
	if f.shownYear() != 0 {
		options.Date = state.Date(set.Catalog)
	} else if day, _ := state.Get(feature.DayOfYear); day != 0 {
		return options, errors.New("--day needs --year on a contact sheet")
	}
	options.Tiles = set.Tiles
	options.Types, options.TileTypes, err = f.things(set)
	f.showsTiles = len(options.TileTypes) > 0
	return options, err
}

// census counts each kind: "12 vehicles", "1 station", "3 industries".
func census(options sheet.Options) (counts []string) {
	if len(options.Types) > 0 {
		counts = append(counts, count(len(options.Types), "vehicle"))
	}
	for rest := options.TileTypes; len(rest) > 0; {
		kind, n := naming.TileKind(options.Tiles.Type(rest[0])), 0
		for n < len(rest) && naming.TileKind(options.Tiles.Type(rest[n])) == kind {
			n++
		}
		text := count(n, strings.ReplaceAll(kind, "-", " "))
		counts, rest = append(counts, strings.Replace(text, "industrys", "industries", 1)), rest[n:]
	}
	return counts
}

// weight is about how many vehicles would take the room of all that is to be shown.
func weight(options sheet.Options) int {
	const tilesToVehicle = 4
	tiles := 0
	for _, id := range options.TileTypes {
		own := 0
		for _, view := range exhibit.Views(options.Tiles, id) {
			x, y := exhibit.Size(options.Tiles, id, view)
			own += x * y
		}
		tiles += max(own, 2*tilesToVehicle)
	}
	return len(options.Types) + tiles/tilesToVehicle
}
