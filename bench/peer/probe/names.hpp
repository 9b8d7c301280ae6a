// The names of sprites and recolours, which do not depend on where the game loaded them.
#pragma once
#include "json.hpp"

namespace probe {

std::set<u32> sprites_seen, recolours_seen;

int GrfOf(u32 sprite)
{
	SpriteFile *file = OriginFile(sprite);
	for (size_t i = 0; file != nullptr && i < grfs.size(); i++) {
		if (file->path() == grfs[i]->file()) return i;
	}
	return -1;
}

string SpriteName(u32 sprite)
{
	int grf = GrfOf(sprite);
	return grf < 0 ? "base:" + to_string(sprite) : to_string(grf) + ":" + to_string(NumberInFile(sprite));
}

string RecolourName(u32 sprite)
{
	if (sprite == 0) return "none";
	if (GrfOf(sprite) >= 0) return SpriteName(sprite);
	if (sprite - COMPANY_RECOLOURS < 16) return "cc:" + to_string(sprite - COMPANY_RECOLOURS);
	if (sprite - TWO_COLOUR_RECOLOURS < 256) return "2cc:" + to_string(sprite - TWO_COLOUR_RECOLOURS);
	return SpriteName(sprite);
}

bool IsCustom(const Layers &layers) { return layers.count > 0 && layers.at[0].sprite >= FIRST_NEWGRF_SPRITE; }

string LayersJson(const Layers &layers, u32 recolour, bool crashed)
{
	List list;
	for (u32 i = 0; IsCustom(layers) && i < layers.count; i++) {
		u32 used = crashed ? CRASH_RECOLOUR : layers.at[i].recolour != 0 ? layers.at[i].recolour : recolour;
		sprites_seen.insert(layers.at[i].sprite);
		recolours_seen.insert(used);
		list.Add(List().Add(Quote(SpriteName(layers.at[i].sprite))).Add(Quote(RecolourName(used))));
	}
	return list;
}

string BuiltInJson(const Layers &layers, u32 recolour)
{
	return List().Add(List().Add(Quote(SpriteName(layers.at[0].sprite))).Add(Quote(RecolourName(recolour))));
}

} // namespace probe
