package game_test

import (
	"math"
	"testing"

	"github.com/newgrf-go/newgrf/internal/game"
)

func TestNumberingGivesEachSpriteOneName(t *testing.T) {
	for _, numbering := range []game.Numbering{game.Numbering13, game.Numbering15} {
		for n := range math.MaxUint16 + 1 {
			if got := numbering.Number(numbering.Recolour(uint16(n))); int(got) != n {
				t.Fatalf("numbering %d: sprite %d comes back as %d", numbering, n, got)
			}
		}
	}
	for number, want := range map[uint16]game.Recolour{804: 804, 5680: 5679, 5935: 5934, 6140: 6139, 6264: 6140} {
		if got := game.Numbering15.Recolour(number); got != want {
			t.Errorf("sprite %d of version 15 is recolour %d, want %d", number, got, want)
		}
	}
}
