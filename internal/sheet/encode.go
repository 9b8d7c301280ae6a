package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// WritePNG writes the first frame, and returns its size.
func (f *Film) WritePNG(w io.Writer) (image.Point, error) {
	_, size, paint := f.frames()
	picture, err := f.budget.New(image.Rectangle{Max: size})
	if err != nil {
		return size, err
	}
	paint(picture, 0)
	return size, png.Encode(w, picture)
}

// WriteGIF writes the frames as a loop, and returns its size.
func (f *Film) WriteGIF(w io.Writer) (image.Point, error) {
	const hundredthsPerTick = 3
	count, size, paint := f.frames()
	bounds := image.Rectangle{Max: size}
	frame, frameErr := f.budget.New(bounds)
	shown, shownErr := f.budget.New(bounds)
	if err := cmp.Or(limits.GIFSide.Check(int64(max(size.X, size.Y))), frameErr, shownErr); err != nil {
		return size, err
	}
	var loop gif.GIF
	for n := range count {
		paint(frame, n)
		if n == 0 || !bytes.Equal(frame.Pix, shown.Pix) {
			if err := limits.PicturePixels.Check(int64(len(loop.Image)+1) * canvas.Area(bounds)); err != nil {
				return size, fmt.Errorf("the frames are %w", err)
			}
			loop.Image, loop.Delay = append(loop.Image, indexed(frame)), append(loop.Delay, 0)
			loop.Disposal = append(loop.Disposal, gif.DisposalBackground)
			frame, shown = shown, frame
		}
		loop.Delay[len(loop.Delay)-1] += ticksPerFrame * hundredthsPerTick
	}
	return size, gif.EncodeAll(w, &loop)
}

// indexed keeps a frame's colours if a GIF has room for them all, and otherwise takes the nearest of the game's.
func indexed(frame *image.RGBA) *image.Paletted {
	out, fits := toPalette(frame, nil)
	if !fits {
		out, _ = toPalette(frame, append(pixel.Colours()[:pureWhite], backgrounds[0]))
	}
	return out
}

// pureWhite is the last of the game's colours, which sprites should not have.
const pureWhite = 255

// toPalette gathers a palette if it is given none. Index 0 is clear, as is any pixel that is mostly so.
func toPalette(frame *image.RGBA, fixed color.Palette) (out *image.Paletted, fits bool) {
	const mostColours = 256
	out = image.NewPaletted(frame.Rect, fixed)
	if fixed == nil {
		out.Palette = color.Palette{color.Transparent}
	}
	indices := map[[4]byte]uint8{}
	for i := range out.Pix {
		rgba := [4]byte(frame.Pix[4*i:])
		if rgba[3] < 0x80 {
			continue
		}
		index, known := indices[rgba]
		if !known {
			solid := color.NRGBAModel.Convert(color.RGBA{rgba[0], rgba[1], rgba[2], rgba[3]}).(color.NRGBA)
			solid.A = 0xFF
			switch {
			case fixed != nil:
				index = uint8(1 + fixed[1:].Index(solid))
			case len(out.Palette) == mostColours:
				return nil, false
			default:
				index, out.Palette = uint8(len(out.Palette)), append(out.Palette, solid)
			}
			indices[rgba] = index
		}
		out.Pix[i] = index
	}
	return out, true
}
