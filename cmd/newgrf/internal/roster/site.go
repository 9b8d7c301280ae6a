package roster

import (
	"bytes"
	_ "embed" // for the page
	"encoding/json"
	"html/template"
	"slices"
)

// Site is all that a roster says.
type Site struct {
	Title string
	Sets  []Set
	// Things are the JSON's, and Sections the page's.
	Things   []any
	Sections []*Section
}

// Set is a GRF, in its own words.
type Set struct {
	Name        string `json:"name"`
	GRFID       string `json:"grfid"`
	Version     uint32 `json:"version"`
	Description string `json:"description"`
	URL         string `json:"url,omitzero"`
}

// Section is the things of one kind or class.
type Section struct {
	Name    string
	Entries []*Entry
}

// Entry is one thing on the page.
type Entry struct {
	Name, Description string
	// Summary is always in view, and Facts once the entry is opened.
	Summary string
	Facts   []Fact
	Pictures
	Variants []*Entry
}

// Fact is one line of statistics.
type Fact struct{ Name, Value string }

// Pictures are those of one thing. It has no Thumbnail if that would be blank.
type Pictures struct {
	Thumbnail *Picture  `json:"thumbnail"`
	Views     []Picture `json:"pictures"`
	Liveries  []Picture `json:"liveries"`
}

// Add puts an Entry at the end of the Section with a name.
func (s *Site) Add(section string, e *Entry) {
	i := slices.IndexFunc(s.Sections, func(s *Section) bool { return s.Name == section })
	if i < 0 {
		i, s.Sections = len(s.Sections), append(s.Sections, &Section{Name: section})
	}
	s.Sections[i].Entries = append(s.Sections[i].Entries, e)
}

//go:embed page.html
var pageSource string

func (s *Site) page() ([]byte, error) {
	page, err := template.New(pageName).Parse(pageSource)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, s)
	return out.Bytes(), err
}

func (s *Site) data() ([]byte, error) {
	return json.MarshalIndent(struct {
		Generator string `json:"generator"`
		Sets      []Set  `json:"sets"`
		Things    []any  `json:"things"`
	}{generator, s.Sets, s.Things}, "", " ")
}
