// Package examples_test holds the examples to what a user does with them: copy one and build it.
package examples_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestExamplesCompileInAnotherModule(t *testing.T) {
	const library = "github.com/newgrf-go/newgrf"
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	module := t.TempDir()
	err = os.CopyFS(module, os.DirFS("."))
	// With the library's own requirements, nothing needs to be downloaded.
	for _, name := range []string{"go.mod", "go.sum"} {
		data, readErr := os.ReadFile(filepath.Join(root, name))
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(module, name), data, 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"mod", "edit", "-module=example.com/game", "-require=" + library + "@v0.0.0", "-replace=" + library + "=" + root},
		{"vet", "./..."},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env = module, append(os.Environ(), "GOWORK=off")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}
}
