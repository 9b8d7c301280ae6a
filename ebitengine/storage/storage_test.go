package storage_test

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/newgrf-go/newgrf/ebitengine/storage"
)

func TestReadGivesWhatWasLastWritten(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	const name = "my game/säve"
	if _, err := storage.Read(name); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before any Write: %v", err)
	}
	for _, want := range []string{"\x00\xFF first", "next", ""} {
		if err := storage.Write(name, []byte(want)); err != nil {
			t.Fatal(err)
		}
		if got, err := storage.Read(name); string(got) != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
	for _, bad := range []string{"", ".", "../saved", "/saved", "game//saved"} {
		_, err := storage.Read(bad)
		if err2 := storage.Write(bad, nil); !errors.Is(err, fs.ErrInvalid) || !errors.Is(err2, fs.ErrInvalid) {
			t.Errorf("%q: got %v and %v", bad, err, err2)
		}
	}
}
