package wording

import (
	"fmt"
	"strings"
)

// Label returns a condition with what it is about: a rotor, or some parts, from 1, of a vehicle that has several.
func Label(condition string, rotor, contrived bool, parts ...int) string {
	switch {
	case rotor:
		condition = "rotor: " + condition
	case len(parts) > 0 && parts[0] > 0:
		condition = partNumbers(parts) + ": " + condition
	}
	if contrived {
		condition += " (not in ordinary play)"
	}
	return condition
}

// partNumbers returns "part 2" or "parts 1, 3-5".
func partNumbers(parts []int) string {
	if len(parts) == 1 {
		return fmt.Sprint("part ", parts[0])
	}
	var runs []string
	for start, end := 0, 1; start < len(parts); start, end = end, end+1 {
		for end < len(parts) && parts[end] == parts[end-1]+1 {
			end++
		}
		if runs = append(runs, fmt.Sprint(parts[start])); end-start > 1 {
			runs[len(runs)-1] += fmt.Sprint("-", parts[end-1])
		}
	}
	return "parts " + strings.Join(runs, ", ")
}
