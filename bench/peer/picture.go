package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/bench/internal/judge"
	"github.com/newgrf-go/newgrf/grf/pixel"
)

func pictureCommand() *cobra.Command {
	g, output := game{release: 15, tiles: tileOptions{wanted: true, picture: true, side: 64, ticks: 300}}, ""
	cmd := &cobra.Command{
		Use:     "picture FILE.grf[=P0,P1,...]...",
		Short:   "Have the game and the library draw the same landscape, and compare every pixel",
		Example: "  go run ./bench/peer picture stations.grf trains.grf houses.grf -o picture.png",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			g.grfs = args
			return withReplay(cmd.Context(), func(r replay) error { return r.picture(cmd.Context(), g, output) })
		},
	}
	g.addWorldFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "picture.png", "file to write, with the game's picture, the library's and their difference side by side")
	return cmd
}

// pictureSize is that of the game's picture at 1x: the middle of a map of 64 by 64 tiles.
var pictureSize = image.Pt(1920, 832)

// screen is one of the ways in which the game draws.
type screen struct{ scale, depth int }

var screens = []screen{{1, 8}, {1, 32}, {4, 8}, {4, 32}}

func (s screen) String() string { return fmt.Sprintf("%dx, %dbpp", s.scale, s.depth) }

// read takes the bare pixels that the probe or bench/replay has left.
func (s screen) read(folder, whose string) (image.Image, error) {
	pix, err := os.ReadFile(filepath.Join(folder, fmt.Sprintf("%s-%dx-%d", whose, s.scale, s.depth)))
	if err != nil {
		return nil, err
	}
	bounds := image.Rectangle{Max: pictureSize.Mul(s.scale)}
	stride := bounds.Dx() * s.depth / 8
	switch {
	case len(pix) != stride*bounds.Dy():
		return nil, fmt.Errorf("the picture at %v has %d bytes, not %d", s, len(pix), stride*bounds.Dy())
	case s.depth == 8:
		return &image.Paletted{Pix: pix, Stride: stride, Rect: bounds, Palette: pixel.Colours()}, nil
	}
	return &image.RGBA{Pix: pix, Stride: stride, Rect: bounds}, nil
}

func (r replay) picture(ctx context.Context, g game, output string) error {
	home, err := os.MkdirTemp("", "newgrf-peer")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	data, err := g.recordIn(ctx, home)
	if err == nil {
		err = reportBuilt(os.Stdout, data)
	}
	if err != nil {
		return err
	}
	trace, err := judge.Parse("the landscape", data)
	if err != nil {
		return err
	}
	// Wrong answers may explain a difference, but only pixels count.
	_, wrong := r.ask(ctx, filepath.Join(home, "newgrf"), trace, filepath.Join(home, "baseset", "opengfx"), home)

	sheet := image.NewRGBA(image.Rect(0, 0, 3*pictureSize.X, len(screens)*pictureSize.Y))
	agree := true
	for row, s := range screens {
		game, err := s.read(home, "trace")
		if err != nil {
			return err
		}
		ours, err := s.read(home, "library")
		if err != nil {
			return errors.Join(wrong, err)
		}
		count, first := compare(game, ours)
		if count == 0 {
			first = game.Bounds().Max.Div(2)
			fmt.Printf("%v: all %d pixels agree\n", s, game.Bounds().Dx()*game.Bounds().Dy())
		} else {
			agree = false
			fmt.Printf("%v: %d pixels differ, the first at %v\n", s, count, first)
		}
		addRow(sheet, row, game, ours, first)
	}
	if err := writePNG(output, sheet); err != nil || agree {
		return err
	}
	return errors.Join(fmt.Errorf("the pictures differ: see %s", output), wrong)
}

// bytesAt returns a pixel's palette index or its colour.
func bytesAt(picture image.Image, x, y int) (p [3]byte) {
	switch picture := picture.(type) {
	case *image.Paletted:
		p[0] = picture.Pix[picture.PixOffset(x, y)]
	case *image.RGBA:
		p = [3]byte(picture.Pix[picture.PixOffset(x, y):])
	}
	return p
}

func compare(a, b image.Image) (differing int, first image.Point) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			if bytesAt(a, x, y) == bytesAt(b, x, y) {
				continue
			}
			if differing == 0 {
				first = image.Pt(x, y)
			}
			differing++
		}
	}
	return differing, first
}

// addRow shows as much of both pictures as fits, around a point. The difference is magenta on a faded copy.
func addRow(sheet *image.RGBA, row int, game, ours image.Image, around image.Point) {
	last := game.Bounds().Max.Sub(pictureSize)
	from := around.Sub(pictureSize.Div(2))
	from = image.Pt(min(max(from.X, 0), last.X), min(max(from.Y, 0), last.Y))
	panel := image.Rectangle{Max: pictureSize}.Add(image.Pt(0, row*pictureSize.Y))
	for column, picture := range []image.Image{game, ours, game} {
		draw.Draw(sheet, panel.Add(image.Pt(column*pictureSize.X, 0)), picture, from, draw.Src)
	}
	panel = panel.Add(image.Pt(2*pictureSize.X, 0))
	draw.Draw(sheet, panel, image.NewUniform(color.NRGBA{0xFF, 0xFF, 0xFF, 0xC0}), image.Point{}, draw.Over)
	for y := range pictureSize.Y {
		for x := range pictureSize.X {
			if bytesAt(game, from.X+x, from.Y+y) != bytesAt(ours, from.X+x, from.Y+y) {
				sheet.SetRGBA(panel.Min.X+x, panel.Min.Y+y, color.RGBA{0xFF, 0, 0xFF, 0xFF})
			}
		}
	}
}

func writePNG(path string, picture image.Image) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return errors.Join(encoder.Encode(file, picture), file.Close())
}
