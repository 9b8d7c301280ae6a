package nml

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// sprite is one numbered entry of an NFO file.
type sprite struct {
	Place
	// length is that of an action, or 0 if the file leaves it for grfcodec to count.
	length int
	// words are the first of an Action 1 or 2.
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
		// A path may have two slashes in it, so a comment is looked for among the words.
		if comment := slices.IndexFunc(words, isComment); comment >= 0 {
			words = words[:comment]
		}
		if s, rest, ok := parseSprite(words); ok {
			if err := limits.Sprites.Check(int64(len(sprites))); err != nil {
				return nil, err
			}
			s.Name, name = name, ""
			sprites, words = append(sprites, s), rest
			keep = len(rest) > 0 && (rest[0] == "01" || rest[0] == "02")
		} else if !headed && len(words) > 0 {
			return nil, errNoNFO
		}
		if keep {
			last := &sprites[len(sprites)-1]
			last.words = append(last.words, words...)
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
	// The image's name may have spaces in it.
	depth := slices.IndexFunc(words, func(word string) bool { return word == "8bpp" || word == "32bpp" })
	if depth < 2 || len(words) < depth+5 {
		return s, nil, false
	}
	s.Image = strings.Join(words[1:depth], " ")
	for i, n := range []*int{&s.X, &s.Y, &s.Width, &s.Height} {
		*n, _ = strconv.Atoi(words[depth+1+i])
	}
	return s, nil, true
}

func isComment(word string) bool {
	return strings.HasPrefix(word, "//") || word[0] == '#' || word[0] == ';'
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
		if n > 0 && isAction && (s.Image != "" || s.length != 0 && s.length != len(action)) {
			return fmt.Errorf("sprite %d differs", n)
		}
	}
	return nil
}
