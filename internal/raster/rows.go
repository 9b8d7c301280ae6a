package raster

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// decodeImage turns one stored image into a bitmap.
func decodeImage(img *container.Image, version int, palette pixel.Palette, buf *container.Buffer) (*pixel.Bitmap, error) {
	pixels := int64(img.Width) * int64(img.Height)
	if err := limits.SpritePixels.Check(pixels); err != nil {
		return nil, err
	}
	data, err := img.Unpack(buf)
	if err != nil {
		return nil, err
	}
	if !img.Chunked && int64(len(data)) < pixels*int64(img.Channels.Size()) {
		return nil, fmt.Errorf("%w: %d bytes are too few for %dx%d pixels", container.ErrDamaged, len(data), img.Width, img.Height)
	}
	bounds := image.Rect(img.X, img.Y, img.X+img.Width, img.Y+img.Height)
	b, err := newBitmap(zoomCodes[img.Zoom], bounds, img.Channels != container.Index, img.Channels&container.Index != 0)
	if err != nil {
		return nil, err
	}
	if !img.Chunked {
		store(b, 0, int(pixels), data, img.Channels)
	} else if err := storeChunks(b, data, img.Channels, version); err != nil {
		return nil, err
	}
	if palette == pixel.Windows {
		for i, index := range b.Index {
			b.Index[i] = windowsToDOS[index]
		}
	}
	return b, nil
}

// storeChunks reads a chunked image: a table of where each row starts, and in
// each row a list of chunks, each a length, a column and that many pixels.
func storeChunks(b *pixel.Bitmap, data []byte, channels container.Channels, version int) error {
	// Only container 2 widens the fields when an image outgrows them.
	offsetSize, fieldSize := 2, 1
	if version >= 2 && len(data) > math.MaxUint16 {
		offsetSize = 4
	}
	if version >= 2 && b.Width > 256 {
		fieldSize = 2
	}
	if len(data) < offsetSize*b.Height {
		return rowError(len(data)/offsetSize, "is missing from the table of rows")
	}
	lastChunk, pixelSize := 1<<(8*fieldSize-1), channels.Size()
	// Rows may share their bytes. This much work suffices for any image whose
	// chunks do not overlap, and stops a small file from costing hours.
	budget := len(data) + 2*(b.Width+1)*b.Height
	for y := range b.Height {
		rest := data[min(field(data[y*offsetSize:], offsetSize), len(data)):]
		for last := false; !last; {
			if len(rest) < 2*fieldSize {
				return rowError(y, "runs past the end of the image")
			}
			length, x := field(rest, fieldSize), field(rest[fieldSize:], fieldSize)
			last, length = length&lastChunk != 0, length&^lastChunk
			rest = rest[2*fieldSize:]
			budget -= length + 1
			switch {
			case x+length > b.Width:
				return rowError(y, "has a chunk that passes its right edge")
			case length*pixelSize > len(rest):
				return rowError(y, "runs past the end of the image")
			case budget < 0:
				return rowError(y, "has chunks that overlap")
			}
			store(b, y*b.Width+x, length, rest, channels)
			rest = rest[length*pixelSize:]
		}
	}
	return nil
}

func rowError(y int, fault string) error {
	return fmt.Errorf("%w: row %d %s", container.ErrDamaged, y, fault)
}

// field reads a little-endian number of 1, 2 or 4 bytes.
func field(b []byte, size int) int {
	switch size {
	case 1:
		return int(b[0])
	case 2:
		return int(binary.LittleEndian.Uint16(b))
	}
	return int(min(binary.LittleEndian.Uint32(b), math.MaxInt32))
}

// store copies n stored pixels into the bitmap, starting at pixel number at.
func store(b *pixel.Bitmap, at, n int, src []byte, channels container.Channels) {
	switch channels {
	case container.Index:
		copy(b.Index[at:at+n], src)
	case container.RGB | container.Alpha:
		copy(b.RGBA[4*at:4*(at+n)], src)
	case container.RGB | container.Alpha | container.Index:
		rgba, mask := b.RGBA[4*at:], b.Index[at:at+n]
		for i := range mask {
			p := (*[5]byte)(src[5*i:])
			*(*[4]byte)(rgba[4*i:]) = [4]byte(p[:])
			mask[i] = p[4]
		}
	default:
		storeRare(b, at, n, src, channels)
	}
}

// storeRare is store for any channels. Missing colour is black, and missing
// alpha is opaque.
func storeRare(b *pixel.Bitmap, at, n int, src []byte, channels container.Channels) {
	for i := at; i < at+n; i++ {
		p := [4]byte{3: 0xFF}
		if channels&container.RGB != 0 {
			src = src[copy(p[:3], src):]
		}
		if channels&container.Alpha != 0 {
			p[3], src = src[0], src[1:]
		}
		if channels&container.Index != 0 {
			b.Index[i], src = src[0], src[1:]
		}
		*(*[4]byte)(b.RGBA[4*i:]) = p
	}
}
