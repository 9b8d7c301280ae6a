package nml

import (
	"io"
	"strconv"
	"strings"
	"text/scanner"
)

// declaration is a block of NML that has a name.
type declaration struct {
	Place
	// members are the names in a spritegroup's lists or a spritelayout's sprites, in the order of its Action 2.
	members []string
}

type declarations struct {
	named map[string]declaration
	// replacements holds the blocks of each of the [replacers], in order.
	replacements map[string][]Place
}

func newDeclarations() declarations {
	return declarations{map[string]declaration{}, map[string][]Place{}}
}

// replacers are the keywords that replace the game's own sprites, by the action that each block becomes.
var replacers = map[string]string{"0A": "replace", "05": "replacenew"}

// find also takes the names that nmlc makes for its own parts of a block, such as "name@return".
func (d declarations) find(name string) declaration {
	name, _, _ = strings.Cut(name, "@")
	return d.named[name]
}

// spriteSetsOf leaves out the members that are something else, such as one of the game's sprites.
func (d declarations) spriteSetsOf(block declaration) (sets []Place) {
	for _, name := range block.members {
		if member := d.named[name]; member.Kind == "spriteset" {
			sets = append(sets, member.Place)
		}
	}
	return sets
}

// commasBeforeName says where each keyword's block has its name.
var commasBeforeName = map[string]int{
	"switch": 2, "random_switch": 2, "spriteset": 0, "spritegroup": 0, "spritelayout": 0, "produce": 0,
}

// lexer reads NML, and follows the marks by which the C preprocessor says where lines are from.
type lexer struct {
	scanner.Scanner
	file string
	// lineShift is added to the scanner's line.
	lineShift int
}

func (d declarations) read(path string, r io.Reader) error {
	l := lexer{file: path}
	l.Init(r)
	l.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	l.Error = func(*scanner.Scanner, string) {} // nmlc has accepted the file
	for token := l.next(); token != scanner.EOF; token = l.next() {
		if token != scanner.Ident {
			continue
		}
		keyword := l.TokenText()
		block := declaration{Place: Place{Kind: keyword, File: l.file, Line: l.Line + l.lineShift}}
		if keyword == "replace" || keyword == "replacenew" {
			d.replacements[keyword] = append(d.replacements[keyword], block.Place)
		}
		commas, ok := commasBeforeName[keyword]
		if !ok {
			continue
		}
		block.Name = l.nameAfter(commas)
		switch keyword {
		case "spritegroup":
			block.members = l.members()
		case "spritelayout":
			block.members = l.layoutSprites()
		}
		d.named[block.Name] = block
	}
	return nil
}

func (l *lexer) next() rune {
	token := l.Scan()
	for ; token == '#'; token = l.Scan() {
		line := l.Line
		var mark strings.Builder
		for c := l.Next(); c != '\n' && c != scanner.EOF; c = l.Next() {
			mark.WriteRune(c)
		}
		number, rest, _ := strings.Cut(strings.TrimPrefix(mark.String(), "line"), `"`)
		if n, err := strconv.Atoi(strings.TrimSpace(number)); err == nil {
			l.lineShift = n - line - 1
			if file, _, ok := strings.Cut(rest, `"`); ok {
				l.file = strings.ReplaceAll(file, `\\`, `\`) // a path of Windows is escaped
			}
		}
	}
	return token
}

// nameAfter returns the first name after so many commas of a block's own list.
func (l *lexer) nameAfter(commas int) string {
	for depth, token := 0, l.next(); token != scanner.EOF; token = l.next() {
		switch {
		case token == '(':
			depth++
		case token == ')':
			depth--
		case token == ',' && depth == 1:
			commas--
		case token == scanner.Ident && commas <= 0:
			return l.TokenText()
		}
	}
	return ""
}

// members reads a spritegroup's body. Its loaded or little sets come first, whichever it lists first.
func (l *lexer) members() []string {
	var first, second []string
	list := &first
	for token := l.next(); token != '}' && token != scanner.EOF; token = l.next() {
		switch name := l.TokenText(); {
		case token != scanner.Ident:
		case name == "loaded", name == "little", name == "default":
			list = &first
		case name == "loading", name == "lots":
			list = &second
		default:
			*list = append(*list, name)
		}
	}
	return append(first, second...)
}

// layoutSprites reads a spritelayout's body, for the first name in each sprite. The ground comes first, wherever it is written.
func (l *lexer) layoutSprites() []string {
	var ground, others []string
	list := &others
	for depth, token := 0, l.next(); token != scanner.EOF; token = l.next() {
		switch name := l.TokenText(); {
		case token == '{':
			depth++
		case token == '}' && depth <= 1:
			return append(ground, others...)
		case token == '}':
			depth, list = depth-1, &others
		case depth == 1 && name == "ground":
			list = &ground
		case depth == 2 && name == "sprite":
			l.next() // the colon
			l.next()
			*list = append(*list, l.TokenText())
		}
	}
	return nil
}
