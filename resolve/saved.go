package resolve

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// This file defines the saved form of a Fleet. It is a savedHeader, a body, and
// the body's CRC-32. Records are little-endian, with no padding; a text is a
// uint32 length and its bytes; a list is a uint32 count and its items. The body:
//
//	savedWorld, a text with the state of the random generator, a list of savedVariable
//	from version 2, a list of savedScheme
//	lists of names for vehicle types, cargoes and tracks: each a savedName and three texts
//	for each Number in turn, a uint16 count of vehicles, and unless that is 0:
//		savedConsist
//		for each vehicle, a savedVehicle and a list of savedVariable
//
// Files outlive releases, so the records use only types of a fixed size and
// must never change. To save more, add a version, and keep reading these.
const (
	savedMagic   = "NGRFLEET"
	savedVersion = 2
)

// Errors from [Catalog.RestoreFleet] about the file itself wrap one of these.
var (
	ErrDamagedSave = errors.New("the saved fleet is damaged")
	ErrNewerSave   = errors.New("the fleet was saved by a newer version of this library")
)

type savedHeader struct {
	Magic     [len(savedMagic)]byte
	Version   uint32
	BodyBytes uint32
}

type savedWorld struct {
	Date   int32
	Tick   uint16
	Livery savedLivery
}

type savedLivery struct{ Company, First, Second uint8 }

type savedScheme struct {
	Scheme uint8
	Livery savedLivery
}

type savedVariable struct {
	Variable     uint16
	Param, Value uint32
}

// savedName is followed by the label, the title and the GRFID of a name.
type savedName struct {
	Kind        uint8
	Number, Nth uint16
}

type savedConsist struct {
	Livery            savedLivery
	Speed             uint16
	Motion            uint32
	Loading, Reversed bool
}

type savedVehicle struct {
	// Type, Cargo and Track are places in the lists of names.
	Type, Cargo, Track uint16

	Role, Subtype, Length, UserData uint8
	Capacity                        uint16
	Flipped, Mirrored, Powered      bool

	Built, Born, Serviced int32
	MaxAge, Random        uint16
	Triggers              uint8

	X, Y, Z                                              int32
	Load                                                 uint16
	Direction, Movement                                  uint8
	Hidden, Stopped, Unloading, Rolling, Crashed, InView bool

	TopSpeed uint16
}

// encoder builds a body.
type encoder []byte

func (e *encoder) put(record any) {
	*e, _ = binary.Append(*e, binary.LittleEndian, record) // it fails only for a record of no fixed size
}

func (e *encoder) putCount(n int) { e.put(uint32(n)) }

func (e *encoder) putText(text string) {
	e.putCount(len(text))
	*e = append(*e, text...)
}

// writeTo writes the body between its header and its checksum.
func (e encoder) writeTo(w io.Writer) error {
	if err := limits.SavedFleetBytes.Check(int64(len(e))); err != nil {
		return err
	}
	var header, checksum encoder
	header.put(savedHeader{[len(savedMagic)]byte([]byte(savedMagic)), savedVersion, uint32(len(e))})
	checksum.put(crc32.ChecksumIEEE(e))
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(header), bytes.NewReader(e), bytes.NewReader(checksum)))
	return err
}

// decoder takes a body apart. After its first error it gives only zeros.
type decoder struct {
	version uint32
	rest    []byte
	err     error
}

// readBody reads one saved Fleet and no more. Its memory grows with the bytes
// that arrive, not with the size that the header claims.
func readBody(r io.Reader) (*decoder, error) {
	var header savedHeader
	err := binary.Read(r, binary.LittleEndian, &header)
	switch {
	case err != nil:
		return nil, cutShort(err)
	case string(header.Magic[:]) != savedMagic || header.Version == 0:
		return nil, fmt.Errorf("%w, or it is some other kind of file", ErrDamagedSave)
	case header.Version > savedVersion:
		return nil, fmt.Errorf("%w: its format is version %d, and this one reads up to %d", ErrNewerSave, header.Version, savedVersion)
	}
	if err := limits.SavedFleetBytes.Check(int64(header.BodyBytes)); err != nil {
		return nil, fmt.Errorf("%w: it is %w", ErrDamagedSave, err)
	}
	body, err := io.ReadAll(io.LimitReader(r, int64(header.BodyBytes)))
	if err != nil {
		return nil, err
	}
	var checksum uint32
	if err := binary.Read(r, binary.LittleEndian, &checksum); err != nil {
		return nil, cutShort(err)
	}
	if checksum != crc32.ChecksumIEEE(body) {
		return nil, fmt.Errorf("%w: its checksum does not match", ErrDamagedSave)
	}
	return &decoder{version: header.Version, rest: body}, nil
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w: it is cut short", ErrDamagedSave)
	}
	return err
}

func (d *decoder) fail(why string) {
	if d.err == nil {
		d.rest, d.err = nil, fmt.Errorf("%w: %s", ErrDamagedSave, why)
	}
}

func get[T any](d *decoder) (record T) {
	n, err := binary.Decode(d.rest, binary.LittleEndian, &record)
	if err != nil {
		d.fail("it ends within a record")
	}
	d.rest = d.rest[n:]
	return record
}

func (d *decoder) count(most int64) int {
	n := get[uint32](d)
	if int64(n) > min(most, int64(len(d.rest))) {
		d.fail(fmt.Sprintf("a list or text cannot have a length of %d", n))
		return 0
	}
	return int(n)
}

func (d *decoder) text() string {
	n := d.count(limits.SavedFleetBytes.Max)
	text := string(d.rest[:n])
	d.rest = d.rest[n:]
	return text
}
