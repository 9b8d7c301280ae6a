package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/nml"
)

// sourceFlags say where to find the author's own names for things.
type sourceFlags struct{ nfos, nmls []string }

func (f *sourceFlags) addSourcesTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.nfos, "nfo", nil, "take names and image files from this `file`, written by nmlc --nfo (default: the one beside the set); may be repeated")
	cmd.Flags().StringArrayVar(&f.nmls, "nml", nil, "take lines from this `file`, which nmlc read (default: the one beside the set or the NFO); may be repeated")
}

func (f *sourceFlags) sources(cmd *cobra.Command, set *grf.Set) (*nml.Sources, error) {
	sources, err := nml.Open(set, f.nfos, f.nmls)
	if err != nil {
		return nil, err
	}
	warnAll(cmd, sources.Warnings)
	return sources, nil
}

// source adds a line that says where something comes from, if that is known.
func (r *report) source(indent string, place nml.Place) {
	if place != (nml.Place{}) {
		r.line("%sin %v", indent, place)
	}
}

// annotate adds the command by which GitHub Actions shows a finding beside its line, if that is where we run.
func (r *report) annotate(level string, f check.Finding, text string) {
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return
	}
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	where := "file=" + property.Replace(inRepository(f.File))
	if f.Source.File != "" {
		where = fmt.Sprintf("file=%s,line=%d", property.Replace(inRepository(f.Source.File)), f.Source.Line)
	}
	if f.Source != (nml.Place{}) {
		text += ", in " + f.Source.String()
	}
	r.line("::%s %s,title=%s::%s", level, where, f.Kind, message.Replace(text))
}

// inRepository returns a path from the top of the checkout, since GitHub does not know which folder a step runs in.
func inRepository(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return path
	}
	return filepath.ToSlash(relative)
}
