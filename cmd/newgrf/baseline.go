package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/internal/atomicfile"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
)

// baselineFlags name the file of findings that check accepts.
type baselineFlags struct {
	baseline string
	update   bool
}

func (b *baselineFlags) addBaselineTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&b.baseline, "baseline", "", "leave out the faults and warnings that this `file` accepts")
	cmd.Flags().BoolVar(&b.update, "update-baseline", false, "first add to that file all that is found now")
}

func (b *baselineFlags) readBaseline() (*check.Baseline, error) {
	if b.baseline == "" && b.update {
		return nil, errors.New("--update-baseline needs a file: name it with --baseline")
	}
	if b.baseline == "" {
		return check.NewBaseline(), nil
	}
	file, err := os.Open(b.baseline)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && b.update:
		return check.NewBaseline(), nil
	case missing:
		return nil, fmt.Errorf("%s: there is no such baseline; --update-baseline makes it", b.baseline)
	case err != nil:
		return nil, err
	}
	defer file.Close()
	baseline, err := check.ReadBaseline(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.baseline, err)
	}
	return baseline, nil
}

// applyBaseline takes what is accepted out of a Report, after any update.
func (b *baselineFlags) applyBaseline(cmd *cobra.Command, baseline *check.Baseline, result *check.Report) error {
	if b.update {
		added := baseline.Add(result, func(f check.Finding) string { return safe(fmt.Sprint(f.Kind, ": ", findingText(f))) })
		if err := atomicfile.WriteBytes(b.baseline, []byte(baseline.Text())); err != nil {
			return err
		}
		warn(cmd, "%s: added %s", b.baseline, count(added, "finding"))
	}
	baseline.Filter(result)
	return nil
}
