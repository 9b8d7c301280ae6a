package main

import (
	"image/color"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf/pixel"
)

func TestEachRuleShows(t *testing.T) {
	picture, err := drawTrain()
	if err != nil {
		t.Fatal(err)
	}
	got := map[uint8]int{}
	for i := 0; i < len(picture.Pix); i += 4 {
		for _, index := range []uint8{black, gold, red, company} {
			if p := picture.Pix[i:]; pixel.Colour(index) == (color.NRGBA{p[0], p[1], p[2], p[3]}) {
				got[index]++
			}
		}
	}
	// A high heap of coal, a low one of grain, one lamp, and nothing left unpainted; 16 pixels each at 4x.
	want := map[uint8]int{black: 24 * 3 * 16, gold: 24 * 16, red: 4 * 16}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
