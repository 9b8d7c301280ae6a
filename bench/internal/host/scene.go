package host

import (
	"errors"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// sceneRecord is what a scene has besides the consists since the last frame.
type sceneRecord struct {
	// Boxes have a corner and then a size.
	Boxes    [][6]int32
	Aircraft []struct {
		Movement resolve.Movement
		// Land has the heights along the y axis, backwards from one step ahead of the aircraft.
		Land []int32
	}
	Timed bool
}

type sceneAnswer struct {
	Order  []int `json:"order"`
	SortNS int64 `json:"sort_ns,omitempty"`
}

// sortScene numbers the boxes, and then each vehicle's shadow, body and rotor.
func (g *Game) sortScene(r *sceneRecord) (answer sceneAnswer, err error) {
	scene := render.NewScene(g.Set.Catalog)
	r.addBoxes(scene)
	firsts, next, aircraft := map[*resolve.Vehicle]int{}, len(r.Boxes), r.Aircraft
	for i := range g.consists {
		c, err := g.pose(g.world, &g.consists[i])
		if err != nil {
			return answer, err
		}
		if front := c.Front(); front.Type().Kind == resolve.Aircraft {
			if len(aircraft) == 0 {
				return answer, errors.New("the scene lists too few aircraft")
			}
			land := aircraft[0].Land
			front.SetMovement(aircraft[0].Movement)
			scene.Ground = func(_, y int32) int32 { return land[front.Position().Y+1-y] }
			aircraft = aircraft[1:]
		}
		scene.AddConsist(&g.world.Resolver, c)
		for _, v := range c.Vehicles() {
			firsts[v] = next
			if v.Type().Kind == resolve.Aircraft && !c.Front().Hidden() || v.Type().Kind != resolve.Aircraft && !v.Hidden() {
				next++
			}
		}
	}
	// A rotor is its helicopter's, and is told from the body by being higher.
	bodies := map[any]int{}
	for p := range scene.Placements() {
		if y, seen := bodies[p.Owner]; !p.Shadow && (!seen || y < p.At(pixel.Zoom1x).Y) {
			bodies[p.Owner] = p.At(pixel.Zoom1x).Y
		}
	}
	for p := range scene.Placements() {
		v, ok := p.Owner.(*resolve.Vehicle)
		if !ok {
			answer.Order = append(answer.Order, p.Owner.(int))
			continue
		}
		number := firsts[v]
		if v.Type().Kind == resolve.Aircraft && !p.Shadow {
			number++
			if p.At(pixel.Zoom1x).Y < bodies[v] {
				number++
			}
		}
		answer.Order = append(answer.Order, number)
	}
	answer.Order = slices.Compact(answer.Order) // a stack of layers is one box
	if r.Timed {
		answer.SortNS = g.timeSort(r, scene).Nanoseconds()
	}
	return answer, nil
}

func (r *sceneRecord) addBoxes(scene *render.Scene) {
	for i, b := range r.Boxes {
		box := render.Box{Min: resolve.Position{X: b[0], Y: b[1], Z: b[2]}, Size: resolve.Position{X: b[3], Y: b[4], Z: b[5]}}
		scene.Add(render.Placement{Owner: i}, box.Min, box)
	}
}

// timeSort returns the median time until a newly filled scene yields its first sprite.
func (g *Game) timeSort(r *sceneRecord, scene *render.Scene) time.Duration {
	var times []time.Duration
	for end := time.Now().Add(g.TimeEach); len(times) == 0 || time.Now().Before(end); {
		scene.Reset()
		r.addBoxes(scene)
		start := time.Now()
		for range scene.Placements() {
			break
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	return times[len(times)/2]
}
