package nml

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// sprite is one numbered entry of an NFO file.
type sprite struct {
	// Place leaves the image to the cuts.
	Place
	cuts []cut
	// length is that of an action, or 0 if the file leaves it for grfcodec to count.
	length int
	// words are the first of an action that has real sprites, or of an Action 2.
	words []string
}

var errNoNFO = errors.New("it is no NFO file: it does not start with grfcodec's or nmlc's header")

// readNFO returns a file's sprites by number, with the name that nmlc wrote above each.
func readNFO(r io.Reader) ([]sprite, error) {
	const mostWords = 1024
	var sprites []sprite
	var name string
	var headed, keep bool
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, int(limits.SourceBytes.Max))
	for lines.Scan() {
		line := lines.Text()
		if named, ok := strings.CutPrefix(line, "// Name: "); ok {
			name, _, _ = strings.Cut(strings.TrimSpace(named), " ")
		}
		headed = headed || strings.Contains(line, "Info version")
		words := strings.Fields(line)
		if len(words) > 0 && words[0] == "|" && len(sprites) > 0 {
			sprites[len(sprites)-1].addCut(words[1:])
			continue
		}
		if s, rest, ok := parseSprite(words); ok {
			if err := limits.Sprites.Check(int64(len(sprites))); err != nil {
				return nil, err
			}
			s.Name, name = name, ""
			sprites, words = append(sprites, s), rest
			keep = len(rest) > 0 && (rest[0] == "01" || rest[0] == "02" || replacers[rest[0]] != "")
		} else if !headed && len(uncommented(words)) > 0 {
			return nil, errNoNFO
		}
		if keep {
			last := &sprites[len(sprites)-1]
			last.words = append(last.words, uncommented(words)...)
			keep = len(last.words) < mostWords && kindOf(last.words) != "switch"
		}
	}
	if !headed && lines.Err() == nil {
		return nil, errNoNFO
	}
	return sprites, lines.Err()
}

// parseSprite reads the line that starts a sprite. An action's bytes are left as the rest.
func parseSprite(words []string) (s sprite, rest []string, ok bool) {
	if len(words) < 3 || !isNumber(words[0]) {
		return s, nil, false
	}
	if words[1] == "*" || words[1] == "**" {
		s.length, _ = strconv.Atoi(words[2])
		return s, words[3:], true
	}
	ok = s.addCut(words[1:])
	return s, nil, ok
}

func uncommented(words []string) []string {
	for i, word := range words {
		if strings.HasPrefix(word, "//") || word[0] == '#' || word[0] == ';' {
			return words[:i]
		}
	}
	return words
}

func isNumber(word string) bool {
	return strings.Trim(word, "-0123456789") == ""
}

// fit reports the first sign that an NFO is not the source of a file.
func fit(sprites []sprite, file *container.File) error {
	if len(sprites) != file.Len() {
		return fmt.Errorf("it has %d sprites, not %d", len(sprites), file.Len())
	}
	for n, s := range sprites {
		action, isAction := file.Pseudo(n)
		if n > 0 && isAction && (s.cuts != nil || s.length != 0 && s.length != len(action)) {
			return fmt.Errorf("sprite %d differs", n)
		}
	}
	return nil
}
