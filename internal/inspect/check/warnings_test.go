package check_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/spriteset"
)

type stages = [][]rawgrf.Image

// fleet returns a clean set, after an edit of its first wagon, whose sprites are from 6 on.
func fleet(edit func(*wagon)) []wagon {
	wagons := []wagon{
		{name: "Hopper", stages: stages{body(8), laden(coal)}},
		{name: "Van", stages: stages{body(10)}},
		{name: "Flat", stages: stages{body(4)}},
	}
	edit(&wagons[0])
	return wagons
}

func edited(edit func(*wagon)) grf.File { return trains(fleet(edit)...) }

func painted(index byte, views ...spriteset.Direction) grf.File {
	return edited(func(w *wagon) {
		for _, d := range views {
			view := w.stages[0][d]
			view.Data[5*view.Width+2] = index
		}
	})
}

func TestWarnings(t *testing.T) {
	lowered, house := ground(), block(image.Rect(-20, -10, 20, 20))
	lowered.Y += 2
	for name, c := range map[string]struct {
		file grf.File
		want []string
	}{
		"clean": {edited(func(*wagon) {}), nil},
		"a view is moved": {
			edited(func(w *wagon) { w.stages[1][spriteset.East].X += 3 }),
			[]string{"16 misaligned: the E view is 3 pixels too far right, against another of its looks (sprite 8)"},
		},
		"a view is moved in every look": {
			edited(func(w *wagon) { w.stages = w.stages[:1]; w.stages[0][spriteset.North].Y += 4 }),
			[]string{"6 misaligned: the N view is 4 pixels too low, against Van (sprite 19)"},
		},
		"a view is moved in the only template": {
			trains(wagon{name: "Hopper", stages: stages{func() []rawgrf.Image { b := body(8); b[spriteset.SouthEast].Y += 4; return b }()}}),
			[]string{"9 misaligned: the SE view is 4 pixels too low, against its other views"},
		},
		"a view is a pixel out": {edited(func(w *wagon) { w.stages[1][spriteset.East].X++ }), nil},
		"a stage is moved": {
			edited(func(w *wagon) {
				for i := range w.stages[1] {
					w.stages[1][i].Y -= 2
				}
			}),
			[]string{"14 misaligned: every view is 2 pixels too high, against its first load stage (sprite 6)"},
		},
		"too short": {
			edited(func(w *wagon) { w.shortening = 2 }),
			[]string{"12 wrong length: two of them overlap by 8 pixels: it is 6/8 long, and its sprites suit 8/8"},
		},
		"too long": {
			edited(func(w *wagon) {
				w.stages = w.stages[:1]
				for d, v := range w.stages[0] {
					w.stages[0][d] = block(image.Rect(v.X, v.Y, v.X+v.Width, v.Y+v.Height).Inset([]int{0, 2, 4, 2}[d%4]))
				}
			}),
			[]string{"12 wrong length: two of them leave a gap of 8 pixels: it is 8/8 long, and its sprites suit 6/8"},
		},
		"white":       {painted(0xFF, spriteset.East), []string{"8 pure white: the E view has 1 pixel in pure white, at 2,5 from its top left"}},
		"water":       {painted(0xF6, spriteset.East), []string{"8 stray animated: the E view has 1 pixel in the animated colours of water, at 2,5 from its top left"}},
		"company":     {painted(0xC8, spriteset.East), []string{"8 stray company: the E view has 1 pixel in the company colour, at 2,5 from its top left"}},
		"a badge":     {painted(0xC8, spriteset.East, spriteset.West), nil},
		"a tail lamp": {painted(0xEF, spriteset.NorthWest, spriteset.North, spriteset.NorthEast), nil},
		"a firebox":   {painted(0xE9, spriteset.North), nil},
		"green, where there is one company colour": {painted(0x52, spriteset.East), nil},
		"a cargo with an empty look":               {edited(func(w *wagon) { w.forGrain = stages{body(8), laden(grain)} }), nil},
		"a cargo with none": {
			edited(func(w *wagon) { w.forGrain = stages{laden(grain)} }),
			[]string{"24 never empty: the vehicle shows a load when it has none, though it has an empty look (sprite 6)"},
		},
		"a clean tile": {object(ground(), house, 16), nil},
		"ground too low": {
			object(lowered, block(image.Rect(-2, 10, 2, 14)), 16),
			[]string{"5 bare ground: the ground leaves 124 pixels of the tile bare"},
		},
		"off its tile": {
			object(ground(), block(image.Rect(10, -10, 50, 20)), 16),
			[]string{"6 outside box: the sprite reaches 18 pixels to the right of its box of 16 by 16"},
		},
		"a small box": {
			object(ground(), house, 3),
			[]string{"6 outside box: the sprite reaches 14 pixels to the left of its box of 3 by 3"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			set, report := run(t, c.file, check.Options{})
			var got []string
			for _, f := range report.Warnings {
				got = append(got, fmt.Sprintf("%d %s: %s", f.Sprite, f.Kind, f.Text))
			}
			if diff := cmp.Diff(c.want, got); diff != "" || len(report.Faults)+len(report.Unfinished) > 0 {
				t.Fatal(diff, report.Faults, report.Unfinished)
			}
			grid, err := report.Sheet(render.New(set, render.Options{}), 1)
			if err != nil || len(grid.Cards) != len(got) || len(got) > 0 && grid.Cards[0].Rows[0].Cells[0].Bounds().Empty() {
				t.Errorf("the sheet is %+v, with error %v", grid, err)
			}
		})
	}
}

func TestOneCauseIsOneGroup(t *testing.T) {
	wagons := fleet(func(*wagon) {})
	for _, w := range wagons {
		w.stages[0][spriteset.East].Data[0] = 0xFF
	}
	wagons[0].shortening = 2
	_, report := run(t, trains(wagons...), check.Options{})
	var got []string
	for _, group := range check.Group(report.Warnings) {
		got = append(got, fmt.Sprint(len(group), " ", group[0].Kind))
	}
	if diff := cmp.Diff([]string{"3 pure white", "1 wrong length"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestNMLsFillerIsNotNoted(t *testing.T) {
	sprites := []rawgrf.Sprite{action(0x00, 0, 1, 1, 0, 0x12, 0xFD), action(0x01, 0, 2, 8)}
	for _, view := range append(body(8), body(8)...) {
		sprites = append(sprites, rawgrf.Real(view))
	}
	// A spare copy of a spriteset, a switch on a parameter, and a callback that fails by way of CargoSet 0.
	_, report := run(t, file(append(sprites,
		action(0x02, 0, 1, 1, 1, 0, 0, 0, 0),
		action(0x02, 0, 2, 0x81, 0x1A, 0, 0, 1, 1, 0, 2, 2, 1, 0),
		action(0x02, 0, 3, 0x81, 0x0C, 0, 0xFF, 1, 0, 0, 0x36, 0x36, 2, 0),
		action(0x03, 0, 1, 0, 0, 3, 0),
	)...), check.Options{})
	if got := brief(append(report.Faults, report.Notes...)); got != nil {
		t.Errorf("got %q", got)
	}
}
