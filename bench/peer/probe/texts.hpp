// Writes down the texts that a player would read: names, descriptions, the refit window and refusals. For 15.1 alone.
#pragma once
#include "engines.hpp"
#if GAME == 15
#include <sstream>
#include <variant>

struct Parameter { std::variant<std::monostate, u64, std::string> data; char32_t type; };
struct RefitOption { u8 cargo, subtype; u32 text; };
struct RefitWindow { using List = std::map<u8, std::vector<RefitOption>>; FIELD(List, list, 264) };
struct Message : Cost { FIELD(u32, text, 8) };
struct CargoTexts { FIELD(u32, name, 28) };
template <class T> struct Span { T *at; size_t size; };

extern "C" RefitWindow *_focused_window;
std::string TextWith(u32 id, Span<Parameter>) asm("_Z17GetStringWithArgsB5cxx11jSt4spanI15StringParameterLm18446744073709551615EE");
std::string TextWithStack(GrfFile *, u32 id, Span<i32>) asm("_Z25GetGRFStringWithTextStackB5cxx11PK7GRFFileN10StrongType7TypedefIj14GRFStringIDTagJNS2_7CompareENS2_7IntegerEEEESt4spanIKiLm18446744073709551615EE");
u16 AskWithRegisters(u32 callback, u32, u32, u16 engine, Vehicle *, Span<i32>) asm("_Z18GetVehicleCallback10CallbackIDjj" ENGINE_ID "PK7VehicleSt4spanIiLm18446744073709551615EE");
void ShowRefitWindow(Vehicle *, u8 order, void *parent, bool automatic) asm("_Z22ShowVehicleRefitWindowPK7VehiclehP6Windowb");
void DeleteClosedWindows() asm("_ZN6Window19DeleteClosedWindowsEv");

namespace probe {

constexpr u32 UNDEFINED_TEXT = 2, ENGINE_NAME = 0x8820, FIRST_SET_TEXT = 64 << 11;

bool IsSets(u32 text) { return text == UNDEFINED_TEXT || text >= FIRST_SET_TEXT; }

// Unlike Quote, it keeps line breaks. The game's mark for a missing string is written in English, whatever the language.
string QuoteLines(string text)
{
	const string missing = Text(UNDEFINED_TEXT), in_english = "(undefined string)";
	for (size_t at = 0; (at = text.find(missing, at)) != string::npos; at += in_english.size()) text.replace(at, missing.size(), in_english);
	string json;
	std::istringstream lines(text);
	for (string line; std::getline(lines, line);) json += Quote(line).substr(1, Quote(line).size() - 2) + (lines.eof() ? "" : "\\n");
	return '"' + json + '"';
}

string NameIn(Engine *e, u64 context)
{
	Parameter engine{context << 32 | e->index(), 0};
	return TextWith(ENGINE_NAME, {&engine, 1});
}

// The purchase window only draws this, so the probe reads the callback's answer as it does.
string Description(Engine *e)
{
	i32 registers[16];
	u16 answer = AskWithRegisters(0x23, 0, 0, e->index(), nullptr, {registers, 16});
	if (answer == 0x40F) return TextWithStack(e->grf(), registers[0], {registers + 1, 15});
	return answer < 0x400 ? TextWithStack(e->grf(), 0xD000 + answer, {registers, 16}) : "";
}

void WriteTexts(Engine *e)
{
	static const char *kinds[] = {"train", "road", "ship", "aircraft"};
	Object o = Record("texts");
	o.Int("engine", e->index()).Str("kind", kinds[e->kind()]).Str("scope", GrfId(ScopeOf(e))).Int("local_id", e->local_id());
	if (e->name() != NO_TEXT && IsSets(e->name())) {
		List contexts, names;
		for (u32 context : {0x00, 0x11, 0x20, 0x120, 0x220, 0x21}) {
			contexts.Add(to_string(context));
			names.Add(QuoteLines(NameIn(e, context)));
		}
		o.Json("contexts", contexts).Json("names", names);
	}
	o.Json("description", QuoteLines(Description(e))).Write();
}

string CargoName(u8 slot) { return Text(reinterpret_cast<CargoTexts *>(&cargoes[slot])->name()); }

// The window starts each cargo with a row that keeps the subtype. That row counts only where there are no others.
string RefitRows(Vehicle *front)
{
	ShowRefitWindow(front, 0xFF, nullptr, false);
	List rows;
	for (auto &[cargo, options] : _focused_window->list()) {
		for (RefitOption &option : options) {
			bool keeps = option.subtype == 0xFF;
			if (keeps && options.size() > 1) continue;
			rows.Add(Object().Int("cargo", cargo).NonZero("subtype", keeps ? 0 : option.subtype).Json("name", QuoteLines(CargoName(cargo) + Text(option.text))));
		}
	}
	return rows;
}

Object Verdict(Cost cost)
{
	u32 text = static_cast<Message &>(cost).text();
	Object o;
	o.Flag("refused", !cost.ok());
	return !cost.ok() && IsSets(text) ? o.Json("reason", QuoteLines(Text(text))) : o;
}

Vehicle *BuyAndNote(Engine *e, u32 depot, List &bought)
{
	Dice before = _random;
	Vehicle *front = Build(e, depot);
	if (front == nullptr) return nullptr;
	List random;
	for (Vehicle *v = front; v != nullptr; v = v->next()) random.Add(to_string(v->random()));
	Object o;
	o.Int("engine", e->index()).Json("random", random);
	if (e->kind() == TRAIN) AddDice(o, front, before);
	bought.Add(o);
	return front;
}

// Buys one vehicle, tries to couple some others behind it, and then to refit and start the whole.
void WriteDepot(Engine *e, const std::vector<Engine *> &others)
{
	List bought, couplings;
	Vehicle *front = BuyAndNote(e, DepotFor(e), bought);
	if (front == nullptr) return;
	for (Engine *other : others) {
		Vehicle *v = BuyAndNote(other, front->tile(), bought);
		if (v == nullptr) continue;
		Cost cost = Couple(EXECUTE, v->index(), Last(front)->index(), false);
		couplings.Add(Verdict(cost));
		if (!cost.ok()) Sell(EXECUTE, v->index(), true, false, 1);
	}
	Object o = Record("depot");
	o.Json("bought", bought).Json("couplings", couplings).Json("refit_rows", RefitRows(front));
	if (!IsWagon(e)) o.Json("start", Verdict(StartStop(0, front->index(), true)));
	o.Write();
	Sell(EXECUTE, front->index(), true, false, 1);
	DeleteClosedWindows();
}

void WriteAllTexts()
{
	List names;
	for (u8 slot = 0; slot < 64; slot++) {
		if (cargoes[slot].bit() != 0xFF) names.Add(Object().Int("cargo", slot).Json("name", QuoteLines(CargoName(slot))));
	}
	Record("cargoes").Json("cargo_names", names).Write();
	std::vector<Engine *> stock = Stock(), trains;
	std::copy_if(stock.begin(), stock.end(), std::back_inserter(trains), [](Engine *e) { return e->kind() == TRAIN; });
	for (Engine *e : stock) WriteTexts(e);
	for (Engine *e : stock) {
		WriteDepot(e, {});
		if (e->kind() == TRAIN && !IsWagon(e)) WriteDepot(e, {Pick(trains), Pick(trains), Pick(trains), Pick(trains)});
	}
}

} // namespace probe
#else
namespace probe { void WriteAllTexts() { Fail("texts are judged only by OpenTTD 15.1"); } }
#endif
