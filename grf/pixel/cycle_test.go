package pixel_test

import (
	"hash/crc32"
	"testing"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
)

// The sums are of the red, green and blue that OpenTTD 15.1 had in 128 ticks.
func TestCycleIsTheGames(t *testing.T) {
	for climate, want := range map[resolve.Climate]uint32{resolve.Temperate: 0x3FD4B4DD, resolve.Toyland: 0xC030345A} {
		sum := crc32.NewIEEE()
		for tick := range uint16(128) {
			for _, c := range pixel.CycleAt(0xFF00+tick, climate) {
				sum.Write([]byte{c.R, c.G, c.B})
			}
		}
		if got := sum.Sum32(); got != want {
			t.Errorf("%v: got %#x, want %#x", climate, got, want)
		}
	}
	for i, c := range pixel.CycleAt(0, resolve.Arctic) {
		if still := pixel.Colour(uint8(pixel.FirstCycled + i)); c != still {
			t.Errorf("index %d starts as %v, but is %v in the palette", pixel.FirstCycled+i, c, still)
		}
	}
}
