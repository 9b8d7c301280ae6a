package atlas_test

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/render/atlas"
)

func put(t *testing.T, dir string, files map[string][]byte) {
	t.Helper()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func filesOf(t *testing.T, options atlas.Options) map[string][]byte {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, options)
	return readFolder(t, dir)
}

func checkFolder(t *testing.T, dir string, want map[string][]byte) {
	t.Helper()
	if got := readFolder(t, dir); !cmp.Equal(want, got, cmp.Comparer(bytes.Equal)) {
		t.Errorf("the folder has %v, want %v with their contents", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func TestASmallerAtlasReplacesOnlyTheOldOne(t *testing.T) {
	dir, old := t.TempDir(), filesOf(t, atlas.Options{PageSize: 100})
	others := map[string][]byte{
		"notes.txt": []byte("mine"), "atlas-99.png": []byte("mine"), "atlas-98.json": []byte(`{"meta":{"app":"another"}}`),
		"atlas-backup.json": old["atlas-0.json"], "atlas-backup.png": old["atlas-0.png"],
	}
	for name := range old {
		if strings.HasPrefix(name, "atlas-2") {
			delete(old, name) // a gap does not hide the later pages
		}
	}
	put(t, dir, old)
	put(t, dir, others)
	write(t, dir, atlas.Options{})
	maps.Copy(others, filesOf(t, atlas.Options{}))
	checkFolder(t, dir, others)
}

func TestAnotherFileWithAPagesNameIsKept(t *testing.T) {
	catalog, source := newSet(t)
	a := must(atlas.Build(catalog, source, atlas.Options{}))(t)
	for _, name := range []string{"atlas-0.json", "atlas-0.png", "atlas-0-mask.png", "recolours.png", "vehicle-index.json"} {
		dir, mine := t.TempDir(), map[string][]byte{name: []byte("mine")}
		put(t, dir, mine)
		if err := a.Write(dir); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
		checkFolder(t, dir, mine)
	}
}

// The folders are as a Save that is killed leaves them, after each of its steps.
func TestAKilledSaveLeavesTheOldAtlasOrTheNew(t *testing.T) {
	old, latest := filesOf(t, atlas.Options{PageSize: 160}), filesOf(t, atlas.Options{PageSize: 256})
	names := slices.Sorted(maps.Keys(latest))
	for step := range 2*len(names) + 1 {
		dir, left, want := t.TempDir(), maps.Clone(old), latest
		for i, name := range names {
			switch moved := step - len(names); {
			case moved < 0:
				want = old
				if i <= step {
					left[".atlas-partial/"+name] = latest[name][:10]
				}
			case i < moved:
				left[name] = latest[name]
			default:
				left[".atlas-complete/"+name] = latest[name]
			}
		}
		put(t, dir, left)
		index := must(atlas.Open(os.DirFS(dir)))(t)
		pictures := slices.Concat(index.Textures, index.Masks, []string{index.Recolours})
		if len(pictures)+len(index.Textures)+1 != len(want) { // each page's index, and the vehicles'
			t.Errorf("step %d: the atlas has %v", step, pictures)
		}
		for _, name := range pictures {
			if !bytes.Equal(must(fs.ReadFile(os.DirFS(dir), name))(t), want[filepath.Base(name)]) {
				t.Errorf("step %d: %s is of the other atlas", step, name)
			}
		}
		write(t, dir, atlas.Options{PageSize: 256})
		checkFolder(t, dir, latest)
	}
}
