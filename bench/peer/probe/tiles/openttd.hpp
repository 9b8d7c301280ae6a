// The map of Debian's openttd 15.1-1, and what all features share. Each feature's header has its own symbols and offsets.
#pragma once
#include "../game.hpp"
#include "../names.hpp"

// A tile's mangled name depends on how many types come before it.
#define TILE_FIRST "N10StrongType7TypedefIj12TileIndexTagJNS_7CompareENS_7IntegerENS_10CompatibleIiEENS4_IlEEEEE"
#define TILE_AFTER_POINTER "N10StrongType7TypedefIj12TileIndexTagJNS1_7CompareENS1_7IntegerENS1_10CompatibleIiEENS6_IlEEEEE"
#define TILE_AFTER_CONST_POINTER "N10StrongType7TypedefIj12TileIndexTagJNS2_7CompareENS2_7IntegerENS2_10CompatibleIiEENS7_IlEEEEE"

namespace probe::tiles {

enum TileType : u8 { CLEAR, RAILWAY, STREET, HOUSE, TREES, STATION, WATER, VOID, INDUSTRY, TUNNEL_OR_BRIDGE, OBJECT };
enum GameMode : u8 { PLAYING = 1, EDITING = 2 };
enum Climate : u8 { TEMPERATE, ARCTIC, TROPIC, TOYLAND };
constexpr u8 NOBODY = 0x10, NO_CARGO = 0xFF;
constexpr u32 NO_TILE = ~0u, FIRST_NEWGRF_TEXT = 0x20000;

// The game's docs/landscape.html says what each of these bytes holds.
struct TileBytes { u8 type, height; u16 m2; u8 m1, m3, m4, m5; };
struct MoreTileBytes { u8 m6, m7; u16 m8; };
struct TileInfo { i32 x, y, z; u8 slope; u32 tile; };
struct TileProcs { void (*draw)(TileInfo *); void *unused[7]; void (*loop)(u32 tile); };
struct Origin { FIELD(u16, local_id, 0) FIELD(u32, grfid, 4) FIELD(GrfFile *, file, 8) FIELD(void *, group, 16) FIELD(u16, substitute, 32) FIELD(u16, replacement, 34) };
struct Storage { FIELD(u32, grfid, 8) FIELD(i32, first, 20) i32 *values() { return &first(); } };
template <class Spec> struct Class { u32 shown; u16 index; std::vector<Spec *> specs; u32 label, name; };
struct Refusal { FIELD(u32, message, 8) };
struct Owner { FIELD(u8, colour, 176) FIELD(u32, clear_limit, 220) FIELD(u32, object_limit, 228) };

struct Settings {
	FIELD(u8, snow_line, 44) FIELD(Climate, climate, 53) FIELD(u8, industry_platform, 84) FIELD(u8, place_houses, 452)
};

extern "C" {
extern Settings _settings_game; extern TileProcs *_tile_type_procs[16]; extern std::vector<u32> _animated_tiles;
extern u8 _display_opt, _company_colours[15]; extern u32 _transparency_opt, _invisibility_opt;
}
extern TileBytes *tile_bytes asm("_ZN4Tile10base_tilesE");
extern MoreTileBytes *more_tile_bytes asm("_ZN4Tile14extended_tilesE");

u8 SnowLine() asm("_Z11GetSnowLinev");
u8 HighestSnowLine() asm("_Z15HighestSnowLinev");
void RunTileLoop() asm("_Z11RunTileLoopv");
void AnimateTiles() asm("_Z20AnimateAnimatedTilesv");
void SwitchStorage(u8 mode, bool ignore_previous) asm("_ZN26BasePersistentStorageArray10SwitchModeE21PersistentStorageModeb");

inline TileBytes &Bytes(u32 tile) { return tile_bytes[tile]; }
inline MoreTileBytes &More(u32 tile) { return more_tile_bytes[tile]; }
inline TileType TypeOf(u32 tile) { return TileType(Bytes(tile).type >> 4); }
inline u32 TileAt(u32 x, u32 y) { return y * _map_size_x + x; }
inline u32 XOf(u32 tile) { return tile % _map_size_x; }
inline u32 YOf(u32 tile) { return tile / _map_size_x; }
inline Owner *Player() { return reinterpret_cast<Owner *>(company); }

template <class T> void SetBits(T &field, int first, int count, u32 value)
{
	u32 mask = ((1u << count) - 1) << first;
	field = (field & ~mask) | (value << first & mask);
}

inline TileInfo InfoOf(u32 tile)
{
	int north = Bytes(tile).height, west = Bytes(tile + 1).height, east = Bytes(tile + _map_size_x).height, south = Bytes(tile + _map_size_x + 1).height;
	auto [low, high] = std::minmax({north, west, east, south});
	u8 slope = (west > low) | (south > low) << 1 | (east > low) << 2 | (north > low) << 3 | (high - low == 2) << 4;
	return {i32(16 * XOf(tile)), i32(16 * YOf(tile)), 8 * low, slope, tile};
}

} // namespace probe::tiles
