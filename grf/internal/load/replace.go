package load

import (
	"cmp"
	"math"
	"strings"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// replace runs an Action A, which replaces the game's sprites or fills reserved numbers.
func (l *loader) replace(r *action.Reader) {
	for range r.Byte() {
		count, first := int(r.Byte()), int(r.Word())
		if r.Short() {
			return
		}
		if l.mayReplace(first, count) {
			l.standIn(first, 0, count)
			l.Older.replaced(first, count)
			l.stepOver(int64(count))
		} else {
			l.number(int64(count))
		}
	}
}

// mayReplace keeps sets, as version 15's SpriteReplace does, off sprites whose numbers differ between games.
func (l *loader) mayReplace(first, count int) bool {
	if l.Version < resolve.Version15 || first+count < game.OriginalSprites {
		return true
	}
	l.spend(len(l.file.reserved) / 16)
	for _, r := range l.file.reserved {
		if first >= r.first && first+count <= r.first+r.count {
			return true
		}
	}
	return false
}

// replaceBlock runs an Action 5, which fills one of the blocks that OpenTTD added to the original sprites.
func (l *loader) replaceBlock(r *action.Reader) {
	const hasOffset, leastShores, flatArrows = 0x80, 16, 6
	block, count, offset := game.Block(r.Byte()), int(r.Extended()), 0
	if block&hasOffset != 0 {
		offset = int(r.Extended())
	}
	block &^= hasOffset
	if block == game.Shores {
		offset = 0
	}
	first, size := l.Version.Numbering().Place(block)
	switch fitting := min(count, size-offset); {
	case r.Short():
	case block == game.Shores && count == len(missingShorePlaces) && strings.HasPrefix(string(l.file.GRFID), "\xFF"):
		for i, place := range missingShorePlaces {
			l.standIn(first+place, i, 1)
		}
		l.Older.shores = cmp.Or(l.Older.shores, missingShores)
	case block == game.OneWayArrows && offset+fitting <= flatArrows:
		for slope := 0; slope < size; slope += flatArrows { // they serve on slopes too
			l.standIn(first+slope+offset, 0, fitting)
		}
	case block != game.Shores || count >= leastShores:
		l.standIn(first+offset, 0, fitting)
		l.Older.filled(block, offset, fitting)
	}
	l.stepOver(int64(count))
}

// standIn makes sprites of the file stand in for the game's, from its number
// first on. They start so many after the next.
func (l *loader) standIn(first, after, count int) {
	from := l.next + after
	count = min(count, l.file.Sprites-from, math.MaxUint16+1-first)
	for i := range count {
		if !l.file.data.IsPlaceholder(from + i) {
			l.replacements[l.Version.Numbering().Sprite(uint16(first+i))] = game.SpriteID(l.file.env.File, from+i)
		}
	}
	// Sprites that a loop loads again are not counted as actions.
	l.spend(max(count, 0) / 4)
}
