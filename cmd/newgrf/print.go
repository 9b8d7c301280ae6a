package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/newgrf-go/newgrf/grf"
)

// safe makes text from a GRF or a file's name fit for one line of a terminal:
// it can neither move the cursor nor turn the line's reading order round.
func safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// safeLines is safe for text of several lines. It indents all but the first.
func safeLines(text, indent string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(safe(line), " ")
		if i > 0 && lines[i] != "" {
			lines[i] = indent + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// warn prints a message on standard error. Its arguments need not be safe.
func warn(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "newgrf:", safeLines(fmt.Sprintf(format, args...), "  "))
}

// warnAll prints the first few of many problems with drawing.
func warnAll(cmd *cobra.Command, problems []error) { warnAllOf(cmd, "vehicles", problems) }

// warnAllOf takes the word for what was drawn.
func warnAllOf(cmd *cobra.Command, things string, problems []error) {
	const most = 3
	all := len(problems)
	problems = slices.DeleteFunc(slices.Clone(problems), func(err error) bool { return errors.Is(err, grf.ErrNoBaseSet) })
	if len(problems) < all {
		warn(cmd, "some %s use the game's own sprites, and drawing those needs a base set such as OpenGFX: give its path with --base", things)
	}
	for _, problem := range problems[:min(len(problems), most)] {
		warn(cmd, "%v", problem)
	}
	if len(problems) > most {
		warn(cmd, "and %s", count(len(problems)-most, "more problem"))
	}
}

// count returns "1 page" or "2 pages".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func printJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(value)
}

// printTable lines rows up in columns. The cells need not be safe.
func printTable(w io.Writer, rows [][]string) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(table, safe(cell), "\t")
		}
		fmt.Fprintln(table)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(text.String()) {
		if _, err := fmt.Fprintln(w, strings.TrimRight(line, " \n")); err != nil {
			return err
		}
	}
	return nil
}

// progress shows how far long work has come, if standard error is a terminal.
// It is safe for concurrent use.
type progress struct {
	mu    sync.Mutex
	out   io.Writer // nil to show nothing
	due   time.Time
	width int // of the line on show
}

func newProgress(cmd *cobra.Command) *progress {
	// Work that is over quickly shows nothing.
	p := &progress{due: time.Now().Add(300 * time.Millisecond)}
	if file, ok := cmd.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.out = file
	}
	return p
}

func (p *progress) report(stage string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now := time.Now(); p.out != nil && now.After(p.due) {
		line := fmt.Sprintf("%s: %d of %d", safe(stage), done, total)
		fmt.Fprintf(p.out, "\r%-*s", p.width, line)
		p.due, p.width = now.Add(100*time.Millisecond), len(line)
	}
}

// stage returns report for work that has only one stage.
func (p *progress) stage(name string) func(done, total int) {
	return func(done, total int) { p.report(name, done, total) }
}

// clear wipes the line. Call it before printing anything else.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.width > 0 {
		fmt.Fprintf(p.out, "\r%*s\r", p.width, "")
		p.width = 0
	}
}
