package viewer

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"slices"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// picture is an image that goes into JSON as a data URL, so that an answer and
// its pictures are always of one build.
type picture struct{ *image.RGBA }

// orBlank returns the image, or one clear pixel, since a PNG cannot be empty.
func (p picture) orBlank() image.Image {
	if p.RGBA == nil || p.Bounds().Empty() {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	return p.RGBA
}

func (p picture) MarshalText() ([]byte, error) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, p.orBlank())
	return base64.StdEncoding.AppendEncode([]byte("data:image/png;base64,"), file.Bytes()), err
}

// pictureBudget returns what one request may draw.
func pictureBudget() *canvas.Budget { return &canvas.Budget{Limit: limits.ViewerPixels} }

func asPicture(img *image.RGBA, err error) (picture, error) { return picture{img}, err }

// around returns a part with the nearest of those that it was bought with. Sets
// build a long vehicle of three, and may draw it with any of them.
func around(v *resolve.Vehicle) []*resolve.Vehicle {
	const together = 3
	// A second head is at the other end of the train.
	parts := slices.DeleteFunc(slices.Clone(v.Parts()), func(p *resolve.Vehicle) bool {
		return (p.Role() == resolve.RearHead) != (v.Role() == resolve.RearHead)
	})
	first := max(min(slices.Index(parts, v)-1, len(parts)-together), 0)
	return parts[first:min(first+together, len(parts))]
}

// onMap returns a scene of some vehicles where they stand.
func onMap(world *resolve.World, vehicles ...*resolve.Vehicle) *render.Scene {
	scene := render.NewScene(world.Catalog())
	for _, v := range vehicles {
		scene.AddVehicle(&world.Resolver, v)
	}
	return scene
}
