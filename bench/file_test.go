package bench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/game"
)

func load(b *testing.B, path string) *grf.Set {
	set, err := grf.Load(grf.Options{}, grf.Path(path))
	if err != nil {
		b.Fatal(err)
	}
	return set
}

// perMegabyte times a pass over a file.
func perMegabyte(b *testing.B, path string, pass func()) {
	info, err := os.Stat(path)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		pass()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(info.Size()), "ms/MB")
}

func BenchmarkLoad(b *testing.B) {
	eachFile(b, filepath.Join(*grfs, "*.grf"), func(b *testing.B, path string) {
		perMegabyte(b, path, func() { load(b, path).Close() })
	})
}

// BenchmarkDecode times loading a set and decoding every image in it.
func BenchmarkDecode(b *testing.B) {
	eachFile(b, filepath.Join(*grfs, "*.grf"), func(b *testing.B, path string) {
		perMegabyte(b, path, func() {
			set := load(b, path)
			defer set.Close()
			for n := range set.GRFs[0].Sprites {
				if _, err := set.Bitmaps(game.SpriteID(0, n)); err != nil {
					b.Fatal(err)
				}
			}
		})
	})
}
