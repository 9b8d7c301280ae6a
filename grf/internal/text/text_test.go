package text

import (
	"strings"
	"testing"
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
	} {
		if got := Line([]byte(raw)); got != want {
			t.Errorf("Line(%q) = %q, want %q", raw, got, want)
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
