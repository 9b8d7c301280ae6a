package bench

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/newgrf-go/newgrf/resolve"
)

// eachDepot runs a benchmark for each set, with the trains that are on sale in 2020.
func eachDepot(b *testing.B, run func(b *testing.B, world *resolve.World, offers []resolve.Offer)) {
	eachFile(b, filepath.Join(*grfs, "*.grf"), func(b *testing.B, path string) {
		set := load(b, path)
		defer set.Close()
		world := set.Catalog.NewWorld()
		world.SetDate(resolve.DateOf(2020, time.January, 1))
		offers := world.PurchaseList(resolve.Train, resolve.AnyTrack)
		if len(offers) == 0 {
			b.Skip("no train is on sale")
		}
		b.ReportAllocs()
		run(b, world, offers)
	})
}

func BenchmarkPurchaseList(b *testing.B) {
	eachDepot(b, func(b *testing.B, world *resolve.World, offers []resolve.Offer) {
		for b.Loop() {
			world.PurchaseList(resolve.Train, resolve.AnyTrack)
		}
		b.ReportMetric(float64(len(offers)), "lines")
	})
}

// BenchmarkBuy buys each model in turn.
func BenchmarkBuy(b *testing.B) {
	eachDepot(b, func(b *testing.B, world *resolve.World, offers []resolve.Offer) {
		for i := 0; b.Loop(); i++ {
			if _, err := world.Buy(offers[i%len(offers)].Type); err != nil {
				b.Fatal(err)
			}
		}
	})
}
