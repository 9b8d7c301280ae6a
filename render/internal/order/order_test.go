package order

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// scatter returns boxes the size of vehicles, and some flat ones, in a square round the origin.
func scatter(random *rand.Rand, n int, side int32) (boxes []Box) {
	sizes := [][2]int32{{3, 3}, {8, 3}, {3, 8}, {4, 3}, {3, 4}, {0, 16}, {32, 6}, {6, 32}, {24, 24}}
	for range n {
		size, x, y, z := sizes[random.IntN(len(sizes))], random.Int32N(side)-side/2, random.Int32N(side)-side/2, 4*random.Int32N(4)
		boxes = append(boxes, Box{[3]int32{x, y, z}, [3]int32{x + size[0] - 1, y + size[1] - 1, z + 5}})
	}
	return boxes
}

func each(holds func(axis int) bool) bool { return holds(0) && holds(1) && holds(2) }

// plainSort follows the package's comment word for word. Traces in testdata/grf hold that to the game.
func plainSort(boxes []Box) (drawn []int32) {
	var queue []int32
	for i := range boxes {
		queue = append(queue, int32(i))
	}
	centre := func(b *Box) int32 { return b.Min[0] + b.Min[1] + b.Min[2] + b.Max[0] + b.Max[1] + b.Max[2] }
	for seen := make([]bool, len(boxes)); len(queue) > 0; {
		head, front := queue[0], &boxes[queue[0]]
		var behind []int32
		if !seen[head] {
			seen[head] = true
			queue = slices.DeleteFunc(queue, func(i int32) bool {
				b := &boxes[i]
				if seen[i] || !each(func(a int) bool { return b.Min[a] <= front.Max[a] }) ||
					each(func(a int) bool { return front.Min[a] <= b.Max[a] }) && centre(b) >= centre(front) {
					return false
				}
				behind = append(behind, i)
				return true
			})
		}
		if len(behind) == 0 || len(behind) == 1 && each(func(a int) bool { return boxes[behind[0]].Max[a] <= front.Max[a] }) {
			drawn, queue = append(append(drawn, behind...), head), queue[1:]
			continue
		}
		slices.Reverse(behind)
		queue = append(behind, queue...)
	}
	return drawn
}

func TestSortFollowsTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s Sorter
	for _, n := range []int{1500, 0, 1, 2, 7, 8, 9, 63, 64, 65, 513} {
		for _, side := range []int32{300, 60_000} {
			if n < 100 {
				side /= 30
			}
			boxes := scatter(random, n, side)
			want := plainSort(boxes)
			for _, waiting := range []index{&s.table, &s.tree} {
				if diff := cmp.Diff(want, s.sort(nil, boxes, waiting)); diff != "" {
					t.Errorf("%T, %d boxes in a square of %d (-want +got):\n%s", waiting, n, side, diff)
				}
			}
		}
	}
}

func TestAPileTakesFewMovesAndLosesNothing(t *testing.T) {
	const n = 20_000
	var s Sorter
	sorted := s.Sort(nil, scatter(rand.New(rand.NewPCG(2, 2)), n, 32))
	slices.Sort(sorted)
	if len(sorted) != n || len(slices.Compact(sorted)) != n || s.rank > freeMoves+(movesForEach+1)*n {
		t.Errorf("%d boxes after %d moves", len(sorted), s.rank)
	}
}

func BenchmarkSort(b *testing.B) {
	for _, c := range [][2]int{{100, 112}, {1000, 352}, {8192, 1024}, {8193, 1024}, {50_000, 2528}, {50_000, 632}, {50_000, 64}} {
		boxes := scatter(rand.New(rand.NewPCG(1, 1)), c[0], int32(c[1]))
		b.Run(fmt.Sprintf("boxes=%d/side=%d", c[0], c[1]), func(b *testing.B) {
			var s Sorter
			var sorted []int32
			for b.Loop() {
				sorted = s.Sort(sorted[:0], boxes)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(boxes)), "ns/box")
		})
	}
}
