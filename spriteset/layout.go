package spriteset

// Layout is the sprites of one tile, in the order that they are drawn.
type Layout []Piece

// Piece is one sprite of a [Layout].
//
// A tile is 16 units along X, which runs to the lower left, and 16 along Y, which
// runs to the lower right. Z runs up, with 8 units to a height level. All start
// at the tile's north corner. Pixels are those of normal zoom.
type Piece struct {
	Sprite SpriteID
	// Recolour is the sprite that holds its map from palette index to palette index, or 0.
	// For the game's own maps, that is the number of a resolve.Recolour.
	Recolour SpriteID
	// X, Y and Z place it, in a way that depends on its Kind.
	X, Y, Z int16
	// Width, Length and Height are the size of a Box or Foundation along X, Y and Z.
	Width, Length, Height uint8
	Kind                  PieceKind
	// Translucent has the Recolour applied to what lies behind the sprite, as for glass.
	Translucent bool
	// Opaque keeps it solid when a player makes buildings transparent.
	Opaque bool
}

// PieceKind says how a [Piece] is placed and sorted.
type PieceKind uint8

// The PieceKinds.
const (
	// Ground lies at height Z. It is drawn under all boxes or, after a Foundation, straight after that.
	Ground PieceKind = iota
	// Overlay is Ground that is moved by X and Y pixels, and fades with the buildings.
	Overlay
	// Foundation is a Box that carries the Ground that follows it.
	Foundation
	// Box is drawn at X, Y and Z, and sorted among all others by the space that it takes up.
	Box
	// Child is drawn straight after the last Box, with its origin X and Y pixels from the top left corner of that one's image.
	Child
	// These are Ground of which only the half at one corner is drawn: render.Crop says which pixels.
	WestHalf
	SouthHalf
	EastHalf
	NorthHalf
)
