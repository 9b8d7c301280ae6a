// Package savefile is the container of all that hosts save.
//
// A file is a header, a body, and the body's CRC-32. Records are little-endian,
// with no padding; a text is a uint32 length and its bytes; a list is a uint32
// count and its items. Files outlive releases, so records use only types of a
// fixed size and must never change. To save more, add a version, and keep reading the old.
package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// Format is one kind of file.
type Format struct {
	// Magic has eight characters.
	Magic string
	// Version is the newest, and the one that is written.
	Version uint32
	Bytes   limits.Limit
	// Errors about the file itself wrap one of these.
	Damaged, Newer error
}

type header struct {
	Magic     [8]byte
	Version   uint32
	BodyBytes uint32
}

// Encoder builds a body.
type Encoder []byte

// Put adds a record.
func (e *Encoder) Put(record any) {
	*e, _ = binary.Append(*e, binary.LittleEndian, record) // it fails only for a record of no fixed size
}

// PutCount starts a list.
func (e *Encoder) PutCount(n int) { e.Put(uint32(n)) }

// PutText adds a text.
func (e *Encoder) PutText(text string) {
	e.PutCount(len(text))
	*e = append(*e, text...)
}

// PutRandom adds a text with the state of a generator. It is empty for a host's own.
func (e *Encoder) PutRandom(source rand.Source) {
	var state []byte
	if generator, ok := source.(*rand.PCG); ok {
		state, _ = generator.MarshalBinary() // it never fails
	}
	e.PutText(string(state))
}

// Write writes a body between its header and its checksum.
func (f *Format) Write(w io.Writer, body Encoder) error {
	if err := f.Bytes.Check(int64(len(body))); err != nil {
		return err
	}
	var start, checksum Encoder
	start.Put(header{[8]byte([]byte(f.Magic)), f.Version, uint32(len(body))})
	checksum.Put(crc32.ChecksumIEEE(body))
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(start), bytes.NewReader(body), bytes.NewReader(checksum)))
	return err
}

// Decoder takes a body apart. After its first error it gives only zeros.
type Decoder struct {
	// Version is the file's.
	Version uint32
	Err     error
	format  *Format
	rest    []byte
}

// Read reads one file and no more. Its memory grows with the bytes
// that arrive, not with the size that the header claims.
func (f *Format) Read(r io.Reader) (*Decoder, error) {
	var start header
	err := binary.Read(r, binary.LittleEndian, &start)
	switch {
	case err != nil:
		return nil, f.cutShort(err)
	case string(start.Magic[:]) != f.Magic || start.Version == 0:
		return nil, fmt.Errorf("%w, or it is some other kind of file", f.Damaged)
	case start.Version > f.Version:
		return nil, fmt.Errorf("%w: its format is version %d, and this one reads up to %d", f.Newer, start.Version, f.Version)
	}
	if err := f.Bytes.Check(int64(start.BodyBytes)); err != nil {
		return nil, fmt.Errorf("%w: it is %w", f.Damaged, err)
	}
	body, err := io.ReadAll(io.LimitReader(r, int64(start.BodyBytes)))
	if err != nil {
		return nil, err
	}
	var checksum uint32
	if err := binary.Read(r, binary.LittleEndian, &checksum); err != nil {
		return nil, f.cutShort(err)
	}
	if checksum != crc32.ChecksumIEEE(body) {
		return nil, fmt.Errorf("%w: its checksum does not match", f.Damaged)
	}
	return &Decoder{Version: start.Version, format: f, rest: body}, nil
}

func (f *Format) cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w: it is cut short", f.Damaged)
	}
	return err
}

// More reports whether any of the body is left.
func (d *Decoder) More() bool { return len(d.rest) > 0 }

// Fail marks the file as damaged. The first reason is the one that counts.
func (d *Decoder) Fail(why string) {
	if d.Err == nil {
		d.rest, d.Err = nil, fmt.Errorf("%w: %s", d.format.Damaged, why)
	}
}

// Get returns the next record.
func Get[T any](d *Decoder) (record T) {
	n, err := binary.Decode(d.rest, binary.LittleEndian, &record)
	if err != nil {
		d.Fail("it ends within a record")
	}
	d.rest = d.rest[n:]
	return record
}

// Count returns the length of a list.
func (d *Decoder) Count(most int64) int {
	n := Get[uint32](d)
	if int64(n) > min(most, int64(len(d.rest))) {
		d.Fail(fmt.Sprintf("a list or text cannot have a length of %d", n))
		return 0
	}
	return int(n)
}

// Text returns the next text.
func (d *Decoder) Text() string {
	n := d.Count(math.MaxUint32)
	text := string(d.rest[:n])
	d.rest = d.rest[n:]
	return text
}

// Random undoes [Encoder.PutRandom]. It returns nil for a host's own.
func (d *Decoder) Random() rand.Source {
	state := d.Text()
	if state == "" {
		return nil
	}
	generator := new(rand.PCG)
	if err := generator.UnmarshalBinary([]byte(state)); err != nil {
		d.Fail(err.Error())
	}
	return generator
}
