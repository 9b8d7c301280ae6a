package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/cmd/newgrf/internal/viewer"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/internal/statetext"
)

func init() { register(serveCommand) }

type serveFlags struct {
	chooseFlags
	sourceFlags
	draw drawFlags
	port uint16
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve [SET...]",
		Short: "Try vehicles and tiles out in a browser, which reloads when a set is rebuilt",
		Long: `Serve a page on which to build a consist, change its cargo, load, year, colours
and parameters, turn it, and see its looks and how each is arrived at. Stand it
on track or a curve, and nudge a sprite to find its offsets. Stations, track,
houses and other tiles are there too.

The page follows the files: rebuild a set and it shows the new one in the same
state. Only this computer can reach it. The flags give the state to start in.`,
		Example: `  newgrf serve
  newgrf serve build/trains.grf --consist "Loco, 3x Hopper" --port 8000`,
		RunE: f.run,
	}
	cmd.Flags().Uint16Var(&f.port, "port", 7447, "`port` to listen on; a free one is used if the default is taken, or for 0")
	f.addTo(cmd, stateFlagsBut()...)
	f.offerTiles(cmd)
	f.addSourcesTo(cmd)
	f.draw.addTo(cmd, &f.loadFlags, pixel.Zoom4x)
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.tryOnce(cmd, paths); err != nil {
		return err
	}
	listener, err := f.listen(cmd)
	if err != nil {
		return err
	}
	handler := viewer.New(f.config(cmd, paths))
	defer handler.Close()
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10}
	interrupted, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	go func() {
		<-interrupted.Done()
		server.Close()
	}()
	fmt.Fprintf(cmd.OutOrStdout(), "Open http://%v/ in a browser. Press Ctrl+C to stop.\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// tryOnce finds a mistyped path or flag now, when the page could only wait for a build that never comes.
func (f *serveFlags) tryOnce(cmd *cobra.Command, paths []string) error {
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	_, _, err = f.things(set)
	if err == nil && len(f.nfos)+len(f.nmls) > 0 {
		_, err = f.sources(cmd, set)
	}
	if err == nil && f.typed["consist"] != "" {
		_, _, err = f.state().Build(set.Catalog)
	}
	return err
}

func (f *serveFlags) listen(cmd *cobra.Command) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(f.port)))
	if err != nil && !cmd.Flags().Changed("port") {
		return net.Listen("tcp", "127.0.0.1:0")
	}
	return listener, err
}

func (f *serveFlags) config(cmd *cobra.Command, paths []string) viewer.Config {
	arguments := append([]string{}, paths...)
	for _, name := range []string{"climate", "game", "drive-on-left", "lang"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed {
			arguments = append(arguments, "--"+name+"="+flag.Value.String())
		}
	}
	for _, path := range f.nfos {
		arguments = append(arguments, "--nfo="+path)
	}
	for _, path := range f.nmls {
		arguments = append(arguments, "--nml="+path)
	}
	// The viewer sets the parameters itself, so that it can go on without one that a build has dropped.
	bare := f.loadFlags
	bare.params = nil
	return viewer.Config{
		Open: func() (*source.Game, error) { return bare.open(paths) }, Paths: paths,
		Params: f.params, NFOs: f.nfos, NMLs: f.nmls,
		Drawing: f.draw.options, Vehicles: f.patterns, Start: statetext.Query(f.state()), Arguments: arguments,
	}
}
