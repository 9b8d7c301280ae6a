package pixel

import (
	"fmt"
	"slices"
	"strings"
)

// Zoom is one of the game's six zoom levels. Its value is the power of two by
// which lengths are multiplied, so the zero value is normal size.
type Zoom int8

// At Zoom1x a tile is 64 pixels wide, and a full-length wagon 32.
const (
	ZoomEighth Zoom = iota - 3
	ZoomQuarter
	ZoomHalf
	Zoom1x
	Zoom2x
	Zoom4x
)

var zoomNames = []string{"1/8", "1/4", "1/2", "1x", "2x", "4x"}

func (z Zoom) valid() bool { return z >= ZoomEighth && z <= Zoom4x }

// Scale converts a length or offset at normal size to this level. Like the
// game, it rounds up.
func (z Zoom) Scale(n int) int {
	if z >= 0 {
		return n << z
	}
	return -(-n >> -z)
}

func (z Zoom) String() string {
	if !z.valid() {
		return fmt.Sprintf("Zoom(%d)", int8(z))
	}
	return zoomNames[z-ZoomEighth]
}

// MarshalText gives "4x", "2x", "1x", "1/2", "1/4" or "1/8".
func (z Zoom) MarshalText() ([]byte, error) {
	if !z.valid() {
		return nil, fmt.Errorf("%v is not a zoom level", z)
	}
	return []byte(z.String()), nil
}

// UnmarshalText reads what MarshalText writes, with or without the "x".
func (z *Zoom) UnmarshalText(text []byte) error {
	bare := func(s string) string { return strings.Trim(s, "xX× ") }
	i := slices.IndexFunc(zoomNames, func(name string) bool { return bare(name) == bare(string(text)) })
	if i < 0 {
		return fmt.Errorf("unknown zoom %q: use one of %s", text, strings.Join(zoomNames, ", "))
	}
	*z = ZoomEighth + Zoom(i)
	return nil
}

// Depth chooses between a sprite's 8bpp and 32bpp images.
type Depth uint8

const (
	// Best takes the 32bpp images if the sprite has any, even where an 8bpp one
	// is sharper.
	Best Depth = iota
	// Indexed takes the 8bpp images. A sprite without any is converted to the
	// palette, as in OpenTTD 15.
	Indexed
)

func (d Depth) String() string {
	if d == Indexed {
		return "indexed"
	}
	return "best"
}

// MarshalText gives "best" or "indexed".
func (d Depth) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText writes, and also "32bpp" and "8bpp".
func (d *Depth) UnmarshalText(text []byte) error {
	switch strings.ToLower(strings.TrimSpace(string(text))) {
	case "best", "32bpp", "32":
		*d = Best
	case "indexed", "8bpp", "8":
		*d = Indexed
	default:
		return fmt.Errorf("unknown depth %q: use best or indexed", text)
	}
	return nil
}
