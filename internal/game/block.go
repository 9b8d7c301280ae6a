package game

import "github.com/newgrf-go/newgrf/spriteset"

// OriginalSprites is how many sprites the original game has. OpenTTD's own follow, in blocks.
const OriginalSprites = 4896

// Block is a run of sprites that OpenTTD has added. Its value is its type in an Action 5.
type Block uint8

// The blocks. The last three are new in version 15.
const (
	Signals         Block = 0x04
	Catenary        Block = 0x05
	Foundations     Block = 0x06
	Canals          Block = 0x08
	OneWayArrows    Block = 0x09
	TwoColourMaps   Block = 0x0A
	Tramways        Block = 0x0B
	Shores          Block = 0x0D
	SlopedTrack     Block = 0x0F
	Airports        Block = 0x10
	RoadStops       Block = 0x11
	Aqueducts       Block = 0x12
	Autorail        Block = 0x13
	Interface       Block = 0x15
	AirportPreviews Block = 0x16
	TunnelPortals   Block = 0x17
	BlackMap        Block = 0x18
	RoadWaypoints   Block = 0x19
	Rocks           Block = 0x1A
	BridgeDecks     Block = 0x1B
)

// unnamed is the type of a block that no Action 5 can fill.
const unnamed Block = 0xFF

// blocks are in the order of their sprite numbers.
var blocks = []struct {
	Block
	size [2]int // by Numbering
}{
	{Interface, [2]int{191, 192}},
	{Signals, [2]int{240, 240}},
	{Canals, [2]int{65, 65}},
	{Aqueducts, [2]int{8, 8}},
	{SlopedTrack, [2]int{12, 12}},
	{Foundations, [2]int{90, 90}},
	{unnamed, [2]int{74, 74}},
	{Autorail, [2]int{55, 55}},
	{Catenary, [2]int{48, 48}},
	{TwoColourMaps, [2]int{256, 256}},
	{Shores, [2]int{18, 18}},
	{Airports, [2]int{15, 15}},
	{AirportPreviews, [2]int{9, 9}},
	{RoadStops, [2]int{8, 8}},
	{Tramways, [2]int{119, 119}},
	{OneWayArrows, [2]int{18, 18}},
	{TunnelPortals, [2]int{16, 16}},
	{unnamed, [2]int{1, 1}},
	{BlackMap, [2]int{1, 1}},
	{RoadWaypoints, [2]int{0, 4}},
	{Rocks, [2]int{0, 95}},
	{BridgeDecks, [2]int{0, 24}},
}

// Place returns a block's first sprite, in a version's own numbers, and its
// size. An unknown block is empty, and lies after all the others.
func (n Numbering) Place(block Block) (first, size int) {
	first = OriginalSprites
	for _, b := range blocks {
		if b.Block == block {
			return first, b.size[n]
		}
		first += b.size[n]
	}
	return first, 0
}

// Len returns how many sprites the block has in the newest version.
func (b Block) Len() int {
	_, size := Numbering15.Place(b)
	return size
}

// Sprite returns a Catalog's ID for one of the block's sprites, counted from 0.
// It is the same in every version. Outside the block, it is an ID with no sprite.
func (b Block) Sprite(n int) spriteset.SpriteID {
	first, size := Numbering15.Place(b)
	if n < 0 || n >= size {
		return SpriteID(0, 0) - 1
	}
	return Numbering15.Sprite(uint16(first + n))
}
