package grf

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/load"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// File names a GRF to load, and the parameters to load it with. Make one with
// [Path], [FS] or [Bytes]. Nothing is opened until [Load].
type File struct {
	// Name is what messages call the file.
	Name string
	// Params are the set's numbers, as in openttd.cfg. With none, it has its own defaults.
	Params []uint32
	// NoDefaults makes every number that Params lack 0, even if there are none, as for a line of openttd.cfg.
	NoDefaults bool
	// Static marks a set from [newgrf-static]. It is inactive if it could change more than how the game looks.
	Static bool
	// Settings change single parameters by name, on top of that.
	Settings []about.Setting

	// Either reader is set, or the file is at path: in fsys, or on disk if that is nil.
	reader io.ReaderAt
	size   int64
	fsys   fs.FS
	path   string
	// fallback goes with a base set.
	fallback *File
}

// Path names a file on disk. It stays open until the Set is closed.
func Path(path string) File { return File{Name: path, path: path} }

// FS names a file in a file system. If the file is no [io.ReaderAt], it is read into memory.
func FS(fsys fs.FS, name string) File { return File{Name: name, fsys: fsys, path: name} }

// Bytes names a file in memory, which must not change while the Set is in use.
func Bytes(name string, data []byte) File {
	return File{Name: name, reader: bytes.NewReader(data), size: int64(len(data))}
}

// WithParams returns the File with these Params.
func (f File) WithParams(params ...uint32) File {
	f.Params = params
	return f
}

// WithFallback returns a base set with the game's openttd.grf, which has the newer
// sprites that a base set may lack. One in the set's folder, or in the folder
// above, is found without this.
func (f File) WithFallback(openttd File) File {
	f.fallback = &openttd
	return f
}

// With returns the File with one more Setting, as in With("Running costs", "high").
func (f File) With(name, value string) File {
	f.Settings = append(slices.Clip(f.Settings), about.Setting{Name: name, Value: value})
	return f
}

// isZero reports whether f is the zero File, which names nothing.
func (f File) isZero() bool { return f.reader == nil && f.path == "" && f.Name == "" }

func (f File) input(data *container.File) load.Input {
	return load.Input{File: data, Params: f.Params, NoDefaults: f.NoDefaults, Static: f.Static, Settings: f.Settings}
}

var errFolder = errors.New("it is a folder, not a GRF file")

// open returns the file's bytes. What must be closed later is added to the Set.
func (s *Set) open(f File) (io.ReaderAt, int64, error) {
	if f.reader != nil {
		return f.reader, f.size, nil
	}
	handle, err := f.handle()
	if err != nil {
		return nil, 0, err
	}
	s.closers = append(s.closers, handle)
	info, err := handle.Stat()
	if err != nil {
		return nil, 0, err
	}
	if info.IsDir() {
		return nil, 0, errFolder
	}
	if r, ok := handle.(io.ReaderAt); ok && info.Mode().IsRegular() {
		return r, info.Size(), nil
	}
	if err := limits.FileBytes.Check(info.Size()); err != nil {
		return nil, 0, err
	}
	data, err := readAll(handle, limits.FileBytes)
	return bytes.NewReader(data), int64(len(data)), err
}

func (f File) handle() (handle fs.File, err error) {
	if f.fsys != nil {
		handle, err = f.fsys.Open(f.path)
	} else {
		handle, err = os.Open(f.path)
	}
	// The caller names the file, so the error need not.
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return handle, err
}

func readAll(r io.Reader, limit limits.Limit) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit.Max+1))
	if err != nil {
		return nil, err
	}
	return data, limit.Check(int64(len(data)))
}
