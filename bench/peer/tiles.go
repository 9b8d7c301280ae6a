package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
)

// tileOptions say whether the game builds a landscape in place of a fleet, and how.
type tileOptions struct {
	wanted      bool
	picture     bool
	side, ticks uint
}

func (t *tileOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&t.wanted, "tiles", false, "build the sets' track, stations, objects, houses, industries and airports, in place of vehicles")
	flags.UintVar(&t.side, "map", 256, "with --tiles, the side of the map: 64, 128, 256 or 512")
	flags.UintVar(&t.ticks, "animate", 600, "with --tiles, the ticks in the run of animation")
}

func (t tileOptions) check(release int) error {
	switch {
	case t.wanted && release != 15:
		return errors.New("tiles are judged only by OpenTTD 15.1: leave out --game")
	case !slices.Contains([]uint{64, 128, 256, 512}, t.side):
		return fmt.Errorf("--map %d: want 64, 128, 256 or 512", t.side)
	}
	return nil
}

// sideBits is the map's side as the game's settings have it. Vehicles always get 128 tiles.
func (t tileOptions) sideBits() int {
	if !t.wanted {
		return 7
	}
	return bits.TrailingZeros(t.side)
}

var reported = regexp.MustCompile(`^{"type":"(game|report|picture)"`)

// reportBuilt says how many of the sets' things a trace has, and why it lacks any. It is an error to have none.
func reportBuilt(w io.Writer, trace []byte) error {
	total := 0
	for line := range bytes.Lines(trace) {
		var r struct {
			Feature        string
			Offered, Built int
			OnlyForced     int `json:"only_forced"`
			Missing        []string
			LeftOut        int `json:"left_out"`
			GRFs           []struct {
				File   string
				Active bool
			}
		}
		if !reported.Match(line) {
			continue
		}
		if err := json.Unmarshal(line, &r); err != nil {
			return err
		}
		for _, grf := range r.GRFs {
			if !grf.Active {
				fmt.Fprintf(w, "%s: the game has disabled it\n", grf.File)
			}
		}
		if r.LeftOut > 0 {
			fmt.Fprintf(w, "left out the game's own buildings on %d tiles\n", r.LeftOut)
		}
		if r.Offered == 0 {
			continue
		}
		total += r.Built
		fmt.Fprintf(w, "%s: built %d of %d", r.Feature, r.Built, r.Offered)
		if r.OnlyForced > 0 {
			fmt.Fprintf(w, " (%d only with the rules on their sites and years lifted)", r.OnlyForced)
		}
		fmt.Fprintln(w)
		for _, why := range r.Missing {
			fmt.Fprintf(w, "  not built: %q\n", why)
		}
	}
	if total == 0 && !bytes.Contains(trace, []byte(`{"type":"consist"`)) {
		return errors.New("the game could build nothing from these sets in this climate")
	}
	return nil
}

// subject is what the game builds.
func (g game) subject() string {
	if g.tiles.wanted {
		return "tile"
	}
	return "vehicle"
}
