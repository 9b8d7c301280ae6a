package source

import (
	"bytes"
	"crypto/md5"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/resolve"
)

func TestConfigForms(t *testing.T) {
	inFolder(t,
		"newgrf/Züge/my base.grf", fixture(t, "base"),
		"content_download/newgrf/4e474101-Add-on.tar", tarOf(t, "Add-on-1.0/Addon.grf", fixture(t, "addon")),
		"content_download/newgrf/broken.tar", "junk",
	)
	const clean = "[misc]\nnewgrf = 1\n\n[newgrf]\n4E474101|add-on-1.0/addon.grf = 1 4294967295\n\"Züge/my base.grf\" = \n\n[preset-mine]\nother.grf = \n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for form, text := range map[string]string{
		"as the game writes it": clean,
		"from Windows":          "\uFEFF" + with("\n", "\r\n", "/", `\`),
		"doubled backslashes":   with("/", `\\`),
		"UTF-16":                utf16,
		"old Mac line ends":     with("\n", "\r"),
		"decomposed":            with("ü", "u\u0308"),
		"upper case":            strings.ToUpper(clean),
		"typed":                 with(`"`, "", " = \n", "\n", "1 4294967295", "1,4294967295", "[newgrf]\n", " [newgrf] \n# a = b\n\t"),
		"with the tar's name":   with("4E474101|", "4e474101-add-on.tar/"),
		"moved":                 with("add-on-1.0/addon.grf", "gone.grf"),
	} {
		check(t, os.WriteFile("openttd.cfg", []byte(text), 0o666))
		files, err := Files("openttd.cfg")
		if err != nil {
			t.Errorf("%s: %v", form, err)
			continue
		}
		want := []any{
			[]string{"content_download/newgrf/4e474101-Add-on.tar/Add-on-1.0/Addon.grf: Add-on", "newgrf/Züge/my base.grf: Base"},
			[]uint32{1, 0xFFFFFFFF}, []uint32(nil),
		}
		if diff := cmp.Diff(want, []any{described(t, files), files[0].Params, files[1].Params}); diff != "" {
			t.Errorf("%s:\n%s", form, diff)
		}
	}
}

func TestConfigPicksTheReleaseAsTheGameDoes(t *testing.T) {
	older := []byte(fixture(t, "base"))
	newer := bytes.Replace(older, []byte("VRSN\x04\x00\x2A"), []byte("VRSN\x04\x00\x2B"), 1)
	inFolder(t, "newgrf/a.grf", string(older), "newgrf/b.grf", string(newer), "newgrf/c.grf", string(older)+"\x00")
	dataSection := 14 + int(older[10]) + int(older[11])<<8
	sum, unknown := fmt.Sprintf("%x", md5.Sum(older[:dataSection])), strings.Repeat("0", 32)
	for key, want := range map[string]string{
		"4E474201|" + sum + "|b.grf":        "a.grf",
		"4E474201|" + sum + "|c.grf":        "c.grf",
		"4E474201|" + unknown + "|a.grf":    "a.grf",
		"4E474201|" + unknown + "|gone.grf": "b.grf",
	} {
		check(t, os.WriteFile("openttd.cfg", []byte("[newgrf]\n"+key+" =\n"), 0o666))
		files, err := Files("openttd.cfg")
		check(t, err)
		if diff := cmp.Diff([]string{"newgrf/" + want + ": Base"}, described(t, files)); diff != "" {
			t.Errorf("%s:\n%s", key, diff)
		}
	}
}

func TestConfigErrors(t *testing.T) {
	inFolder(t)
	for text, want := range map[string]string{
		"[misc]\na.grf =": "it is not an openttd.cfg",
		"[\x00n\x00e\x00": "it is not text",
	} {
		write(t, "openttd.cfg", text)
		if _, err := Open("openttd.cfg"); err == nil || !strings.HasPrefix(err.Error(), "openttd.cfg: "+want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryMissingSetIsNamed(t *testing.T) {
	inFolder(t, "newgrf/a.grf", fixture(t, "base"))
	game, set := loadConfig(t, 0, "[newgrf]\nb.grf =\na.grf =\nZ\xFCge.grf =\n[newgrf-static]\nc.grf")
	want := []string{
		"openttd.cfg: line 2: b.grf is missing: it is not in newgrf, nor in the game's folders",
		"openttd.cfg: line 4: Z\uFFFDge.grf is missing, and its name is not UTF-8: save the file as UTF-8",
		"openttd.cfg: line 6: c.grf is missing: it is not in newgrf, nor in the game's folders",
	}
	if diff := cmp.Diff(want, warnings(game)); diff != "" || len(set.GRFs) != 1 || !set.GRFs[0].Active {
		t.Errorf("loaded %v\n%s", set.GRFs, diff)
	}
	files, err := Files("openttd.cfg")
	if len(files) != 1 || err == nil || err.Error() != strings.Join(want, "\n") {
		t.Errorf("Files gave %v and %v", files, err)
	}
}

func TestParametersAreReadAsTheGameDoes(t *testing.T) {
	set := fixture(t, "demo")
	inFolder(t, "newgrf/a.grf", set)
	for value, want := range map[string]string{
		"": "[] 0", `""`: "[] 0", "1": "[1] 0", "1, 2 3": "[1 2 3] 0", `"1 2"`: "[1 2] 0", "010": "[10] 0",
		"0x1": "[] 1", "1 two": "[] 1", "1,": "[] 1", "1,,2": "[] 1", "4294967296": "[] 1",
		strings.Repeat("1 ", 129): fmt.Sprint(slices.Repeat([]int{1}, 128), " 0"),
	} {
		game, set := loadConfig(t, 0, "[newgrf]\na.grf = "+value)
		if got := fmt.Sprint(set.GRFs[0].Params, len(game.Warnings)); got != want {
			t.Errorf("%q: got parameters and warnings %s, want %s", value, got, want)
		}
	}
	record, err := grf.Describe(grf.Bytes("a.grf", []byte(set)))
	if err != nil || len(record.Params) == 0 {
		t.Errorf("the set has no defaults to be left out: %v", err)
	}
}

func TestStaticSets(t *testing.T) {
	inFolder(t,
		"newgrf/a.grf", setOf("AAAA"),
		"newgrf/names.grf", setOf("NAME", "\x04\x00\x7F\x01\x00Renamed\x00", "\x04\x00\x7F\x01\xC8No such train\x00"),
		"newgrf/unsafe.grf", setOf("PLAY", takeTrain),
	)
	_, set := loadConfig(t, 0, "[newgrf-static]\nnames.grf\nunsafe.grf\n[newgrf]\na.grf")
	var got []any
	for _, record := range set.GRFs {
		got = append(got, record.Name, record.Active)
	}
	first := set.Catalog.VehicleType(0)
	got = append(got, first.Name, first.Scope, set.Catalog.VehicleType(256) == nil)
	if diff := cmp.Diff([]any{"AAAA", true, "NAME", true, "PLAY", false, "Renamed", resolve.Label(""), true}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLinkedFolders(t *testing.T) {
	inFolder(t, "elsewhere/set.tar", tarOf(t, "set/a.grf", fixture(t, "base")), "elsewhere/b.grf", fixture(t, "addon"), "newgrf/readme.txt", "")
	if err := errors.Join(os.Symlink("../elsewhere", "newgrf/linked"), os.Symlink("../newgrf", "elsewhere/back"), os.Symlink("nowhere", "newgrf/dead")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	write(t, "openttd.cfg", "[newgrf]\nlinked/b.grf\nlinked/set/a.grf")
	for _, path := range []string{"openttd.cfg", "newgrf"} {
		files, err := Files(path)
		check(t, err)
		if diff := cmp.Diff([]string{"newgrf/linked/b.grf: Add-on", "newgrf/linked/set.tar/set/a.grf: Base"}, described(t, files)); diff != "" {
			t.Errorf("%s:\n%s", path, diff)
		}
	}
}

func TestWaysOfInstallingTheGame(t *testing.T) {
	inFolder(t)
	home, _ := os.UserHomeDir()
	t.Setenv("ProgramFiles(x86)", filepath.Join(home, "Programs"))
	write(t, ".steam/steam/steamapps/libraryfolders.vdf", fmt.Sprintf("\"1\"\n{\n\t\"path\"\t\t%q\n}", filepath.Join(home, "disk")))
	for folder, system := range map[string]string{
		".local/share/Steam/steamapps/common/OpenTTD":                                  "linux",
		"disk/steamapps/common/OpenTTD":                                                "linux",
		".var/app/org.openttd.OpenTTD/data/openttd":                                    "linux",
		".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/OpenTTD": "linux",
		"snap/openttd/current/.local/share/openttd":                                    "linux",
		"Programs/Steam/steamapps/common/OpenTTD":                                      "windows",
		"Library/Application Support/Steam/steamapps/common/OpenTTD":                   "darwin",
	} {
		if !slices.Contains(gameFolders(system), filepath.Join(home, folder)) {
			t.Errorf("on %s, %s is not searched", system, folder)
		}
	}
	// Another player's files, as a Flatpak lays them out.
	write(t, "copy/config/openttd/openttd.cfg", "[newgrf]\na.grf")
	write(t, "copy/data/openttd/content_download/newgrf/a.grf", setOf("AAAA"))
	_, err := Files("copy/config/openttd/openttd.cfg")
	check(t, err)
}
