package pixel

import (
	"image/color"
	"slices"

	"github.com/newgrf-go/newgrf/internal/game"
)

// FirstCycled is the first palette index whose colour changes with time.
const FirstCycled = 227

// Cycle holds one tick's colours for the palette indices from [FirstCycled] on:
// fizzy drinks, fire, red and yellow lights, and water.
type Cycle [28]color.NRGBA

// IsCycled reports whether an index is one of a [Cycle]'s.
func IsCycled(index uint8) bool { return index-FirstCycled < uint8(len(Cycle{})) }

// The colours that each run of indices goes through. Water has others in toyland.
var (
	fizz  = []uint32{0x4C1808, 0x6C2C18, 0x904834, 0xB06C54, 0xD49480}
	fire  = []uint32{0xFC3C00, 0xFC5400, 0xFC6C00, 0xFC7C00, 0xFC9400, 0xFCAC00, 0xFCC400}
	lamp  = []uint32{0xF0D000, 0, 0, 0}
	water = [2][]uint32{
		{0x204470, 0x244874, 0x284C78, 0x2C507C, 0x305480},
		{0x1C6C7C, 0x207080, 0x247484, 0x287888, 0x2C7C8C},
	}
	glitter = [2][]uint32{
		glint(0xD8F4FC, 0xACD0E0, 0x84ACC4, 0x6484A8, 0x486490),
		glint(0xD8F4FC, 0xB4DCE8, 0x94C8D8, 0x74B4C4, 0x5CA4B8),
	}
)

// glint fades from the first shade to the last, rests there, and brightens again.
func glint(shades ...uint32) []uint32 {
	const rest = 7
	return slices.Concat(shades, slices.Repeat(shades[4:], rest), []uint32{shades[3], shades[2], shades[1]})
}

// CycleAt returns the colours that the game's DoPaletteAnimations gives after so
// many ticks. They repeat every 128. Outside toyland, tick 0 has those of [Colour].
func CycleAt(tick uint16, climate game.Climate) (c Cycle) {
	rest, clock, landscape := c[:], 8*tick, 0
	if climate == game.Toyland {
		landscape = 1
	}
	// turn takes every stride'th colour round a ring. A phase of 65,536 is a whole turn.
	turn := func(ring []uint32, phase uint16, stride int) {
		start := int(phase) * len(ring) >> 16
		for i := 0; i < len(ring); i += stride {
			rest[0], rest = opaque(ring[(start+i)%len(ring)]), rest[1:]
		}
	}
	turn(fizz, ^clock*512, 1)
	turn(fire, ^clock*512, 1)
	rest[0], rest[1], rest = beacon(tick), beacon(tick+16), rest[2:]
	turn(lamp, clock*256, 1)
	turn(water[landscape], clock*320, 1)
	turn(glitter[landscape], clock*128, 3)
	return c
}

// beacon is a red light that is on for 16 ticks in 32, and glows before and after.
func beacon(tick uint16) color.NRGBA {
	switch phase := tick % 32; {
	case phase < 16:
		return opaque(0xFF0000)
	case phase < 19 || phase >= 30:
		return opaque(0x800000)
	}
	return opaque(0x140000)
}
