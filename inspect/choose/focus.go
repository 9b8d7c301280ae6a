package choose

import "slices"

// Focus picks out the states that agree with a State in the fields that are set.
//
// A Load above 0 means at least that full. The Consist and the Seed do not
// count, since a search tries every train and all random bits itself.
type Focus struct {
	State
	// Given names flags that count even though their fields are zero, such as "speed" for vehicles at rest.
	Given []string
}

// Sets reports whether the field for a flag counts.
func (f Focus) Sets(flag string) bool { return slices.Contains(f.Given, flag) || f.Query().Has(flag) }
