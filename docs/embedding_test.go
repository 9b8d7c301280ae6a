package docs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"text/template"

	// The program uses these, so a change to them must outdate a cached result.
	_ "github.com/newgrf-go/newgrf/grf/source"
	_ "github.com/newgrf-go/newgrf/render/atlas"
)

var goBlock = regexp.MustCompile("(?ms)^```go\r?\n(.*?)^```")

// The page's Go blocks go, in order, into a program that supplies what they leave out and checks what they do.
func TestTheEmbeddingPageRuns(t *testing.T) {
	page, err := os.ReadFile("embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := goBlock.FindAllSubmatchIndex(page, -1)
	// The template names each block by some of its text, so that a new one cannot slip into another's place.
	nextBlock := func(holding string) (string, error) {
		if len(blocks) == 0 {
			return "", fmt.Errorf("the page has no block left to hold %q", holding)
		}
		start, end := blocks[0][2], blocks[0][3]
		blocks = blocks[1:]
		code, line := string(page[start:end]), 1+strings.Count(string(page[:start]), "\n")
		if !strings.Contains(code, holding) {
			return "", fmt.Errorf("the block at line %d does not hold %q", line, holding)
		}
		return fmt.Sprintf("\n//line embedding.md:%d\n%s", line, code), nil
	}
	frame, err := template.New("embedding.go.tmpl").Funcs(template.FuncMap{"fragment": nextBlock}).ParseFiles("testdata/embedding.go.tmpl")
	if err != nil {
		t.Fatal(err)
	}
	var program strings.Builder
	if err := frame.Execute(&program, nil); err != nil {
		t.Fatal(err)
	}
	if len(blocks) > 0 {
		t.Fatalf("testdata/embedding.go.tmpl leaves out the page's last %d blocks", len(blocks))
	}

	scratch := t.TempDir()
	source := filepath.Join(scratch, "main.go")
	if err := os.WriteFile(source, []byte(program.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "go", "run", source, "../testdata/grf/demo.grf", scratch).CombinedOutput()
	if err != nil || string(output) != "all checked\n" {
		t.Fatalf("%v\n%s", err, output)
	}
}
