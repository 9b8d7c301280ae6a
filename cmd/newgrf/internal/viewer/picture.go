package viewer

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"slices"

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

// easel draws the pictures of one request, and fails once they are too large together.
type easel struct{ pixels int64 }

func (e *easel) canvas(bounds image.Rectangle) (picture, error) {
	e.pixels += int64(bounds.Dx()) * int64(bounds.Dy())
	if err := limits.ViewerPixels.Check(e.pixels); err != nil {
		return picture{}, err
	}
	return picture{image.NewRGBA(bounds)}, nil
}

func (e *easel) scene(r *render.Renderer, scene *render.Scene) (picture, error) {
	p, err := e.canvas(r.Bounds(scene))
	if err == nil {
		r.Draw(p.RGBA, scene, image.Point{})
	}
	return p, err
}

// stack draws layers over one another.
func (e *easel) stack(r *render.Renderer, layers []resolve.Layer) (picture, error) {
	var bounds image.Rectangle
	for _, layer := range layers {
		bounds = bounds.Union(r.Sprite(layer).Image().Bounds())
	}
	p, err := e.canvas(bounds)
	if err != nil {
		return p, err
	}
	for _, layer := range layers {
		r.Sprite(layer).Draw(p.RGBA, image.Point{})
	}
	return p, nil
}

// around returns a part with the nearest of those that it was bought with. Sets
// build a long vehicle of three, and may draw it with any of them.
func around(v *resolve.Vehicle) []*resolve.Vehicle {
	const together = 3
	parts := v.Parts()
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
