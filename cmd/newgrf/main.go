// Command newgrf draws and describes the vehicles in OpenTTD NewGRFs.
// docs/command.md is its manual.
//
// This package holds only flags and printing. A command is a file that calls
// register, and takes what it needs from loadFlags, chooseFlags and drawFlags.
package main

//go:generate go run . render -o ../../docs/demo.png

import (
	"errors"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// Exit statuses, as diff and grep have them.
const (
	statusOK      = 0
	statusFound   = 1 // the command ran, and found a fault or a difference
	statusTrouble = 2 // it could not run
)

// errFound ends a command with statusFound, once it has printed what it found.
var errFound = errors.New("found something")

var commands []func() *cobra.Command

// register adds a command. Call it from an init function.
func register(command func() *cobra.Command) { commands = append(commands, command) }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	// The collector would let the heap of a large set or a long search double.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(768 << 20)
	}
	root := rootCommand()
	root.SetArgs(args)
	switch cmd, err := root.ExecuteC(); {
	case err == nil:
		return statusOK
	case errors.Is(err, errFound):
		return statusFound
	default:
		warn(cmd, "%v", err)
		return statusTrouble
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "newgrf",
		Short: "Draw and examine OpenTTD NewGRFs",
		Long: `newgrf draws and examines the vehicles, track and buildings in OpenTTD NewGRFs,
without the game.

A SET is a .grf file; a .tar, .zip or folder of them; or an openttd.cfg, for its
list of sets. Several are loaded in order. With none, a demo set is used.`,
		Example: `  newgrf render -o demo.png
  newgrf list trains.tar
  newgrf render trains.grf --consist "Loco, 3x Hopper:coal:50%" -o train.png`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = info.Main.Version
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return errors.Join(err, errors.New("see "+cmd.CommandPath()+" --help"))
	})
	for _, command := range commands {
		cmd := command()
		cmd.Flags().SortFlags = false
		root.AddCommand(cmd)
	}
	return root
}
