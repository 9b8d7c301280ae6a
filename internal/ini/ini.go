// Package ini reads OpenTTD's dialect of INI, which openttd.cfg and .obg files
// are in. Unlike other dialects it quotes keys, has entries with no value, and
// takes a semicolon in a value for part of it.
package ini

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// File holds the entries of each section, in order, by its name in lower case.
type File map[string][]Entry

// Entry is one line of a section.
type Entry struct {
	Line       int
	Key, Value string
}

var (
	lineBreak    = regexp.MustCompile(`\r*\n|\r`)
	headerSyntax = regexp.MustCompile(`^\[\s*([^\]]*?)\s*(?:\].*)?$`)
	entrySyntax  = regexp.MustCompile(`^(?:"([^"]*)"|([^=]*?)\s*(?:=|$))[\s=]*(?:"(.*?)"?|(.*))$`)
)

// Lines reads a small text file in UTF-8, or in UTF-16 with a byte order mark.
func Lines(r io.Reader) ([]string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, limits.ConfigBytes.Max+1))
	err = cmp.Or(err, limits.ConfigBytes.Check(int64(len(raw))))
	if err != nil {
		return nil, err
	}
	text, _, err := transform.String(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return nil, err
	}
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("it is not text: save it as UTF-8")
	}
	return lineBreak.Split(text, -1), nil
}

// Read reads a file's [Lines] as sections.
func Read(r io.Reader) (File, error) {
	lines, err := Lines(r)
	if err != nil {
		return nil, err
	}
	file, section := File{}, ""
	for i, line := range lines {
		line = strings.TrimFunc(line, isBlank)
		if line == "" || line[0] == ';' || line[0] == '#' {
			continue
		}
		if m := headerSyntax.FindStringSubmatch(line); m != nil {
			section = strings.ToLower(m[1])
		} else if m := entrySyntax.FindStringSubmatch(line); m != nil {
			file[section] = append(file[section], Entry{i + 1, m[1] + strings.TrimSpace(m[2]), m[3] + strings.TrimSpace(m[4])})
		}
	}
	return file, nil
}

// isBlank is also true of a stray byte order mark, and of the end-of-file mark of DOS.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1A' }

// Get returns the first entry of a section with a key, in any case, or the zero Entry.
func (f File) Get(section, key string) Entry {
	for _, e := range f[section] {
		if strings.EqualFold(e.Key, key) {
			return e
		}
	}
	return Entry{}
}
