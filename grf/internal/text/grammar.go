package text

import (
	"bytes"
	"slices"
	"strings"
)

// grammar is what a set says of one language. Without it, a text shows only the default of each list of forms.
type grammar struct {
	plural pluralRule
	// genders and cases pair the set's numbers with places among the Language's own.
	genders, cases pairs
}

type pair struct{ number, place uint8 }

type pairs []pair

func (ps pairs) place(number uint8) (int, bool) {
	i := slices.IndexFunc(ps, func(p pair) bool { return p.number == number })
	if i < 0 {
		return 0, false
	}
	return int(ps[i].place), true
}

// number returns 0, which names the default form, if the set has none for that place.
func (ps pairs) number(place int) uint8 {
	i := slices.IndexFunc(ps, func(p pair) bool { return int(p.place) == place })
	if i < 0 {
		return 0
	}
	return ps[i].number
}

// with adds a list of numbers, each followed by a name and a zero. Names that are not known are left out.
func (ps pairs) with(list []byte, known string) pairs {
	names := strings.Fields(known)
	ps = slices.Clone(ps)
	for len(list) > 0 {
		name, rest, _ := bytes.Cut(list[1:], []byte{0})
		place := slices.Index(names, strings.TrimPrefix(string(name), thorn))
		p := pair{list[0], uint8(place)}
		if place >= 0 && !slices.Contains(ps, p) {
			ps = append(ps, p)
		}
		list = rest
	}
	return ps
}

// SetPlural chooses the rule for plurals in the texts that the set goes on to give in a language.
func (t *Table) SetPlural(language int, rule uint8) {
	if rule < pluralRules {
		t.changeGrammar(language, func(g *grammar) { g.plural = pluralRule(rule) })
	}
}

// MapGenders reads the set's numbers for a language's genders.
func (t *Table) MapGenders(language int, list []byte) {
	if language == int(t.language.id) {
		t.changeGrammar(language, func(g *grammar) { g.genders = g.genders.with(list, t.language.genders) })
	}
}

// MapCases reads the set's numbers for a language's cases.
func (t *Table) MapCases(language int, list []byte) {
	if language == int(t.language.id) {
		t.changeGrammar(language, func(g *grammar) { g.cases = g.cases.with(list, t.language.cases) })
	}
}

// changeGrammar works on a copy, since a text keeps the grammar that there was when it was given.
func (t *Table) changeGrammar(language int, change func(*grammar)) {
	if language >= int(Unspecified) {
		return
	}
	var g grammar
	if old := t.grammars[LanguageID(language)]; old != nil {
		g = *old
	}
	change(&g)
	t.grammars[LanguageID(language)] = &g
}

// pluralRule is the format's number for a way of choosing among plural forms.
type pluralRule uint8

const pluralRules = 15

// form returns the number, from 1, of the form that goes with a count.
func (r pluralRule) form(count int64) uint8 {
	n := max(count, -count)
	ones, lastTwo := n%10, n%100
	isTeen := lastTwo/10 == 1
	endsInOne, endsInFew := ones == 1 && !isTeen, ones >= 2 && ones <= 4 && !isTeen
	// The first test that holds picks the form, and the last form is for all other counts.
	tests := [pluralRules][]bool{
		0:  {n == 1},                                                   // English
		1:  {},                                                         // Japanese
		2:  {n <= 1},                                                   // French
		3:  {endsInOne, n != 0},                                        // Latvian
		4:  {n == 1, n == 2, n <= 6, n <= 10},                          // Irish
		5:  {endsInOne, ones >= 2 && !isTeen},                          // Lithuanian
		6:  {endsInOne, endsInFew},                                     // Russian
		7:  {n == 1, endsInFew},                                        // Polish
		8:  {lastTwo == 1, lastTwo == 2, lastTwo == 3 || lastTwo == 4}, // Slovenian
		9:  {endsInOne},                                                // Icelandic
		10: {n == 1, n >= 2 && n <= 4},                                 // Czech
		11: {ones != 2 && ones != 4 && ones != 5 && ones != 9},         // Korean, by the sound of the last digit
		12: {n == 1, n == 0 || lastTwo >= 2 && lastTwo <= 10, isTeen},  // Maltese
		13: {n == 1 || n == 11, n == 2 || n == 12, n >= 3 && n <= 19},  // Gaelic
		14: {n == 1, n == 0 || lastTwo >= 1 && lastTwo <= 19},          // Romanian
	}[r]
	return uint8(1 + slices.Index(append(tests, true), true))
}
