package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/newgrf-go/newgrf/bench/internal/host"
	"github.com/newgrf-go/newgrf/bench/internal/judge"
)

const fixtures = "../../testdata/grf"

// The answers were recorded from OpenTTD 13.0 and 15.1, and each trace says which; testdata/grf/README.md says how.
func TestEveryAnswerIsTheGames(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(fixtures, "*.jsonl.gz"))
	if len(paths) == 0 {
		t.Fatal("no traces in", fixtures)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			trace, err := judge.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			game := host.New(os.DirFS(fixtures))
			game.TimeEach = 0
			var answers bytes.Buffer
			if err := game.Replay(trace.Questions(), &answers); err != nil {
				t.Fatal(err)
			}
			defer game.Set.Close()
			score, err := trace.Mark(answers.Bytes())
			if err != nil {
				t.Fatal(err)
			}
			for _, wrong := range score.Wrong[:min(len(score.Wrong), 5)] {
				t.Error(wrong)
			}
		})
	}
}
