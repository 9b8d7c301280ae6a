// Package roster writes a set's things as a static web page, and as JSON.
package roster

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/newgrf-go/newgrf/internal/atomicfile"
	"github.com/newgrf-go/newgrf/internal/fastpng"
)

const (
	pageName      = "index.html"
	dataName      = "roster.json"
	pictureFolder = "roster-pictures"
	// generator marks both files as ours to replace.
	generator = "newgrf roster"
)

// A picture is named by its pixels, so a new one never takes the place of one that the old page shows.
var pictureName = regexp.MustCompile(`^[0-9a-f]{24}\.png$`)

// Folder is a roster that is being written. Until [Folder.Finish], any older one in its place is whole.
type Folder struct {
	dir  string
	used map[string]bool
	// added are the folders and pictures that were not there before, and that no page shows yet.
	added   []string
	writers errgroup.Group
}

// Create fails if a roster would replace a file that is not a roster's.
func Create(dir string) (*Folder, error) {
	for name, mark := range map[string]string{pageName: `name="generator" content="` + generator + `"`, dataName: `"generator": "` + generator + `"`} {
		old, err := os.ReadFile(filepath.Join(dir, name))
		if err == nil && !bytes.Contains(old, []byte(mark)) {
			return nil, fmt.Errorf("%s is there already, and is no roster: move it, or choose another folder", filepath.Join(dir, name))
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	f := &Folder{dir: dir, used: map[string]bool{}}
	f.writers.SetLimit(runtime.GOMAXPROCS(0))
	f.noteIfNew(dir)
	f.noteIfNew(filepath.Join(dir, pictureFolder))
	return f, os.MkdirAll(filepath.Join(dir, pictureFolder), 0o777)
}

func (f *Folder) noteIfNew(name string) {
	if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
		f.added = append(f.added, name)
	}
}

// Discard removes what has been written, unless [Folder.Finish] has made it a roster.
func (f *Folder) Discard() {
	// The error to report is the one that has stopped the roster.
	_ = f.writers.Wait()
	for _, name := range slices.Backward(f.added) {
		_ = os.Remove(name)
	}
}

// Picture is an image in the Folder.
type Picture struct {
	Caption string `json:"caption,omitzero"`
	File    string `json:"file"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
}

// Add stores an image, which must not change afterwards. It returns nil for one that is empty.
func (f *Folder) Add(caption string, img *image.RGBA) *Picture {
	if img.Rect.Empty() {
		return nil
	}
	size, hash := img.Rect.Size(), sha256.New()
	fmt.Fprint(hash, size)
	hash.Write(img.Pix)
	name := fmt.Sprintf("%.12x.png", hash.Sum(nil))
	if !f.used[name] {
		f.used[name] = true
		file := filepath.Join(f.dir, pictureFolder, name)
		f.noteIfNew(file)
		f.writers.Go(func() error { return writePicture(file, img) })
	}
	return &Picture{caption, path.Join(pictureFolder, name), size.X, size.Y}
}

// writePicture takes care of a file that is there already, since the old page may show it.
func writePicture(name string, img *image.RGBA) error {
	straight := image.NewNRGBA(image.Rectangle{Max: img.Rect.Size()})
	draw.Draw(straight, straight.Rect, img, img.Rect.Min, draw.Src)
	var data bytes.Buffer
	if err := fastpng.Encode(&data, straight.Rect.Size(), slices.Values([]*image.NRGBA{straight})); err != nil {
		return err
	}
	switch old, err := os.ReadFile(name); {
	case err != nil:
		return os.WriteFile(name, data.Bytes(), 0o666)
	case bytes.Equal(old, data.Bytes()):
		return nil
	}
	return atomicfile.WriteBytes(name, data.Bytes())
}

// Finish writes the page and the JSON, and removes the pictures that only an older roster had.
func (f *Folder) Finish(site *Site) error {
	page, pageErr := site.page()
	data, dataErr := site.data()
	if err := errors.Join(f.writers.Wait(), pageErr, dataErr); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(filepath.Join(f.dir, dataName), data); err != nil {
		return err
	}
	f.added = nil
	if err := atomicfile.WriteBytes(filepath.Join(f.dir, pageName), page); err != nil {
		return err
	}
	entries, err := os.ReadDir(filepath.Join(f.dir, pictureFolder))
	for _, entry := range entries {
		if name := entry.Name(); pictureName.MatchString(name) && !f.used[name] {
			err = errors.Join(err, os.Remove(filepath.Join(f.dir, pictureFolder, name)))
		}
	}
	return err
}
