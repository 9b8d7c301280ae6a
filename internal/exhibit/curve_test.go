package exhibit

import (
	"testing"

	"github.com/newgrf-go/newgrf/spriteset"
)

func TestBendsKeepToTheGamesLines(t *testing.T) {
	for from := range spriteset.Direction(spriteset.Directions) {
		for _, to := range []spriteset.Direction{from.Turn(1), from.Turn(-1)} {
			b := bend{north, from, to}
			for step := int32(-20); step < 20; step++ {
				at, d := b.place(step)
				next, _ := b.place(step + 1)
				dx, dy := d.Step()
				onLine := dy == 0 && at.Y%16 == 8 || dx == 0 && at.X%16 == 8 || dx == dy && (at.X-at.Y)&15 == 8 || dx == -dy && (at.X+at.Y)%16 == 7
				if x, y := next.X-at.X, next.Y-at.Y; !onLine || x*x+y*y > 5 {
					t.Errorf("from %v to %v, step %d is at %v and the next at %v", from, to, step, at, next)
				}
			}
		}
	}
}
