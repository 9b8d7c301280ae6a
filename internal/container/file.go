// Package container splits a GRF file into its sprites. It reads containers 1
// and 2.
//
// A GRF is a numbered list of pseudo-sprites, which hold actions and recolour
// maps, and real sprites, which hold one or more images. [Open] reads the
// pseudo-sprites into memory and notes where the images are. They are read on
// demand, so the reader must stay open for as long as pixels are wanted.
//
// The package does not interpret actions or pixels. A [File] is safe for
// concurrent use. Any input is safe to open: memory grows with the bytes that
// are really there, never with what a length field claims.
package container

import (
	"io"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// File is an opened GRF.
type File struct {
	// Name is what errors call the file.
	Name string
	// Version is the container's: 1 or 2.
	Version int

	r       io.ReaderAt
	sprites []sprite
	actions []byte // every pseudo-sprite, end to end
}

// sprite is one entry of the data section. [limits.FileBytes] keeps every
// position within 32 bits.
type sprite struct {
	offset uint32
	// data lies in File.actions for a pseudo-sprite, and in the file for a real one.
	data        span
	pseudo      bool
	placeholder bool
}

type span struct{ start, end uint32 }

// Open reads the NewGRF that takes up the first size bytes of r. Its error is
// an [*Error].
func Open(name string, r io.ReaderAt, size int64) (*File, error) {
	return open(name, r, size, true)
}

// OpenBase is [Open] for a file of a base graphics set. Such a file need not
// begin with a count: its first sprite, number 0, may be an image.
func OpenBase(name string, r io.ReaderAt, size int64) (*File, error) {
	return open(name, r, size, false)
}

func open(name string, r io.ReaderAt, size int64, counted bool) (*File, error) {
	f := &File{Name: name, Version: 1, r: r}
	if size <= 0 {
		return nil, f.wholeError(ErrEmpty)
	}
	if err := limits.FileBytes.Check(size); err != nil {
		return nil, f.wholeError(err)
	}
	s := scanner{file: f, counted: counted, cursor: newCursor(r, size)}
	if err := s.scan(); err != nil {
		return nil, err
	}
	return f, nil
}

// Len returns the number of sprites. They are numbered as grfcodec numbers
// them: the leading count is sprite 0.
func (f *File) Len() int { return len(f.sprites) }

// Memory returns about how many bytes the File holds.
func (f *File) Memory() int64 {
	const entryBytes = 16
	return int64(len(f.actions)) + entryBytes*int64(len(f.sprites))
}

// Pseudo returns the bytes of sprite n, which the caller must not change. It
// reports false for a real sprite, and for a number that the file lacks.
func (f *File) Pseudo(n int) (data []byte, ok bool) {
	if !f.has(n) || !f.sprites[n].pseudo {
		return nil, false
	}
	at := f.sprites[n].data
	return f.actions[at.start:at.end:at.end], true
}

// IsPlaceholder reports whether sprite n only takes up a number: it is a single
// byte, or an entry that the game's LoadNextSprite steps over.
func (f *File) IsPlaceholder(n int) bool { return f.has(n) && f.sprites[n].placeholder }

// Offset returns the position in the file of sprite n's entry in the data
// section, or -1 for a number that the file lacks.
func (f *File) Offset(n int) int64 {
	if !f.has(n) {
		return -1
	}
	return int64(f.sprites[n].offset)
}

func (f *File) has(n int) bool { return n >= 0 && n < len(f.sprites) }
