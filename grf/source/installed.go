package source

import (
	"cmp"
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/newgrf-go/newgrf/grf"
)

// wanted is a set as openttd.cfg names it. Its GRFID and MD5 are upper-case hex, and may be empty.
type wanted struct{ grfid, md5, path string }

// installation is every GRF that the game would find.
type installation struct {
	configFolder string
	roots        []string // those that sets are named from
	sets         []*installed
}

type installed struct {
	member
	// names are what the game may call it, folded: its path from the newgrf
	// folder, and for one in a tar also that with the tar's name left out.
	names []string
	// The rest is read when first needed.
	grfid, md5 string
	version    uint32
}

// unreadable stands for the GRFID or MD5 of a file that has none.
const unreadable = "unreadable"

func foldPath(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func findInstalled(configFolder string, gameFolders []string) *installation {
	s := &installation{configFolder: configFolder}
	absolute, _ := filepath.Abs(configFolder)
	for _, folder := range slices.Concat([]string{configFolder}, dataBeside(absolute), gameFolders) {
		for _, sub := range []string{"newgrf", "content_download/newgrf", "data", "content_download/data"} {
			root := filepath.Join(folder, sub)
			s.roots = append(s.roots, root)
			l := lister{wanted: []string{".grf"}, lenient: true, onlyTars: true}
			members, _ := l.list(root) // a set that this misses is reported when it is asked for
			for _, m := range members {
				name := foldPath(strings.TrimPrefix(m.name, filepath.ToSlash(root)+"/"))
				names := []string{name}
				if tar, inside, ok := strings.Cut(name, ".tar/"); ok {
					names = append(names, inside, tar[:strings.LastIndex(tar, "/")+1]+inside)
				}
				s.sets = append(s.sets, &installed{member: m, names: names})
			}
		}
	}
	return s
}

// find follows the game: the very file that the list was saved with, wherever
// it is now; else the file of that name; else the newest release of the set.
func (s *installation) find(w wanted) (grf.File, bool) {
	named := s.named(w.path)
	if named != nil && (w.md5 == "" || named.checksum() == w.md5) {
		return named.file(), true
	}
	var newest *installed
	for _, set := range s.sets {
		if w.grfid == "" || set.identity() != w.grfid {
			continue
		}
		if set.checksum() == w.md5 {
			return set.file(), true
		}
		if newest == nil || set.version > newest.version {
			newest = set
		}
	}
	if found := cmp.Or(named, newest); found != nil {
		return found.file(), true
	}
	return grf.File{}, false
}

func (s *installation) named(name string) *installed {
	folded := foldPath(name)
	for _, set := range s.sets {
		for _, known := range set.names {
			if known == folded {
				return set
			}
		}
	}
	// It may be hidden, outside the folders, or not end in .grf.
	for _, root := range append(slices.Clip(s.roots), s.configFolder) {
		path := name
		if !filepath.IsAbs(name) {
			path = filepath.Join(root, name)
		}
		if exists(path) && !isFolder(path) {
			return &installed{member: onDisk(path)}
		}
	}
	return nil
}

func (set *installed) identity() string {
	if set.grfid == "" {
		set.grfid = unreadable
		if record, err := grf.Describe(set.file()); err == nil && record.GRFID != "" {
			set.grfid, set.version = record.GRFID.Hex(), record.Version
		}
	}
	return set.grfid
}

// checksum returns the game's MD5 of a set, which in container 2 leaves the sprite section out.
func (set *installed) checksum() string {
	if set.md5 != "" {
		return set.md5
	}
	set.md5 = unreadable
	c, err := set.open()
	if err != nil {
		return set.md5
	}
	defer c.Close()
	const signature = "\x00\x00GRF\x82\r\n\x1A\n" // followed by the length of the data section
	size, header := c.Size(), make([]byte, len(signature)+4)
	_, err = c.ReadAt(header, 0)
	if err == nil && strings.HasPrefix(string(header), signature) {
		size = int64(len(header)) + int64(binary.LittleEndian.Uint32(header[len(signature):]))
	}
	sum := md5.New()
	_, err = io.Copy(sum, io.LimitReader(c, size))
	if err == nil {
		set.md5 = fmt.Sprintf("%X", sum.Sum(nil))
	}
	return set.md5
}
