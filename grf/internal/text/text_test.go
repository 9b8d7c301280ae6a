package text

import (
	"strings"
	"testing"

	"github.com/newgrf-go/newgrf/resolve"
)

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
		if got := (Decoder{Version: resolve.Version13}).Decode([]byte(raw)); got != want {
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
		got := [2]string{Decoder{Version: resolve.Version13}.Decode([]byte(raw)), Decoder{Version: resolve.Version15}.Decode([]byte(raw))}
		if got != want {
			t.Errorf("%q gives %q in 13 and 15, want %q", raw, got, want)
		}
	}
}

func TestStringThatIncludesItself(t *testing.T) {
	raw := []byte("x\x81\x01\xD0\x81\x01\xD0")
	got := Decoder{Include: func(uint16) []byte { return raw }}.Decode(raw)
	if want := strings.Repeat("x", 1+includedBytes/len(raw)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
