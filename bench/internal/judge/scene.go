package judge

import "fmt"

// sorted is the answer for a scene.
type sorted struct {
	Order  []int
	SortNS float64 `json:"sort_ns"`
}

// A Sort is the time that one scene took, in nanoseconds for each box.
type Sort struct {
	Name       string
	Boxes      int
	Game, Ours float64
}

// compareOrders marks a scene as one answer, and names the first place where it is wrong.
func compareOrders(want, got []int, check check) {
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	const shown = 8
	check(Order, fmt.Sprintf("from place %d of %d", same, len(want)), want[same:min(same+shown, len(want))], got[same:min(same+shown, len(got))])
}

func sorts(want, got []record) (list []Sort) {
	for i, w := range want {
		if n := float64(len(w.Order)); w.SortNS > 0 {
			list = append(list, Sort{plain(w.Name), len(w.Order), w.SortNS / n, got[i].SortNS / n})
		}
	}
	return list
}
