package container

import (
	"encoding/binary"
	"slices"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// Channels says which bytes each pixel of an image has. They come in this order.
type Channels uint8

// An 8bpp image has Index alone. In any other, Index is the mask.
const (
	RGB Channels = 1 << iota
	Alpha
	Index
)

// Size returns the number of bytes in a pixel.
func (c Channels) Size() int { return int(3*(c&RGB) + c&Alpha>>1 + c&Index>>2) }

// Image is one stored picture of a real sprite, still packed.
type Image struct {
	Channels Channels
	// Zoom is the format's code: 0 to 5 stand for 1x, 4x, 2x, 1/2, 1/4 and 1/8.
	Zoom          uint8
	Width, Height int
	// X and Y lead from the sprite's anchor to the top left corner.
	X, Y int
	// Chunked rows leave out transparent stretches. Other rows hold every pixel.
	Chunked bool
	// Size is the number of bytes that Packed claims to unpack to.
	Size   int64
	Packed []byte

	exact bool // the game's DecodeSingleSprite refuses the image if any of Packed is left over
}

// Buffer is scratch space for reading images. The zero value is ready for use,
// by one goroutine at a time.
type Buffer struct {
	stored, unpacked []byte
	images           []Image
}

// Images reads the images of sprite n, in file order. They are valid until the
// next call with the same Buffer. A pseudo-sprite, a sound and a sprite whose
// images were stripped from the file have none.
func (f *File) Images(n int, buf *Buffer) ([]Image, error) {
	if !f.has(n) {
		return nil, f.SpriteError(n, ErrNoSprite)
	}
	s := f.sprites[n]
	size := int(s.data.end - s.data.start)
	if s.pseudo || size == 0 {
		return nil, nil
	}
	if err := limits.SpriteBytes.Check(int64(size)); err != nil {
		return nil, f.SpriteError(n, err)
	}
	buf.stored = slices.Grow(buf.stored[:0], size)[:size]
	err := readAt(f.r, buf.stored, int64(s.data.start))
	switch {
	case err != nil:
	case f.Version == 1:
		buf.images = append(buf.images[:0], inlineImage(buf.stored))
	default:
		buf.images, err = appendImages(buf.images[:0], buf.stored)
	}
	if err != nil {
		return nil, f.SpriteError(n, err)
	}
	return buf.images, nil
}

func word(b []byte) int   { return int(binary.LittleEndian.Uint16(b)) }
func signed(b []byte) int { return int(int16(binary.LittleEndian.Uint16(b))) }

// inlineImage reads a container 1 image, which the scanner has measured.
func inlineImage(b []byte) Image {
	img := Image{
		Channels: Index,
		Chunked:  b[0]&infoChunked != 0,
		Height:   int(b[1]),
		Width:    word(b[2:]),
		X:        signed(b[4:]),
		Y:        signed(b[6:]),
		Packed:   b[inlineHeader:],
	}
	if b[0]&infoStoredSize != 0 {
		img.Size = int64(img.Width * img.Height)
		return img
	}
	for at := 0; at < len(img.Packed); {
		unpacked, packed := runSize(img.Packed[at])
		img.Size += int64(unpacked)
		at += packed
	}
	return img
}

// appendImages reads a run of entries from the sprite section.
func appendImages(images []Image, b []byte) ([]Image, error) {
	const idAndSize, header, unpackedSize = 8, 10, 4
	for len(b) >= idAndSize {
		size := int64(binary.LittleEndian.Uint32(b[4:]))
		b = b[idAndSize:]
		if size > int64(len(b)) {
			return nil, damaged("the file has changed since it was opened")
		}
		entry := b[:size]
		b = b[size:]
		if size > 0 && entry[0] == infoPseudo {
			return images[:0], nil
		}
		if size < header || entry[0]&infoChunked != 0 && size < header+unpackedSize {
			return nil, damaged("an image of %d bytes has no room for its header", size)
		}
		img := Image{
			Channels: Channels(entry[0]) & (RGB | Alpha | Index),
			Chunked:  entry[0]&infoChunked != 0,
			Zoom:     entry[1],
			Height:   word(entry[2:]),
			Width:    word(entry[4:]),
			X:        signed(entry[6:]),
			Y:        signed(entry[8:]),
			Packed:   entry[header:],
			exact:    true,
		}
		img.Size = int64(img.Width) * int64(img.Height) * int64(img.Channels.Size())
		if img.Chunked {
			img.Size = int64(binary.LittleEndian.Uint32(img.Packed))
			img.Packed = img.Packed[unpackedSize:]
		}
		images = append(images, img)
	}
	return images, nil
}
