package ebitengine_test

import (
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/ebitengine"
	"github.com/newgrf-go/newgrf/ebitengine/internal/gametest"
	"github.com/newgrf-go/newgrf/resolve"
)

// The page marks the blocks that need this module, which the library's own test of it passes over.
func TestTheEmbeddingPageQuotesTheExample(t *testing.T) {
	text := func(path string) string { return strings.ReplaceAll(string(must(os.ReadFile(path))(t)), "\r", "") }
	blocks := regexp.MustCompile("(?ms)^```go ebitengine\n(.*?)^```").FindAllStringSubmatch(text("../docs/embedding.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no block for this module")
	}
	for _, block := range blocks {
		if !strings.Contains(text("example_test.go"), block[1]) {
			t.Errorf("example_test.go does not hold:\n%s", block[1])
		}
	}
}

func TestTheExampleDrawsAndPicks(t *testing.T) {
	g, cursor := newGame(), ebitengine.Cursor()
	screen := ebiten.NewImageWithOptions(image.Rect(-100, -100, 100, 100).Add(cursor), nil)
	engine := g.fleet.Consist(0).Front()
	g.view.LookAt(resolve.Position{Z: 4})
	for _, want := range []*resolve.Vehicle{nil, engine} { // there is nothing to pick until it is drawn
		check(t, g.Update())
		if g.pointed != want {
			t.Errorf("the cursor points at %p, want %p", g.pointed, want)
		}
		g.Draw(screen)
	}
	if gametest.Pixels(screen).RGBAAt(cursor.X, cursor.Y).A != 0xFF {
		t.Error("nothing is drawn under the cursor")
	}
}

func TestTheGameCompilesInAnotherModule(t *testing.T) {
	const library = "github.com/newgrf-go/newgrf"
	here, module := must(filepath.Abs("."))(t), t.TempDir()
	err := os.CopyFS(module, os.DirFS("examples/game"))
	// With this module's own requirements, nothing needs to be downloaded.
	for _, name := range []string{"go.mod", "go.sum"} {
		err = errors.Join(err, os.WriteFile(filepath.Join(module, name), must(os.ReadFile(name))(t), 0o666))
	}
	check(t, err)
	for _, args := range [][]string{
		{"mod", "edit", "-module=example.com/game", "-require=" + library + "/ebitengine@v0.0.0",
			"-replace=" + library + "/ebitengine=" + here, "-replace=" + library + "=" + filepath.Dir(here)},
		{"build", "-o", os.DevNull, "."},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env = module, append(os.Environ(), "GOWORK=off")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}
}
