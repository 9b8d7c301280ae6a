package feature

import "fmt"

// Property is one row of the table of what an Action 0 can set. It has a column for each feature that shares it.
type Property struct {
	// Name is NML's, if NML has one.
	Name    string
	numbers [Count]uint8
}

// In returns the Property's number in a feature that has it. That is also how [PropertyValue] asks for it.
func (p *Property) In(feature Number) uint8 { return p.numbers[feature] }

// Encoding is how one feature writes a Property.
type Encoding struct {
	Property *Property
	Number   uint8
	Form     Form
	// Since is the major version of the game that brought it, or 0.
	Since uint8
}

// Form is how a Property's value is laid out.
type Form uint8

// The Forms.
const (
	// Unknown is the Form of a number that no Property has. There is no telling where the next one starts.
	Unknown Form = iota
	OneByte
	OneWord
	OneDword
	ExtendedByte
	OneLabel
	OneText
	ByteList  // a byte count, then bytes
	LabelList // a byte count, then labels
	WordList  // a word count, then words
	LabelPair
	SnowTable
	NameMap // bytes each with a text, up to a zero
	OwnForm // the loader has code for this one Property
)

var encodings [Count][0x40]Encoding

// Property returns the Encoding that has a number. Its Form is Unknown if there is none.
func (n Number) Property(number uint8) Encoding {
	if n >= Count || int(number) >= len(encodings[n]) {
		return Encoding{}
	}
	return encodings[n][number]
}

// propertiesOf returns the function that adds a row, with a column for each of these features.
func propertiesOf(features ...Number) func(name string, columns ...Encoding) *Property {
	return func(name string, columns ...Encoding) *Property {
		p := &Property{Name: name}
		for i, e := range columns {
			if e == absent {
				continue
			}
			slot := &encodings[features[i]][e.Number]
			if slot.Property != nil {
				panic(fmt.Sprintf("feature: %q has the number of %q", name, slot.Property.Name))
			}
			e.Property = p
			*slot, p.numbers[features[i]] = e, e.Number
		}
		return p
	}
}

// absent fills the column of a feature that lacks a Property. It may be left out at the end of a row.
var absent Encoding

func (f Form) at(number uint8) Encoding { return Encoding{Number: number, Form: f} }

func (e Encoding) since(version uint8) Encoding {
	e.Since = version
	return e
}

func u8(number uint8) Encoding  { return OneByte.at(number) }
func u16(number uint8) Encoding { return OneWord.at(number) }
func u32(number uint8) Encoding { return OneDword.at(number) }
