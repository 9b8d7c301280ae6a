package text

import (
	"strings"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// noCase is that of a string for which none was asked.
const noCase = -1

// printer is the game's FormatString.
type printer struct {
	table  *Table
	out    strings.Builder
	values []value
	// next is the first value that is not yet printed.
	next int
	// nextCase is that in which the next string is included, and gender that of what is printed.
	nextCase, gender int
	allowance        allowance
}

func newPrinter(t *Table, limit limits.Limit) *printer {
	return &printer{table: t, nextCase: noCase, allowance: allowance(limit.Max)}
}

// include prints a string, which may be another set's.
func (p *printer) include(r Ref) {
	outer, inCase := p.table, p.nextCase
	p.table, p.nextCase = r.table, noCase
	p.print(p.allowance.open(r), p.next, inCase)
	p.table = outer
}

// print prints the pieces of a string whose own values start at first.
func (p *printer) print(pieces []piece, first, inCase int) {
	for i := range pieces {
		switch piece := &pieces[i]; piece.code {
		case plainText:
			p.out.WriteString(piece.text)
		case inclusion:
			p.include(p.table.Ref(piece.operand))
		case setCase:
			p.nextCase = int(piece.operand)
		case setGender:
			if p.out.Len() == 0 {
				p.gender = int(piece.operand)
			}
		case caseForms:
			p.print(piece.form(piece.grammar.cases.number(inCase)), first, inCase)
		case genderForms:
			p.printGender(piece, first+int(piece.operand))
		case pluralForms:
			p.printPlural(piece, first+int(piece.operand))
		case pushWord, discardWord, rotateWords:
		default:
			p.printValue(piece.code.format().style)
		}
	}
}

// complains reports whether the game says so where a value is missing. Before version 15 it prints 0.
func (p *printer) complains() bool { return p.table.version >= game.Version15 }

func (p *printer) printPlural(list *piece, place int) {
	var count int64
	switch {
	case place < len(p.values):
		count = p.values[place].number
	case p.complains():
		p.out.WriteString("(invalid PLURAL parameter)")
		return
	}
	p.printForm(list.form(list.grammar.plural.form(count)))
}

func (p *printer) printGender(list *piece, place int) {
	gender := 0
	switch {
	case place < len(p.values):
		gender = p.genderOf(place)
	case p.complains():
		p.out.WriteString("(invalid GENDER parameter)")
	}
	if p.table.language.genders != "" {
		p.printForm(list.form(list.grammar.genders.number(gender)))
	}
}

// genderOf prints a value aside, to see which gender it starts by declaring.
func (p *printer) genderOf(place int) int {
	aside := printer{table: p.table, values: p.values, next: place, nextCase: noCase, allowance: p.allowance}
	aside.printValue(p.values[place].code.format().style)
	p.allowance = aside.allowance
	return aside.gender
}

// printForm leaves codes out, since the game does not act on those in a gender's or a plural's form.
func (p *printer) printForm(form []piece) {
	for _, piece := range form {
		p.out.WriteString(piece.text)
	}
}

func (p *printer) printValue(s style) {
	needed := 1
	if s.hasAmount() {
		needed = 2
	}
	values := p.values[p.next:min(p.next+needed, len(p.values))]
	p.next += len(values)
	switch {
	case len(values) > 0 && values[0].isText:
		p.out.WriteString(values[0].text)
	case len(values) < needed && p.complains():
		p.out.WriteString("(invalid parameter)")
	case len(values) < needed && s <= asMoney:
		p.out.WriteString(p.table.language.format(s, 0))
	case len(values) < needed:
	case s == asString:
		p.include(p.table.Ref(uint16(values[0].number)))
	case s >= asCargoName:
		p.printCargo(s, uint8(values[0].number), values[needed-1])
	default:
		p.out.WriteString(p.table.language.format(s, values[0].number))
	}
}

func (p *printer) printCargo(s style, number uint8, amount value) {
	var cargo *Cargo
	if int(number) < len(p.table.Cargoes) {
		cargo = p.table.Cargoes[number]
	}
	switch {
	case cargo == nil:
		p.out.WriteString(noSuchCargo[s])
	case s == asCargoName:
		p.include(cargo.Name)
	case s == asCargoAmount:
		p.includeWith(cargo.Amount, amount)
	case s == asCargoUnits && cargo.Units.unit() == litres:
		p.out.WriteString(p.table.language.format(asVolume, amount.number))
	case s == asCargoUnits:
		p.includeWith(cargo.Units, amount)
	case cargo.Units.unit() == litres:
		p.out.WriteString(p.table.language.format(asNumber, amount.number*litresInUnit))
	default:
		p.out.WriteString(p.table.language.format(asNumber, amount.number))
	}
}

var noSuchCargo = map[style]string{asCargoName: "Nothing", asCargoAmount: "N/A", asCargoUnits: "(invalid cargo type)", asCargoNumber: "(invalid cargo type)"}

// includeWith prints a string that has one value of its own.
func (p *printer) includeWith(r Ref, only value) {
	values, next, nextCase := p.values, p.next, p.nextCase
	only.code = comma
	p.values, p.next, p.nextCase = []value{only}, 0, noCase
	p.include(r)
	p.values, p.next, p.nextCase = values, next, nextCase
}
