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
	// members are a spritegroup's spritesets, in the order of its Action 2.
	members []string
}

type declarations map[string]declaration

// find also takes the names that nmlc makes for its own parts of a block, such as "name@return".
func (d declarations) find(name string) declaration {
	name, _, _ = strings.Cut(name, "@")
	return d[name]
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
		commas, ok := commasBeforeName[keyword]
		if !ok {
			continue
		}
		block := declaration{Place: Place{Kind: keyword, File: l.file, Line: l.Line + l.lineShift}}
		name := l.nameAfter(commas)
		if keyword == "spritegroup" {
			block.members = l.members()
		}
		d[name] = block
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
				l.file = file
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
		case name == "loaded", name == "little":
			list = &first
		case name == "loading", name == "lots":
			list = &second
		default:
			*list = append(*list, name)
		}
	}
	return append(first, second...)
}
