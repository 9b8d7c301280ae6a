package container

import (
	"errors"
	"fmt"
)

// The causes that an [Error] wraps, besides a reader's own errors and a limit
// that was passed. Test for them with [errors.Is].
var (
	ErrEmpty    = errors.New("the file is empty")
	ErrNotGRF   = errors.New("not a GRF file")
	ErrCutOff   = errors.New("the file is cut off")
	ErrDamaged  = errors.New("damaged data")
	ErrNoSprite = errors.New("the file has no such sprite")
)

// Error says what is wrong with a file, and where.
type Error struct {
	File   string
	Sprite int   // -1 if no one sprite is at fault
	Offset int64 // in bytes from the start of the file; -1 if no one place is at fault
	Err    error
}

func (e *Error) Error() string {
	switch {
	case e.Sprite >= 0 && e.Offset >= 0:
		return fmt.Sprintf("%s: sprite %d at byte %d: %v", e.File, e.Sprite, e.Offset, e.Err)
	case e.Sprite >= 0:
		return fmt.Sprintf("%s: sprite %d: %v", e.File, e.Sprite, e.Err)
	case e.Offset >= 0:
		return fmt.Sprintf("%s: at byte %d: %v", e.File, e.Offset, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.File, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// SpriteError returns an [*Error] that blames sprite n for the cause.
func (f *File) SpriteError(n int, cause error) error {
	offset := f.Offset(n)
	if f.has(n) && !f.sprites[n].pseudo && f.sprites[n].data.start != 0 {
		offset = int64(f.sprites[n].data.start)
	}
	return &Error{File: f.Name, Sprite: n, Offset: offset, Err: cause}
}

func (f *File) wholeError(cause error) error {
	return &Error{File: f.Name, Sprite: -1, Offset: -1, Err: cause}
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}
