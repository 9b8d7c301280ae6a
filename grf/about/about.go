// Package about describes a loaded GRF: what it says of itself, which
// parameters it takes, and how loading it went.
//
// All text is valid UTF-8, in English, with no control character but the line
// breaks of descriptions. It is still a stranger's text: escape it for HTML.
package about

import (
	"fmt"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/resolve"
)

// GRF is the record of one file.
type GRF struct {
	// File is the name under which the file was given.
	File  string
	GRFID resolve.Label
	// Name, Description and URL are the set's own words. Any may be empty.
	Name, Description, URL string
	// Version is the set's own number for this release, and MinVersion the
	// oldest whose saved games it can take over.
	Version, MinVersion uint32
	// Format is the GRF version, 2 to 8, and Container is 1 or 2.
	Format    uint8
	Container int
	// Sprites counts the file's sprites, pseudo-sprites included.
	Sprites int
	Palette pixel.Palette

	// Parameters are those that the set declares, in its order.
	Parameters []Parameter
	// Params are the numbers that the set was loaded with.
	Params []uint32

	// Active is false if the game would disable the set, and Problem then says
	// why. As in the game, vehicles that it had defined by then remain.
	Active  bool
	Problem *Problem
	// Messages are what the set itself reported while loading.
	Messages []Message

	// Contents serves this module's checks of a set.
	contents.Contents
}

// Problem says why a set is inactive.
type Problem struct {
	// Sprite is the number in the file of the sprite that decided it, or 0 if none did.
	Sprite int
	// Reason is a clause about the set, as in "it needs OpenTTD 14.0 or later".
	Reason string
	// Advice says what to change, as in "imitate game version 14 or later".
	Advice string
}

func (p *Problem) String() string {
	if p.Sprite == 0 {
		return p.Reason + "; " + p.Advice
	}
	return fmt.Sprintf("sprite %d: %s; %s", p.Sprite, p.Reason, p.Advice)
}

// Message is something that a set reports with Action B.
type Message struct {
	Sprite   int
	Severity Severity
	Text     string
}

// Severity says how much a Message matters.
type Severity uint8

// The severities. Only a Fatal message disables its set.
const (
	Notice Severity = iota
	Warning
	Error
	Fatal
)

func (s Severity) String() string {
	return [...]string{"notice", "warning", "error", "fatal"}[min(s, Fatal)]
}

// MarshalText returns the same text as String.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }
