package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// FromConfig returns the [newgrf] list of an openttd.cfg, in order and with its
// parameters. It looks for the sets as the game does, in the newgrf and
// content_download/newgrf folders beside the file and then in those of each of
// gameFolders, such as [GameFolders]. A set that has moved is found by its GRFID.
func FromConfig(name string, gameFolders ...string) ([]grf.File, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, blame(name, err)
	}
	defer file.Close()
	entries, err := readSection(file, "newgrf")
	if err = cmp.Or(err, limits.Files.Check(int64(len(entries)))); err != nil {
		return nil, blame(name, err)
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s: it lists no sets under [newgrf]", name)
	}
	shelf := newShelf(filepath.Dir(name), gameFolders)
	files := make([]grf.File, len(entries))
	for i, e := range entries {
		params, err := ParseParams(e.value)
		if err == nil {
			files[i], err = shelf.find(parseKey(e.key))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", name, e.line, err)
		}
		files[i].Params = params
	}
	return files, nil
}

// entry is one line of an INI file.
type entry struct {
	line       int
	key, value string
}

var (
	headerSyntax = regexp.MustCompile(`^\[\s*(.*?)\s*\]\s*(?:[;#].*)?$`)
	// entrySyntax is a key, in quotes if the game finds a space in it, then perhaps a value and a comment.
	entrySyntax = regexp.MustCompile(`^(?:"([^"]*)"|([^=]*?))\s*(?:=\s*"?([^;#"]*?)"?\s*(?:[;#].*)?)?$`)
	lineBreak   = regexp.MustCompile(`\r*\n|\r`)
)

// readSection returns the entries of one section of an INI file in the game's dialect.
func readSection(r io.Reader, section string) (entries []entry, err error) {
	raw, err := io.ReadAll(io.LimitReader(r, limits.ConfigBytes.Max+1))
	if err = cmp.Or(err, limits.ConfigBytes.Check(int64(len(raw)))); err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return nil, err
	}
	inside := false
	for i, line := range lineBreak.Split(string(text), -1) {
		line = strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1A' })
		if strings.ContainsRune(line, 0) {
			return nil, errors.New("it is not text: save it as UTF-8")
		}
		if header := headerSyntax.FindStringSubmatch(line); header != nil {
			inside = strings.EqualFold(header[1], section)
		} else if inside && line != "" && line[0] != ';' && line[0] != '#' {
			m := entrySyntax.FindStringSubmatch(line)
			if m == nil {
				return nil, fmt.Errorf("line %d: expected a name, then = and any numbers", i+1)
			}
			entries = append(entries, entry{i + 1, m[1] + m[2], m[3]})
		}
	}
	return entries, nil
}

// keySyntax is "GRFID|MD5|path" as the game writes it, or the same with less in front.
var keySyntax = regexp.MustCompile(`^(?:([[:xdigit:]]{8})\|(?:([[:xdigit:]]{32})\|)?)?(.*)$`)

func parseKey(key string) wanted {
	m := keySyntax.FindStringSubmatch(key)
	return wanted{grfid: strings.ToUpper(m[1]), md5: strings.ToUpper(m[2]), path: strings.ReplaceAll(m[3], `\`, "/")}
}

// ParseParams reads a set's numbers as openttd.cfg has them, with spaces or commas between.
func ParseParams(text string) (params []uint32, err error) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		digits, base := word, 10
		if hex, ok := strings.CutPrefix(strings.ToLower(word), "0x"); ok {
			digits, base = hex, 16
		}
		// Older games wrote large numbers as negative ones.
		n, err := strconv.ParseInt(digits, base, 64)
		if err != nil || n < math.MinInt32 || n > math.MaxUint32 {
			return nil, fmt.Errorf("parameter %q is not a whole number of 32 bits", word)
		}
		if params = append(params, uint32(n)); len(params) > about.MaxParams {
			return nil, fmt.Errorf("a set takes at most %d parameters", about.MaxParams)
		}
	}
	return params, nil
}
