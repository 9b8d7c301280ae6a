package load

import (
	"cmp"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// The IDs of a set's own strings. The gap has other names for the first run.
const (
	firstCallbackText, callbackTextsEnd = 0xD000, 0xD400
	firstGeneralText, oldTextsEnd       = 0xD800, 0xE000
)

// nameRun is the ID of the string that names the first of a set's things of some kind.
type nameRun uint16

const (
	stationClassNames nameRun = 0xC400
	stationNames      nameRun = 0xC500
	houseNames        nameRun = 0xC900
)

// setNames runs an Action 4.
func (l *loader) setNames(r *action.Reader) {
	const isGeneral, generalFeature = 0x80, 0x48
	f, feat := l.file, feature.Number(r.Byte())
	if !l.knows(feat) && feat != generalFeature {
		return
	}
	field, count := r.Byte(), r.Byte()
	general, language := field&isGeneral != 0, l.Language.Field(f.env.Format, field&^isGeneral)
	var first uint16
	switch {
	case general:
		first = r.Word()
	case feat.IsVehicle():
		first = r.Extended()
	default:
		return
	}
	const oldLanguages = 0x1F
	inNoLanguage := f.env.Format < 7 && field&oldLanguages == 0
	// A list that would run past the last ID names nothing, as the sum in the game's FeatureNewName wraps.
	for id := first; id < first+uint16(count) && r.Len() > 0; id++ {
		raw := r.Text()
		if general {
			f.texts.Add(id, language, raw)
			continue
		}
		v := l.vehicle(feat, id)
		if v != nil {
			v.rename(f, language, raw)
			v.name.blank = inNoLanguage
		}
	}
}

// translate runs an Action 13, which gives an earlier set's texts in another language.
func (l *loader) translate(r *action.Reader) {
	other := l.findNumber(r.Dword())
	if other != nil && other.status == pending {
		l.file.disable(l.sprite, "it translates "+other.File+", which is loaded after it", "put it later in the list of files")
	}
	if other == nil || other.status != active || other.texts == nil {
		return
	}
	language := text.Unspecified
	if l.file.env.Format >= 8 {
		language = text.LanguageID(r.Byte())
	}
	count, first := int(r.Byte()), int(r.Word())
	within := func(low, end int) bool { return first >= low && first+count <= end }
	if !within(firstCallbackText, callbackTextsEnd) && !within(firstGeneralText, oldTextsEnd) {
		return
	}
	for id := first; id < first+count && r.Len() > 0; id++ {
		raw := r.Text()
		if len(raw) > 0 {
			other.texts.Add(uint16(id), language, raw)
		}
	}
}

// setGrammar returns the setter for what a set says of a language.
func setGrammar(set func(texts *text.Table, language int, v value)) func(*loader, entry, value) {
	return func(l *loader, e entry, v value) {
		if l.pass == activate {
			set(l.file.texts, e.id, v)
		}
	}
}

// textRef names a string. It is printed once all files have run, since any of them may yet translate it.
type textRef struct{ text.Ref }

// textRef returns the string that a property of the current file names.
func (l *loader) textRef(v value) textRef { return textRef{l.file.texts.Ref(uint16(v.n))} }

// givenName returns the name that an Action 4 has given one of the file's things, or the zero value.
func (f *file) givenName(run nameRun, local int) textRef {
	if local > 0xFF {
		return textRef{}
	}
	return textRef{f.texts.Given(uint16(run) + uint16(local))}
}

func (r textRef) lineOr(fallback string) string {
	if line := r.Line(); line != game.UndefinedText {
		return cmp.Or(line, fallback)
	}
	return fallback
}

// inEnglish returns a name for a player of another language, and otherwise "".
func (l *loader) inEnglish(name textRef) string {
	if l.Language == text.English {
		return ""
	}
	return name.InEnglish().Line()
}

// line prints a string that stands in an action.
func (f *file) line(raw []byte) string { return f.texts.Line(f.texts.Only(raw)) }

// typeName is what one set calls a vehicle type. Each set's names are ranked among themselves.
type typeName struct {
	text.Choice
	by *file
	// earlier stands if none of this set's names suits the player.
	earlier *typeName
	// blank is set while the latest name was in no language at all.
	blank bool
}

func (v *vehicle) rename(f *file, language text.LanguageID, raw []byte) {
	if v.name == nil || v.name.by != f {
		v.name = &typeName{by: f, earlier: v.name}
	}
	f.texts.Offer(&v.name.Choice, language, raw)
}

// finishName prints the type's name for the player, and for a reader of English.
func (l *loader) finishName(v *vehicle) {
	v.Name = l.nameIn(v, func(t *text.Table) *text.Table { return t })
	if l.Language != text.English {
		v.EnglishName = l.nameIn(v, (*text.Table).InEnglish)
	}
}

func (l *loader) nameIn(v *vehicle, view func(*text.Table) *text.Table) string {
	for name := v.name; name != nil; name = name.earlier {
		switch texts := view(name.by.texts); {
		case name.blank:
			return ""
		case texts.Shows(&name.Choice):
			return texts.Line(&name.Choice)
		}
	}
	switch {
	case v.original != nil:
		return v.original.Name
	case v.name != nil && l.Version < resolve.Version15:
		return ""
	}
	return game.UndefinedText
}

// finishTexts lets each set's texts name cargoes, and leaves them with nothing else of the loader.
func (l *loader) finishTexts() {
	names := make([]text.Cargo, game.MaxCargoes)
	for i := range names {
		names[i] = l.cargoes.slots[i].texts
	}
	for _, f := range l.files {
		table := l.cargoTable(f)
		if f.env.Format < 7 && !f.madeTable {
			table = l.cargoes.bySlot[:]
		}
		f.texts.Cargoes = make([]*text.Cargo, min(len(table), 0x100))
		for number := range f.texts.Cargoes {
			if slot := l.cargoes.byLabel(table[number]); slot != noCargo {
				f.texts.Cargoes[number] = &names[slot]
			}
		}
		f.texts.Detach()
		f.env.Texts = f.texts
	}
}
