package main

import (
	"bytes"
	"image/gif"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"newgrf": main}) }

// TestScripts runs testdata/script, where $GRF is the folder of fixtures.
func TestScripts(t *testing.T) {
	fixtures, err := filepath.Abs("../../testdata/grf")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GRF", fixtures)
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command idles for a second
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "cut": cut, "assemble": assemble, "picture": picture, "film": film, "pictures": pictures},
	})
}

// status N COMMAND... runs a command and requires that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != args[0] && got != "exit status "+args[0] {
		ts.Fatalf("want status %s, got %s", args[0], got)
	}
}

// cut FROM BYTES TO copies the start of a file.
func cut(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(ts.ReadFile(args[0]))[:n], 0o666))
}

// picture FILE requires a whole PNG.
func picture(ts *testscript.TestScript, _ bool, args []string) {
	_, err := png.Decode(bytes.NewReader([]byte(ts.ReadFile(args[0]))))
	ts.Check(err)
}

// film FILE moving|still clear|opaque requires such a GIF, with the length of a whole loop.
func film(ts *testscript.TestScript, _ bool, args []string) {
	loop, err := gif.DecodeAll(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	length := 0
	for _, delay := range loop.Delay {
		length += delay
	}
	got := []any{len(loop.Image) > 1, loop.Image[0].Opaque(), length}
	if diff := cmp.Diff([]any{args[1] == "moving", args[2] == "opaque", 384}, got); diff != "" {
		ts.Fatalf("moving, opaque and length: %s", diff)
	}
}

// pictures FOLDER requires a roster's page to show just the pictures that it has, each a whole PNG.
func pictures(ts *testscript.TestScript, _ bool, args []string) {
	shown := regexp.MustCompile(`roster-pictures/[^"]+`).FindAllString(ts.ReadFile(args[0]+"/index.html"), -1)
	stored, err := fs.Glob(os.DirFS(ts.MkAbs(args[0])), "roster-pictures/*")
	ts.Check(err)
	if diff := cmp.Diff(stored, slices.Compact(slices.Sorted(slices.Values(shown)))); diff != "" || len(stored) == 0 {
		ts.Fatalf("stored and shown: %s", diff)
	}
	for _, name := range stored {
		picture(ts, false, []string{args[0] + "/" + name})
	}
}

func TestSafe(t *testing.T) {
	got := []string{safe("a\x1b[2J\u009b\u202eb\tc\r\nü\xff"), safeLines("one\r\n\ntwo\x07\n", "  ")}
	want := []string{"a\uFFFD[2J\uFFFD\uFFFDb c  ü\uFFFD", "one\n\n  two\uFFFD"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
