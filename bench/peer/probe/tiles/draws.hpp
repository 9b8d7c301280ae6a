// Takes down what the game's own tile drawing hands to its viewport, or to a window.
#pragma once
#include "hooks.hpp"

namespace probe::tiles {

struct Bounds { int8_t origin[3]; u8 size[3]; int8_t offset[3]; };
struct Crop { i32 left, top, right, bottom; };

void DrawSequence(TileInfo *, void *layout, u8 category, i32 base_offset, u32 set_offset, u32 recolour, bool unsigned_children) asm("_Z17DrawCommonTileSeqPK8TileInfoPK15DrawTileSprites18TransparencyOptionijjb");

constexpr u32 SPRITE_MASK = 0xFFFFFF;

List draws;
TileInfo drawn; // the game raises its z as it draws a foundation
i32 drawn_from; // the z of the lowest corner

Object Draw(const char *op, u32 image, u32 recolour, const Crop *crop)
{
	Object o;
	o.Str("op", op).Str("sprite", SpriteName(image & SPRITE_MASK)).Flag("transparent", image >> 31);
	if (recolour != 0) o.Str("recolour", RecolourName(recolour & SPRITE_MASK));
	if (crop != nullptr) o.Json("crop", Ints(crop->left, crop->top, crop->right, crop->bottom));
	return o;
}

template <class... T> void AddUnlessZero(Object &o, const char *key, T... numbers)
{
	if (((numbers != 0) || ...)) o.Json(key, Ints(numbers...));
}

void NoteGroundAt(u32 image, u32 recolour, i32 x, i32 y, i32 z, const Crop *crop, i32 dx, i32 dy)
{
	Object o = Draw("ground", image, recolour, crop);
	AddUnlessZero(o, "at", x, y, z + drawn.z - drawn_from);
	AddUnlessZero(o, "shift", dx, dy);
	draws.Add(o);
}

void NoteGround(u32 image, u32 recolour, const Crop *crop, i32 dx, i32 dy) { NoteGroundAt(image, recolour, 0, 0, 0, crop, dx, dy); }

void NoteBox(u32 image, u32 recolour, i32 x, i32 y, i32 z, const Bounds &b, bool, const Crop *crop)
{
	Object o = Draw("box", image, recolour, crop);
	AddUnlessZero(o, "at", x + b.origin[0] - drawn.x, y + b.origin[1] - drawn.y, z + b.origin[2] - drawn_from);
	AddUnlessZero(o, "size", b.size[0], b.size[1], b.size[2]);
	AddUnlessZero(o, "offset", b.offset[0], b.offset[1], b.offset[2]);
	draws.Add(o);
}

void NoteChild(u32 image, u32 recolour, i32 dx, i32 dy, bool, const Crop *crop, bool, bool from_corner)
{
	Object o = Draw("child", image, recolour, crop).Flag("from_anchor", !from_corner);
	AddUnlessZero(o, "shift", dx, dy);
	draws.Add(o);
}

void NoteFoundation(i32 dx, i32 dy)
{
	Object o = Object().Str("op", "foundation");
	AddUnlessZero(o, "shift", dx, dy);
	draws.Add(o);
}

void NoteInWindow(u32 image, u32 recolour, i32 x, i32 y, const Crop *crop) { NoteGround(image, recolour, crop, x, y); }

// A window draws a layout's boxes and children in order, so they are taken down as a viewport would get them.
void NoteSequenceInWindow(i32, i32, void *layout, i32 base_offset, u32 set_offset, u32 recolour, bool unsigned_children)
{
	constexpr u8 BUILDINGS = 4;
	DrawSequence(&drawn, layout, BUILDINGS, base_offset, set_offset, recolour, unsigned_children);
}

void TakeDownDraws(bool on)
{
	static Hook hooks[] = {
		{"_Z16DrawGroundSpritejjPK9SubSpriteii", NoteGround},
		{"_Z18DrawGroundSpriteAtjjiiiPK9SubSpriteii", NoteGroundAt},
		{"_Z23AddSortableSpriteToDrawjjiiiRK12SpriteBoundsbPK9SubSprite", NoteBox},
		{"_Z20AddChildSpriteScreenjjiibPK9SubSpritebb", NoteChild},
		{"_Z18OffsetGroundSpriteii", NoteFoundation},
		{"_Z18StartSpriteCombinev", +[] { draws.Add(Object().Str("op", "combine")); }},
		{"_Z16EndSpriteCombinev", +[] { draws.Add(Object().Str("op", "end")); }},
		{"_Z10DrawSpritejjiiPK9SubSprite9ZoomLevel", NoteInWindow},
		{"_Z22DrawCommonTileSeqInGUIiiPK15DrawTileSpritesijjb", NoteSequenceInWindow},
	};
	for (Hook &hook : hooks) hook.Set(on);
}

// Catenary, fences, street lights and signs are for a host to place.
void HideWhatIsTheHosts()
{
	constexpr u32 CATENARY = 1 << 7;
	_display_opt = 0;
	_transparency_opt = _invisibility_opt = CATENARY;
}

template <class F> string DrawsIn(TileInfo where, F draw)
{
	draws = {};
	drawn = where;
	drawn_from = where.z;
	draw();
	ForgetStores();
	return draws;
}

string DrawsOf(u32 tile) { return DrawsIn(InfoOf(tile), [tile] { _tile_type_procs[TypeOf(tile)]->draw(&drawn); }); }

template <class F> string DrawsInMenu(F draw) { return DrawsIn({0, 0, 0, 0, NO_TILE}, draw); }

} // namespace probe::tiles
