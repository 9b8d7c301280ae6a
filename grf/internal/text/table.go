// Package text keeps a set's strings, and prints them in the player's language as plain UTF-8.
//
// A string is Latin-1, or UTF-8 if it starts with a capital thorn, and either
// way is mixed with codes for colours, fonts, symbols, values and other
// strings. What comes out is valid, and has no control character but line breaks.
package text

import (
	"bytes"
	"strings"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// Table holds one set's strings.
type Table struct {
	// Cargoes has the cargo for each number by which the set's texts can name one, or nil.
	Cargoes []*Cargo

	language *Language
	version  game.Version
	strings  map[uint16]*entry
	grammars map[LanguageID]*grammar
	// inEnglish is set on the Table that [Table.InEnglish] returns.
	inEnglish bool
}

type entry struct {
	Choice
	// earlier is how many strings the set had before this one.
	earlier int
}

// Choice keeps the translations of one text that suit the player and a reader of
// English. Decoding waits until they are known, since sets carry dozens. The zero value holds none.
type Choice struct{ own, english translation }

type translation struct {
	raw      []byte
	language LanguageID
	rank     uint8
	// known is how many strings the set had by then. The game looks up those that a string includes at once.
	known   int32
	grammar *grammar
}

// NewTable returns an empty Table for a player of a version of the game.
func NewTable(language *Language, version game.Version) *Table {
	return &Table{language: language, version: version, strings: map[uint16]*entry{}, grammars: map[LanguageID]*grammar{}}
}

// InEnglish returns the Table as a reader of English has it.
func (t *Table) InEnglish() *Table {
	if t.language == English {
		return t
	}
	english := *t
	english.language, english.inEnglish = English, true
	return &english
}

// Add gives the string with an ID one more translation.
func (t *Table) Add(id uint16, language LanguageID, raw []byte) {
	e := t.strings[id]
	if e == nil {
		e = &entry{earlier: len(t.strings)}
		t.strings[id] = e
	}
	t.Offer(&e.Choice, language, raw)
}

// Defines reports whether the set has a string with the ID, in any language.
func (t *Table) Defines(id uint16) bool { return t.strings[id] != nil }

// Offer gives a text one more translation.
func (t *Table) Offer(c *Choice, language LanguageID, raw []byte) {
	t.keepBetter(&c.own, t.language.rank(language), language, raw)
	if t.language != English {
		t.keepBetter(&c.english, English.rank(language), language, raw)
	}
}

// keepBetter follows the game's GetGRFStringFromGRFText: of British and American, the first to be given is the fallback.
func (t *Table) keepBetter(held *translation, rank uint8, language LanguageID, raw []byte) {
	if rank > held.rank || rank > 0 && language == held.language {
		*held = translation{raw, language, rank, int32(len(t.strings)), t.grammars[language]}
	}
}

func (t *Table) pick(c *Choice) *translation {
	if t.inEnglish {
		return &c.english
	}
	return &c.own
}

// Shows reports whether a text has a translation that the game would show.
func (t *Table) Shows(c *Choice) bool { return t.pick(c).rank > 0 }

// Detach copies the strings out of their file, so that the Table does not keep it in memory.
func (t *Table) Detach() {
	for _, e := range t.strings {
		e.own.raw, e.english.raw = bytes.Clone(e.own.raw), bytes.Clone(e.english.raw)
	}
}

// Line prints a text on one line, with no space at either end.
func (t *Table) Line(c *Choice) string { return oneLine(t.Lines(c)) }

// Lines is Line for a description, which keeps its line breaks. The values fill its codes, in order.
func (t *Table) Lines(c *Choice, values ...string) string {
	p := newPrinter(t, limits.NameBytes)
	for _, v := range values {
		p.values = append(p.values, value{text: v, isText: true})
	}
	p.print(t.parse(t.pick(c)), 0, noCase)
	return strings.TrimSpace(p.out.String())
}

// Only returns a text that has just this translation.
func (t *Table) Only(raw []byte) *Choice {
	c := new(Choice)
	t.Offer(c, Unspecified, raw)
	return c
}

func oneLine(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\n", "")) }

// Text prints the set's string with an ID, as a callback names it. It takes its values from the stack, if there is one.
func (t *Table) Text(id uint16, stack []uint32) string {
	ref := Ref{t, id, true}
	if stack == nil {
		return ref.print()
	}
	p := newPrinter(t, limits.TextBytes)
	p.values = t.valuesOf(ref, stack)
	p.include(ref)
	return p.out.String()
}

// Ref names a string of a set or of the game. The zero value names none.
type Ref struct {
	table *Table
	id    uint16
	inSet bool
}

// Ref returns the string that a property or another string names by an ID, as the game's MapGRFStringID does.
func (t *Table) Ref(id uint16) Ref {
	const first, alias, firstPersistent, lastIn13 = 0xD000, 0x400, 0xD800, 0xDFFF
	if id >= first && id < firstPersistent {
		id &^= alias
	}
	return Ref{t, id, id >= first && (id <= lastIn13 || t.version >= game.Version14)}
}

// Given returns the set's string with an ID, whatever the game has under it, or none.
func (t *Table) Given(id uint16) Ref {
	if !t.Defines(id) {
		return Ref{}
	}
	return Ref{t, id, true}
}

// Line prints the string on one line, with no space at either end.
func (r Ref) Line() string { return oneLine(r.print()) }

// InEnglish returns the string as a reader of English has it.
func (r Ref) InEnglish() Ref {
	if r.table != nil {
		r.table = r.table.InEnglish()
	}
	return r
}

func (r Ref) print() string {
	p := newPrinter(r.table, limits.NameBytes)
	p.include(r)
	return p.out.String()
}

// allowance is how many more bytes of strings one text may go through. Strings can include each other.
type allowance int

// open returns the pieces of a string, or of as much of it as is allowed.
func (a *allowance) open(r Ref) []piece {
	switch {
	case r.table == nil:
		return nil
	case !r.inSet:
		return r.table.language.gameString(r.id)
	}
	e := r.table.strings[r.id]
	if e == nil || !r.table.Shows(&e.Choice) {
		return literal(game.UndefinedText)
	}
	allowed := *r.table.pick(&e.Choice)
	allowed.raw = allowed.raw[:min(len(allowed.raw), int(*a))]
	*a -= allowance(len(allowed.raw))
	return r.table.parse(&allowed)
}

// Cargo has the strings that name a cargo, an amount in its units, and an amount of it.
type Cargo struct{ Name, Units, Amount Ref }
