package limits

// Maps. The first two are the game's own bounds.
var (
	MapEdge = Limit{4096, "tiles along a map's edge"}
	// StationEdge is the most that the game can be set to allow.
	StationEdge = Limit{64, "tiles along a station's edge"}
	Towns       = Limit{64_000, "towns"}
	// TileTypes counts objects, houses, stations and all other kinds together.
	TileTypes = Limit{1 << 18, "tile types"}
	// SavedMapBytes is enough for the largest map with something on every tile.
	SavedMapBytes = Limit{2 << 30, "bytes in a saved map"}
	// LayoutParts is far above the 64 of an Action 2, since a station's older form has no bound.
	LayoutParts = Limit{4096, "sprites in a layout"}
)
