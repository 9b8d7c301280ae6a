package load

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/action"
)

// stockMessages are those that an Action B names by number. Each takes the action's text.
var stockMessages = [...]struct{ format, advice string }{
	{"it needs TTDPatch %s or later", ""},
	{"it is made for the %s edition of TTD", "use the set's file for the other palette"},
	{"it is made to be used with %s", ""},
	{"a parameter is invalid: %s", "change that parameter"},
	{"it must be loaded before %s", "put it earlier in the list of files"},
	{"it must be loaded after %s", "put it later in the list of files"},
	{"it needs OpenTTD %s or later", "imitate a later game version"},
}

// report runs an Action B.
func (l *loader) report(r *action.Reader) {
	const early = 0x80
	f := l.file
	severity, language, id := r.Byte(), r.Byte(), r.Byte()
	if r.Short() || !l.Language.Hears(f.env.Format, language) || l.pass == initialise && severity&early == 0 {
		return
	}
	m := about.Message{Sprite: l.sprite, Severity: about.Severity(severity &^ early)}
	if m.Severity > about.Fatal {
		m.Severity = about.Error
	}
	var reason, advice string
	if int(id) < len(stockMessages) {
		m.Text = fmt.Sprintf(stockMessages[id].format, f.line(r.Text()))
		reason, advice = m.Text, stockMessages[id].advice
	} else if id == 0xFF {
		m.Text = f.ownMessage(r)
		reason = `it says "` + m.Text + `"`
	}
	if m.Text != "" {
		f.note(m)
	}
	if m.Severity == about.Fatal {
		f.disable(l.sprite, cmp.Or(reason, "it reports a fatal error"), cmp.Or(advice, l.tested.advice()))
	}
}

// ownMessage reads a message in the set's words. It may print the file's name, more text and two parameters.
func (f *file) ownMessage(r *action.Reader) string {
	message := r.Text()
	args := []string{fmt.Sprintf("%.100s", cmp.Or(f.Name, "This set")), f.line(r.Text())}
	for range min(r.Len(), 2) {
		args = append(args, strconv.Itoa(int(int32(f.params.get(r.Byte())))))
	}
	return strings.Join(strings.Fields(f.texts.Lines(f.texts.Only(message), args...)), " ")
}

// note records a message once, however many passes give it.
func (f *file) note(m about.Message) {
	if i, ok := f.reported[m.Sprite]; ok {
		f.Messages[i] = m
		return
	}
	f.reported[m.Sprite] = len(f.Messages)
	f.Messages = append(f.Messages, m)
}

// disableOthers runs an Action E.
func (l *loader) disableOthers(r *action.Reader) {
	for range r.Byte() {
		other := l.findNumber(r.Dword())
		if other != nil && other != l.file {
			other.disable(0, fmt.Sprintf("%s disables it, in sprite %d", l.file.File, l.sprite), "leave one of the two out")
		}
	}
}
