// Command peer runs the real OpenTTD as judge and as rival. See bench/README.md.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{
		Use:               "peer",
		Short:             "Ask the real OpenTTD which sprites it draws, and race it",
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(traceCommand(), checkCommand(), raceCommand(), pictureCommand(), sortCommand(), getCommand())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

// addFlags lets the user choose the game and what it builds, with a fleet of the given size by default.
func (g *game) addFlags(cmd *cobra.Command, vehicles int) {
	cmd.Flags().IntVar(&g.release, "game", 15, "which OpenTTD to run: 15 for 15.1, or 13 for 13.0")
	cmd.Flags().IntVar(&g.vehicles, "vehicles", vehicles, "size of the fleet")
	g.tiles.addFlags(cmd)
	g.addWorldFlags(cmd)
}

func (g *game) addWorldFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&g.climate, "climate", "temperate", "temperate, arctic, tropic or toyland")
	flags.IntVar(&g.year, "year", 1970, "year in which the game starts")
	flags.IntVar(&g.seed, "seed", 1, "which random fleet or landscape to build")
	flags.BoolVar(&g.randomParams, "random-params", false, "draw parameters from the ranges that each set declares")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains([]string{"temperate", "arctic", "tropic", "toyland"}, g.climate) {
			return fmt.Errorf("no climate is called %q", g.climate)
		}
		return g.tiles.check(g.release)
	}
}

// timings are left out of a saved trace, so that it is the same on every run.
var timings = regexp.MustCompile(`"(resolve|tick)_ns":[0-9.]+,`)

func traceCommand() *cobra.Command {
	var (
		g      game
		output string
		ticks  bool
	)
	cmd := &cobra.Command{
		Use:     "trace [FILE.grf[=P0,P1,...]]...",
		Short:   "Record what the game draws for vehicles, or tiles, in random states",
		Example: "  go run ./bench/peer trace trains.grf add-on.grf=1,0 -o trains.jsonl.gz",
		RunE: func(cmd *cobra.Command, args []string) error {
			g.grfs = args
			if ticks {
				g.timeFor = time.Millisecond
			}
			trace, err := g.record(cmd.Context())
			if err == nil && g.tiles.wanted {
				err = reportBuilt(os.Stderr, trace)
			}
			trace = timings.ReplaceAll(trace, nil)
			switch {
			case err != nil:
				return err
			case output == "":
				_, err = os.Stdout.Write(trace)
				return err
			case filepath.Ext(output) == ".gz":
				trace = compress(trace)
			}
			return os.WriteFile(output, trace, 0o666)
		},
	}
	g.addFlags(cmd, 300)
	cmd.Flags().IntVar(&g.frames, "frames", 3, "how many states each vehicle or tile is put in")
	cmd.Flags().BoolVar(&ticks, "ticks", false, "record one state and the sprite changes in a run from it, in place of frames and pixels")
	cmd.Flags().IntVar(&g.run, "run", 0, "have the game run so many consists along routes, in place of frames and pixels")
	cmd.Flags().StringVar(&g.textsIn, "texts", "", "record texts, refit lists and refusals in a `language`, named as the game's file is: english, german...")
	cmd.Flags().IntVar(&g.scenes, "scenes", 0, "record the order of drawing in so many crowded scenes, in place of frames and pixels")
	cmd.Flags().IntVar(&g.statistics, "statistics", 0, "record the purchase window, and the figures of so many consists, in place of frames and pixels")
	cmd.MarkFlagsMutuallyExclusive("texts", "run", "ticks", "tiles", "statistics", "scenes")
	cmd.Flags().StringVarP(&output, "output", "o", "", "file to write, gzipped if it ends in .gz (default: standard output)")
	return cmd
}

func compress(data []byte) []byte {
	// Nothing here can fail: the level is valid and the writes go to memory.
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func checkCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:     "check TRACE...",
		Short:   "Compare the library's answers with recorded traces",
		Example: "  go run ./bench/peer check --grfs testdata/grf testdata/grf/*.jsonl.gz",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withReplay(cmd.Context(), func(r replay) error { return r.check(cmd.Context(), folder, args) })
		},
	}
	cmd.Flags().StringVar(&folder, "grfs", ".", "folder that holds the traces' sets")
	return cmd
}

func raceCommand() *cobra.Command {
	g, rounds := game{timeFor: 200 * time.Millisecond}, uint(0)
	cmd := &cobra.Command{
		Use:     "race FILE.grf[=P0,P1,...]...",
		Short:   "Time the game and the library in turn on the same fleet or tiles, one set at a time",
		Example: "  go run ./bench/peer race testdata/grf/demo.grf",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withReplay(cmd.Context(), func(r replay) error { return r.race(cmd.Context(), g, args, max(rounds, 1)) })
		},
	}
	g.addFlags(cmd, 5000)
	cmd.Flags().UintVar(&rounds, "rounds", 3, "turns that each side takes; the median counts")
	return cmd
}
