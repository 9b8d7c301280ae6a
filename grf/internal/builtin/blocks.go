package builtin

import "github.com/newgrf-go/newgrf/resolve"

// OriginalSprites is how many sprites the original game has. OpenTTD's own follow, in blocks.
const OriginalSprites = 4896

// BlockType names a block of sprites, as Action 5 does.
type BlockType uint8

// The blocks whose places sets can ask for.
const (
	Foundations   BlockType = 0x06
	TwoColourMaps BlockType = 0x0A
	Shores        BlockType = 0x0D
)

// unnamed is the type of a block that no Action 5 can fill.
const unnamed BlockType = 0xFF

// blocks are in the order of their sprite numbers.
var blocks = []struct {
	kind BlockType
	size [2]int // by Numbering
}{
	{0x15, [2]int{191, 192}}, // the interface
	{0x04, [2]int{240, 240}}, // signals
	{0x08, [2]int{65, 65}},   // canals
	{0x12, [2]int{8, 8}},     // aqueducts
	{0x0F, [2]int{12, 12}},   // marks for sloped track
	{Foundations, [2]int{90, 90}},
	{unnamed, [2]int{74, 74}},
	{0x13, [2]int{55, 55}}, // the autorail tool
	{0x05, [2]int{48, 48}}, // catenary
	{TwoColourMaps, [2]int{256, 256}},
	{Shores, [2]int{18, 18}},
	{0x10, [2]int{15, 15}},   // airports
	{0x16, [2]int{9, 9}},     // their previews
	{0x11, [2]int{8, 8}},     // road stops
	{0x0B, [2]int{119, 119}}, // tramways
	{0x09, [2]int{18, 18}},   // one-way arrows
	{0x17, [2]int{16, 16}},   // tunnel portals
	{unnamed, [2]int{1, 1}},
	{0x18, [2]int{1, 1}},  // the map to black
	{0x19, [2]int{0, 4}},  // road waypoints
	{0x1A, [2]int{0, 95}}, // rocks
	{0x1B, [2]int{0, 24}}, // bridge decks
}

// Block returns a block's first sprite, in the version's own numbers, and its
// size. An unknown block is empty, and lies after all the others.
func Block(version resolve.Version, kind BlockType) (first, size int) {
	first = OriginalSprites
	for _, b := range blocks {
		size := b.size[version.Numbering()]
		if b.kind == kind {
			return first, size
		}
		first += size
	}
	return first, 0
}

// FirstFreeSprite returns the first number that a set can reserve.
func FirstFreeSprite(version resolve.Version) int {
	const unknown = 0
	first, _ := Block(version, unknown)
	return first
}

// BaseSprites returns how many numbers the files that run ahead of all sets use
// up, after the reserved ones. It was measured in 13.0 and 15.1, with OpenGFX 7.1.
func BaseSprites(version resolve.Version) int { return [...]int{3017, 3020}[version.Numbering()] }
