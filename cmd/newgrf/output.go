package main

import (
	"fmt"
	"os"
)

// checkFolder refuses the names that an unset variable, or a habit from render, would give.
func checkFolder(output string) error {
	if output == "" || output == "-" {
		return fmt.Errorf("-o needs the name of a folder, not %q", output)
	}
	return nil
}

// checkNoInput stops a picture from being written over one of the sets.
func checkNoInput(output string, paths []string) error {
	target, _ := os.Stat(output) // one that is not there is no set
	for _, path := range paths {
		input, err := os.Stat(path)
		if err == nil && input.Mode().IsRegular() && os.SameFile(input, target) {
			return fmt.Errorf("%s: -o would write over this set", path)
		}
	}
	return nil
}
