package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture returns a GRF. Those used here call themselves Base, Add-on and Victim.
func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/grf/" + name + ".grf")
	check(t, err)
	return string(data)
}

// The helpers below take names and contents in turn.

func tarOf(t *testing.T, files ...string) string {
	t.Helper()
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for ; len(files) > 0; files = files[2:] {
		check(t, w.WriteHeader(&tar.Header{Name: files[0], Size: int64(len(files[1]))}))
		_, err := w.Write([]byte(files[1]))
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

func zipOf(t *testing.T, files ...string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for ; len(files) > 0; files = files[2:] {
		f, err := w.Create(files[0])
		check(t, err)
		_, err = f.Write([]byte(files[1]))
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

// inFolder writes files to a new folder, and makes it the current one and the player's home.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	home := t.TempDir()
	t.Chdir(home)
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_HOME", "")
	for ; len(files) > 0; files = files[2:] {
		write(t, files[0], files[1])
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(name), 0o777))
	check(t, os.WriteFile(name, []byte(text), 0o666))
}

func gzipped(t *testing.T, data string) string {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(data))
	check(t, errors.Join(err, w.Close()))
	return out.String()
}

// described reads each file, and returns "path: name".
func described(t *testing.T, files []grf.File) (lines []string) {
	t.Helper()
	for _, f := range files {
		record, err := grf.Describe(f)
		check(t, err)
		lines = append(lines, filepath.ToSlash(f.Name)+": "+record.Name)
	}
	return lines
}

func TestFiles(t *testing.T) {
	base, addon := fixture(t, "base"), fixture(t, "addon")
	download := tarOf(t, "Set-1.0/readme.txt", "hello", "Set-1.0/set.grf", base)
	inFolder(t,
		"Züge und Wagen.GRF", base,
		"no extension", base,
		"1234-Set.TAR", download,
		"set.tar.gz", gzipped(t, download),
		"mac.zip", zipOf(t, "b.grf", base, "__MACOSX/._b.grf", "junk", "A.Grf", addon),
		"windows.zip", zipOf(t, `sets\b.grf`, base, "../../up.grf", addon),
		"nested.zip", zipOf(t, "set.tar", download),
		"folder/z.grf", base, "folder/.git/old.grf", "junk", "folder/sub/set.tar", tarOf(t, "./a.grf", addon),
	)
	for path, want := range map[string][]string{
		"Züge und Wagen.GRF": {"Züge und Wagen.GRF: Base"},
		"no extension":       {"no extension: Base"},
		`folder\z.grf`:       {"folder/z.grf: Base"},
		"1234-Set.TAR":       {"1234-Set.TAR/Set-1.0/set.grf: Base"},
		"set.tar.gz":         {"set.tar.gz/Set-1.0/set.grf: Base"},
		"mac.zip":            {"mac.zip/A.Grf: Add-on", "mac.zip/b.grf: Base"},
		"windows.zip":        {"windows.zip/sets/b.grf: Base", "windows.zip/up.grf: Add-on"},
		"nested.zip":         {"nested.zip/set.tar/Set-1.0/set.grf: Base"},
		"folder":             {"folder/sub/set.tar/a.grf: Add-on", "folder/z.grf: Base"},
	} {
		files, err := Files(path)
		check(t, err)
		if diff := cmp.Diff(want, described(t, files)); diff != "" {
			t.Errorf("%s:\n%s", path, diff)
		}
	}
}

func TestAFolderGivesTheNewestRelease(t *testing.T) {
	older := fixture(t, "base")
	newer := strings.Replace(older, "VRSN\x04\x00\x2A", "VRSN\x04\x00\x2B", 1)
	inFolder(t, "sets/a.grf", older, "sets/b.tar", tarOf(t, "b.grf", newer), "sets/c.grf", fixture(t, "addon"), "sets/d.grf", newer)
	game, err := Open("sets")
	check(t, err)
	want := [][]string{{"sets/b.tar/b.grf: Base", "sets/c.grf: Add-on"}, {
		"sets/a.grf (version 42) is left out, since sets/b.tar/b.grf (version 43) is the same set",
		"sets/d.grf (version 43) is left out, since sets/b.tar/b.grf (version 43) is the same set",
	}}
	if diff := cmp.Diff(want, [][]string{described(t, game.Files), warnings(game)}); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsNoGRFIsNamed(t *testing.T) {
	const countBytes = 7
	dot := rawgrf.Real(rawgrf.Image{Info: rawgrf.Index, Width: 1, Height: 1, Data: []byte{1}})
	archive := tarOf(t, "a.grf", fixture(t, "base"))
	for want, text := range map[string]string{
		"7-Zip archive: unpack": "7z\xBC\xAF\x27\x1C\x00\x04", "RAR": "Rar!\x1A\x07\x00", "xz": "\xFD7zXZ\x00",
		"gzip": gzipped(t, archive), "end its name in .zip": zipOf(t, "a.grf", ""), "it is a tar": archive,
		"saved game": "OTTX\x01\x2E", "nmlc": "// Trains\ngrf {\n", "web page": "\n<!DOCTYPE html>", "base set (--base)": "; a set\n[metadata]\n",
		"part of a base graphics set": string(rawgrf.File(1, slices.Repeat([]rawgrf.Sprite{dot}, 20)...)[countBytes:]),
	} {
		_, err := grf.Load(grf.Options{}, grf.Bytes("given", []byte(text)))
		if !errors.Is(err, container.ErrNotGRF) || !strings.HasPrefix(err.Error(), "given: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBadArchivesAreNamed(t *testing.T) {
	base := fixture(t, "base")
	archive, zipped := tarOf(t, "a.grf", base), zipOf(t, "a.grf", base)
	inFolder(t,
		"empty.tar", "", "cut.tar", archive[:2000], "page.tar", strings.Repeat("<html>", 200),
		"cut.zip", zipped[:len(zipped)/2], "flipped.zip", zipped[:200]+"?"+zipped[201:],
		"cut.tgz", gzipped(t, archive)[:300], "docs.zip", zipOf(t, "readme.txt", ""), "seven.zip", zipOf(t, "a.7z", ""),
		"deep.zip", zipOf(t, "a.zip", zipOf(t, "b.zip", zipped)),
	)
	for path, want := range map[string]string{
		"empty.tar":   "the file is empty",
		"cut.tar":     "the archive is cut off",
		"page.tar":    "the archive is damaged",
		"cut.zip":     "the archive is damaged, cut off",
		"flipped.zip": "a.grf: ",
		"cut.tgz":     "a.grf: the archive is cut off",
		"docs.zip":    "there is no .grf file in it",
		"seven.zip":   "there is no .grf file in it, and " + filepath.FromSlash("seven.zip/a.7z") + " is a kind of archive that cannot be read",
		"deep.zip":    "there is no .grf file in it",
	} {
		if _, err := Files(path); err == nil || !strings.HasPrefix(err.Error(), path+": "+want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	if _, err := Files("missing.tar"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing.tar: got %v", err)
	}
}

func TestLimits(t *testing.T) {
	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "a.grf", Method: zip.Deflate, UncompressedSize64: 1 << 50})
	check(t, errors.Join(err, w.Close()))
	var many []string
	for range limits.Files.Max + 1 {
		many = append(many, "a.grf", "")
	}
	inFolder(t,
		"bomb.zip", bomb.String(),
		"many.tar", tarOf(t, many...),
		"large.cfg", strings.Repeat("\n", int(limits.ConfigBytes.Max)+1),
		"bomb.tgz", gzipped(t, tarOf(t, "a.grf", strings.Repeat("a", 1<<20))),
		"name.tar", tarOf(t, strings.Repeat("a", 5000), ""),
		"index.zip", zipOf(t, many...),
		"crowd.tar", tarOf(t, append(many, many...)...),
	)
	// The real limits would take too long to reach.
	defer func(bytes, entries, index limits.Limit) {
		limits.ArchiveBytes, limits.ArchiveEntries, limits.ZipIndexBytes = bytes, entries, index
	}(limits.ArchiveBytes, limits.ArchiveEntries, limits.ZipIndexBytes)
	limits.ArchiveBytes.Max, limits.ArchiveEntries.Max, limits.ZipIndexBytes.Max = 1<<16, 300, 8<<10
	for path, want := range map[string]limits.Limit{
		"bomb.zip": limits.ArchiveBytes, "bomb.tgz": limits.ArchiveBytes, "crowd.tar": limits.ArchiveEntries,
		"many.tar": limits.Files, "large.cfg": limits.ConfigBytes, "name.tar": limits.ArchiveName, "index.zip": limits.ZipIndexBytes,
	} {
		_, err := Files(path)
		if got, ok := errors.AsType[*limits.Error](err); !ok || got.Limit != want {
			t.Errorf("%s: got %v, want the limit of %s", path, err, want.Of)
		}
	}
}

func TestBase(t *testing.T) {
	// The loader's complaint about the main file shows that it has found its way there.
	small, manifest := fixture(t, "windows"), "\uFEFF[files]\r\nbase = \"MAIN.grf\"\r\n[origin]\r\nbase = ask for it\r\n"
	archive := tarOf(t, "gfx/set.obg", manifest, "gfx/main.grf", small)
	inFolder(t,
		"baseset/a.obg", "[files]\nbase = absent.grf\n", "baseset/other.grf", small,
		"baseset/gfx/set.obg", manifest, "baseset/gfx/main.grf", small,
		"gfx.tar", archive, "gfx.zip", zipOf(t, "gfx.tar", archive), "none.tar", tarOf(t, "a.grf", small),
	)
	for path, want := range map[string]string{
		"baseset": "baseset/gfx/set.obg", "baseset/gfx/set.obg": "baseset/gfx/set.obg",
		"gfx.tar": "gfx.tar/gfx/set.obg", "gfx.zip": "gfx.zip/gfx.tar/gfx/set.obg",
	} {
		base, err := Base(path)
		check(t, err)
		_, err = grf.Load(grf.Options{Base: base})
		if filepath.ToSlash(base.Name) != want || err == nil || !strings.Contains(err.Error(), "main.grf: it has only") {
			t.Errorf("%s: got %s and %v, want %s", path, base.Name, err, want)
		}
	}
	if _, err := Base("none.tar"); err == nil {
		t.Error("an archive with no .obg was accepted")
	}
}
