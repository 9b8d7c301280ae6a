package builtin

// Industry is one of the game's own, in the terms of the format's properties.
type Industry struct {
	// Name is the ID of one of the game's strings.
	Name      uint16
	Climates  uint8
	Flags     uint32
	Conflicts []uint8
	// Each cargo is a list of labels, of which the first that the game has counts.
	Inputs, Outputs []string
	Rates           [2]uint8
	Layouts         [][]PlanTile
}

// PlanTile is one tile of a layout, by the game's number for its type.
type PlanTile struct {
	X, Y int16
	Tile uint16
}

// IndustryTiles is how many types of tile the game has of its own.
const IndustryTiles = 175

// RefusedSlopes returns property 0D of one of them. Only the two tiles of each of its banks stand on a slope.
func RefusedSlopes(tile int) uint8 {
	switch tile {
	case 58, 89:
		return 0x04
	case 59, 90:
		return 0x02
	}
	return 0x10
}

// Water is no type of tile, but asks for open water there.
const Water = 0xFF

// Industries are by their numbers.
var Industries = [...]Industry{
	{ // Coal Mine
		Name: 0x4802, Climates: 0b0011, Flags: 0x2000, Conflicts: []uint8{1},
		Outputs: []string{"COAL"}, Rates: [2]uint8{15, 0},
		Layouts: [][]PlanTile{
			{{1, 1, 0}, {1, 2, 2}, {0, 0, 5}, {1, 0, 6}, {2, 0, 3}, {2, 2, 3}},
			{{1, 1, 0}, {1, 2, 2}, {2, 0, 0}, {2, 1, 2}, {1, 0, 3}, {0, 0, 3}, {0, 1, 4}, {0, 2, 4}, {2, 2, 4}},
			{{0, 0, 0}, {0, 1, 2}, {0, 2, 5}, {1, 0, 3}, {1, 1, 3}, {1, 2, 6}},
			{{0, 1, 0}, {0, 2, 2}, {0, 3, 4}, {1, 0, 5}, {1, 1, 0}, {1, 2, 2}, {1, 3, 3}, {2, 0, 6}, {2, 1, 4}, {2, 2, 3}},
		},
	},
	{ // Power Station
		Name: 0x4803, Climates: 0b0011, Conflicts: []uint8{0},
		Inputs: []string{"COAL"},
		Layouts: [][]PlanTile{
			{{0, 0, 7}, {0, 1, 9}, {1, 0, 7}, {1, 1, 8}, {2, 0, 7}, {2, 1, 8}, {3, 0, 10}, {3, 1, 10}},
			{{0, 1, 7}, {0, 2, 7}, {1, 0, 8}, {1, 1, 8}, {1, 2, 7}, {2, 0, 9}, {2, 1, 10}, {2, 2, 9}},
			{{0, 0, 7}, {0, 1, 7}, {1, 0, 9}, {1, 1, 8}, {2, 0, 10}, {2, 1, 9}},
		},
	},
	{ // Sawmill
		Name: 0x4804, Climates: 0b0001, Conflicts: []uint8{3},
		Inputs: []string{"WOOD"}, Outputs: []string{"GOOD"},
		Layouts: [][]PlanTile{
			{{1, 0, 14}, {1, 1, 12}, {1, 2, 11}, {2, 0, 14}, {2, 1, 13}, {0, 0, 15}, {0, 1, 15}, {0, 2, 12}},
			{{0, 0, 15}, {0, 1, 11}, {0, 2, 14}, {1, 0, 15}, {1, 1, 13}, {1, 2, 12}, {2, 0, 11}, {2, 1, 13}},
		},
	},
	{ // Forest
		Name: 0x4805, Climates: 0b0011, Conflicts: []uint8{2, 14},
		Outputs: []string{"WOOD"}, Rates: [2]uint8{13, 0},
		Layouts: [][]PlanTile{
			{
				{0, 0, 16}, {0, 1, 16}, {0, 2, 16}, {0, 3, 16}, {1, 0, 16}, {1, 1, 16}, {1, 2, 16}, {1, 3, 16}, {2, 0, 16}, {2, 1, 16}, {2, 2, 16}, {2, 3, 16},
				{3, 0, 16}, {3, 1, 16}, {3, 2, 16}, {3, 3, 16}, {1, 4, 16}, {2, 4, 16},
			},
			{
				{0, 0, 16}, {1, 0, 16}, {2, 0, 16}, {3, 0, 16}, {4, 0, 16}, {0, 1, 16}, {1, 1, 16}, {2, 1, 16}, {3, 1, 16}, {4, 1, 16}, {0, 2, 16}, {1, 2, 16},
				{2, 2, 16}, {3, 2, 16}, {4, 2, 16}, {0, 3, 16}, {1, 3, 16}, {2, 3, 16}, {3, 3, 16}, {4, 3, 16}, {1, 4, 16}, {2, 4, 16}, {3, 4, 16},
			},
		},
	},
	{ // Oil Refinery
		Name: 0x4806, Climates: 0b0111, Flags: 0x800, Conflicts: []uint8{5},
		Inputs: []string{"OIL_"}, Outputs: []string{"GOOD"},
		Layouts: [][]PlanTile{
			{
				{0, 0, 20}, {0, 1, 21}, {0, 2, 22}, {0, 3, 21}, {1, 0, 20}, {1, 1, 19}, {1, 2, 22}, {1, 3, 20}, {2, 1, 18}, {2, 2, 18}, {2, 3, 18}, {3, 2, 18},
				{3, 3, 18}, {2, 0, 23}, {3, 1, 23},
			},
			{
				{0, 0, 18}, {0, 1, 18}, {0, 2, 21}, {0, 3, 22}, {0, 4, 20}, {1, 0, 18}, {1, 1, 18}, {1, 2, 19}, {1, 3, 20}, {2, 0, 18}, {2, 1, 18}, {2, 2, 19},
				{2, 3, 22}, {1, 4, 23}, {2, 4, 23},
			},
		},
	},
	{ // Oil Rig
		Name: 0x4807, Climates: 0b0001, Flags: 0x604, Conflicts: []uint8{4},
		Outputs: []string{"OIL_", "PASS"}, Rates: [2]uint8{15, 2},
		Layouts: [][]PlanTile{
			{
				{0, 0, 24}, {0, 1, 24}, {0, 2, 25}, {1, 0, 26}, {1, 1, 27}, {1, 2, 28}, {-4, -4, Water}, {-4, -3, Water},
				{-4, -2, Water}, {-4, -1, Water}, {-4, 0, Water}, {-4, 1, Water}, {-4, 2, Water}, {-4, 3, Water}, {-4, 4, Water}, {-4, 5, Water},
				{-4, 6, Water}, {-3, 6, Water}, {-2, 6, Water}, {-1, 6, Water}, {0, 6, Water}, {1, 6, Water}, {2, 6, Water}, {3, 6, Water},
				{4, 6, Water}, {5, 6, Water}, {5, 5, Water}, {5, 4, Water}, {5, 3, Water}, {5, 2, Water}, {5, 1, Water}, {5, 0, Water},
				{5, -1, Water}, {5, -2, Water}, {5, -3, Water}, {5, -4, Water}, {4, -4, Water}, {3, -4, Water}, {2, -4, Water}, {1, -4, Water},
				{0, -4, Water}, {-1, -4, Water}, {-2, -4, Water}, {-3, -4, Water}, {2, 0, Water}, {2, -1, Water}, {1, -1, Water}, {0, -1, Water},
				{-1, -1, Water}, {-1, 0, Water}, {-1, 1, Water}, {-1, 2, Water}, {-1, 3, Water}, {0, 3, Water}, {1, 3, Water}, {2, 3, Water},
				{2, 2, Water}, {2, 1, Water},
			},
		},
	},
	{ // Factory
		Name: 0x4808, Climates: 0b0001, Flags: 0x1000, Conflicts: []uint8{9, 8},
		Inputs: []string{"LVST FRUT", "GRAI WHEA MAIZ", "STEL"}, Outputs: []string{"GOOD"},
		Layouts: [][]PlanTile{
			{{0, 0, 39}, {0, 1, 40}, {1, 0, 41}, {1, 1, 42}, {0, 2, 39}, {0, 3, 40}, {1, 2, 41}, {1, 3, 42}, {2, 1, 39}, {2, 2, 40}, {3, 1, 41}, {3, 2, 42}},
			{{0, 0, 39}, {0, 1, 40}, {1, 0, 41}, {1, 1, 42}, {2, 0, 39}, {2, 1, 40}, {3, 0, 41}, {3, 1, 42}, {1, 2, 39}, {1, 3, 40}, {2, 2, 41}, {2, 3, 42}},
		},
	},
	{ // Printing Works
		Name: 0x4809, Climates: 0b0010, Conflicts: []uint8{14},
		Inputs: []string{"PAPR"}, Outputs: []string{"GOOD"},
		Layouts: [][]PlanTile{
			{{0, 0, 43}, {0, 1, 44}, {1, 0, 45}, {1, 1, 46}, {0, 2, 43}, {0, 3, 44}, {1, 2, 45}, {1, 3, 46}, {2, 1, 43}, {2, 2, 44}, {3, 1, 45}, {3, 2, 46}},
			{{0, 0, 43}, {0, 1, 44}, {1, 0, 45}, {1, 1, 46}, {2, 0, 43}, {2, 1, 44}, {3, 0, 45}, {3, 1, 46}, {1, 2, 43}, {1, 3, 44}, {2, 2, 45}, {2, 3, 46}},
		},
	},
	{ // Steel Mill
		Name: 0x480A, Climates: 0b0001, Conflicts: []uint8{18, 6},
		Inputs: []string{"IORE"}, Outputs: []string{"STEL"},
		Layouts: [][]PlanTile{
			{{2, 1, 52}, {2, 2, 53}, {3, 1, 54}, {3, 2, 55}, {0, 0, 56}, {1, 0, 57}, {0, 1, 56}, {1, 1, 57}, {0, 2, 56}, {1, 2, 57}, {2, 0, 56}, {3, 0, 57}},
			{
				{0, 0, 52}, {0, 1, 53}, {1, 0, 54}, {1, 1, 55}, {2, 0, 52}, {2, 1, 53}, {3, 0, 54}, {3, 1, 55}, {0, 2, 56}, {1, 2, 57}, {2, 2, 56}, {3, 2, 57},
				{1, 3, 56}, {2, 3, 57},
			},
		},
	},
	{ // Farm
		Name: 0x480B, Climates: 0b0011, Flags: 0x41, Conflicts: []uint8{6, 13},
		Outputs: []string{"GRAI WHEA MAIZ", "LVST FRUT"}, Rates: [2]uint8{10, 10},
		Layouts: [][]PlanTile{
			{{1, 0, 33}, {1, 1, 34}, {1, 2, 36}, {0, 0, 37}, {0, 1, 37}, {0, 2, 36}, {2, 0, 35}, {2, 1, 38}, {2, 2, 38}},
			{{1, 1, 33}, {1, 2, 34}, {0, 0, 35}, {0, 1, 36}, {0, 2, 36}, {0, 3, 35}, {1, 0, 37}, {1, 3, 38}, {2, 0, 37}, {2, 1, 37}, {2, 2, 38}, {2, 3, 38}},
			{{2, 0, 33}, {2, 1, 34}, {0, 0, 36}, {0, 1, 36}, {0, 2, 37}, {0, 3, 37}, {1, 0, 35}, {1, 1, 38}, {1, 2, 38}, {1, 3, 37}, {2, 2, 37}, {2, 3, 35}},
		},
	},
	{ // Copper Ore Mine
		Name: 0x480C, Climates: 0b0100, Conflicts: []uint8{23},
		Outputs: []string{"CORE"}, Rates: [2]uint8{10, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 47}, {0, 1, 49}, {0, 2, 51}, {1, 0, 47}, {1, 1, 49}, {1, 2, 50}, {2, 0, 51}, {2, 1, 51}},
			{{0, 0, 50}, {0, 1, 47}, {0, 2, 49}, {1, 0, 47}, {1, 1, 49}, {1, 2, 51}, {2, 0, 51}, {2, 1, 47}, {2, 2, 49}},
		},
	},
	{ // Oil Wells
		Name: 0x480D, Climates: 0b0111, Flags: 0x180, Conflicts: []uint8{4},
		Outputs: []string{"OIL_"}, Rates: [2]uint8{12, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 29}, {1, 0, 29}, {2, 0, 29}, {0, 1, 29}, {0, 2, 29}},
			{{0, 0, 29}, {1, 0, 29}, {1, 1, 29}, {2, 2, 29}, {2, 3, 29}},
		},
	},
	{ // Bank
		Name: 0x480E, Climates: 0b0001, Flags: 0x8, Conflicts: []uint8{12},
		Inputs: []string{"VALU GOLD DIAM"}, Outputs: []string{"VALU GOLD DIAM"}, Rates: [2]uint8{6, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 58}, {1, 0, 59}},
		},
	},
	{ // Food Processing Plant
		Name: 0x480F, Climates: 0b0110, Conflicts: []uint8{19, 9, 24},
		Inputs: []string{"LVST FRUT", "GRAI WHEA MAIZ"}, Outputs: []string{"FOOD"},
		Layouts: [][]PlanTile{
			{{0, 0, 60}, {1, 0, 60}, {2, 0, 60}, {0, 1, 60}, {1, 1, 60}, {2, 1, 60}, {0, 2, 61}, {1, 2, 61}, {2, 2, 63}, {0, 3, 62}, {1, 3, 62}, {2, 3, 63}},
			{
				{0, 0, 61}, {1, 0, 60}, {2, 0, 61}, {3, 0, 61}, {0, 1, 62}, {1, 1, 63}, {2, 1, 63}, {3, 1, 63}, {0, 2, 60}, {1, 2, 60}, {2, 2, 60}, {3, 2, 60},
				{0, 3, 62}, {1, 3, 62},
			},
		},
	},
	{ // Paper Mill
		Name: 0x4810, Climates: 0b0010, Conflicts: []uint8{3, 7},
		Inputs: []string{"WOOD"}, Outputs: []string{"PAPR"},
		Layouts: [][]PlanTile{
			{{0, 0, 64}, {1, 0, 65}, {2, 0, 66}, {3, 0, 67}, {0, 1, 68}, {1, 1, 69}, {2, 1, 67}, {3, 1, 67}, {0, 2, 66}, {1, 2, 71}, {2, 2, 71}, {3, 2, 70}},
		},
	},
	{ // Gold Mine
		Name: 0x4811, Climates: 0b0010, Conflicts: []uint8{16},
		Outputs: []string{"VALU GOLD DIAM"}, Rates: [2]uint8{7, 0},
		Layouts: [][]PlanTile{
			{
				{0, 0, 72}, {0, 1, 73}, {0, 2, 74}, {0, 3, 75}, {1, 0, 76}, {1, 1, 77}, {1, 2, 78}, {1, 3, 79}, {2, 0, 80}, {2, 1, 81}, {2, 2, 82}, {2, 3, 83},
				{3, 0, 84}, {3, 1, 85}, {3, 2, 86}, {3, 3, 87},
			},
		},
	},
	{ // Bank
		Name: 0x4812, Climates: 0b0110, Flags: 0x10, Conflicts: []uint8{15, 17},
		Inputs: []string{"VALU GOLD DIAM"},
		Layouts: [][]PlanTile{
			{{0, 0, 89}, {1, 0, 90}},
		},
	},
	{ // Diamond Mine
		Name: 0x4813, Climates: 0b0100, Conflicts: []uint8{16},
		Outputs: []string{"VALU GOLD DIAM"}, Rates: [2]uint8{7, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 91}, {0, 1, 92}, {0, 2, 93}, {1, 0, 94}, {1, 1, 95}, {1, 2, 96}, {2, 0, 97}, {2, 1, 98}, {2, 2, 99}},
		},
	},
	{ // Iron Ore Mine
		Name: 0x4814, Climates: 0b0001, Conflicts: []uint8{8},
		Outputs: []string{"IORE"}, Rates: [2]uint8{10, 0},
		Layouts: [][]PlanTile{
			{
				{0, 0, 100}, {0, 1, 101}, {0, 2, 102}, {0, 3, 103}, {1, 0, 104}, {1, 1, 105}, {1, 2, 106}, {1, 3, 107}, {2, 0, 108}, {2, 1, 109}, {2, 2, 110}, {2, 3, 111},
				{3, 0, 112}, {3, 1, 113}, {3, 2, 114}, {3, 3, 115},
			},
		},
	},
	{ // Fruit Plantation
		Name: 0x4815, Climates: 0b0100, Conflicts: []uint8{13},
		Outputs: []string{"LVST FRUT"}, Rates: [2]uint8{10, 0},
		Layouts: [][]PlanTile{
			{
				{0, 0, 116}, {0, 1, 116}, {0, 2, 116}, {0, 3, 116}, {1, 0, 116}, {1, 1, 116}, {1, 2, 116}, {1, 3, 116}, {2, 0, 116}, {2, 1, 116}, {2, 2, 116}, {2, 3, 116},
				{3, 0, 116}, {3, 1, 116}, {3, 2, 116}, {3, 3, 116}, {4, 0, 116}, {4, 1, 116}, {4, 2, 116}, {4, 3, 116},
			},
		},
	},
	{ // Rubber Plantation
		Name: 0x4816, Climates: 0b0100, Conflicts: []uint8{23},
		Outputs: []string{"RUBR"}, Rates: [2]uint8{10, 0},
		Layouts: [][]PlanTile{
			{
				{0, 0, 117}, {0, 1, 117}, {0, 2, 117}, {0, 3, 117}, {1, 0, 117}, {1, 1, 117}, {1, 2, 117}, {1, 3, 117}, {2, 0, 117}, {2, 1, 117}, {2, 2, 117}, {2, 3, 117},
				{3, 0, 117}, {3, 1, 117}, {3, 2, 117}, {3, 3, 117}, {4, 0, 117}, {4, 1, 117}, {4, 2, 117}, {4, 3, 117},
			},
		},
	},
	{ // Water Supply
		Name: 0x4817, Climates: 0b0100, Conflicts: []uint8{22},
		Outputs: []string{"WATR"}, Rates: [2]uint8{12, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 118}, {0, 1, 119}, {1, 0, 118}, {1, 1, 119}},
		},
	},
	{ // Water Tower
		Name: 0x4818, Climates: 0b0100, Flags: 0x10, Conflicts: []uint8{21},
		Inputs: []string{"WATR"},
		Layouts: [][]PlanTile{
			{{0, 0, 120}},
		},
	},
	{ // Factory
		Name: 0x4819, Climates: 0b0100, Conflicts: []uint8{20, 10, 25},
		Inputs: []string{"RUBR", "CORE", "WOOD"}, Outputs: []string{"GOOD"},
		Layouts: [][]PlanTile{
			{{0, 0, 121}, {0, 1, 122}, {1, 0, 123}, {1, 1, 124}, {0, 2, 121}, {0, 3, 122}, {1, 2, 123}, {1, 3, 124}},
			{{0, 0, 121}, {0, 1, 122}, {1, 0, 123}, {1, 1, 124}, {2, 0, 121}, {2, 1, 122}, {3, 0, 123}, {3, 1, 124}},
		},
	},
	{ // Farm
		Name: 0x481A, Climates: 0b0100, Flags: 0x41, Conflicts: []uint8{13},
		Outputs: []string{"GRAI WHEA MAIZ"}, Rates: [2]uint8{11, 0},
		Layouts: [][]PlanTile{
			{{1, 0, 33}, {1, 1, 34}, {1, 2, 36}, {0, 0, 37}, {0, 1, 37}, {0, 2, 36}, {2, 0, 35}, {2, 1, 38}, {2, 2, 38}},
			{{1, 1, 33}, {1, 2, 34}, {0, 0, 35}, {0, 1, 36}, {0, 2, 36}, {0, 3, 35}, {1, 0, 37}, {1, 3, 38}, {2, 0, 37}, {2, 1, 37}, {2, 2, 38}, {2, 3, 38}},
			{{2, 0, 33}, {2, 1, 34}, {0, 0, 36}, {0, 1, 36}, {0, 2, 37}, {0, 3, 37}, {1, 0, 35}, {1, 1, 38}, {1, 2, 38}, {1, 3, 37}, {2, 2, 37}, {2, 3, 35}},
		},
	},
	{ // Lumber Mill
		Name: 0x481B, Climates: 0b0100, Flags: 0x2, Conflicts: []uint8{23},
		Outputs: []string{"WOOD"},
		Layouts: [][]PlanTile{
			{{0, 0, 125}, {0, 1, 126}, {1, 0, 127}, {1, 1, 128}},
		},
	},
	{ // Candyfloss Forest
		Name: 0x481C, Climates: 0b1000, Conflicts: []uint8{27},
		Outputs: []string{"CTCD"}, Rates: [2]uint8{13, 0},
		Layouts: [][]PlanTile{
			{
				{0, 0, 129}, {0, 1, 129}, {0, 2, 129}, {0, 3, 129}, {1, 0, 129}, {1, 1, 129}, {1, 2, 129}, {1, 3, 129}, {2, 0, 129}, {2, 1, 129}, {2, 2, 129}, {2, 3, 129},
				{3, 0, 129}, {3, 1, 129}, {3, 2, 129}, {3, 3, 129}, {1, 4, 129}, {2, 4, 129},
			},
			{
				{0, 0, 129}, {1, 0, 129}, {2, 0, 129}, {3, 0, 129}, {4, 0, 129}, {0, 1, 129}, {1, 1, 129}, {2, 1, 129}, {3, 1, 129}, {4, 1, 129}, {0, 2, 129}, {1, 2, 129},
				{2, 2, 129}, {3, 2, 129}, {4, 2, 129}, {0, 3, 129}, {1, 3, 129}, {2, 3, 129}, {3, 3, 129}, {4, 3, 129}, {1, 4, 129}, {2, 4, 129}, {3, 4, 129},
			},
		},
	},
	{ // Sweet Factory
		Name: 0x481D, Climates: 0b1000, Conflicts: []uint8{26, 35, 36},
		Inputs: []string{"SUGR", "TOFF", "CTCD"}, Outputs: []string{"SWET"},
		Layouts: [][]PlanTile{
			{{0, 0, 131}, {0, 1, 132}, {1, 0, 133}, {1, 1, 134}, {0, 2, 131}, {0, 3, 132}, {1, 2, 133}, {1, 3, 134}, {2, 1, 131}, {2, 2, 132}, {3, 1, 133}, {3, 2, 134}},
			{{0, 0, 131}, {0, 1, 132}, {1, 0, 133}, {1, 1, 134}, {2, 0, 131}, {2, 1, 132}, {3, 0, 133}, {3, 1, 134}, {1, 2, 131}, {1, 3, 132}, {2, 2, 133}, {2, 3, 134}},
		},
	},
	{ // Battery Farm
		Name: 0x481E, Climates: 0b1000, Conflicts: []uint8{31},
		Outputs: []string{"BATT"}, Rates: [2]uint8{11, 0},
		Layouts: [][]PlanTile{
			{
				{0, 0, 135}, {0, 1, 135}, {0, 2, 135}, {0, 3, 135}, {1, 0, 135}, {1, 1, 135}, {1, 2, 135}, {1, 3, 135}, {2, 0, 135}, {2, 1, 135}, {2, 2, 135}, {2, 3, 135},
				{3, 0, 135}, {3, 1, 135}, {3, 2, 135}, {3, 3, 135}, {4, 0, 135}, {4, 1, 135}, {4, 2, 135}, {4, 3, 135},
			},
		},
	},
	{ // Cola Wells
		Name: 0x481F, Climates: 0b1000, Conflicts: []uint8{33},
		Outputs: []string{"COLA"}, Rates: [2]uint8{12, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 137}, {0, 1, 137}, {0, 2, 137}, {1, 0, 137}, {1, 1, 137}, {1, 2, 137}, {2, 1, 137}, {2, 2, 137}},
			{{0, 1, 137}, {0, 2, 137}, {0, 3, 137}, {1, 0, 137}, {1, 1, 137}, {1, 2, 137}, {2, 1, 137}},
		},
	},
	{ // Toy Shop
		Name: 0x4820, Climates: 0b1000, Flags: 0x20, Conflicts: []uint8{31},
		Inputs: []string{"TOYS"},
		Layouts: [][]PlanTile{
			{{0, 0, 138}, {0, 1, 139}, {1, 0, 140}, {1, 1, 141}},
		},
	},
	{ // Toy Factory
		Name: 0x4821, Climates: 0b1000, Conflicts: []uint8{32, 28, 30},
		Inputs: []string{"PLST", "BATT"}, Outputs: []string{"TOYS"},
		Layouts: [][]PlanTile{
			{{0, 0, 147}, {0, 1, 142}, {1, 0, 147}, {1, 1, 143}, {2, 0, 147}, {2, 1, 144}, {3, 0, 146}, {3, 1, 145}},
		},
	},
	{ // Plastic Fountains
		Name: 0x4822, Climates: 0b1000, Conflicts: []uint8{31},
		Outputs: []string{"PLST"}, Rates: [2]uint8{14, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 148}, {0, 1, 151}, {0, 2, 154}},
			{{0, 0, 148}, {1, 0, 151}, {2, 0, 154}},
		},
	},
	{ // Fizzy Drink Factory
		Name: 0x4823, Climates: 0b1000, Conflicts: []uint8{29, 34},
		Inputs: []string{"COLA", "BUBL"}, Outputs: []string{"FZDR"},
		Layouts: [][]PlanTile{
			{{0, 0, 156}, {0, 1, 157}, {1, 0, 158}, {1, 1, 159}},
		},
	},
	{ // Bubble Generator
		Name: 0x4824, Climates: 0b1000, Conflicts: []uint8{33},
		Outputs: []string{"BUBL"}, Rates: [2]uint8{13, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 163}, {0, 1, 160}, {1, 0, 163}, {1, 1, 161}, {2, 0, 163}, {2, 1, 162}, {0, 2, 163}, {0, 3, 160}, {1, 2, 163}, {1, 3, 161}, {2, 2, 163}, {2, 3, 162}},
		},
	},
	{ // Toffee Quarry
		Name: 0x4825, Climates: 0b1000, Conflicts: []uint8{27},
		Outputs: []string{"TOFF"}, Rates: [2]uint8{10, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 164}, {1, 0, 165}, {2, 0, 166}},
		},
	},
	{ // Sugar Mine
		Name: 0x4826, Climates: 0b1000, Conflicts: []uint8{27},
		Outputs: []string{"SUGR"}, Rates: [2]uint8{11, 0},
		Layouts: [][]PlanTile{
			{{0, 0, 167}, {0, 1, 168}, {1, 0, 169}, {1, 1, 170}, {2, 0, 171}, {2, 1, 172}, {3, 0, 173}, {3, 1, 174}},
		},
	},
}
