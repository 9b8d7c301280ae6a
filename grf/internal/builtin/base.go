package builtin

import (
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// FirstFreeSprite returns the first number that a set can reserve.
func FirstFreeSprite(version resolve.Version) int {
	const unknown game.Block = 0
	first, _ := version.Numbering().Place(unknown)
	return first
}

// BaseSprites returns how many numbers the files that run ahead of all sets use
// up, after the reserved ones. It was measured in 13.0 and 15.1, with OpenGFX 7.1.
func BaseSprites(version resolve.Version) int { return [...]int{3017, 3020}[version.Numbering()] }

// Run is some of the game's sprites in a row. A base set's lesser files each fill a list of them, in order.
type Run struct{ First, Count int }

// LogoSprites are those of the file that an .obg calls "logos".
var LogoSprites = []Run{{4793, game.OriginalSprites - 4793}}

// ClimateSprites are those that the file for each climate replaces.
var ClimateSprites = [...][]Run{
	resolve.Arctic: {
		{3943, 57}, {2733, 4}, {2106, 12}, {4000, 42}, {1087, 32}, {1382, 8}, {2373, 8}, {1005, 32}, {1301, 8}, {1370, 8},
		{1332, 19}, {2365, 8}, {2389, 8}, {4061, 16}, {2173, 7}, {2603, 15}, {1175, 26}, {1394, 4}, {2381, 8}, {2072, 6},
		{990, 14}, {4626, 1},
	},
	resolve.Tropic: {
		{3943, 57}, {2733, 4}, {4000, 42}, {1087, 32}, {1382, 8}, {2373, 8}, {1005, 32}, {1301, 8}, {1370, 8}, {1351, 19},
		{2365, 8}, {2389, 8}, {4061, 16}, {2173, 7}, {2603, 15}, {1175, 26}, {1394, 4}, {2381, 8}, {1454, 2}, {4493, 76},
		{1332, 19}, {1037, 26}, {1119, 26}, {1201, 26}, {2397, 32}, {990, 14}, {1378, 4}, {1390, 4}, {1402, 4}, {2106, 12},
		{4085, 1}, {4088, 1}, {4626, 1},
	},
	resolve.Toyland: {
		{3924, 76}, {4061, 9}, {4076, 1}, {4000, 42}, {2072, 6}, {1313, 38}, {1406, 2}, {1005, 32}, {1087, 32}, {1169, 32},
		{2632, 1}, {1275, 16}, {1370, 8}, {1382, 8}, {1394, 8}, {1063, 6}, {1145, 6}, {1227, 6}, {1263, 12}, {3741, 48},
		{3901, 4}, {2905, 8}, {3677, 16}, {2633, 17}, {2659, 6}, {2650, 9}, {2680, 12}, {2665, 15}, {2692, 32}, {2727, 6},
		{2603, 29}, {990, 14}, {1151, 10}, {1233, 10}, {1069, 10}, {1301, 8}, {1408, 6}, {3092, 160}, {2733, 4}, {2741, 76},
		{2921, 8}, {2913, 8}, {3017, 8}, {3033, 8}, {2985, 8}, {3009, 4}, {720, 1}, {2725, 2}, {1295, 1}, {746, 1},
		{749, 2}, {1298, 2}, {1259, 4}, {1255, 4}, {2437, 164}, {4324, 80}, {2365, 32}, {2429, 8}, {2010, 1}, {742, 1},
		{1, 1}, {3668, 1}, {1311, 2}, {1300, 1}, {1297, 1}, {802, 1},
	},
}
