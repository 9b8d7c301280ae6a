package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const puffFrames, ticksPerFrame = 8, 7

// smoke is the latest puffs. The library says where they start, and the rest is the game's.
type smoke struct {
	sprites map[resolve.EffectKind]spriteset.Subset
	puffs   [256]puff
	next    int
	effects []resolve.Effect
}

type puff struct {
	resolve.Effect
	born int
}

func (s *smoke) clear() { clear(s.puffs[:]) }

func (s *smoke) emit(fleet *resolve.Fleet, c *resolve.Consist, j *journey, tick int) {
	if j.Speed == 0 || !j.Running || tick%6 != 0 {
		return
	}
	for _, v := range c.Vehicles() {
		rhythm := fleet.EffectRhythm(v)
		if rhythm == resolve.NoEffect || rhythm == resolve.Spark && rand.N(12) > 0 || rhythm == resolve.DieselFumes && j.Speed == j.statistics.Speed {
			continue
		}
		s.effects = fleet.Effects(s.effects[:0], v, rand.Uint32())
		for _, e := range s.effects {
			s.puffs[s.next], s.next = puff{e, tick}, (s.next+1)%len(s.puffs)
		}
	}
}

func (s *smoke) addTo(scene *render.Scene, tick int) {
	for _, p := range s.puffs {
		sprites, frame := s.sprites[p.Kind], (tick-p.born)/ticksPerFrame
		if frame < int(sprites.Count) {
			p.At.Z += int32(tick-p.born) / 5
			layer := resolve.Layer{Sprite: sprites.First + spriteset.SpriteID(frame)}
			scene.Add(render.Placement{Layer: layer}, p.At, render.Box{Min: p.At, Size: resolve.Position{X: 1, Y: 1, Z: 1}})
		}
	}
}

// paintPuffs returns discs that grow and fade.
func paintPuffs(art *render.Memory) map[resolve.EffectKind]spriteset.Subset {
	paint := func(colour color.NRGBA, frames int) spriteset.Subset {
		var images []image.Image
		for frame := range frames {
			img, radius := image.NewNRGBA(image.Rect(-7, -7, 8, 8)), 2+0.6*float64(frame)
			for y := -7; y <= 7; y++ {
				for x := -7; x <= 7; x++ {
					cover := min(max(radius-math.Hypot(float64(x), float64(y)), 0)/2, 1)
					colour.A = uint8(230 * cover * float64(frames-frame) / float64(frames))
					img.SetNRGBA(x, y, colour)
				}
			}
			images = append(images, img)
		}
		return art.Add(images...)
	}
	return map[resolve.EffectKind]spriteset.Subset{
		resolve.SteamPuff:   paint(color.NRGBA{R: 245, G: 245, B: 240}, puffFrames),
		resolve.DieselFumes: paint(color.NRGBA{R: 70, G: 70, B: 75}, puffFrames/2),
		resolve.Spark:       paint(color.NRGBA{R: 190, G: 230, B: 255}, 1),
		resolve.BlackSmoke:  paint(color.NRGBA{R: 20, G: 20, B: 20}, puffFrames),
	}
}
