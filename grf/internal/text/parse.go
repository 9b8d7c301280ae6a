package text

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/newgrf-go/newgrf/internal/game"
)

// thorn starts a string that is in UTF-8.
const thorn = "Þ"

// code is one of the format's string codes. An extended one has the byte that announces it above.
type code uint16

const (
	plainText code = 0x00
	extended  code = 0x9A

	stackString code = 0x80
	inclusion   code = 0x81
	discardWord code = 0x85
	rotateWords code = 0x86
	pushWord    code = 0x9A03
	unprint     code = 0x9A04
	setGender   code = 0x9A0E
	setCase     code = 0x9A0F
	nextForm    code = 0x9A10
	defaultForm code = 0x9A11
	endForms    code = 0x9A12
	genderForms code = 0x9A13
	caseForms   code = 0x9A14
	pluralForms code = 0x9A15
)

// piece is a run of plain text, or one code that bears on what is printed.
type piece struct {
	code code
	text string
	// operand is a string's ID, a word to push, a gender or case, or the place of the value that picks a form.
	operand uint16
	// forms are those of a list, by the set's numbers. The default is 0.
	forms   map[uint8][]piece
	grammar *grammar
}

func literal(text string) []piece { return []piece{{text: text}} }

func (p *piece) form(number uint8) []piece {
	if form, ok := p.forms[number]; ok {
		return form
	}
	return p.forms[0]
}

type parser struct {
	*translation
	table *Table
	rest  []byte
	// text has yet to be added to pieces, which are those of the string or of the form being read.
	text   strings.Builder
	pieces []piece
	// open has the lists that have not ended. Only a list of cases can have another in it.
	open []openList
}

type openList struct {
	piece
	// before is what precedes the list, and form is the one being read, if inForm.
	before []piece
	form   uint8
	inForm bool
}

// parse is the game's TranslateTTDPatchCodes.
func (t *Table) parse(s *translation) []piece {
	raw, isUTF8 := bytes.CutPrefix(s.raw, []byte(thorn))
	p := parser{translation: s, table: t, rest: raw}
	p.text.Grow(len(raw))
	for len(p.rest) > 0 {
		c, size, isCode := rune(p.rest[0]), 1, true
		if isUTF8 {
			c, size, isCode = p.nextUTF8()
		}
		p.rest = p.rest[size:]
		if isCode {
			p.code(code(c))
		} else {
			p.put(c)
		}
	}
	p.flush()
	if len(p.open) > 0 { // A list that never ends is dropped.
		return p.open[0].before
	}
	return p.pieces
}

// nextUTF8 reads one character. Codes are written as U+E0xx, or as stray bytes.
func (p *parser) nextUTF8() (c rune, size int, isCode bool) {
	if b := p.rest[0]; b < ' ' || !utf8.RuneStart(b) || b >= 0xF8 {
		return rune(b), 1, true
	}
	c, size = utf8.DecodeRune(p.rest)
	switch isStray := c == utf8.RuneError && size == 1; {
	case isStray && p.table.version >= game.Version15:
		return rune(p.rest[0]), 1, true
	case c>>8 == 0xE0:
		return c & 0xFF, size, true
	case c>>8 == 0xE1, isStray:
		return '?', size, false
	}
	return c, size, false
}

func (p *parser) put(c rune) {
	const symbols = 0xE2 // the page that holds the game's own pictograms
	if !unicode.IsControl(c) && c>>8 != symbols {
		p.text.WriteRune(c)
	}
}

func (p *parser) flush() {
	if p.text.Len() > 0 {
		p.pieces = append(p.pieces, piece{text: p.text.String()})
		p.text.Reset()
	}
}

func (p *parser) add(c code, operand uint16) {
	p.flush()
	p.pieces = append(p.pieces, piece{code: c, operand: operand})
}

// operand reads one or two bytes, or gives 0 if the string ends first.
func (p *parser) operand(size int) uint16 {
	var word [2]byte
	if len(p.rest) >= size {
		copy(word[:size], p.rest)
	}
	p.rest = p.rest[min(size, len(p.rest)):]
	return binary.LittleEndian.Uint16(word[:])
}

func (p *parser) code(c code) {
	if c == extended {
		c = c<<8 | code(p.operand(1))
	}
	switch c {
	case 0x00, extended << 8:
		p.rest = nil
	case 0x01: // move to a column
		p.operand(1)
		p.put(' ')
	case 0x1F: // move to a point
		p.operand(2)
		p.put(' ')
	case 0x0D:
		p.text.WriteByte('\n')
	case 0x9E:
		p.put('€')
	case 0x9F:
		p.put('Ÿ')
	case 0x0A, 0x0E, 0x0F: // line feed and fonts
	case 0xA0, 0xAA, 0xAC, 0xAD, 0xAF, 0xB4, 0xB5, 0xB6, 0xB7, 0xB8, 0xB9, 0xBC, 0xBD: // pictograms
	case unprint:
		if p.table.version < game.Version15 {
			p.operand(1)
		}
	case inclusion:
		p.include(p.operand(2))
	case pushWord:
		p.add(c, p.operand(2))
	case discardWord, rotateWords:
		p.add(c, 0)
	case setGender, setCase:
		p.inflect(c, uint8(p.operand(1)))
	case genderForms, pluralForms:
		const firstValue = 0x80
		p.openList(c, uint8(p.operand(1))-firstValue)
	case caseForms:
		p.openList(c, 0)
	case nextForm:
		p.startForm(uint8(p.operand(1)))
	case defaultForm:
		p.startForm(0)
	case endForms:
		p.closeList()
	default:
		p.other(c)
	}
}

func (p *parser) other(c code) {
	switch {
	case c.format().size > 0:
		p.add(c, 0)
	case c < ' ':
		p.put('?')
	case c <= 0xFF:
		p.put(rune(c)) // which drops the colours, 88 to 98, as control characters
	}
}

func (p *parser) include(id uint16) {
	ref := p.table.Ref(id)
	if e := p.table.strings[ref.id]; ref.inSet && (e == nil || e.earlier >= int(p.known)) {
		p.text.WriteString(game.UndefinedText)
		return
	}
	p.add(inclusion, id)
}

// inflect notes the string's own gender, or the case of the next one that it includes.
func (p *parser) inflect(c code, number uint8) {
	if p.grammar == nil {
		return
	}
	among := p.grammar.genders
	if c == setCase {
		among = p.grammar.cases
	}
	if place, ok := among.place(number); ok {
		p.add(c, uint16(place))
	}
}

func (p *parser) openList(c code, value uint8) {
	if n := len(p.open); n > 0 && (c == caseForms || p.open[n-1].code != caseForms) {
		return
	}
	p.flush()
	list := piece{code: c, operand: uint16(value), forms: map[uint8][]piece{}, grammar: p.grammar}
	p.open = append(p.open, openList{piece: list, before: p.pieces})
}

// endForm keeps what has been read since the last marker. Ahead of the first form, that is no part of the list.
func (p *parser) endForm(list *openList) {
	p.flush()
	if list.inForm {
		list.forms[list.form] = p.pieces
	} else {
		list.before = p.pieces
	}
}

func (p *parser) startForm(number uint8) {
	if len(p.open) == 0 {
		return
	}
	list := &p.open[len(p.open)-1]
	if _, repeated := list.forms[number]; repeated {
		return
	}
	p.endForm(list)
	list.forms[number], list.form, list.inForm, p.pieces = nil, number, true, nil
}

func (p *parser) closeList() {
	if len(p.open) == 0 {
		return
	}
	list := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	p.endForm(&list)
	p.pieces = list.before
	if list.grammar == nil {
		p.pieces = append(p.pieces, list.forms[0]...)
		return
	}
	p.pieces = append(p.pieces, list.piece)
}
