package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/bench/internal/judge"
)

// replay is the path of a built bench/replay, which answers for the library.
type replay string

func withReplay(ctx context.Context, use func(replay) error) error {
	scratch, err := os.MkdirTemp("", "newgrf-replay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "replay")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/newgrf-go/newgrf/bench/replay").CombinedOutput(); err != nil {
		return fmt.Errorf("building bench/replay: %w\n%s", err, output)
	}
	return use(replay(binary))
}

// ask puts a trace's questions to the library. A wrong answer is an error.
func (r replay) ask(ctx context.Context, folder string, trace *judge.Trace, forPictures ...string) (*judge.Score, error) {
	cmd := exec.CommandContext(ctx, string(r), append([]string{folder}, forPictures...)...)
	cmd.Stdin, cmd.Stderr = trace.Questions(), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("running bench/replay: %w", err)
	}
	score, err := trace.Mark(output)
	if err != nil || len(score.Wrong) == 0 {
		return score, err
	}
	var report strings.Builder
	shown := map[judge.Category]int{}
	for _, m := range score.Wrong {
		shown[m.Category]++
		if shown[m.Category] <= 3 {
			fmt.Fprintf(&report, "\n%.900s", m)
		}
	}
	return nil, fmt.Errorf("%d wrong answers (%s)%s", len(score.Wrong), score, &report)
}

func (r replay) check(ctx context.Context, folder string, paths []string) error {
	var failures []error
	for _, path := range paths {
		trace, err := judge.Open(path)
		if err != nil {
			return err
		}
		if score, err := r.ask(ctx, folder, trace); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", path, err))
		} else {
			fmt.Printf("%s: %s\n", path, score)
		}
	}
	return errors.Join(failures...)
}

// contest holds the times of one measure, in each round.
type contest struct{ game, ours []float64 }

func (c *contest) add(game, ours float64) {
	c.game, c.ours = append(c.game, game), append(c.ours, ours)
}

func (c contest) ratio() float64 { return median(c.game) / median(c.ours) }

func (c contest) String() string {
	decimals := 1
	if median(c.ours) < 1 {
		decimals = 2
	}
	return fmt.Sprintf("%14.*f%8.*f%7.1f", decimals, median(c.game), decimals, median(c.ours), c.ratio())
}

func (r replay) race(ctx context.Context, g game, grfs []string, rounds uint) error {
	fmt.Printf("%-28s%14s%8s%7s%14s%8s%7s\n", "ns per "+g.subject(), "resolve: game", "ours", "ratio", "tick: game", "ours", "ratio")
	var resolves, ticks []float64
	for _, grf := range grfs {
		g.grfs = []string{grf}
		path, _, _ := strings.Cut(grf, "=")
		var resolve, tick contest
		for range rounds {
			game, ours, err := r.round(ctx, g, path)
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			resolve.add(game.Resolve, ours.Resolve)
			tick.add(game.Tick, ours.Tick)
		}
		resolves = append(resolves, resolve.ratio())
		if median(tick.game) == 0 {
			fmt.Printf("%-28s%s%14s\n", filepath.Base(path), resolve, "no animation")
			continue
		}
		fmt.Printf("%-28s%s%s\n", filepath.Base(path), resolve, tick)
		ticks = append(ticks, tick.ratio())
	}
	fmt.Printf("resolve %.2fx (least %.2fx)", geometricMean(resolves), slices.Min(resolves))
	if len(ticks) > 0 {
		fmt.Printf(", tick %.2fx", geometricMean(ticks))
	}
	fmt.Println("; every answer right")
	return nil
}

func (r replay) round(ctx context.Context, g game, path string) (game, ours judge.Timing, err error) {
	data, err := g.record(ctx)
	if err != nil {
		return game, ours, err
	}
	trace, err := judge.Parse(filepath.Base(path), data)
	if err != nil {
		return game, ours, err
	}
	if trace.Timing().Resolve == 0 {
		return game, ours, fmt.Errorf("the game could build no %s from it", g.subject())
	}
	score, err := r.ask(ctx, filepath.Dir(path), trace)
	if err != nil {
		return game, ours, err
	}
	return trace.Timing(), score.Timing, nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func geometricMean(values []float64) float64 {
	product := 1.0
	for _, v := range values {
		product *= v
	}
	return math.Pow(product, 1/float64(len(values)))
}
