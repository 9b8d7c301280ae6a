package docs_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/newgrf-go/newgrf/"

func TestTheDiagramMatchesTheImports(t *testing.T) {
	page, err := os.ReadFile("architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]int{}
	list := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.ImportPath}} {{join .Deps \" \"}}")
	for row, line := range strings.Split(strings.Split(string(page), "```")[1], "\n") {
		for _, name := range strings.Fields(line) {
			rows[module+name], list.Args = row, append(list.Args, module+name)
		}
	}
	out, err := list.Output()
	if err != nil || len(rows) == 0 {
		t.Fatalf("listing %d packages: %v", len(rows), err)
	}
	for line := range strings.Lines(string(out)) {
		names := strings.Fields(line)
		for _, imported := range names[1:] {
			if row, shown := rows[imported]; shown && row <= rows[names[0]] {
				t.Errorf("%s imports %s, which is not below it", names[0], imported)
			}
		}
	}
}
