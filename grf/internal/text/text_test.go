package text

import (
	"strings"
	"testing"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
)

func line(version game.Version, raw string) string {
	t := NewTable(English, version)
	return t.Line(t.Only([]byte(raw)))
}

func TestLine(t *testing.T) {
	for raw, want := range map[string]string{
		"Caf\xE9 \x9E":                         "Café €",
		"ÞCafé 新 {}":                           "Café 新 {}",
		"Þ\uE08ERed \x8E\u008E\uE09E":          "Red €",
		"Þcut \xE6\x96":                        "cut ?",
		"\x8ERed\x98 \x0Esmall\xB4":            "Red small",
		"two\r\nlines":                         "twolines",
		"a\x01\x20b\x1F\x10\x10c\x1F":          "a b c",
		"\x1B[31m":                             "?[31m",
		"a|b":                                  "a0b",
		"\x9A\x0E\x01car\x9A\x03\x41\x41s\x9A": "cars",
		"\x9A\x14\x9A\x10\x01his\x9A\x11he\x9A\x12!": "he!",
		"a\x9A\x00b":            "a",
		"a\x9A\x14\x9A\x11open": "a",
	} {
		if got := line(game.Version13, raw); got != want {
			t.Errorf("%q gives %q, want %q", raw, got, want)
		}
	}
}

func TestVersionsDiffer(t *testing.T) {
	for raw, want := range map[string][2]string{
		"Þx\xE9y":     {"x?y", "xéy"},
		"Þx\xC1\xBFy": {"x?¿y", "xÁ¿y"},
		"a{b":         {"a0b", "a(invalid parameter)b"},
		"a\x80b":      {"ab", "a(invalid parameter)b"},
		"a\x9A\x07b":  {"a0x0b", "a(invalid parameter)b"},
		"a\x9A\x04bc": {"ac", "abc"},
	} {
		if got := [2]string{line(game.Version13, raw), line(game.Version15, raw)}; got != want {
			t.Errorf("%q gives %q in 13 and 15, want %q", raw, got, want)
		}
	}
}

func TestStringThatIncludesItself(t *testing.T) {
	const raw = "x\x81\x01\xD0\x81\x01\xD0."
	table := NewTable(English, game.Version15)
	table.Add(0xD001, Unspecified, []byte(raw))
	for limit, stack := range map[limits.Limit][]uint32{limits.NameBytes: nil, limits.TextBytes: {0}} {
		if got, want := strings.Count(table.Text(0xD001, stack), "x"), int(limit.Max)/len(raw); got != want {
			t.Errorf("%s: it is printed %d times, want %d", limit.Of, got, want)
		}
	}
}

func TestFindLanguage(t *testing.T) {
	for want, names := range map[string][]string{
		"en":      {"", "en", "en_GB", "English", "english.lng", "English (UK)", "en-NZ"},
		"en-US":   {"en-us", "en_US.UTF-8", "english_US.lng", "American"},
		"de":      {"de", "DE", "deu", "de-AT", " German ", "deutsch", "german.lng", "de_DE@euro"},
		"fr":      {"Français", "francais", "Franc\u0327ais"},
		"pt":      {"pt", "pt-PT", "Portuguese"},
		"pt-BR":   {"pt_BR", "Brazilian Portuguese", "Portuguese (Brazilian)", "brazilian_portuguese.lng"},
		"zh":      {"zh", "zh-CN", "Chinese", "简体中文"},
		"zh-Hant": {"zh_TW", "zh-HK", "Chinese (Traditional)"},
		"nb":      {"no", "nb", "Norwegian", "Norsk (bokmål)"},
		"ru":      {"русский"},
		"io":      {"Ido", "io_IO"},
	} {
		for _, name := range names {
			if got, err := FindLanguage(name); err != nil || got.tag != want {
				t.Errorf("%q gives %v, %v, want %s", name, got, err, want)
			}
		}
	}
	for _, name := range []string{"Klingon", "sw", "Germ", ".", "1"} {
		if got, err := FindLanguage(name); err == nil {
			t.Errorf("%q gives %v, want an error", name, got)
		}
	}
	for i := range languages {
		file, _, _ := strings.Cut(languages[i].names, ",")
		for _, name := range []string{languages[i].tag, file + ".lng"} {
			if got, err := FindLanguage(name); got != &languages[i] {
				t.Errorf("%q gives %v, %v", name, got, err)
			}
		}
	}
}

// FuzzText has two strings that may include each other, in a language with genders and cases.
func FuzzText(f *testing.F) {
	f.Add([]byte("\x9A\x13\x80\x9A\x10\x01a\x9A\x11b\x9A\x12\x9A\x0F\x01\x80"), []byte("\x9A\x14\x9A\x10\x01\x9A\x15\x80\x9A\x11\x7B\x9A\x12\x9A\x12\x9A\x1B"), uint32(0xD001))
	russian, _ := FindLanguage("ru")
	f.Fuzz(func(t *testing.T, first, second []byte, register uint32) {
		table := NewTable(russian, game.Version15)
		table.MapGenders(int(russian.id), []byte("\x01f\x00"))
		table.MapCases(int(russian.id), []byte("\x01gen\x00"))
		table.Cargoes = []*Cargo{{table.Ref(0xD000), table.Ref(0xD001), table.Ref(0xD001)}}
		table.Add(0xD001, russian.id, second)
		table.Add(0xD000, russian.id, first)
		got := table.Text(0xD000, []uint32{register, register >> 8})
		if strings.ToValidUTF8(got, "") != got || strings.ContainsFunc(got, func(c rune) bool { return c < ' ' && c != '\n' }) {
			t.Errorf("got %q", got)
		}
	})
}
