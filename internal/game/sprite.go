package game

import "github.com/newgrf-go/newgrf/spriteset"

// The game's own rotor: one sprite at rest, and then those that turn.
const (
	FirstRotorSprite = 3901
	RotorFrames      = 4
)

// The game's own ground. Most start a run with a sprite for each slope.
const (
	SlopeSprites = 19

	BareSprites  = 3924 // then three runs with more and more grass
	GrassSprites = BareSprites + 3*SlopeSprites
	RoughSprites = 4000 // then four more flat ones
	RockSprites  = 4023
	WaterSprite  = 4061
	SnowSprites  = 4493 // four runs, which in the tropic climate are desert
	// FoundationSprites are the levelled ones, by slope.
	FoundationSprites = 989
)

// The game's own track, with its ground. Each run starts with the straight piece along Y, and then that along X.
const (
	RailSprites = 1011
	// FamilySprites is how far the sprites for monorail are from those for rail, and for maglev from those.
	FamilySprites     = 82
	PavedRoadSprites  = 1313
	GrassyRoadSprites = 1332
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
