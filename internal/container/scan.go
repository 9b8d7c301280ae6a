package container

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// signature opens container 2. Container 1 has none.
const signature = "\x00\x00GRF\x82\r\n\x1a\n"

// Values and bits of the info byte that follows each entry's size.
const (
	infoPseudo     = 0xFF
	infoReference  = 0xFD // container 2: the images are in the sprite section
	infoStoredSize = 0x02 // container 1: the size counts packed bytes, not unpacked ones
	infoChunked    = 0x08
)

// inlineHeader is the info byte, height, width and offsets of a container 1 image.
const inlineHeader = 8

// scanner makes the one pass over a file that finds its sprites.
type scanner struct {
	cursor
	file      *File
	counted   bool // sprite 0 must be a count
	sizeBytes int  // the width of an entry's size field
	refs      []reference
}

// reference ties a sprite's number to its ID in the sprite section.
type reference struct{ sprite, id uint32 }

func (s *scanner) scan() error {
	spriteSection := s.header()
	if s.err != nil {
		return s.file.wholeError(s.err)
	}
	if err := s.dataSection(); err != nil {
		return err
	}
	if actions := s.file.actions; cap(actions)/2 > len(actions) {
		s.file.actions = slices.Clone(actions)
	}
	if s.file.Version == 1 {
		return nil
	}
	if spriteSection < s.pos {
		return s.file.wholeError(damaged("the sprite section starts at byte %d, inside the actions", spriteSection))
	}
	s.skip(spriteSection - s.pos)
	return s.spriteSection()
}

// header tells the containers apart, and returns where the sprite section
// starts in container 2.
func (s *scanner) header() (spriteSection int64) {
	s.sizeBytes = 2
	count := "\x04\x00\xFF"
	if s.startsWith(signature) {
		s.file.Version, s.sizeBytes, count = 2, 4, "\x04\x00\x00\x00\xFF"
		s.skip(int64(len(signature)))
		spriteSection = int64(s.uint(4))
		spriteSection += s.pos
		method := s.uint(1)
		if method != 0 {
			s.fail(damaged("unknown compression method %d", method))
		}
	}
	switch {
	case s.counted && !s.startsWith(count):
		s.fail(fmt.Errorf("%w: it does not begin with a sprite count", ErrNotGRF))
	case s.startsWith(strings.Repeat("\x00", s.sizeBytes)) && s.left() >= int64(s.sizeBytes):
		s.fail(fmt.Errorf("%w: it has no sprites", ErrNotGRF))
	}
	return spriteSection
}

// startsWith is also true of a file that ends part of the way through prefix,
// so that such a file is reported as cut off.
func (s *scanner) startsWith(prefix string) bool {
	return strings.HasPrefix(prefix, string(s.peek(len(prefix))))
}

func (s *scanner) dataSection() error {
	f := s.file
	for !s.endsAtCount() {
		offset := s.pos
		size := int64(s.uint(s.sizeBytes))
		if size == 0 && s.err == nil {
			break
		}
		entry := s.entry(size)
		entry.offset = uint32(offset)
		s.check(limits.Sprites, int64(len(f.sprites)))
		if s.err != nil {
			return &Error{File: f.Name, Sprite: len(f.sprites), Offset: offset, Err: s.err}
		}
		f.sprites = append(f.sprites, entry)
	}
	return nil
}

// endsAtCount reports whether a container 1 file stops after all the sprites
// that it announced. LoadNewGRFFileFromFile does not miss the closing zero, so neither do we.
func (s *scanner) endsAtCount() bool {
	if s.left() > 0 || s.file.Version != 1 {
		return false
	}
	count, _ := s.file.Pseudo(0)
	return len(count) == 4 && int64(binary.LittleEndian.Uint32(count)) == int64(s.file.Len()-1)
}

func (s *scanner) check(limit limits.Limit, n int64) {
	if err := limit.Check(n); err != nil {
		s.fail(err)
	}
}

// entry reads what follows a size in the data section.
func (s *scanner) entry(size int64) sprite {
	f, start := s.file, s.pos
	info := s.uint(1)
	switch {
	case info == infoPseudo:
		if size > s.left() {
			s.fail(ErrCutOff)
		}
		from := len(f.actions)
		s.check(limits.ActionBytes, int64(from)+size)
		if s.err != nil {
			return sprite{}
		}
		s.makeRoom(size)
		f.actions = s.appendTo(f.actions, size)
		return sprite{pseudo: true, placeholder: size == 1, data: span{uint32(from), uint32(len(f.actions))}}
	case f.Version == 1:
		s.skipInline(info, size)
		return sprite{data: span{uint32(start), uint32(s.pos)}}
	case info == infoReference && size == 4:
		s.refs = append(s.refs, reference{uint32(f.Len()), s.uint(4)})
		return sprite{}
	case info == infoReference:
		s.skip(size)
	default:
		// The game steps over an inline image in container 2, and never draws it.
		s.skipInline(info, size)
	}
	return sprite{placeholder: true}
}

// makeRoom lets the actions grow once more when they are large, since append
// would leave several times their size behind as garbage.
func (s *scanner) makeRoom(size int64) {
	const large = 32 << 20
	f := s.file
	if need := int64(len(f.actions)) + size; need > max(large, int64(cap(f.actions))) {
		room := min(int64(len(f.actions))+s.left(), limits.ActionBytes.Max)
		f.actions = append(make([]byte, 0, max(room, int64(len(f.actions)))), f.actions...)
	}
}

// skipInline steps over a container 1 image. Its size is normally the unpacked
// one, so the only way to its end is through the packed bytes.
func (s *scanner) skipInline(info uint32, size int64) {
	if size < inlineHeader {
		s.fail(damaged("an image of %d bytes has no room for its header", size))
		return
	}
	s.skip(inlineHeader - 1)
	size -= inlineHeader
	if info&infoStoredSize != 0 {
		s.skip(size)
		return
	}
	for size > 0 && s.err == nil {
		code := s.peek(1)
		if len(code) == 0 {
			s.fail(ErrCutOff)
			return
		}
		unpacked, packed := runSize(code[0])
		s.skip(int64(packed))
		size -= int64(unpacked)
	}
	if size < 0 {
		s.fail(errOverrun)
	}
}

// spriteSection finds the images of container 2. Those of one ID are adjacent.
func (s *scanner) spriteSection() error {
	runs := make(map[uint32]span, len(s.refs))
	var run span
	for previous := uint32(0); ; {
		offset := s.pos
		id := s.uint(4)
		if id == 0 && s.err == nil {
			break
		}
		s.skip(int64(s.uint(4)))
		s.check(limits.Sprites, int64(len(runs)))
		if s.err != nil {
			return &Error{File: s.file.Name, Sprite: s.referrer(id), Offset: offset, Err: s.err}
		}
		if id != previous {
			run.start, previous = uint32(offset), id
		}
		run.end = uint32(s.pos)
		runs[id] = run
	}
	for _, ref := range s.refs {
		s.file.sprites[ref.sprite].data = runs[ref.id]
	}
	return nil
}

// referrer returns the first sprite that refers to id, or -1.
func (s *scanner) referrer(id uint32) int {
	for _, ref := range s.refs {
		if ref.id == id {
			return int(ref.sprite)
		}
	}
	return -1
}
