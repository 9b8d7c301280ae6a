package game

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
)

// Label is the four raw bytes that name a cargo, a type of track or a GRF, in file order.
type Label string

var escapedByte = regexp.MustCompile(`\\[0-9A-Fa-f]{2}`)

// ParseLabel reads four characters ("COAL"), eight hex digits ("4F472B31"), or
// NML's mixture of the two (`AB\01\02`).
func ParseLabel(text string) (Label, error) {
	if raw, err := hex.DecodeString(text); err == nil && len(raw) == 4 {
		return Label(raw), nil
	}
	if len(text) == 4 {
		return Label(text), nil
	}
	unescaped := escapedByte.ReplaceAllStringFunc(text, func(escape string) string {
		raw, _ := hex.DecodeString(escape[1:]) // the pattern lets only hex through
		return string(raw)
	})
	if len(unescaped) != 4 {
		return "", fmt.Errorf("%q is not a label: want four characters or eight hex digits", text)
	}
	return Label(unescaped), nil
}

// Hex returns the Label as eight hex digits.
func (l Label) Hex() string { return fmt.Sprintf("%X", string(l)) }

// String returns the Label as text if it is all printable ASCII, and otherwise as hex.
func (l Label) String() string {
	if strings.ContainsFunc(string(l), func(r rune) bool { return r < ' ' || r > '~' }) {
		return l.Hex()
	}
	return string(l)
}

// Uint32 returns the Label as a set reads it from a variable.
func (l Label) Uint32() uint32 {
	var n uint32
	for i := range min(len(l), 4) {
		n |= uint32(l[i]) << (8 * i)
	}
	return n
}

// MarshalText returns the same text as String.
func (l Label) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what [ParseLabel] reads. Empty text gives the empty Label.
func (l *Label) UnmarshalText(text []byte) (err error) {
	*l = ""
	if len(text) > 0 {
		*l, err = ParseLabel(string(text))
	}
	return err
}
