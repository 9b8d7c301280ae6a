// Package rawgrf spells out GRF containers for tests, including ones that no
// encoder would write.
package rawgrf

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Bits of an image's info byte.
const (
	RGB        = 1
	Alpha      = 2
	Index      = 4
	Chunked    = 8
	StoredSize = 2 // container 1 only
)

// Image is a stored picture.
type Image struct {
	Info, Zoom          byte
	X, Y, Width, Height int
	Data                []byte // unpacked
	Packed              []byte // if nil, Data as literal runs
}

// Sprite is a pseudo-sprite if it has bytes, and otherwise a real one.
type Sprite struct {
	Pseudo []byte
	Images []Image
}

// Real returns a sprite of the given images.
func Real(images ...Image) Sprite { return Sprite{Images: images} }

func (img Image) packed() []byte {
	if img.Packed != nil {
		return img.Packed
	}
	var b []byte
	for run := range slices.Chunk(img.Data, 128) {
		b = append(append(b, byte(len(run)&0x7F)), run...)
	}
	return b
}

// Words returns little-endian 16-bit numbers.
func Words(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}

// Dword returns a little-endian 32-bit number.
func Dword(v int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(v)) }

// Bytes joins strings, slices of bytes, and ints as single bytes.
func Bytes(fields ...any) (data []byte) {
	for _, field := range fields {
		switch field := field.(type) {
		case int:
			data = append(data, byte(field))
		case string:
			data = append(data, field...)
		case []byte:
			data = append(data, field...)
		default:
			panic(fmt.Sprintf("no field is a %T", field))
		}
	}
	return data
}

// File returns a container of the given version: a count, then the sprites.
func File(version int, sprites ...Sprite) []byte {
	sprites = append([]Sprite{{Pseudo: Dword(len(sprites))}}, sprites...)
	if version == 1 {
		return container1(sprites)
	}
	return container2(sprites)
}

func container1(sprites []Sprite) (b []byte) {
	for _, s := range sprites {
		if s.Pseudo != nil {
			b = append(b, slices.Concat(Words(len(s.Pseudo)), []byte{0xFF}, s.Pseudo)...)
			continue
		}
		img := s.Images[0]
		size := len(img.Data)
		if img.Info&StoredSize != 0 {
			size = len(img.packed())
		}
		b = append(b, slices.Concat(Words(8+size), []byte{img.Info, byte(img.Height)}, Words(img.Width, img.X, img.Y), img.packed())...)
	}
	return append(b, 0, 0)
}

func container2(sprites []Sprite) []byte {
	var data, pictures []byte
	for n, s := range sprites {
		if s.Pseudo != nil {
			data = append(data, slices.Concat(Dword(len(s.Pseudo)), []byte{0xFF}, s.Pseudo)...)
			continue
		}
		id := Dword(1<<22 - n) // unlike the sprite's number, as the format allows
		data = append(data, slices.Concat(Dword(4), []byte{0xFD}, id)...)
		for _, img := range s.Images {
			entry := append([]byte{img.Info, img.Zoom}, Words(img.Height, img.Width, img.X, img.Y)...)
			if img.Info&Chunked != 0 {
				entry = append(entry, Dword(len(img.Data))...)
			}
			entry = append(entry, img.packed()...)
			pictures = append(pictures, slices.Concat(id, Dword(len(entry)), entry)...)
		}
	}
	return slices.Concat([]byte("\x00\x00GRF\x82\r\n\x1a\n"), Dword(len(data)+5), []byte{0}, data, Dword(0), pictures, Dword(0))
}

// Seed gives a fuzz target a small file of each container, and the fixtures in
// dir that are small enough to mutate quickly.
func Seed(f *testing.F, dir string) {
	f.Helper()
	plain := Image{Info: Index, Width: 3, Height: 2, Data: []byte{1, 2, 1, 2, 1, 2}, Packed: []byte{2, 1, 2, 0xE0, 2}}
	chunked := Image{Info: Index | Chunked, X: -3, Width: 3, Height: 1, Data: []byte{2, 0, 0x82, 1, 198, 80}}
	masked := Image{Info: RGB | Alpha | Index, Zoom: 1, Y: -5, Width: 1, Height: 1, Data: []byte{9, 99, 199, 255, 200}}
	f.Add(File(1, Real(plain), Real(chunked), Sprite{Pseudo: []byte{0, 0, 5}}))
	f.Add(File(2, Real(plain, masked), Real(chunked), Real(masked)))
	paths, err := filepath.Glob(filepath.Join(dir, "*.grf"))
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		if len(data) <= 32<<10 {
			f.Add(data)
		}
	}
}
