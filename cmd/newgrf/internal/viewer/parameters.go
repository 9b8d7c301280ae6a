package viewer

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf/about"
)

// parameter is a set's parameter as a control. Key=text is what --param takes.
type parameter struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Key is empty if the parameter cannot be set.
	Key    string `json:"key"`
	Switch bool   `json:"switch"`
	Value  uint32 `json:"value"`
	Min    uint32 `json:"min"`
	Max    uint32 `json:"max"`
	// Choices has one for each value from Min, unless a number is to be typed.
	Choices []choice `json:"choices,omitempty"`
}

type choice struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// offer sets a parameter by name, which outlives a rebuild that moves it. Where
// its name is no use, it sets the whole number that holds the parameter.
func offer(record *about.GRF, p about.Parameter, prefix string) parameter {
	const mostChoices = 256
	o := parameter{Name: p.Name, Description: p.Description, Switch: p.Switch, Value: p.Get(record.Params), Min: p.Min, Max: p.Max}
	if p.Switch {
		o.Min, o.Max = 0, 1
	}
	found, err := record.FindParameter(p.Name)
	byName := err == nil && found.Slot == p.Slot && found.FirstBit == p.FirstBit && found.Bits == p.Bits && !strings.Contains(p.Name, "=")
	isListed := o.Min <= o.Max && o.Max-o.Min < mostChoices && (p.Switch || len(p.Values) > 0 || !byName)
	if byName {
		o.Key = prefix + p.Name
	} else if isListed || p.Bits == 32 {
		o.Key = fmt.Sprint(prefix, p.Slot)
	}
	for i := uint32(0); isListed && i <= o.Max-o.Min; i++ {
		value := o.Min + i
		c := choice{Name: p.Format(value), Text: p.Format(value)}
		if !byName {
			c.Text = fmt.Sprint(p.Put(slices.Clone(record.Params), value)[p.Slot])
		} else if read, err := p.Parse(c.Text); err != nil || read != value {
			c.Text = fmt.Sprintf("0x%X", value)
		}
		o.Choices = append(o.Choices, c)
	}
	return o
}

// parameters offers those that a set names, and then each other number that it reads.
func parameters(record *about.GRF, prefix string) (all []parameter) {
	unnamed := record.ParamsRead
	for _, p := range record.Parameters {
		all = append(all, offer(record, p, prefix))
		if int(p.Slot) < len(unnamed) {
			unnamed[p.Slot] = false
		}
	}
	for slot, isRead := range unnamed {
		if isRead {
			p := about.Parameter{Slot: uint8(slot), Bits: 32}
			all = append(all, parameter{Name: fmt.Sprint("Parameter ", slot), Key: fmt.Sprint(prefix, slot), Value: p.Get(record.Params), Max: math.MaxUint32})
		}
	}
	return all
}

// shortName returns as much of the end of a set's path as tells it from the others.
func shortName(record *about.GRF, all []*about.GRF) string {
	folders := strings.Split(filepath.ToSlash(record.File), "/")
	for i := len(folders) - 1; i > 0; i-- {
		name := strings.Join(folders[i:], "/")
		isShared := slices.ContainsFunc(all, func(other *about.GRF) bool {
			return other != record && strings.HasSuffix(strings.ToLower("/"+filepath.ToSlash(other.File)), strings.ToLower("/"+name))
		})
		if !isShared {
			return name
		}
	}
	return record.File
}
