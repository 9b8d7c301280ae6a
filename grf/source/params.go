package source

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/about"
)

// WithSettings returns the Game's Files with parameters set by texts of the form
// NAME=VALUE or FILE:NAME=VALUE, where NAME and VALUE are as in [about.Setting],
// in the Game's language or in English. FILE is a GRF's file name, with or without
// its extension. It is needed only if more than one of the files has a parameter
// of that name. Folders before it tell apart files of one name.
func (g *Game) WithSettings(settings ...string) ([]grf.File, error) {
	files := slices.Clone(g.Files)
	for _, text := range settings {
		name, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, fmt.Errorf("%w %q: write NAME=VALUE", about.ErrParameter, text)
		}
		i, bare, err := owner(files, name, "")
		if err != nil && g.Options.Language != "" {
			i, bare, err = owner(files, name, g.Options.Language)
		}
		if err != nil {
			return nil, err
		}
		files[i] = files[i].With(strings.TrimSpace(bare), strings.TrimSpace(value))
	}
	return files, nil
}

// filesCalled returns the index of the file with a path, or else of each whose path ends so.
func filesCalled(files []grf.File, typed string) (found []int) {
	fold := func(name string) string {
		return strings.TrimSuffix(foldPath(filepath.ToSlash(filepath.Clean(name))), ".grf")
	}
	for i, f := range files {
		switch name := fold(f.Name); {
		case name == fold(typed):
			return []int{i}
		case strings.HasSuffix(name, "/"+fold(typed)):
			found = append(found, i)
		}
	}
	return found
}

// shortName returns the last part of a file's path, or all of it if another file ends alike.
func shortName(files []grf.File, i int) string {
	name := filepath.Base(files[i].Name)
	for other, f := range files {
		if other != i && foldPath(filepath.Base(f.Name)) == foldPath(name) {
			return files[i].Name
		}
	}
	return name
}

// owner returns the index of the file that a parameter belongs to, and its name without any file's.
func owner(files []grf.File, name, language string) (int, string, error) {
	if prefix, rest, ok := strings.Cut(name, ":"); ok {
		switch found := filesCalled(files, strings.TrimSpace(prefix)); {
		case len(found) == 1:
			return found[0], rest, nil
		case len(found) > 1:
			first, second := files[found[0]].Name, files[found[1]].Name
			return 0, "", fmt.Errorf("%w %q: %s and %s are both called that; say which, as in %q", about.ErrParameter, name, first, second, first+":"+rest)
		}
	}
	if len(files) == 1 {
		return 0, name, nil // loading will say what is wrong with the name
	}
	var (
		found    int
		owners   []string
		problems []error
	)
	for i, f := range files {
		record, err := grf.DescribeIn(language, f)
		if err != nil {
			return 0, "", err
		}
		if _, err := record.FindParameter(name); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", f.Name, err))
		} else {
			found, owners = i, append(owners, shortName(files, i))
		}
	}
	switch len(owners) {
	case 0:
		return 0, "", errors.Join(append([]error{fmt.Errorf("%w %q: no set has it", about.ErrParameter, name)}, problems...)...)
	case 1:
		return found, name, nil
	}
	return 0, "", fmt.Errorf("%w %q: %s each have one; say which, as in %q", about.ErrParameter, name, strings.Join(owners, " and "), owners[0]+":"+name)
}
