package load

import (
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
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
		}
		l.stepOver(int64(count))
	}
}

// mayReplace keeps sets, from version 15, off sprites whose numbers differ between games.
func (l *loader) mayReplace(first, count int) bool {
	const originalSprites = 4896
	if l.Version < resolve.Version15 || first+count < originalSprites {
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

// replaceBlock runs an Action 5. Of its blocks, only the two-colour maps show on vehicles.
func (l *loader) replaceBlock(r *action.Reader) {
	const hasOffset, twoColourMaps = 0x80, 0x0A
	block, count, offset := r.Byte(), int(r.Extended()), 0
	if block&hasOffset != 0 {
		offset = int(r.Extended())
	}
	if block&^hasOffset == twoColourMaps && !r.Short() {
		l.standIn(int(resolve.FirstTwoColourRecolour)+offset, min(count, resolve.Colours*resolve.Colours-offset))
	}
	l.stepOver(int64(count))
}

// standIn makes the next sprites of the file stand in for the game's, from first on.
func (l *loader) standIn(first, count int) {
	count = min(count, l.file.Sprites-l.next)
	for i := range count {
		l.replacements[spriteset.SpriteID(first+i)] = SpriteID(l.file.env.File, l.next+i)
	}
	// Sprites that a loop loads again are not counted as actions.
	l.spend(max(count, 0) / 4)
}
