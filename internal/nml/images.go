package nml

import (
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
)

// Format tells the images of one sprite apart. The zero value is 8bpp at normal size.
type Format struct {
	Zoom pixel.Zoom
	Deep bool
}

// cut is the rectangle of a file that one of a sprite's images comes from.
type cut struct {
	Format
	// isMask is set if it has the palette indices of the 32bpp image before it.
	isMask       bool
	file         string
	corner, size image.Point
	// offset leads from the anchor to the corner. It is the author's, before any cropping.
	offset image.Point
}

// zoomWords are in the order of [pixel.Zoom].
var zoomWords = []string{"zo8", "zo4", "zo2", "normal", "zi2", "zi4"}

// addCut reads what follows a real sprite's number, or the bar that gives it another image.
// The name of the file may have spaces in it.
func (s *sprite) addCut(words []string) bool {
	for i := 1; i < len(words) && !strings.HasPrefix(words[i-1], "//"); i++ {
		if c, ok := s.parseCut(words[i-1], words[i:]); ok {
			c.file = strings.Join(words[:i], " ")
			s.cuts = append(s.cuts, c)
			return true
		}
	}
	return false
}

// parseCut reads the words that follow the last of a file's name.
func (s *sprite) parseCut(name string, words []string) (c cut, ok bool) {
	switch extension := strings.ToLower(path.Ext(name)); {
	case (words[0] == "8bpp" || words[0] == "32bpp") && len(words) > 7:
		zoom := slices.Index(zoomWords, words[7])
		c.Format = Format{pixel.ZoomEighth + pixel.Zoom(zoom), words[0] == "32bpp"}
		return c, zoom >= 0 && scan(words[1:], &c.corner.X, &c.corner.Y, &c.size.X, &c.size.Y, &c.offset.X, &c.offset.Y)
	case words[0] == "mask" && len(s.cuts) > 0:
		c = s.cuts[len(s.cuts)-1]
		c.isMask = true
		return c, scan(words[1:], &c.corner.X, &c.corner.Y)
	case (extension == ".png" || extension == ".pcx") && len(words) > 2:
		// Before info version 32 there is a byte of flags, and then the height comes first.
		return c, scan(words, &c.corner.X, &c.corner.Y) && scan(words[3:], &c.size.Y, &c.size.X, &c.offset.X, &c.offset.Y)
	}
	return c, false
}

func scan(words []string, numbers ...*int) bool {
	if len(words) < len(numbers) {
		return false
	}
	for i, n := range numbers {
		var err error
		*n, err = strconv.Atoi(words[i])
		if err != nil {
			return false
		}
	}
	return true
}

// In is [Sources.At] for one of a sprite's images, or failing that its first.
func (s *Sources) In(file string, number int, f Format) Place {
	sprite := s.sprite(file, number)
	place := sprite.Place
	if len(sprite.cuts) > 0 {
		c := sprite.cuts[max(0, slices.IndexFunc(sprite.cuts, func(c cut) bool { return c.Format == f }))]
		place.Image, place.X, place.Y, place.Width, place.Height = c.file, c.corner.X, c.corner.Y, c.size.X, c.size.Y
	}
	return place
}

// Pixel finds the palette index that lies so far from a sprite's anchor, in the author's image or its mask.
func (s *Sources) Pixel(file string, number int, f Format, fromAnchor image.Point) (name string, at image.Point, ok bool) {
	for _, c := range s.sprite(file, number).cuts {
		within := fromAnchor.Sub(c.offset)
		if c.Format == f && c.isMask == f.Deep && within.In(image.Rectangle{Max: c.size}) {
			return c.file, c.corner.Add(within), true
		}
	}
	return "", at, false
}
