package load

import (
	"math"
	"sort"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Numbers says which sprites of the files the game has given the numbers after
// the reserved ones. Sets are not meant to know them, but a recolour that is
// computed wrongly lands on one. It holds only those that fit in 16 bits.
type Numbers struct{ runs []numberedRun }

type numberedRun struct {
	first, count int
	sprite       spriteset.SpriteID
}

// Sprite returns the sprite that has one of the game's numbers.
func (n Numbers) Sprite(number uint16) (spriteset.SpriteID, bool) {
	i := sort.Search(len(n.runs), func(i int) bool { return n.runs[i].first+n.runs[i].count > int(number) })
	if i == len(n.runs) || n.runs[i].first > int(number) {
		return 0, false
	}
	return n.runs[i].sprite + spriteset.SpriteID(int(number)-n.runs[i].first), true
}

// number steps over some sprites, and gives them the next free numbers.
func (l *loader) number(sprites int64) {
	from := l.next
	l.stepOver(sprites)
	run := numberedRun{l.resources.nextSprite, l.next - from, game.SpriteID(l.file.env.File, from)}
	if run.count > 0 && run.first <= math.MaxUint16 {
		l.numbers.runs = append(l.numbers.runs, run)
	}
	l.resources.nextSprite += run.count
}

// defineGlyphs runs an Action 12. All that matters here is that its sprites use up numbers.
func (l *loader) defineGlyphs(r *action.Reader) { l.number(action.Payload(action.Glyphs, r)) }
