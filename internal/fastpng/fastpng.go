// Package fastpng writes large pictures of pixel art as PNG files.
//
// Package image/png needs the whole picture in memory, and tries five filters on
// every row. Flat colours and repeated sprites pack about as well with none, and
// with a faster zlib that takes a fifth of the time.
package fastpng

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"iter"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// Encode writes a picture from its strips, which come from the top down and may
// all use the same memory.
func Encode(w io.Writer, size image.Point, strips iter.Seq[*image.NRGBA]) error {
	const (
		signature              = "\x89PNG\r\n\x1a\n"
		bitDepth, trueAndAlpha = 8, 6
		chunkBytes             = 1 << 16
	)
	// Each of these writers remembers its first error, and returns it at the end.
	file := bufio.NewWriter(w)
	_, _ = file.WriteString(signature)
	header := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))
	_, _ = chunks{file, "IHDR"}.Write(append(header, bitDepth, trueAndAlpha, 0, 0, 0))

	data := bufio.NewWriterSize(chunks{file, "IDAT"}, chunkBytes)
	packer := zlib.NewWriter(data)
	noFilter := []byte{0}
	for strip := range strips {
		for y := range strip.Rect.Dy() {
			_, _ = packer.Write(noFilter)
			_, _ = packer.Write(strip.Pix[y*strip.Stride:][:4*size.X])
		}
	}
	if err := packer.Close(); err != nil {
		return err
	}
	if err := data.Flush(); err != nil {
		return err
	}
	_, _ = chunks{file, "IEND"}.Write(nil)
	return file.Flush()
}

// chunks makes each write a chunk of one type.
type chunks struct {
	w    io.Writer
	name string
}

func (c chunks) Write(data []byte) (int, error) {
	named := slices.Concat([]byte(c.name), data)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	sum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(named))
	if _, err := c.w.Write(slices.Concat(length, named, sum)); err != nil {
		return 0, err
	}
	return len(data), nil
}
