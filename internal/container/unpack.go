package container

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// Images are packed as runs, each led by a code byte. Below 0x80 the code
// counts the literal bytes that follow, 0 meaning 128. From 0x80 up, it and the
// next byte give a length of 1 to 16 and a distance back into the output.
const (
	backReference = 0x80
	longestCopy   = 16
	// bestRatio is what a file made of the longest copies would achieve.
	bestRatio = longestCopy / 2
)

var (
	errOverrun     = damaged("a run of packed bytes passes the end of the image")
	errShort       = damaged("the packed bytes end before the image does")
	errLeftOver    = damaged("packed bytes are left over after the image")
	errBeforeStart = damaged("a back-reference points before the start of the image")
)

// runSize returns the bytes that a run yields, and those that it takes up.
func runSize(code byte) (unpacked, packed int) {
	if code >= backReference {
		return 32 - int(code>>3), 2
	}
	n := int(code-1)&0x7F + 1
	return n, 1 + n
}

// Unpack returns the image's Size bytes. They are valid until the next call
// with the same Buffer. The error is a limit, or wraps [ErrDamaged].
func (img *Image) Unpack(buf *Buffer) ([]byte, error) {
	if err := limits.SpriteBytes.Check(img.Size); err != nil {
		return nil, err
	}
	src := img.Packed
	if img.Size > bestRatio*int64(len(src)) {
		return nil, errShort
	}
	// The spare room lets every short run be copied as one block.
	size := int(img.Size)
	buf.unpacked = slices.Grow(buf.unpacked[:0], size+longestCopy)
	dst := buf.unpacked[:size+longestCopy]
	in := 0
	for out := 0; out < size; {
		if in >= len(src) {
			return nil, errShort
		}
		code := src[in]
		n, packed := runSize(code)
		if out+n > size {
			return nil, errOverrun
		}
		if in+packed > len(src) {
			return nil, errShort
		}
		switch back := int(code&7)<<8 | int(src[in+1]); {
		case code < backReference && n <= longestCopy && in+longestCopy < len(src):
			copyBlock(dst[out:], src[in+1:])
		case code < backReference:
			copy(dst[out:out+n], src[in+1:])
		case back > out:
			return nil, errBeforeStart
		case back >= n:
			copyBlock(dst[out:], dst[out-back:])
		case back == 0:
			// DecodeSingleSprite copies bytes that it has not written. They must not be
			// whatever the buffer held last.
			clear(dst[out : out+n])
		default:
			for i := out; i < out+n; i++ {
				dst[i] = dst[i-back]
			}
		}
		in += packed
		out += n
	}
	if img.exact && in < len(src) {
		return nil, errLeftOver
	}
	return dst[:size], nil
}

func copyBlock(dst, src []byte) {
	block := [longestCopy]byte(src)
	*(*[longestCopy]byte)(dst) = block
}
