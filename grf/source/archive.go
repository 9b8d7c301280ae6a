package source

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/limits"
)

var (
	archives        = []string{".tar", ".tar.gz", ".tgz", ".zip"}
	foreignArchives = []string{".7z", ".rar", ".tar.xz", ".tar.bz2", ".tar.zst"}
)

// maxNesting allows for the usual download, a tar in a zip, and no more.
const maxNesting = 2

// add takes a file that can be read in any order: it is wanted, or else an archive.
func (l *lister) add(m member, depth int) error {
	if hasExtension(m.name, l.wanted...) {
		l.members = append(l.members, m)
		return nil
	}
	c, err := m.open()
	if err != nil {
		return err
	}
	defer c.Close()
	switch {
	case c.Size() == 0:
		return errors.New("the file is empty")
	case hasExtension(m.name, ".zip"):
		return l.zip(m.name, c, depth+1)
	case hasExtension(m.name, ".tar"):
		return l.tar(m.name, c, depth+1, func(name string, _ io.Reader, size int64, depth int) error {
			offset, _ := c.Seek(0, io.SeekCurrent)
			return l.add(m.part(name, offset, size), depth)
		})
	}
	return l.addStream(m.name, c, c.Size(), depth)
}

// addStream takes a file that can be read only once, and keeps no more of it than it must.
func (l *lister) addStream(name string, r io.Reader, size int64, depth int) error {
	if hasExtension(name, l.wanted...) || hasExtension(name, ".zip") {
		if err := limits.ArchiveBytes.Check(size); err != nil {
			return err
		}
		m, err := l.store.keep(name, r, size)
		if err != nil {
			return explain(err)
		}
		return cmp.Or(drain(r), l.add(m, depth))
	}
	if !hasExtension(name, ".tar") {
		packed, err := gzip.NewReader(r)
		if err != nil {
			return explain(err)
		}
		r = unpacking{packed, l}
	}
	if err := l.tar(name, r, depth+1, l.addStream); err != nil {
		return err
	}
	return drain(r)
}

// drain reads to the end, which is where a checksum is verified.
func drain(r io.Reader) error {
	_, err := io.Copy(io.Discard, r)
	return explain(err)
}

// unpacking counts what a decompressor gives, kept or not, which bounds the time that it takes.
type unpacking struct {
	r io.Reader
	l *lister
}

func (u unpacking) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	u.l.unpacked += int64(n)
	if err := limits.ArchiveBytes.Check(u.l.unpacked); err != nil {
		return 0, err
	}
	return n, err
}

func explain(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errors.New("the archive is cut off")
	case errors.Is(err, tar.ErrHeader), errors.Is(err, zip.ErrFormat), errors.Is(err, gzip.ErrHeader):
		return fmt.Errorf("the archive is damaged, cut off, or not what its name says: %w", err)
	}
	return err
}

// entryName returns the full name of an entry in an archive, or "" if it is of no interest.
func (l *lister) entryName(archive, name string, regular bool, depth int) (string, error) {
	if err := cmp.Or(l.count(), limits.ArchiveName.Check(int64(len(name)))); err != nil {
		return "", err
	}
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	if !regular || slices.ContainsFunc(strings.Split(name, "/"), isHidden) || !l.takes(archive+name, depth) {
		return "", nil
	}
	return archive + name, nil
}

// tar gives take each entry of interest, with r at its start.
func (l *lister) tar(archive string, r io.Reader, depth int, take func(name string, r io.Reader, size int64, depth int) error) error {
	for entries := tar.NewReader(r); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return explain(err)
		}
		name, err := l.entryName(archive, header.Name, header.Typeflag == tar.TypeReg, depth)
		if err != nil {
			return err
		}
		if name == "" {
			continue
		}
		if err := take(name, entries, header.Size, depth); err != nil {
			return fmt.Errorf("%s: %w", header.Name, err)
		}
	}
}

// zipIndex counts what is read of a zip to open it, since all of its index is then held in memory.
type zipIndex struct {
	io.ReaderAt
	read   int64
	opened bool
}

func (z *zipIndex) ReadAt(p []byte, offset int64) (int, error) {
	z.read += int64(len(p))
	if err := limits.ZipIndexBytes.Check(z.read); err != nil && !z.opened {
		return 0, err
	}
	return z.ReaderAt.ReadAt(p, offset)
}

func (l *lister) zip(archive string, c *content, depth int) error {
	index := &zipIndex{ReaderAt: c}
	r, err := zip.NewReader(index, c.Size())
	if err != nil {
		return explain(err)
	}
	index.opened = true
	names, claimed := make([]string, len(r.File)), l.unpacked
	for i, f := range r.File {
		names[i], err = l.entryName(archive, f.Name, f.Mode().IsRegular(), depth)
		if names[i] != "" {
			claimed += int64(min(f.UncompressedSize64, 1<<40))
		}
		// The zip reader holds each file to its claim, so a bomb is refused before any of it is unpacked.
		if err := cmp.Or(err, limits.ArchiveBytes.Check(claimed)); err != nil {
			return err
		}
	}
	for i, f := range r.File {
		if names[i] == "" {
			continue
		}
		if err := l.unzip(names[i], f, depth); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

func (l *lister) unzip(name string, f *zip.File, depth int) error {
	if encrypted := f.Flags&1 != 0; encrypted {
		return errors.New("it is protected by a password")
	}
	r, err := f.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return errors.New("it is compressed in a way that cannot be read: unpack the archive first")
	} else if err != nil {
		return explain(err)
	}
	defer r.Close()
	return l.addStream(name, unpacking{r, l}, int64(f.UncompressedSize64), depth)
}
