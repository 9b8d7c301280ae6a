package crosscheck

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// version is a set as loaded, before or after an edit.
type version struct {
	*grf.Set
	renderers []*render.Renderer
	contents  map[spriteset.SpriteID]string
}

func load(name string, data []byte, game resolve.Version) (*version, error) {
	files := []grf.File{grf.Bytes(name, data)}
	if *withFlag != "" {
		other, err := os.ReadFile(*withFlag)
		if err != nil {
			return nil, err
		}
		files = append(files, grf.Bytes(*withFlag, other))
	}
	set, err := grf.Load(grf.Options{Version: game}, files...)
	if err != nil {
		return nil, err
	}
	return &version{set, []*render.Renderer{
		render.New(set, render.Options{Zoom: pixel.Zoom1x, Depth: pixel.Indexed}),
		render.New(set, render.Options{Zoom: pixel.Zoom4x, Depth: pixel.Best}),
	}, map[spriteset.SpriteID]string{}}, nil
}

// scene is all that a state shows of its subject.
type scene struct {
	state state
	// shape says what it is made of, and how that is laid out. It is empty if the state was left out.
	shape string
	// basis is what the state left to the set, and must be equal for two scenes to be of the same state.
	basis  string
	sights []sight
	// ordinary is set if a player can bring the state about.
	ordinary bool
}

// sight is one lookup.
type sight struct {
	// part counts from 1.
	part int
	pose fmt.Stringer
	// custom are the set's own layers, and drawn all that is drawn.
	custom, drawn []resolve.Layer
	// hidden is set if ordinary play never shows it, even in an ordinary scene.
	hidden bool
}

func (s sight) String() string { return fmt.Sprintf("part %d %v shows %v", s.part, s.pose, s.drawn) }

// contrast describes how two scenes of one state differ, or returns "".
func contrast(before, after *version, old, latest scene, edited int) string {
	if old.shape != latest.shape && old.shape != "" && latest.shape != "" {
		return fmt.Sprintf("it is %s, and was %s\nstate: %v", latest.shape, old.shape, latest.state)
	}
	if old.basis != latest.basis {
		return ""
	}
	isEdited := func(l resolve.Layer) bool { return l.Sprite == game.SpriteID(0, edited) }
	for i, sight := range latest.sights {
		was := old.sights[i].drawn
		if slices.Equal(was, sight.drawn) && !slices.ContainsFunc(was, isEdited) {
			continue
		}
		if !slices.Equal(before.lacking(was), after.lacking(sight.drawn)) || !paintedAlike(before, after, was, sight.drawn) {
			return fmt.Sprintf("%v, and showed %v\nstate: %v", sight, was, latest.state)
		}
	}
	return ""
}

// lacking returns the sprites that only a base set has. They are told apart by their numbers.
func (v *version) lacking(layers []resolve.Layer) (sprites []resolve.Layer) {
	for _, l := range layers {
		if errors.Is(v.renderers[0].Sprite(l).Err(), grf.ErrNoBaseSet) {
			sprites = append(sprites, resolve.Layer{Sprite: l.Sprite})
		}
	}
	return sprites
}

func paintedAlike(before, after *version, old, latest []resolve.Layer) bool {
	for i, r := range before.renderers {
		a, b := sprites(r, old), sprites(after.renderers[i], latest)
		var bounds image.Rectangle
		for _, s := range slices.Concat(a, b) {
			bounds = bounds.Union(s.Image().Rect)
		}
		if !bytes.Equal(paint(bounds, a), paint(bounds, b)) {
			return false
		}
	}
	return true
}

func sprites(r *render.Renderer, layers []resolve.Layer) (all []*render.Sprite) {
	for _, l := range layers {
		all = append(all, r.Sprite(l))
	}
	return all
}

func paint(bounds image.Rectangle, stack []*render.Sprite) []byte {
	picture := image.NewRGBA(bounds)
	for _, s := range stack {
		s.Draw(picture, image.Point{})
	}
	return picture.Pix
}
