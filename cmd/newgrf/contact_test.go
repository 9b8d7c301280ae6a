package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// squaresGRF returns a set whose locomotives all show one square, with a side that 4 divides.
func squaresGRF(vehicles int, side uint16) []byte {
	le := binary.LittleEndian
	var data []byte
	add := func(info byte, parts ...[]byte) {
		sprite := slices.Concat(parts...)
		data = append(append(le.AppendUint32(data, uint32(len(sprite))), info), sprite...)
	}
	const pseudo, reference = 0xFF, 0xFD
	add(pseudo, make([]byte, 4))
	add(pseudo, []byte("\x08\x08SQ\x01\x01Squares\x00\x00"))
	add(pseudo, []byte{1, 0, 1, 1})
	add(reference, le.AppendUint32(nil, 1))
	add(pseudo, []byte{2, 0, 0, 1, 1, 0, 0, 0, 0})
	for i := range vehicles {
		id := le.AppendUint16([]byte{0xFF}, uint16(116+i))
		add(pseudo, []byte{0, 0, 2, 1}, id, []byte{0x06, 0x0F, 0x12, 0xFD})
		add(pseudo, []byte{3, 0, 1}, id, []byte{0, 0, 0})
	}
	data = le.AppendUint32(data, 0)
	// Sixteen pixels are spelt out, and then copied again and again.
	square := slices.Concat([]byte{4, 0}, le.AppendUint16(le.AppendUint16(nil, side), side), make([]byte, 4),
		[]byte{16}, bytes.Repeat([]byte{40}, 16), bytes.Repeat([]byte{0x80, 16}, int(side)*int(side)/16-1))
	return slices.Concat([]byte("\x00\x00GRF\x82\r\n\x1a\n"), le.AppendUint32(nil, uint32(len(data)+1)), []byte{0}, data,
		le.AppendUint32(le.AppendUint32(nil, 1), uint32(len(square))), square, make([]byte, 4))
}

func renderSquares(t *testing.T, vehicles int, side uint16, flags ...string) (string, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("squares.grf", squaresGRF(vehicles, side), 0o666); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	root := rootCommand()
	root.SetOut(&out)
	root.SetArgs(append([]string{"render", "squares.grf", "--base", "none"}, flags...))
	err := root.Execute()
	return out.String(), err
}

func TestALargeSetContinuesOnMoreSheets(t *testing.T) {
	out, err := renderSquares(t, 2, 1024, "-o", "big.png")
	if err != nil {
		t.Fatal(err)
	}
	want := "big.png: 1 to 1 of 2 vehicles, 4262 x 4310 pixels\nbig-2-of-2.png: 2 to 2 of 2 vehicles, 4262 x 4310 pixels\n"
	if diff := cmp.Diff(want, out); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for _, name := range []string{"big.png", "big-2-of-2.png"} {
		data, _ := os.ReadFile(name)
		if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Width != 4262 {
			t.Errorf("%s: %d pixels wide, error %v", name, config.Width, err)
		}
	}
}

func TestARosterThatFailsLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, side := range map[string]uint16{"small.grf": 8, "large.grf": 1024} {
		data := bytes.Replace(squaresGRF(1, side), []byte("SQ"), []byte(name[:2]), 1)
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	root := rootCommand()
	root.SetArgs([]string{"roster", "small.grf", "large.grf", "--zoom", "4"})
	err := root.Execute()
	files, _ := os.ReadDir(".")
	if err == nil || !strings.Contains(err.Error(), "a smaller --zoom") || len(files) != 2 {
		t.Errorf("error %v, and the folder has %v", err, files)
	}
}

func TestWhatIsTooLargeNamesItsLimit(t *testing.T) {
	for flag, want := range map[string]string{"-z4": "pixels of vehicles on one sheet", "-o-": "standard output takes only one sheet"} {
		out, err := renderSquares(t, 3, 1024, flag)
		files, _ := os.ReadDir(".")
		if err == nil || !strings.Contains(err.Error(), want) || out != "" || len(files) != 1 {
			t.Errorf("%s: error %v, %d bytes of output, %d files", flag, err, len(out), len(files))
		}
	}
}

func TestAGIFThatIsTooLargeNamesItsLimit(t *testing.T) {
	if _, err := renderSquares(t, 1, 8, "-z4", "-ox.gif", "--consist", "520x 116"); err == nil || !strings.Contains(err.Error(), "along a side of a GIF") {
		t.Errorf("for a long train, got error %v", err)
	}
	if _, err := renderSquares(t, 2, 1024, "-z4", "--clear"); err == nil || !strings.Contains(err.Error(), "a picture to publish") {
		t.Errorf("for large sprites, got error %v", err)
	}
}

func TestASpriteThatHasMovedFarNamesTheLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	const size, home, far = "\x08\x00\x08\x00", "\x00\x00\x00\x00", "\x00\x1F\x00\x1F"
	for name, offsets := range map[string]string{"old.grf": home, "new.grf": far} {
		data := bytes.Replace(squaresGRF(1, 8), []byte(size+home), []byte(size+offsets), 1)
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	root := rootCommand()
	root.SetArgs([]string{"diff", "old.grf", "new.grf", "-o", "changes.png", "--zoom", "4"})
	if err := root.Execute(); err == nil || !strings.Contains(err.Error(), "pixels in a picture") {
		t.Errorf("got error %v", err)
	}
}
