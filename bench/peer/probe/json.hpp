// The lines of a trace.
#pragma once
#include "common.hpp"

namespace probe {

FILE *out;

string Quote(const string &text)
{
	string s = "\"";
	for (unsigned char c : text) {
		if (c == '"' || c == '\\') s += '\\';
		if (c >= 0x20) s += c;
	}
	return s + '"';
}

string Hex(const u8 *bytes, size_t n)
{
	string s;
	for (size_t i = 0; i < n; i++) s += {"0123456789ABCDEF"[bytes[i] >> 4], "0123456789ABCDEF"[bytes[i] & 15]};
	return s;
}

string GrfId(u32 id) { return Hex(reinterpret_cast<u8 *>(&id), 4); }

string Label(u32 label)
{
	label = __builtin_bswap32(label);
	string text(reinterpret_cast<char *>(&label), 4);
	return std::all_of(text.begin(), text.end(), [](char c) { return c >= 0x20 && c < 0x7F; }) ? text : GrfId(label);
}

struct List {
	string body;
	List &Add(const string &json) { body += (body.empty() ? "" : ",") + json; return *this; }
	operator string() const { return "[" + body + "]"; }
};

struct Object {
	string body;
	Object &Json(const char *key, const string &json) { body += (body.empty() ? "\"" : ",\"") + string(key) + "\":" + json; return *this; }
	Object &Str(const char *key, const string &text) { return Json(key, Quote(text)); }
	Object &Int(const char *key, long long n) { return Json(key, to_string(n)); }
	Object &NonZero(const char *key, long long n) { return n != 0 ? Int(key, n) : *this; }
	Object &Flag(const char *key, bool set) { return set ? Json(key, "true") : *this; }
	operator string() const { return "{" + body + "}"; }
	void Write() const { fprintf(out, "{%s}\n", body.c_str()); }
};

Object Record(const char *type) { return Object().Str("type", type); }

string Numbers(const std::vector<u32> &numbers)
{
	List list;
	for (u32 n : numbers) list.Add(to_string(n));
	return list;
}

} // namespace probe
