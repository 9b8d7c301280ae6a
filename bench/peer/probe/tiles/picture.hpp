// Has the game draw the middle of the map, as it does for a screenshot.
#pragma once
#include "frames.hpp"
#include "traffic.hpp"
#include <string_view>

namespace probe::tiles {

struct Canvas { void *pixels; i32 left, top, width, height, pitch; u8 zoom; };
struct Viewport { Crop on_screen, in_world; u8 zoom; void *overlay[2]; }; // the game keeps widths and heights in place of right and bottom

extern "C" { extern Canvas _screen, *_cur_dpi; extern bool _screen_disable_anim; }
void *SelectBlitter(std::string_view) asm("_ZN14BlitterFactory13SelectBlitterESt17basic_string_viewIcSt11char_traitsIcEE");
void ForgetSprites() asm("_Z19GfxClearSpriteCachev");
void DrawViewport(const Viewport &, int left, int top, int right, int bottom) asm("_Z14ViewportDoDrawRK8Viewportiiii");
void DrawFoundation(TileInfo *, u8 kind) asm("_Z14DrawFoundationP8TileInfo10Foundation");
void DrawGround(u32 image, u32 recolour, const Crop *, int dx, int dy) asm("_Z16DrawGroundSpritejjPK9SubSpriteii");
void AddBox(u32 image, u32 recolour, int x, int y, int z, const Bounds *, bool transparent, const Crop *) asm("_Z23AddSortableSpriteToDrawjjiiiRK12SpriteBoundsbPK9SubSprite");
void StartCombining() asm("_Z18StartSpriteCombinev");
void EndCombining() asm("_Z16EndSpriteCombinev");
void AddVehicles(Canvas *) asm("_Z19ViewportAddVehiclesP13DrawPixelInfo");

// The game's own buildings are the host's to draw, so their tiles have only foundations and bare earth.
std::set<u32> left_out;
TileProcs own_procs[16];

void DrawUnlessLeftOut(TileInfo *info)
{
	constexpr u32 LEVELLED = 1, BARE_EARTH = 3924;
	if (left_out.count(info->tile) == 0) return own_procs[TypeOf(info->tile)].draw(info);
	if (info->slope != 0) DrawFoundation(info, LEVELLED);
	DrawGround(BARE_EARTH, 0, nullptr, 0, 0);
}

void LeaveOutBuiltIn()
{
	for (auto &[tile, known] : built) {
		if (IsBuiltIn(tile)) left_out.insert(tile);
	}
	for (TileType type : {HOUSE, INDUSTRY, STATION}) {
		own_procs[type] = *_tile_type_procs[type];
		Replace(reinterpret_cast<void **>(_tile_type_procs[type]), reinterpret_cast<void *>(own_procs[type].draw), reinterpret_cast<void *>(DrawUnlessLeftOut));
	}
}

// Where boxes overlap, the picture depends on the order in which the game finds vehicles, and that on where they
// have been. So its calls for them are taken down, and made again consist by consist.
struct VehicleSprite { u32 image, recolour; i32 x, y, z; const Bounds *box; bool transparent; };
std::vector<VehicleSprite> vehicle_sprites;

void AddVehicleAgain(Vehicle *v)
{
	StartCombining();
	for (VehicleSprite &s : vehicle_sprites) {
		bool is_its = size_t(reinterpret_cast<const char *>(s.box) - reinterpret_cast<char *>(v)) < Vehicle::MOVING_BYTES;
		if (is_its) AddBox(s.image, s.recolour, s.x, s.y, s.z, s.box, s.transparent, nullptr);
	}
	EndCombining();
}

void AddFleetAgain()
{
	for (Vehicle *front : fleet) {
		Vehicle *shadow = front->kind() == AIRCRAFT ? front->next() : nullptr;
		if (shadow != nullptr) AddVehicleAgain(shadow);
		for (Vehicle *v = front; v != nullptr; v = v->next()) {
			if (v != shadow) AddVehicleAgain(v);
		}
	}
}

void FixOrderOfVehicles(Canvas view)
{
	Hook spy("_Z23AddSortableSpriteToDrawjjiiiRK12SpriteBoundsbPK9SubSprite", +[](u32 image, u32 recolour, i32 x, i32 y, i32 z, const Bounds *box, bool transparent) {
		vehicle_sprites.push_back({image, recolour, x, y, z, box, transparent});
	});
	spy.Set(true);
	AddVehicles(&view);
	spy.Set(false);
	Hook("_Z19ViewportAddVehiclesP13DrawPixelInfo", AddFleetAgain).Set(true);
}

// The file has a palette index, or red, green, blue and alpha, for each pixel.
void DrawTo(const string &path, Crop window, int scale, int depth)
{
	i32 width = scale * (window.right - window.left), height = scale * (window.bottom - window.top);
	std::vector<u8> pixels(size_t(width) * height * depth / 8);
	_screen = {pixels.data(), 0, 0, width, height, width, 0};
	Canvas canvas = _screen;
	_cur_dpi = &canvas;
	Viewport view{{0, 0, width, height}, {4 * window.left, 4 * window.top, 4 * width / scale, 4 * height / scale}, u8(scale == 4 ? 0 : 2)};
	DrawViewport(view, 4 * window.left, 4 * window.top, 4 * window.right, 4 * window.bottom);
	for (size_t i = 0; depth == 32 && i < pixels.size(); i += 4) {
		std::swap(pixels[i], pixels[i + 2]);
		pixels[i + 3] = 0xFF; // the screen has no use for it
	}
	FILE *file = fopen(path.c_str(), "w");
	if (file == nullptr || fwrite(pixels.data(), 1, pixels.size(), file) != pixels.size() || fclose(file) != 0) Fail("cannot write the picture");
}

void WritePictures()
{
	i32 side = _map_size_x;
	Crop window{-32 * (side / 2 - 2), 16 * (side / 2 + 2), 32 * (side / 2 - 2), 16 * (3 * side / 2 - 10)};
	LeaveOutBuiltIn();
	Record("picture").Json("window", Ints(window.left, window.top, window.right, window.bottom)).Int("left_out", left_out.size()).Write();
	TakeDownDraws(false);
	FixOrderOfVehicles({nullptr, 4 * window.left, 4 * window.top, 4 * (window.right - window.left), 4 * (window.bottom - window.top)});
	_screen_disable_anim = true;
	for (int depth : {8, 32}) {
		if (SelectBlitter(to_string(depth) + "bpp-optimized") == nullptr) Fail("the game lacks a blitter");
		ForgetSprites();
		for (int scale : {1, 4}) DrawTo(getenv("PEER_OUT") + ("-" + to_string(scale) + "x-" + to_string(depth)), window, scale, depth);
	}
}

} // namespace probe::tiles
