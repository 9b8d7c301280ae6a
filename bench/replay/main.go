// Replay answers the questions of a trace, read from standard input, with the
// library's public API. bench/README.md describes the format.
//
// Usage:
//
//	replay GRF_FOLDER [BASE_SET PICTURE_FOLDER]
package main

import (
	"fmt"
	"os"

	"github.com/newgrf-go/newgrf/bench/internal/host"
	"github.com/newgrf-go/newgrf/grf"
)

func main() {
	if len(os.Args) != 2 && len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: replay GRF_FOLDER [BASE_SET PICTURE_FOLDER] < questions")
		os.Exit(2)
	}
	game := host.New(os.DirFS(os.Args[1]))
	if len(os.Args) == 4 {
		game.Base, game.Pictures = grf.Path(os.Args[2]), os.Args[3]
	}
	if err := game.Replay(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}
