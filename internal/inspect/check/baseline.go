package check

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/ini"
)

// Baseline is a list of findings that are known, and no longer reported.
//
// Each line of its file starts with a fingerprint, and the rest is for people. A
// fingerprint holds no number that a build gives out, and no file name.
type Baseline struct {
	lines []string
	known map[string]bool
}

const baselineHeader = "# Findings that newgrf check accepts. Only the first word of a line counts."

var (
	fingerprintSyntax = regexp.MustCompile(`^[0-9a-f]{16}\b`)
	// numbers in a finding's text are mostly a build's own. In a condition, only those of nameless things are.
	numbers      = regexp.MustCompile(`0x[0-9A-Fa-f]+|\d+`)
	thingNumbers = regexp.MustCompile(`\b(train|road|ship|aircraft|object|house|industry|station|waypoint|stop|airport|type) \d+`)
)

// NewBaseline returns one that accepts nothing.
func NewBaseline() *Baseline { return &Baseline{[]string{baselineHeader}, map[string]bool{}} }

// ReadBaseline reads what [Baseline.Text] gave, and a person may have edited since.
func ReadBaseline(r io.Reader) (*Baseline, error) {
	lines, err := ini.Lines(r)
	if err != nil {
		return nil, err
	}
	b := &Baseline{lines, map[string]bool{}}
	for i, line := range lines {
		// Files that were joined may each have brought a byte order mark.
		line = strings.ToLower(strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")))
		switch id := fingerprintSyntax.FindString(line); {
		case id != "":
			b.known[id] = true
		case line != "" && line[0] != '#':
			return nil, fmt.Errorf("line %d starts with neither a fingerprint of 16 hexadecimal digits nor #", i+1)
		}
	}
	return b, nil
}

// Text returns the contents of its file.
func (b *Baseline) Text() string { return strings.TrimSpace(strings.Join(b.lines, "\n")) + "\n" }

// Add accepts a Report's faults and warnings too, and returns how many were new. describe gives the rest of a line.
func (b *Baseline) Add(r *Report, describe func(Finding) string) (added int) {
	b.lines = []string{strings.TrimSpace(b.Text())}
	findings := slices.Concat(r.Faults, r.Warnings)
	for i, id := range fingerprints(findings) {
		if id != "" && !b.known[id] {
			b.known[id], b.lines = true, append(b.lines, id+"  "+describe(findings[i]))
			added++
		}
	}
	return added
}

// Filter takes the findings that it accepts out of a Report.
func (b *Baseline) Filter(r *Report) {
	for _, list := range []*[]Finding{&r.Faults, &r.Warnings} {
		kept := []Finding{}
		for i, id := range fingerprints(*list) {
			if b.known[id] {
				r.Accepted++
			} else {
				kept = append(kept, (*list)[i])
			}
		}
		*list = kept
	}
}

// fingerprints knows a warning by its pixels, and a fault by its words. Faults with the
// same words are counted, so that one line accepts one. An inactive set cannot be accepted, since it was not examined.
func fingerprints(findings []Finding) []string {
	ids, seen := make([]string, len(findings)), map[string]int{}
	for i, f := range findings {
		words := fmt.Sprintln(f.Kind, f.Pixels)
		if f.Pixels == 0 {
			name := ""
			if thing := cmp.Or(f.Vehicle, f.Tile); thing != nil {
				name = thing.Name
			}
			words = fmt.Sprintln(f.Kind, numbers.ReplaceAllString(f.Text, ""), thingNumbers.ReplaceAllString(name+": "+f.Condition, "$1"))
			seen[words]++
		}
		if f.Kind != Inactive {
			sum := sha256.Sum256(fmt.Append(nil, words, seen[words]))
			ids[i] = fmt.Sprintf("%x", sum[:8])
		}
	}
	return ids
}
