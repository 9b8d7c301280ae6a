package source

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/limits"
)

var archives = []string{".tar", ".tar.gz", ".tgz", ".zip"}

// maxNesting allows for the usual download, a tar in a zip, and no more.
const maxNesting = 2

// lister gathers the files in one folder or archive, within one set of limits.
type lister struct {
	wanted []string // extensions
	// likeGame makes it read only what the game does, and step over what cannot be read.
	likeGame          bool
	members           []member
	entries, unpacked int64
}

// list returns the files with these extensions in a folder or archive, by order of name.
func list(name string, extensions ...string) ([]member, error) {
	l := lister{wanted: extensions}
	return l.list(name)
}

func (l *lister) list(name string) (_ []member, err error) {
	if isFolder(name) {
		err = l.folder(name)
	} else {
		err = l.add(onDisk(name), 0)
	}
	slices.SortStableFunc(l.members, func(a, b member) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	return l.members, err
}

func (l *lister) count() error {
	l.entries++
	return limits.ArchiveEntries.Check(l.entries)
}

// isLitter recognises hidden files, and what macOS adds to archives under its users' file names.
func isLitter(name string) bool {
	return name == "__MACOSX" || strings.HasPrefix(name, ".") && name != "." && name != ".."
}

func (l *lister) folder(root string) error {
	// The separator makes the walk enter a root that is a symbolic link.
	top := root + string(filepath.Separator)
	return filepath.WalkDir(top, func(name string, d fs.DirEntry, err error) error {
		if err := l.count(); err != nil {
			return blame(root, err)
		}
		switch {
		case err != nil:
			err = blame(name, err)
		case name != top && isLitter(d.Name()):
			if d.IsDir() {
				return fs.SkipDir
			}
		case !d.IsDir():
			err = l.add(onDisk(name), 0)
		}
		if l.likeGame {
			return nil
		}
		return err
	})
}

// add takes a member if it is wanted, and looks into it if it is an archive.
func (l *lister) add(m member, depth int) error {
	if hasExtension(m.name, l.wanted...) {
		l.members = append(l.members, m)
		return nil
	}
	if !l.opens(m.name, depth) {
		return nil
	}
	read := l.tar
	switch {
	case hasExtension(m.name, ".zip"):
		read = l.zip
	case !hasExtension(m.name, ".tar"):
		read = l.gzippedTar
	}
	c, err := m.open()
	if err != nil {
		return blame(m.name, err)
	}
	defer c.Close()
	inside, err := read(m, c, depth+1)
	if err != nil {
		return blame(m.name, explain(err, c.Size()))
	}
	for _, m := range inside {
		if err := l.add(m, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) opens(name string, depth int) bool {
	return depth < maxNesting && hasExtension(name, archives...) && (!l.likeGame || hasExtension(name, ".tar"))
}

func explain(err error, size int64) error {
	switch {
	case size == 0:
		return errors.New("the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the archive is cut off")
	case errors.Is(err, tar.ErrHeader), errors.Is(err, zip.ErrFormat), errors.Is(err, gzip.ErrHeader):
		return fmt.Errorf("the archive is damaged, cut off, or not what its name says: %w", err)
	}
	return err
}

// entryName returns the full name of an entry in an archive, and whether it is of interest.
func (l *lister) entryName(archive member, name string, depth int) (string, bool) {
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	useful := hasExtension(name, l.wanted...) || l.opens(name, depth)
	return archive.name + name, useful && !slices.ContainsFunc(strings.Split(name, "/"), isLitter)
}

func (l *lister) tar(m member, c *content, depth int) (inside []member, err error) {
	for r := tar.NewReader(c); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) && c.Size() > 0 {
			return inside, nil
		}
		if err = cmp.Or(err, l.count()); err != nil {
			return nil, err
		}
		if name, ok := l.entryName(m, header.Name, depth); ok && header.Typeflag == tar.TypeReg {
			offset, _ := c.Seek(0, io.SeekCurrent)
			inside = append(inside, m.part(name, offset, header.Size))
		}
	}
}

func (l *lister) gzippedTar(m member, c *content, depth int) ([]member, error) {
	r, err := gzip.NewReader(c)
	if err != nil {
		return nil, err
	}
	// gzip has no size to go by, and a dry run refuses a bomb without the memory for it.
	size, err := io.Copy(io.Discard, io.LimitReader(r, limits.ArchiveBytes.Max+1))
	if err = cmp.Or(err, limits.ArchiveBytes.Check(l.unpacked+size), r.Reset(io.NewSectionReader(c, 0, c.Size()))); err != nil {
		return nil, err
	}
	if m, err = l.unpack(m.name, r); err != nil {
		return nil, err
	}
	c, _ = m.open() // it is in memory
	return l.tar(m, c, depth)
}

func (l *lister) zip(m member, c *content, depth int) (inside []member, err error) {
	r, err := zip.NewReader(c, c.Size())
	if err != nil {
		return nil, err
	}
	var (
		files   []*zip.File
		claimed = uint64(l.unpacked)
	)
	for _, f := range r.File {
		if _, ok := l.entryName(m, f.Name, depth); ok && f.Mode().IsRegular() {
			files, claimed = append(files, f), claimed+min(f.UncompressedSize64, 1<<40)
		}
		// The zip reader holds each file to its claim, so a bomb is refused before any of it is unpacked.
		if err := cmp.Or(l.count(), limits.ArchiveBytes.Check(int64(claimed))); err != nil {
			return nil, err
		}
	}
	for _, f := range files {
		name, _ := l.entryName(m, f.Name, depth)
		unpacked, err := l.unzip(name, f)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		inside = append(inside, unpacked)
	}
	return inside, nil
}

func (l *lister) unzip(name string, f *zip.File) (member, error) {
	if encrypted := f.Flags&1 != 0; encrypted {
		return member{}, errors.New("it is protected by a password")
	}
	r, err := f.Open()
	if err != nil {
		return member{}, err
	}
	defer r.Close()
	return l.unpack(name, r)
}

// unpack reads compressed data into memory, since a GRF is read out of order.
func (l *lister) unpack(name string, r io.Reader) (member, error) {
	data, err := io.ReadAll(io.LimitReader(r, limits.ArchiveBytes.Max-l.unpacked+1))
	l.unpacked += int64(len(data))
	return member{name, func() (*content, error) { return inMemory(data), nil }}, cmp.Or(err, limits.ArchiveBytes.Check(l.unpacked))
}
