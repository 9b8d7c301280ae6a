package choose

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// An Item is one entry in a consist, such as "3x Hopper:coal:50%".
type Item struct {
	// Count is how many are bought; 0 means 1.
	Count int
	// Vehicle is what [Vehicle] takes.
	Vehicle string
	// Details apply to each one. A detail is a cargo, a load such as "50%", or one of:
	//
	//	flipped, unloading, stopped, hidden, crashed
	//	load=UNITS, subtype=N, random=BITS, built=YEAR, age=DAYS, maxage=DAYS, serviced=DAYS AGO
	//	movement=N (variable E2), track=LABEL
	//	varXX=N or varXX/PARAMETER=N, in hex, for what only a running game knows
	//	turn=EIGHTHS, x=N, y=N, z=N, signed, from where it would stand on straight track
	//
	// Any but a cargo or subtype may end in @N, to apply only to part N, from 1.
	Details []string
}

// Items are a consist, front first.
type Items []Item

var countSyntax = regexp.MustCompile(`^(\d+) ?[xX×*](?:\s+|(\pL.*|".*)$)`)

// ParseConsist reads items with commas between them. A name needs double quotes
// if it has a comma or colon outside brackets, or begins like a count.
func ParseConsist(text string) (Items, error) {
	var items Items
	entries, err := split(text, ',')
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry == "" {
			continue
		}
		var item Item
		if m := countSyntax.FindStringSubmatch(entry); m != nil {
			if item.Count, err = strconv.Atoi(m[1]); err != nil || item.Count == 0 {
				return nil, fmt.Errorf("%q: %s is no number of vehicles", entry, m[1])
			}
			entry = m[2] + entry[len(m[0]):]
		}
		fields, err := split(entry, ':')
		if err != nil {
			return nil, err
		}
		if item.Vehicle, err = strconv.Unquote(fields[0]); err != nil || fields[0][0] != '"' {
			item.Vehicle = fields[0]
		}
		for _, detail := range fields[1:] {
			if detail != "" {
				item.Details = append(item.Details, detail)
			}
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return nil, errors.New("the consist names no vehicle")
	}
	return items, nil
}

// split cuts text at each separator that is outside quotes and brackets, and trims the pieces.
func split(text string, separator byte) (pieces []string, err error) {
	start, depth := 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' && strings.Trim(text[start:i], " \t0123456789xX×*") == "":
			quoted, err := strconv.QuotedPrefix(text[i:])
			if err != nil {
				return nil, fmt.Errorf("the quotation mark is not closed in %s", text[i:])
			}
			i += len(quoted) - 1
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case c == separator && depth == 0:
			pieces, start = append(pieces, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(pieces, strings.TrimSpace(text[start:])), nil
}

// String returns what [ParseConsist] reads back.
func (items Items) String() string {
	entries := make([]string, len(items))
	for i, item := range items {
		name := item.Vehicle
		if again, err := ParseConsist(name + ":a,b"); err != nil || len(again) != 2 || again[0].Vehicle != name || strings.Contains(name, `"`) {
			name = strconv.Quote(name)
		}
		if item.Count > 1 {
			name = fmt.Sprintf("%dx %s", item.Count, name)
		}
		entries[i] = strings.Join(append([]string{name}, item.Details...), ":")
	}
	return strings.Join(entries, ", ")
}
