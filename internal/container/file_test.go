package container_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

func open(data []byte) (*container.File, error) {
	return container.Open("set.grf", bytes.NewReader(data), int64(len(data)))
}

func mustOpen(t *testing.T, data []byte) *container.File {
	t.Helper()
	f, err := open(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

var (
	picture = rawgrf.Image{Info: rawgrf.Index, X: -3, Y: 4, Width: 3, Height: 2, Data: []byte{1, 2, 3, 4, 5, 6}}
	sprites = []rawgrf.Sprite{{Pseudo: []byte("one")}, rawgrf.Real(picture), {Pseudo: []byte("three")}}
)

func TestBothContainersHoldTheSameSprites(t *testing.T) {
	for version, offset := range map[int]int64{1: 7, 2: 24} {
		f := mustOpen(t, rawgrf.File(version, sprites...))
		if f.Version != version || f.Len() != 4 || f.Offset(1) != offset {
			t.Errorf("container %d: Version %d, Len %d, Offset(1) %d", version, f.Version, f.Len(), f.Offset(1))
		}
		pseudo := map[int]string{}
		for n := -1; n <= f.Len(); n++ {
			if data, ok := f.Pseudo(n); ok {
				pseudo[n] = string(data)
			}
		}
		if diff := cmp.Diff(map[int]string{0: "\x03\x00\x00\x00", 1: "one", 3: "three"}, pseudo); diff != "" {
			t.Errorf("container %d (-want +got):\n%s", version, diff)
		}
		images, err := f.Images(2, new(container.Buffer))
		want := []container.Image{{Channels: container.Index, X: -3, Y: 4, Width: 3, Height: 2, Size: 6, Packed: []byte{6, 1, 2, 3, 4, 5, 6}}}
		if diff := cmp.Diff(want, images, cmpopts.IgnoreUnexported(container.Image{})); diff != "" || err != nil {
			t.Errorf("container %d: %v (-want +got):\n%s", version, err, diff)
		}
	}
}

func TestSpritesLargerThanTheWindow(t *testing.T) {
	long := bytes.Repeat([]byte("0123456"), 9000)
	large := rawgrf.Image{Info: rawgrf.Index, Width: 252, Height: 250, Data: long}
	for version := 1; version <= 2; version++ {
		f := mustOpen(t, rawgrf.File(version, rawgrf.Real(large), rawgrf.Sprite{Pseudo: long}))
		if got, _ := f.Pseudo(2); !bytes.Equal(got, long) {
			t.Errorf("container %d: the long pseudo-sprite came back changed", version)
		}
	}
}

func TestStoredSizeInContainer1(t *testing.T) {
	img := rawgrf.Image{Info: rawgrf.StoredSize, Width: 17, Height: 1, Packed: []byte{1, 7, 0x80, 1}}
	f := mustOpen(t, rawgrf.File(1, rawgrf.Real(img), sprites[0]))
	var buf container.Buffer
	images, err := f.Images(1, &buf)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := images[0].Unpack(&buf); !bytes.Equal(got, bytes.Repeat([]byte{7}, 17)) || f.Len() != 3 {
		t.Errorf("got %v, %v, and %d sprites", got, err, f.Len())
	}
}

func TestOpenBaseNeedsNoCount(t *testing.T) {
	data := rawgrf.File(1, rawgrf.Real(picture))[7:]
	if _, err := open(data); !errors.Is(err, container.ErrNotGRF) {
		t.Errorf("Open: %v", err)
	}
	f, err := container.OpenBase("base.grf", bytes.NewReader(data), int64(len(data)))
	if err != nil || f.Len() != 1 {
		t.Errorf("OpenBase: %v, %v", f, err)
	}
}

func TestRefusals(t *testing.T) {
	v1, v2 := rawgrf.File(1, sprites...), rawgrf.File(2, sprites...)
	patch := func(data []byte, at int, with ...byte) []byte {
		return slices.Replace(slices.Clone(data), at, at+len(with), with...)
	}
	for _, test := range []struct {
		data []byte
		want string
	}{
		{nil, "set.grf: the file is empty"},
		{[]byte("<!doctype html>"), "set.grf: not a GRF file: it does not begin with a sprite count"},
		{v1[:20], "set.grf: sprite 2 at byte 13: the file is cut off"},
		{v2[:len(v2)-6], "set.grf: sprite 2 at byte 55: the file is cut off"},
		{patch(v2, 24, 0xFF, 0xFF, 0xFF, 0xFF), "set.grf: sprite 1 at byte 24: the file is cut off"},
		{patch(v2, 14, 1), "set.grf: damaged data: unknown compression method 1"},
		{patch(v2, 10, 3), "set.grf: damaged data: the sprite section starts at byte 17, inside the actions"},
		{patch(v1, 13, 7), "set.grf: sprite 2 at byte 13: damaged data: an image of 7 bytes has no room for its header"},
		{patch(v1, 23, 7), "set.grf: sprite 2 at byte 13: damaged data: a run of packed bytes passes the end of the image"},
	} {
		_, err := open(test.data)
		if _, typed := errors.AsType[*container.Error](err); !typed || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	for version := 1; version <= 2; version++ {
		data := rawgrf.File(version, sprites...)
		for size := 1; size < len(data); size++ {
			want := container.ErrCutOff
			if version == 1 && size == len(data)-2 {
				want = nil // only the closing zero is missing
			}
			if _, err := open(data[:size]); !errors.Is(err, want) {
				t.Errorf("container %d cut to %d bytes: %v", version, size, err)
			}
		}
	}
}

func TestOversizedFileIsNotRead(t *testing.T) {
	_, err := container.Open("huge.grf", nil, limits.FileBytes.Max+1)
	if _, ok := errors.AsType[*limits.Error](err); !ok {
		t.Errorf("got %v", err)
	}
}

func FuzzOpen(f *testing.F) {
	rawgrf.Seed(f, "../../testdata/grf")
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := open(data)
		if err != nil {
			if _, ok := errors.AsType[*container.Error](err); !ok {
				t.Fatalf("untyped error: %v", err)
			}
			return
		}
		var buf container.Buffer
		for n := range file.Len() {
			if pseudo, ok := file.Pseudo(n); ok && !bytes.HasPrefix(data[file.Offset(n)+int64(2*file.Version+1):], pseudo) {
				t.Fatalf("sprite %d is not what the file holds at its offset", n)
			}
			images, _ := file.Images(n, &buf)
			for _, img := range images {
				if got, err := img.Unpack(&buf); err == nil && !bytes.Equal(got, slowUnpack(img.Packed, int(img.Size))) {
					t.Fatalf("sprite %d unpacks differently byte by byte", n)
				}
			}
		}
	})
}
