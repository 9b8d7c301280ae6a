package source

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// memoryBytes is how much a store keeps in memory.
var memoryBytes int64 = 64 << 20

// store keeps what is unpacked, since a GRF or a zip is read out of order.
type store struct {
	held int64 // in memory
	// file takes what memory does not. It has no name, and is closed when it is no longer reachable.
	file *os.File
	end  int64
}

// keep reads the next size bytes of r.
func (s *store) keep(name string, r io.Reader, size int64) (member, error) {
	if size > memoryBytes-s.held {
		return s.spill(name, r, size)
	}
	s.held += size
	data := make([]byte, size)
	_, err := io.ReadFull(r, data)
	return stored(name, bytes.NewReader(data), 0, size), err
}

func (s *store) spill(name string, r io.Reader, size int64) (m member, err error) {
	if s.file == nil {
		s.file, err = namelessFile()
		if err != nil {
			return m, cannotSpill(err)
		}
	}
	start := s.end
	s.end += size
	if err := s.file.Truncate(s.end); err != nil {
		return m, cannotSpill(err)
	}
	piece, zeros := make([]byte, 256<<10), make([]byte, 256<<10)
	for at := start; at < s.end; at += int64(len(piece)) {
		piece = piece[:min(int64(len(piece)), s.end-at)]
		if _, err := io.ReadFull(r, piece); err != nil {
			return m, err
		}
		if bytes.HasPrefix(zeros, piece) {
			continue // A hole costs no disk.
		}
		if _, err := s.file.WriteAt(piece, at); err != nil {
			return m, cannotSpill(err)
		}
	}
	return stored(name, s.file, start, size), nil
}

func cannotSpill(err error) error {
	return fmt.Errorf("it is too large for memory, and cannot be unpacked in %s: %w", os.TempDir(), errors.Unwrap(err))
}

// namelessFile returns a temporary file that the system removes, however the program ends.
func namelessFile() (*os.File, error) {
	const flags, deleteOnClose = os.O_RDWR | os.O_CREATE | os.O_EXCL, 0x04000000
	name := filepath.Join(os.TempDir(), "newgrf-"+rand.Text())
	if runtime.GOOS == "windows" {
		return os.OpenFile(name, flags|deleteOnClose, 0o600)
	}
	file, err := os.OpenFile(name, flags, 0o600)
	if err != nil {
		return nil, err
	}
	return file, os.Remove(name)
}
