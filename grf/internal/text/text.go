// Package text turns a GRF's strings into plain UTF-8.
//
// A string is Latin-1, or UTF-8 if it starts with a capital thorn, and either
// way is mixed with codes for colours, fonts, symbols and arguments. What
// comes out is valid, and has no control character but the line breaks that
// were asked for.
package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/newgrf-go/newgrf/resolve"
)

// Decoder holds what a string may refer to. The zero value leaves references out.
type Decoder struct {
	// Version is the game that reads the string.
	Version resolve.Version
	// Args fill the codes that print a string or a number, in order.
	Args []string
	// Include returns the string that another one includes by its ID.
	Include func(id uint16) []byte
}

// Decode returns raw as one line of plain text, with no space at either end.
func (d Decoder) Decode(raw []byte) string { return d.run(raw, false) }

// Lines is Decode for a description, which keeps its line breaks.
func (d Decoder) Lines(raw []byte) string { return d.run(raw, true) }

func (d Decoder) run(raw []byte, multiline bool) string {
	s := state{Decoder: d, multiline: multiline, is15: d.Version.OrDefault() >= resolve.Version15, allowance: includedBytes}
	s.out.Grow(len(raw))
	s.decode(raw)
	if s.inList { // The game's TranslateTTDPatchCodes drops a list that never ends.
		s.out.Truncate(s.listStart)
	}
	return strings.TrimSpace(s.out.String())
}

// includedBytes bounds what one string pulls in, since strings can include each other.
const includedBytes = 512

type state struct {
	Decoder
	multiline, is15 bool
	out             bytes.Buffer
	allowance       int
	// inList and muted track a list of forms (plurals, cases, genders),
	// of which only the default is wanted.
	inList, muted bool
	listStart     int
}

func (s *state) decode(raw []byte) {
	raw, isUTF8 := bytes.CutPrefix(raw, []byte("Þ"))
	for len(raw) > 0 {
		c, size, isCode := rune(raw[0]), 1, true
		if isUTF8 {
			c, size, isCode = s.nextUTF8(raw)
		}
		raw = raw[size:]
		switch {
		case !isCode:
			s.put(c)
		case c == 0, c == extendedCode && len(raw) > 0 && raw[0] == 0:
			return
		default:
			raw = raw[min(s.code(byte(c), raw), len(raw)):]
		}
	}
}

// nextUTF8 reads one character. Codes are written as U+E0xx, or as stray bytes.
func (s *state) nextUTF8(raw []byte) (c rune, size int, isCode bool) {
	if b := raw[0]; b < ' ' || !utf8.RuneStart(b) || b >= 0xF8 {
		return rune(b), 1, true
	}
	c, size = utf8.DecodeRune(raw)
	switch isStray := c == utf8.RuneError && size == 1; {
	case isStray && s.is15:
		return rune(raw[0]), 1, true
	case c>>8 == 0xE0:
		return c & 0xFF, size, true
	case c>>8 == 0xE1, isStray:
		return '?', size, false
	}
	return c, size, false
}

func (s *state) put(c rune) {
	const symbols = 0xE2 // the page that holds the game's own pictograms
	if !s.muted && !unicode.IsControl(c) && c>>8 != symbols {
		s.out.WriteRune(c)
	}
}

const extendedCode = 0x9A

// code acts on one code and returns how many bytes of rest are its operands.
func (s *state) code(c byte, rest []byte) int {
	switch c {
	case 0x01: // move to a column
		s.put(' ')
		return 1
	case 0x1F: // move to a point
		s.put(' ')
		return 2
	case 0x0D:
		if s.multiline && !s.muted {
			s.out.WriteByte('\n')
		}
	case 0x7B, 0x7C, 0x7D, 0x7E: // numbers, though they look like {|}~
		s.argument("0")
	case 0x7F:
		s.argument("£0")
	case 0x80, 0x82, 0x83, 0x84, 0x87: // a string, dates, a speed, a volume
		s.argument("")
	case 0x81:
		s.include(rest)
		return 2
	case extendedCode:
		if len(rest) > 0 {
			return 1 + s.extended(rest[0])
		}
	case 0x9E:
		s.put('€')
	case 0x9F:
		s.put('Ÿ')
	case 0x0A, 0x0E, 0x0F: // line feed and fonts
	case 0xA0, 0xAA, 0xAC, 0xAD, 0xAF, 0xB4, 0xB5, 0xB6, 0xB7, 0xB8, 0xB9, 0xBC, 0xBD: // pictograms
	default:
		if c < ' ' {
			c = '?'
		}
		s.put(rune(c)) // which drops the colours, 88 to 98, as control characters
	}
	return 0
}

// argument prints the next argument, or what the game prints when there is none.
func (s *state) argument(text string) {
	if s.muted {
		return
	}
	if len(s.Args) > 0 {
		text, s.Args = s.Args[0], s.Args[1:]
	} else if s.is15 {
		text = "(invalid parameter)"
	}
	s.out.WriteString(text)
}

// extended acts on the code that follows 9A and returns the size of its operands.
func (s *state) extended(c byte) int {
	switch c {
	case 0x03: // push a word
		return 2
	case 0x01:
		s.argument("£0")
	case 0x06, 0x07, 0x08, 0x0B:
		s.argument("0x0")
	case 0x0C, 0x0D, 0x16, 0x17, 0x18, 0x19, 0x1A, 0x1B, 0x1C, 0x1D, 0x1E, 0x21: // a station, dates, cargoes and amounts
		s.argument("")
	case 0x04: // unprint, which version 15 does not know
		if !s.is15 {
			return 1
		}
	case 0x0E, 0x0F: // gender, case
		return 1
	case 0x10: // one form in a list
		s.muted = s.inList
		return 1
	case 0x11: // the default form
		s.muted = false
	case 0x12:
		s.inList, s.muted = false, false
	case 0x13, 0x15: // list of genders, of plurals
		s.inList, s.listStart = true, s.out.Len()
		return 1
	case 0x14: // list of cases
		s.inList, s.listStart = true, s.out.Len()
	}
	return 0
}

func (s *state) include(operand []byte) {
	if s.Include == nil || len(operand) < 2 {
		return
	}
	raw := s.Include(uint16(operand[0]) | uint16(operand[1])<<8)
	if len(raw) <= s.allowance {
		s.allowance -= len(raw)
		s.decode(raw)
	}
}
