package container

import (
	"encoding/binary"
	"errors"
	"io"
)

// windowSize is large enough that reading a file takes few system calls, and
// small enough that stepping over a large image does not read much of it.
const windowSize = 32 << 10

// cursor reads a file from front to back. It remembers its first error and
// then yields zeros, so a record is read field by field and checked once.
type cursor struct {
	r      io.ReaderAt
	size   int64
	pos    int64
	ahead  []byte // what is buffered from pos on
	window []byte
	err    error
}

func newCursor(r io.ReaderAt, size int64) cursor {
	return cursor{r: r, size: size, window: make([]byte, min(size, windowSize))}
}

func (c *cursor) left() int64 { return c.size - c.pos }

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.pos, c.ahead = c.size, nil
}

// peek returns the next n bytes, or all that are left if they are fewer.
func (c *cursor) peek(n int) []byte {
	if len(c.ahead) < n && int64(len(c.ahead)) < c.left() {
		c.ahead = c.window[:min(c.left(), windowSize)]
		if err := readAt(c.r, c.ahead, c.pos); err != nil {
			c.fail(err)
		}
	}
	return c.ahead[:min(n, len(c.ahead))]
}

func (c *cursor) skip(n int64) {
	if n > c.left() {
		c.fail(ErrCutOff)
		return
	}
	c.pos += n
	c.ahead = c.ahead[min(n, int64(len(c.ahead))):]
}

// uint reads a little-endian number of 1 to 4 bytes.
func (c *cursor) uint(size int) uint32 {
	var b [4]byte
	copy(b[:], c.peek(size))
	c.skip(int64(size))
	if c.err != nil {
		return 0
	}
	return binary.LittleEndian.Uint32(b[:])
}

// appendTo appends the next n bytes to dst.
func (c *cursor) appendTo(dst []byte, n int64) []byte {
	for n > 0 && c.err == nil {
		piece := c.peek(int(min(n, windowSize)))
		dst = append(dst, piece...)
		c.skip(min(n, windowSize))
		n -= int64(len(piece))
	}
	return dst
}

// readAt fills p. A reader may report io.EOF along with the last byte.
func readAt(r io.ReaderAt, p []byte, offset int64) error {
	n, err := r.ReadAt(p, offset)
	switch {
	case n == len(p):
		return nil
	case err == nil || errors.Is(err, io.EOF):
		return ErrCutOff
	}
	return err
}
