package sheet

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPagesKeepEveryRowInOrder(t *testing.T) {
	cell := image.NewAlpha(image.Rect(0, 0, 1000, 100))
	var card Card
	var want, got []string
	for i := range 700 {
		want = append(want, fmt.Sprint(i))
		card.Rows = append(card.Rows, Row{Label: want[i], Cells: []image.Image{cell}})
	}
	pages := (&Grid{Subtitle: "looks", Cards: []Card{card}}).Pages()
	for _, page := range pages {
		for _, card := range page.Cards {
			for _, row := range card.Rows {
				got = append(got, row.Label)
			}
		}
	}
	if diff := cmp.Diff(append(want, "looks · page 3 of 3"), append(got, pages[len(pages)-1].Subtitle)); diff != "" {
		t.Error(diff)
	}
}

func TestLevelCardsHaveOneBaseline(t *testing.T) {
	high, low := image.NewAlpha(image.Rect(0, -9, 4, -2)), image.NewAlpha(image.Rect(0, -1, 8, 5))
	columns := newStyle(false).measure(&Card{Level: true, Rows: []Row{{Cells: []image.Image{high, low}}}}).columns
	want := []image.Rectangle{image.Rect(0, -9, 4, 5), image.Rect(0, -9, 8, 5)}
	if diff := cmp.Diff(want, []image.Rectangle{columns[0].content, columns[1].content}); diff != "" {
		t.Error(diff)
	}
}

func TestALongNoteIsWrapped(t *testing.T) {
	const note = "moved by (1, 0) in the purchase list, and behind any engine but the first, from 1990 on"
	lines := newStyle(false).measure(&Card{Note: note}).note
	if diff := cmp.Diff(note, strings.Join(lines, " ")); diff != "" || len(lines) < 2 {
		t.Errorf("got %q", lines)
	}
}
