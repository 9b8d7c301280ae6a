package viewer

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/statetext"
)

// mending is what had to give way for a state to be shown. The address keeps
// it all the same, since the next build or climate may have it again.
type mending struct {
	Dropped []string `json:"dropped"`
	// Mended has the values that were used, for each key that lost something.
	Mended url.Values `json:"mended"`
}

func (m *mending) drop(what string, why error) {
	m.Dropped = append(m.Dropped, fmt.Sprintf("Left out %s: %v", what, why))
}

// usableFlags returns the query's state, without its consist or anything that the sets lack.
func (r *request) usableFlags(m *mending) choose.State {
	flags := choose.State{}
	for _, f := range statetext.Flags {
		text := r.query.Get(f.Name)
		if text == "" || f.Name == "consist" {
			continue
		}
		if _, err := statetext.Parse(r.set.Catalog, statetext.Text{f.Name: text}); err != nil {
			m.drop("the "+f.Name, err)
			m.Mended[f.Name] = []string{}
			continue
		}
		_ = statetext.Set(flags, f.Name, text) // Parse has checked it
	}
	return flags
}

func withConsist(flags choose.State, entries []entry) choose.State {
	s := maps.Clone(flags)
	s["consist"] = consistText(entries)
	return s
}

// usableEntries leaves out the vehicles and details that cannot be built. It fails if that is all of them.
func (r *request) usableEntries(m *mending, flags choose.State, entries []entry) (kept []entry, err error) {
	try := func(more ...entry) error {
		_, _, err := withConsist(flags, slices.Concat(kept, more)).Build(r.set.Catalog)
		return err
	}
	err = try(entries...)
	if err == nil {
		return entries, nil
	}
	for _, e := range entries {
		if try(e) == nil {
			kept = append(kept, e)
			continue
		}
		details := e.Details
		e.Details = []detail{}
		if why := try(e); why != nil {
			m.drop(e.Name, why)
			continue
		}
		for _, d := range details {
			e.Details = append(e.Details, d)
			if why := try(e); why != nil {
				m.drop(d.Text, why)
				e.Details = e.Details[:len(e.Details)-1]
			}
		}
		kept = append(kept, e)
	}
	if kept == nil {
		return nil, err
	}
	m.Mended.Set("consist", consistText(kept))
	return kept, nil
}

// follow renames the entries whose vehicles a build has renamed, and says so. The page
// gives the identity that each name last had, as "was" and a tab after the name.
func (r *request) follow(entries []entry) (news []string) {
	catalog, was := r.set.Catalog, map[string]string{}
	for _, pair := range r.query["was"] {
		name, known, _ := strings.Cut(pair, "\t")
		was[name] = known
	}
	for i := range entries {
		e := &entries[i]
		if was[e.Name] == "" {
			continue
		}
		same, err := naming.Vehicle(catalog, was[e.Name])
		if err != nil || catalog.VehicleType(same).Disabled {
			continue
		}
		// One that keeps its name has only been renumbered.
		_, scopeAndName, _ := strings.Cut(was[e.Name], " of ")
		found, err := naming.Vehicle(catalog, e.Name)
		if err == nil && (found == same || strings.HasSuffix(identity(catalog.VehicleType(found)), scopeAndName)) {
			continue
		}
		if name := naming.Name(catalog.VehicleType(same)); !strings.HasSuffix(scopeAndName, "("+name+")") {
			news = append(news, fmt.Sprintf("%s is now called %s.", e.Name, name))
		} else {
			news = append(news, fmt.Sprintf("%s now shares its name.", e.Name))
		}
		e.Name = naming.Reference(catalog, same)
		e.Vehicle = statetext.Quote(e.Name)
	}
	return slices.Compact(news)
}

// strangers names the entries that have found one of the game's own vehicles by part of its name.
func (r *request) strangers(entries []entry) (notes []string) {
	own := naming.Own(r.set.Catalog)
	for _, e := range entries {
		v := e.bought[0]
		name := cmp.Or(v.Type().Name, e.Name)
		if !slices.Contains(own, v.TypeID()) && !strings.Contains(naming.Fold(e.Name), naming.Fold(name)) {
			notes = append(notes, fmt.Sprintf("The sets have no %q, so this is the game's own %s.", e.Name, name))
		}
	}
	return notes
}

// coupling is the answer to whether a type can join the end of a consist.
type coupling struct {
	Vehicle string `json:"vehicle"`
	Refusal string `json:"refusal,omitempty"`
}

func (r *request) coupling() (any, error) {
	id, err := r.vehicleType()
	if err != nil {
		return nil, err
	}
	c := coupling{Vehicle: statetext.Quote(naming.Reference(r.set.Catalog, id))}
	entries, err := parseEntries(r.query.Get("consist")+","+c.Vehicle, "")
	if err == nil {
		last := len(entries) - 1
		ahead, _ := r.usableEntries(&mending{Mended: url.Values{}}, choose.State{}, entries[:last:last]) // with none, it stands alone
		_, _, err = withConsist(choose.State{}, append(ahead, entries[last])).Build(r.set.Catalog)
	}
	if err != nil {
		c.Refusal = err.Error()
	}
	return c, nil
}
