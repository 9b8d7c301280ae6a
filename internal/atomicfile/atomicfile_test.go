package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/atomicfile"
)

func checkFolder(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	got := map[string]string{}
	for _, entry := range entries {
		data, readErr := os.ReadFile(filepath.Join(dir, entry.Name()))
		got[entry.Name()], err = string(data), errors.Join(err, readErr)
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func writing(text string, then error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, then)
	}
}

func TestWholeOrNotAtAll(t *testing.T) {
	dir, failure := t.TempDir(), errors.New("half way")
	for _, step := range []struct {
		text string
		err  error
		want map[string]string
	}{
		{"fir", failure, map[string]string{}},
		{"first", nil, map[string]string{"out": "first"}},
		{"sec", failure, map[string]string{"out": "first"}},
		{"", nil, map[string]string{"out": ""}},
	} {
		if err := atomicfile.Write(filepath.Join(dir, "out"), writing(step.text, step.err)); !errors.Is(err, step.err) {
			t.Errorf("writing %q: %v", step.text, err)
		}
		checkFolder(t, dir, step.want)
	}
}

func TestKeepsLinkAndPermissions(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Symlink(file, link)); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	before, _ := os.Stat(file)
	if err := atomicfile.WriteBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	checkFolder(t, dir, map[string]string{"file": "new", "link": "new"})
	if after, _ := os.Stat(file); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "out")} {
		if err := atomicfile.WriteBytes(path, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path) {
			t.Errorf("got %v", err)
		}
	}
}
