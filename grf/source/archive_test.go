package source

import (
	"archive/tar"
	"archive/zip"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// packing writes a file, which may be far larger than memory, and returns its size.
type packing func(w io.Writer) int64

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return copy(p, blank[:]), nil }

var blank [32 << 10]byte

// packer makes packings.
type packer struct{ t *testing.T }

func (p packer) padded(text string, padding int64) packing {
	return func(w io.Writer) int64 {
		n, err := io.Copy(w, io.MultiReader(strings.NewReader(text), io.LimitReader(zeros{}, padding)))
		check(p.t, err)
		return n
	}
}

// measured returns what pack writes, counted.
func measured(pack func(io.Writer)) packing {
	return func(w io.Writer) int64 {
		c := &counter{Writer: w}
		pack(c)
		return c.n
	}
}

type counter struct {
	io.Writer
	n int64
}

func (c *counter) Write(p []byte) (int, error) {
	c.n += int64(len(p))
	return c.Writer.Write(p)
}

func (p packer) tar(files map[string]packing) packing {
	return measured(func(w io.Writer) {
		out := tar.NewWriter(w)
		for name, file := range files {
			check(p.t, out.WriteHeader(&tar.Header{Name: name, Size: file(io.Discard)}))
			file(out)
		}
		check(p.t, out.Close())
	})
}

func (p packer) gzip(file packing) packing {
	return measured(func(w io.Writer) {
		out, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		file(out)
		check(p.t, out.Close())
	})
}

func (p packer) zip(name string, file packing) packing {
	return measured(func(w io.Writer) {
		out := zip.NewWriter(w)
		out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
		entry, err := out.Create(name)
		check(p.t, err)
		file(entry)
		check(p.t, out.Close())
	})
}

func (p packer) save(name string, file packing) {
	out, err := os.Create(name)
	check(p.t, err)
	file(out)
	check(p.t, out.Close())
}

// The sizes are a 64th of real ones, and so are the limits.
func TestMemoryIsInProportionToWhatIsUsed(t *testing.T) {
	const size, most = 16 << 20, 3 << 20
	defer func(bytes limits.Limit, memory int64) { limits.ArchiveBytes, memoryBytes = bytes, memory }(limits.ArchiveBytes, memoryBytes)
	limits.ArchiveBytes.Max /= 64
	memoryBytes /= 64
	p, base := packer{t}, fixture(t, "base")
	inFolder(t)
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	withReadme := func(size int64) packing {
		return p.tar(map[string]packing{"a.grf": p.padded(base, 0), "readme.txt": p.padded("", size)})
	}
	large := p.padded(base, size)
	for name, file := range map[string]packing{
		"readme.tar":     withReadme(size),
		"readme.tar.gz":  p.gzip(withReadme(size)),
		"tar.zip":        p.zip("a.tar", withReadme(size)),
		"tgz.zip":        p.zip("a.tgz", p.gzip(withReadme(size))),
		"zip.tgz":        p.gzip(p.tar(map[string]packing{"a.zip": p.zip("a.grf", large)})),
		"large.zip":      p.zip("a.grf", large),
		"large.tgz":      p.gzip(p.tar(map[string]packing{"a.grf": large})),
		"refused.tar.gz": p.gzip(withReadme(10 * size)),
		"refused.zip":    p.zip("a.tgz", p.gzip(withReadme(3*size))),
	} {
		p.save(name, file)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		files, err := Files(name)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > most {
			t.Errorf("%s took %d bytes", name, used)
		}
		if strings.HasPrefix(name, "refused") {
			if got, ok := errors.AsType[*limits.Error](err); !ok || got.Limit != limits.ArchiveBytes {
				t.Errorf("%s: got %v, want the limit", name, err)
			}
			continue
		}
		check(t, err)
		runtime.GC()
		if got := described(t, files); len(got) != 1 || !strings.HasSuffix(got[0], "a.grf: Base") {
			t.Errorf("%s: got %q", name, got)
		}
	}
	left, err := os.ReadDir(scratch)
	if len(left) > 0 || err != nil {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestTheSetsOfAnArchiveShareALimit(t *testing.T) {
	defer func(bytes limits.Limit) { limits.LoadedBytes = bytes }(limits.LoadedBytes)
	limits.LoadedBytes.Max = 1500
	comment := "\x0C" + strings.Repeat(" ", 1000)
	inFolder(t, "sets.zip", zipOf(t, "a.grf", setOf("AAAA", comment), "b.grf", setOf("BBBB", comment)))
	game, err := Open("sets.zip")
	check(t, err)
	_, err = game.Load()
	if got, ok := errors.AsType[*limits.Error](err); !ok || got.Limit != limits.LoadedBytes || !strings.Contains(err.Error(), "b.grf") {
		t.Errorf("got %v", err)
	}
}

func TestLargeMembersComeBackWhole(t *testing.T) {
	defer func(memory int64) { memoryBytes = memory }(memoryBytes)
	memoryBytes = 4
	var s store
	texts := []string{"abc", "first" + strings.Repeat("\x00", 1<<20) + "last", strings.Repeat("\x00", 1<<19), "d", "end\x00"}
	var members []member
	for _, text := range texts {
		m, err := s.keep("", strings.NewReader(text), int64(len(text)))
		check(t, err)
		members = append(members, m)
	}
	for i, m := range members {
		c, err := m.open()
		check(t, err)
		got, err := io.ReadAll(c)
		if !cmp.Equal(texts[i], string(got)) || err != nil {
			t.Errorf("member %d differs; error %v", i, err)
		}
	}
}
