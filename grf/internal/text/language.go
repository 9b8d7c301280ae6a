package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// LanguageID numbers a language, as GRF version 7 and later do.
type LanguageID uint8

// The IDs that the fallback names. No language has the ID foreign.
const (
	american    LanguageID = 0x00
	british     LanguageID = 0x01
	german      LanguageID = 0x02
	french      LanguageID = 0x03
	spanish     LanguageID = 0x04
	Unspecified LanguageID = 0x7F
	foreign     LanguageID = 0xFF
)

// Language is one that a player can choose.
type Language struct {
	id  LanguageID
	tag string
	// names are those that a user may type. The first is that of the game's file for it.
	names     string
	thousands string
	// genders and cases are the names by which a set maps its own numbers for them.
	genders, cases string
}

// English is the game's default language, British English.
var English = &languages[british]

// FindLanguage returns the language with an ISO code, a locale's name, a name
// in English or in itself, or the name of the game's file. No name means English.
func FindLanguage(name string) (*Language, error) {
	bare, _, _ := strings.Cut(strings.Replace(strings.TrimSpace(name), "@", ".", 1), ".") // as in german.lng, de_DE.UTF-8 and de_DE@euro
	if name == "" {
		return English, nil
	}
	if found := byTag(bare); found != nil {
		return found, nil
	}
	loose, typed := collate.New(language.Und, collate.Loose), sortedWords(bare)
	for i := range languages {
		for known := range strings.SplitSeq(languages[i].names, ", ") {
			if loose.CompareString(typed, sortedWords(known)) == 0 {
				return &languages[i], nil
			}
		}
	}
	return nil, fmt.Errorf("the game has no language %q: give a code or a name, such as de, pt-BR, French or Polski", name)
}

func byTag(name string) *Language {
	tag, _ := language.Parse(name) // which keeps what it can: the game's code for Ido has a country that does not exist
	base, _, region := tag.Raw()
	script, _ := tag.Script()
	for _, wanted := range []string{base.String() + "-" + region.String(), base.String() + "-" + script.String(), base.String()} {
		if i := slices.IndexFunc(languages[:], func(l Language) bool { return l.tag == wanted }); i >= 0 {
			return &languages[i]
		}
	}
	return nil
}

// sortedWords makes "Portuguese (Brazilian)" the same as "brazilian_portuguese".
func sortedWords(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return unicode.IsSpace(c) || unicode.IsPunct(c) })
	slices.Sort(words)
	return strings.Join(words, " ")
}

// Order returns how the Language sorts names. It is for one goroutine.
func (l *Language) Order() func(a, b string) int {
	return collate.New(language.Make(l.tag), collate.Numeric).CompareString
}

// Before GRF version 7 a language field has a bit for each of the first five IDs.
const englishBits = 1<<american | 1<<british

// Field reads the language field of an Action 4 in a file of some GRF version.
func (l *Language) Field(format, field uint8) LanguageID {
	switch {
	case format >= 7:
		return LanguageID(field)
	case field&englishBits != 0: // The game's AddGRFString takes it that nothing is really translated.
		return british
	case l.id <= spanish && field>>l.id&1 != 0:
		return l.id
	}
	return foreign
}

// Hears reports whether an Action B is meant for the Language, as the game's CheckGrfLangID does.
func (l *Language) Hears(format, field uint8) bool {
	switch {
	case format >= 7:
		return LanguageID(field) == l.id || LanguageID(field) == Unspecified
	case l.id >= german && l.id <= spanish:
		return field>>l.id&1 != 0
	}
	return field&englishBits != 0
}

// rank says how well a text suits the Language. At 0 it is never shown.
func (l *Language) rank(id LanguageID) uint8 {
	switch id {
	case l.id:
		return 3
	case Unspecified:
		return 2
	case american, british:
		return 1
	}
	return 0
}
