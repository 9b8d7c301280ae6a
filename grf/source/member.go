package source

import (
	"archive/tar"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/newgrf-go/newgrf/grf"
)

// member is a file on disk or in an archive.
type member struct {
	// name has forward slashes, and leads through archives as if they were folders.
	name string
	open func() (*content, error)
}

// content is an open member. It is an [fs.File] and an [io.ReaderAt].
type content struct {
	*io.SectionReader
	io.Closer
}

func (c *content) Stat() (fs.FileInfo, error) { return fileInfo("", c.Size()), nil }

func fileInfo(name string, size int64) fs.FileInfo {
	return (&tar.Header{Name: name, Size: size}).FileInfo()
}

// stored returns a member that is part of something which stays open.
func stored(name string, r io.ReaderAt, offset, size int64) member {
	return member{name, func() (*content, error) {
		return &content{io.NewSectionReader(r, offset, size), io.NopCloser(nil)}, nil
	}}
}

func onDisk(name string) member {
	return member{filepath.ToSlash(name), func() (*content, error) {
		info, err := os.Stat(name)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() { // opening a pipe could wait for ever
			return nil, errors.New("it is not a regular file")
		}
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		return &content{io.NewSectionReader(file, 0, info.Size()), file}, nil
	}}
}

// part returns a member that is stored within m as it is.
func (m member) part(name string, offset, size int64) member {
	return member{name, func() (*content, error) {
		whole, err := m.open()
		if err != nil {
			return nil, err
		}
		return &content{io.NewSectionReader(whole, offset, size), whole}, nil
	}}
}

func (m member) file() grf.File { return m.fileAmong(folder{m}) }

// fileAmong returns m as a File from which the loader can reach its neighbours.
func (m member) fileAmong(neighbours folder) grf.File {
	f := grf.FS(neighbours, path.Base(m.name))
	f.Name = filepath.FromSlash(m.name)
	return f
}

// folder is as much of a file system as the loader needs: members by their last names.
type folder []member

func (f folder) Open(name string) (fs.File, error) {
	for _, m := range f {
		if path.Base(m.name) == name {
			c, err := m.open()
			if err != nil {
				return nil, err
			}
			return c, nil
		}
	}
	return nil, fs.ErrNotExist
}

func (f folder) ReadDir(name string) (entries []fs.DirEntry, err error) {
	if name != "." {
		return nil, fs.ErrInvalid
	}
	for _, m := range f {
		entries = append(entries, fs.FileInfoToDirEntry(fileInfo(path.Base(m.name), 0)))
	}
	return entries, nil
}
