// Fingerprints the sprites and recolour maps that have been named.
#pragma once
#include "names.hpp"

namespace probe {

u32 Crc32(u32 crc, const u8 *bytes, size_t n)
{
	crc = ~crc;
	while (n-- > 0) {
		crc ^= *bytes++;
		for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
	}
	return ~crc;
}

string Fingerprint(const Bitmap &b, bool deep)
{
	// A 32bpp image that the game has converted to the palette still has its colours, but only the index is drawn.
	bool converted = !deep && b.channels & 3;
	auto at = [&](int x, int y) {
		Pixel p = b.pixels[y * b.width + x];
		if (converted) p = {0, 0, 0, u8(p.m != 0 ? 255 : 0), p.m};
		return p.a != 0 ? p : Pixel{};
	};
	int left = b.width, right = 0, top = b.height, bottom = 0;
	for (int y = 0; y < b.height; y++) {
		for (int x = 0; x < b.width; x++) {
			if (at(x, y).a == 0) continue;
			left = std::min(left, x); right = std::max(right, x + 1); top = std::min(top, y); bottom = std::max(bottom, y + 1);
		}
	}
	if (right == 0) return "null";
	u32 crc = 0;
	for (int y = top; y < bottom; y++) {
		for (int x = left; x < right; x++) {
			Pixel p = at(x, y);
			crc = Crc32(crc, &p.r, sizeof p);
		}
	}
	return List().Add(to_string(b.x + left)).Add(to_string(b.y + top)).Add(to_string(right - left)).Add(to_string(bottom - top)).Add(to_string(crc));
}

struct Fingerprinter : Encoder {
	bool deep;
	std::pair<string, string> found; // at 1x and at 4x
	bool Wants32bpp() override { return deep; }
	void Take(const Bitmap *by_zoom) override { found = {Fingerprint(by_zoom[2], deep), Fingerprint(by_zoom[0], deep)}; }
};

std::pair<string, string> Fingerprints(u32 sprite, bool deep)
{
	Fingerprinter encoder;
	encoder.deep = deep;
	Decode(sprite, &encoder);
	return encoder.found;
}

void WritePixels()
{
	for (u32 id : recolours_seen) {
		if (id != 0 && SpriteKind(id) == 3) Record("recolour").Str("name", RecolourName(id)).Str("map", Hex(static_cast<u8 *>(RawSprite(id, 3, nullptr, nullptr)) + 1, 256)).Write();
	}
	std::vector<u32> sample(sprites_seen.begin(), sprites_seen.end());
	std::shuffle(sample.begin(), sample.end(), rng);
	sample.resize(std::min<size_t>(sample.size(), 200));
	std::sort(sample.begin(), sample.end());
	for (u32 id : sample) {
		if (SpriteKind(id) != 0) continue;
		Object o = Record("sprite").Str("name", SpriteName(id));
		for (bool deep : {false, true}) {
			auto found = Fingerprints(id, deep);
			if (found == Fingerprints(QUESTION_MARK, deep)) continue; // the base set's stand-in for a missing image
			o.Json(deep ? "best_1x" : "indexed_1x", found.first).Json(deep ? "best_4x" : "indexed_4x", found.second);
		}
		o.Write();
	}
}

} // namespace probe
