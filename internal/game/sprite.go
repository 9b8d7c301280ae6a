package game

import "github.com/newgrf-go/newgrf/spriteset"

// The game's own rotor: one sprite at rest, and then those that turn.
const (
	FirstRotorSprite = 3901
	RotorFrames      = 4
)

// fileShift is where the file's place starts in a SpriteID.
const fileShift = 24

// SpriteID returns the ID of sprite n of the file at this place in the list.
func SpriteID(file, n int) spriteset.SpriteID {
	return spriteset.SpriteID(file+1)<<fileShift | spriteset.SpriteID(n)
}

// Locate undoes [SpriteID]. For the game's own sprites, file is -1.
func Locate(id spriteset.SpriteID) (file, n int) {
	return int(id>>fileShift) - 1, int(id & (1<<fileShift - 1))
}
