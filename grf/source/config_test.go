package source

import (
	"bytes"
	"crypto/md5"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestConfigForms(t *testing.T) {
	inFolder(t,
		"newgrf/Züge/my base.grf", fixture(t, "base"),
		"game/content_download/newgrf/4e474101-Add-on.tar", tarOf(t, "Add-on-1.0/Addon.grf", fixture(t, "addon")),
		"game/content_download/newgrf/broken.tar", "junk",
	)
	const clean = "[misc]\nnewgrf = 1\n\n[newgrf]\n4E474101|add-on-1.0/addon.grf = 1 4294967295\n\"Züge/my base.grf\" = \n\n[newgrf-static]\nother.grf = \n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for form, text := range map[string]string{
		"as the game writes it": clean,
		"from Windows":          "\uFEFF" + with("\n", "\r\n", "/", `\`),
		"UTF-16":                utf16,
		"old Mac line ends":     with("\n", "\r"),
		"decomposed":            with("ü", "u\u0308"),
		"upper case":            strings.ToUpper(clean),
		"typed":                 with(`"`, "", " = \n", "\n", "1 4294967295", "0x1,-1 ; a note", "[newgrf]\n", " [newgrf] \n# a = b\n\t"),
		"with the tar's name":   with("4E474101|", "4e474101-add-on.tar/"),
		"moved":                 with("add-on-1.0/addon.grf", "gone.grf"),
	} {
		check(t, os.WriteFile("openttd.cfg", []byte(text), 0o666))
		files, err := FromConfig("openttd.cfg", "game")
		if err != nil {
			t.Errorf("%s: %v", form, err)
			continue
		}
		want := []any{
			[]string{"game/content_download/newgrf/4e474101-Add-on.tar/Add-on-1.0/Addon.grf: Add-on", "newgrf/Züge/my base.grf: Base"},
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
		files, err := FromConfig("openttd.cfg")
		check(t, err)
		if diff := cmp.Diff([]string{"newgrf/" + want + ": Base"}, described(t, files)); diff != "" {
			t.Errorf("%s:\n%s", key, diff)
		}
	}
}

func TestConfigErrors(t *testing.T) {
	inFolder(t, "newgrf/a.grf", fixture(t, "base"))
	for text, want := range map[string]string{
		"[misc]\na.grf =":                               "it lists no sets under [newgrf]",
		"[newgrf]\na.grf =\n\nb.grf =":                  "line 4: b.grf is not in newgrf",
		"[newgrf]\na.grf = 1 two":                       `line 2: parameter "two" is not`,
		"[newgrf]\na.grf = 4294967296":                  `line 2: parameter "4294967296" is not`,
		"[newgrf]\na.grf =" + strings.Repeat(" 1", 129): "line 2: a set takes at most 128",
		"[newgrf]\nZ\xFCge.grf =":                       "line 2: the name Z\uFFFDge.grf is not UTF-8",
		"[\x00n\x00e\x00":                               "it is not text",
	} {
		check(t, os.WriteFile("openttd.cfg", []byte(text), 0o666))
		if _, err := FromConfig("openttd.cfg"); err == nil || !strings.HasPrefix(err.Error(), "openttd.cfg: "+want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
