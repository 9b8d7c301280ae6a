package load

import (
	"math"

	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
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
			l.standIn(first, count)
			l.stepOver(int64(count))
		} else {
			l.number(int64(count))
		}
	}
}

// mayReplace keeps sets, as version 15's SpriteReplace does, off sprites whose numbers differ between games.
func (l *loader) mayReplace(first, count int) bool {
	if l.Version < resolve.Version15 || first+count < builtin.OriginalSprites {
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
	const hasOffset, leastShores = 0x80, 16
	kind, count, offset := builtin.BlockType(r.Byte()), int(r.Extended()), 0
	if kind&hasOffset != 0 {
		offset = int(r.Extended())
	}
	kind &^= hasOffset
	if kind == builtin.Shores {
		offset = 0
	}
	if !r.Short() && (kind != builtin.Shores || count >= leastShores) {
		first, size := builtin.Block(l.Version, kind)
		l.standIn(first+offset, min(count, size-offset))
	}
	l.stepOver(int64(count))
}

// standIn makes the next sprites of the file stand in for the game's, from its number first on.
func (l *loader) standIn(first, count int) {
	count = min(count, l.file.Sprites-l.next, math.MaxUint16+1-first)
	for i := range count {
		if !l.file.data.IsPlaceholder(l.next + i) {
			l.replacements[l.Version.Numbering().Sprite(uint16(first+i))] = game.SpriteID(l.file.env.File, l.next+i)
		}
	}
	// Sprites that a loop loads again are not counted as actions.
	l.spend(max(count, 0) / 4)
}
