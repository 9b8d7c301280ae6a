package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/shown"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() { register(explainCommand) }

type explainFlags struct {
	chooseFlags
	sourceFlags
	position int
	ofTile   choose.State
	asJSON   bool
}

func explainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:   "explain [SET...]",
		Short: "Show step by step how a vehicle or tile gets its sprites",
		Long: `Follow one lookup: the override that won, each switch with its sprite number
in the file (#123), what it read, the branch that it took, and the sprite at the
end.

Name a vehicle with --vehicle, or a train with --consist. Give both, or add
--position, to pick one vehicle of the train. Otherwise the first part that is
not blank is explained.

--vehicle also names a tile type. --layout and --at pick one of its tiles, and
--given sets what it sees, in the words that "newgrf looks" prints.`,
		Example: `  newgrf explain --vehicle hopper --cargo coal --load 50%
  newgrf explain --consist "Swift, 2x Coach" --vehicle coach
  newgrf explain trains.grf --vehicle "class 66" --view purchase --json`,
		RunE: f.run,
	}
	cmd.Flags().IntVar(&f.position, "position", 0, "explain the part at this `place` in the consist, from 0 at the front")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print one object, with every step")
	f.addSourcesTo(cmd)
	f.addTileFlags(cmd)
	f.addTo(cmd, stateFlagsBut()...)
	cmd.Flags().Lookup("vehicle").Usage = "the vehicle or tile type with this `name`, part of a name or number"
	return cmd
}

func (f *explainFlags) run(cmd *cobra.Command, paths []string) error {
	if len(f.patterns) > 1 || len(f.patterns) == 0 && f.typed["consist"] == "" {
		return errors.New("name one vehicle with --vehicle, or a train with --consist; newgrf list shows the names")
	}
	view, err := f.state().ShownIn()
	if err != nil {
		return err
	}
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	isTile, err := f.namesTile(set)
	if err != nil {
		return err
	}
	if isTile {
		return f.explainTile(cmd, set)
	}
	world, candidates, err := f.candidates(set)
	if err != nil {
		return err
	}
	v := shown.FirstVisible(render.New(set, render.Options{}), world, view, candidates)
	if consist := v.Consist(); cmd.Flags().Changed("position") {
		if f.position < 0 || f.position >= consist.Len() {
			return fmt.Errorf("there is no --position %d: the consist has 0 to %d", f.position, consist.Len()-1)
		}
		v = consist.Vehicle(f.position)
	}
	sources, err := f.sources(cmd, set)
	if err != nil {
		return err
	}
	explanation := inspect.Explain(set, world, v, view)
	explanation.Name(sources)
	if f.asJSON {
		return printJSON(cmd.OutOrStdout(), explanation)
	}
	p := explanationPrinter{nameFiles: len(set.GRFs) > 1}
	p.explanation(explanation)
	_, err = io.WriteString(cmd.OutOrStdout(), p.String())
	return err
}

// candidates builds the consist, and returns the parts of the vehicle that was asked for.
func (f *explainFlags) candidates(set *grf.Set) (*resolve.World, []*resolve.Vehicle, error) {
	state := f.state()
	if state["consist"] == "" {
		state["consist"] = statetext.Quote(f.patterns[0])
	}
	world, consist, err := state.Build(set.Catalog)
	if err != nil {
		return nil, nil, err
	}
	if len(f.patterns) == 0 || f.typed["consist"] == "" {
		return world, consist.Front().Parts(), nil
	}
	wanted, err := f.vehicles(set)
	if err != nil {
		return nil, nil, err
	}
	for _, v := range consist.Vehicles() {
		if slices.Contains(wanted, v.TypeID()) {
			return world, v.Parts(), nil
		}
	}
	return nil, nil, fmt.Errorf("the consist has no vehicle called %q", f.patterns[0])
}

type explanationPrinter struct {
	report
	// nameFiles is set if a sprite number alone could mean several files.
	nameFiles bool
	file      string
}

func (p *explanationPrinter) explanation(e *inspect.Explanation) {
	p.line("%s (%v %d)", e.Vehicle, e.Kind, e.Number)
	p.line("%s", e.Situation)
	p.line("")
	p.line("Override: %s, because %s", e.Match.Chosen, e.Match.Why)
	if len(e.Match.Others) > 0 {
		p.line("  passed over: %s", firstFew(e.Match.Others, "; "))
	}
	for i, layer := range e.Layers {
		p.line("")
		if len(layer.Steps) > 0 {
			p.line("Layer %d", i)
			p.steps(layer.Steps)
		}
		p.line("  ⇒ %s", layer.Outcome)
		if layer.Sprite != nil {
			p.source("    ", layer.Sprite.Source)
		}
	}
	if len(e.Recolouring) > 0 {
		p.line("")
		p.line("Callback colour_mapping")
		p.steps(e.Recolouring)
	}
}

func (p *explanationPrinter) steps(steps []inspect.Step) {
	var repeats []string
	for i, step := range steps {
		const deepest = 12
		margin := strings.Repeat("│ ", min(step.Depth, deepest))
		if step.Repeat {
			repeats = append(repeats, fmt.Sprint(step.Sprite))
			if i+1 == len(steps) || !steps[i+1].Repeat {
				margin = strings.Repeat("│ ", min(steps[i+1-len(repeats)].Depth, deepest))
				p.line("  %7s  %sas above: %s", "", margin, firstFew(repeats, ", "))
				repeats = nil
			}
			continue
		}
		if p.nameFiles && step.File != p.file {
			p.file = step.File
			p.line("  in %s:", filepath.Base(step.File))
		}
		p.line("  %7s  %s%-7s  %v → %s", fmt.Sprint("#", step.Sprite), margin, step.Kind, step.Test, step.Branch)
		p.source(fmt.Sprintf("  %7s  %s         ", "", margin), step.Source)
		for _, working := range step.Workings {
			p.line("  %7s  %s           %v", "", margin, working)
		}
	}
}

func firstFew(items []string, separator string) string {
	const most = 8
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, separator)
}
