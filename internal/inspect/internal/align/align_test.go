package align

import (
	"image"
	"testing"
)

// stripe has no view from the north, so that its own symmetry says nothing. Its side views are so many pixels long.
func stripe(length int, trim bool) Look {
	l := Look{Sprites: views, Trim: trim}
	for view := 1; view < views; view++ {
		l.Views[view] = image.Rect(-32, -16, 32, 0)
		if isSide(view) {
			l.Views[view] = image.Rect(-2*length, -16, 2*length, 0)
		}
	}
	return l
}

func TestTrimIsJudgedOnlyByItsTwin(t *testing.T) {
	const south = 4
	for _, test := range []struct {
		name   string
		length int
		trim   bool
		want   image.Point
	}{
		{"a body, by a longer one", 24, false, image.Pt(0, 6)},
		{"trim, by its twin", 30, true, image.Pt(0, 6)},
		{"trim, by a longer piece", 24, true, image.Point{}},
	} {
		moved := stripe(test.length, test.trim)
		moved.Views[south] = moved.Views[south].Add(image.Pt(0, 24))
		if got := Slips(map[Look]int{moved: 1, stripe(30, test.trim): 5})[moved].By; got != test.want {
			t.Errorf("%s: it is out by %v, want %v", test.name, got, test.want)
		}
	}
}
