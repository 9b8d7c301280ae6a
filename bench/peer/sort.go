package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/bench/internal/judge"
)

func sortCommand() *cobra.Command {
	g := game{timeFor: 200 * time.Millisecond, scenes: 1}
	cmd := &cobra.Command{
		Use:   "race-sort",
		Short: "Time the game's sorter and the library's on the same boxes",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, err := g.record(cmd.Context())
			if err != nil {
				return err
			}
			trace, err := judge.Parse("scenes", data)
			if err != nil {
				return err
			}
			return withReplay(cmd.Context(), func(r replay) error {
				score, err := r.ask(cmd.Context(), ".", trace)
				if err != nil {
					return err
				}
				fmt.Printf("%-10s%8s%10s%8s%7s\n", "ns per box", "boxes", "game", "ours", "ratio")
				for _, s := range score.Sorts {
					fmt.Printf("%-10s%8d%10.0f%8.0f%7.1f\n", s.Name, s.Boxes, s.Game, s.Ours, s.Game/s.Ours)
				}
				fmt.Println("every order right")
				return nil
			})
		},
	}
	g.addFlags(cmd, 0)
	return cmd
}
