package source

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"unicode"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/ini"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// MissingError names a set that an openttd.cfg lists and that was not found. It is an [fs.ErrNotExist].
type MissingError struct {
	// Config and Line are where it is listed, and Name is its path there.
	Config string
	Line   int
	Name   string
}

func (e *MissingError) Error() string {
	if strings.ContainsRune(e.Name, unicode.ReplacementChar) {
		return fmt.Sprintf("%s: line %d: %s is missing, and its name is not UTF-8: save the file as UTF-8", e.Config, e.Line, e.Name)
	}
	return fmt.Sprintf("%s: line %d: %s is missing: it is not in %s, nor in the game's folders", e.Config, e.Line, e.Name, filepath.Join(filepath.Dir(e.Config), "newgrf"))
}

func (*MissingError) Unwrap() error { return fs.ErrNotExist }

// addConfig takes the settings and the sets of an openttd.cfg. As in the game,
// a line that cannot be used is reported and the others still count.
func (g *Game) addConfig(name string) error {
	config, err := onDisk(name).readINI()
	if err != nil {
		return withName(name, err)
	}
	listed := len(config["newgrf"]) + len(config["newgrf-static"])
	if err := limits.Files.Check(int64(listed)); err != nil {
		return withName(name, err)
	}
	settings := settingsReader{File: config, warn: func(e ini.Entry, cause string) { g.warn("%s: line %d: %s", name, e.Line, cause) }}
	settings.read(&g.Options)
	if listed == 0 && settings.found == 0 {
		return fmt.Errorf("%s: it is not an openttd.cfg: it lists no sets under [newgrf], and has none of the game's settings", name)
	}
	installation := findInstalled(filepath.Dir(name), gameFolders(runtime.GOOS))
	for _, section := range []string{"newgrf", "newgrf-static"} {
		for _, e := range config[section] {
			want := parseKey(e.Key)
			file, ok := installation.find(want)
			if !ok {
				g.Warnings = append(g.Warnings, &MissingError{name, e.Line, want.path})
				continue
			}
			file.NoDefaults, file.Static = true, section != "newgrf"
			file.Params, err = parseParams(e.Value, g.Options.Version.OrDefault())
			if err != nil {
				settings.warn(e, fmt.Sprintf("%v, so the game reads all the parameters of %s as 0", err, want.path))
			}
			g.Files = append(g.Files, file)
		}
	}
	return nil
}

// keySyntax is "GRFID|MD5|path" as the game writes it, or the same with less in front.
var keySyntax = regexp.MustCompile(`^(?:([[:xdigit:]]{8})\|(?:([[:xdigit:]]{32})\|)?)?(.*)$`)

func parseKey(key string) wanted {
	m := keySyntax.FindStringSubmatch(key)
	path := filepath.Clean(strings.ReplaceAll(m[3], `\`, "/"))
	return wanted{grfid: strings.ToUpper(m[1]), md5: strings.ToUpper(m[2]), path: filepath.ToSlash(path)}
}

var strayComma = regexp.MustCompile(`(^|,)\s*,|,\s*$`)

// parseParams reads a set's numbers as the game's ParseIntList does: all or none.
func parseParams(text string, version resolve.Version) (params []uint32, err error) {
	if strayComma.MatchString(text) {
		return nil, errors.New("a comma is not between two numbers")
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		base, least := 10, int64(0)
		if version < resolve.Version15 { // Those read numbers as C does.
			base, least = 0, math.MinInt32
		}
		n, err := strconv.ParseInt(word, base, 64)
		if err != nil || n < least || n > math.MaxUint32 {
			return nil, fmt.Errorf("%q is not a decimal number from 0 to %d", word, uint32(math.MaxUint32))
		}
		params = append(params, uint32(n))
	}
	return params[:min(len(params), game.MaxParams)], nil
}
