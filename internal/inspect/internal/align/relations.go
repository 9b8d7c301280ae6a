package align

import "github.com/newgrf-go/newgrf/spriteset"

const views = spriteset.Directions

// relation is a sum over the middles of a vehicle's views, from north round to
// north-west. It comes to 0 for a body that is alike on its left and right,
// whatever its size and however far forward it sits.
type relation struct {
	factors [views]float64
	// slack is by how many pixels hand-drawn art is commonly out.
	slack float64
}

// relations has those across the screen, and those down it.
var relations = [2][]relation{{
	// The vehicle is in the middle from the front and back, and mirrored views lie either side.
	{[views]float64{1, 0, 0, 0, 0, 0, 0, 0}, 1.5},
	{[views]float64{0, 0, 0, 0, 1, 0, 0, 0}, 1.5},
	{[views]float64{1, 0, 0, 0, -1, 0, 0, 0}, 1},
	{[views]float64{-1, 1, 0, 0, -1, 0, 0, 1}, 2},
	{[views]float64{-1, 0, 1, 0, -1, 0, 1, 0}, 2},
	{[views]float64{-1, 0, 0, 1, -1, 1, 0, 0}, 2},
	{[views]float64{0, 1, 0, -1, 0, -1, 0, 1}, 1},
	// It sits as far forward from the side as along the map's axes.
	{[views]float64{0, 1, -1, 1, 0, -1, 1, -1}, 5},
	{[views]float64{0, 1, 0, -1, 0, 1, 0, -1}, 4},
}, {
	// Mirrored views are level.
	{[views]float64{0, 1, 0, 0, 0, 0, 0, -1}, 1},
	{[views]float64{0, 0, 1, 0, 0, 0, -1, 0}, 0.7},
	{[views]float64{0, 0, 0, 1, 0, -1, 0, 0}, 1},
	// It sits as far forward from the front and back as along the map's axes.
	{[views]float64{1, -1, 0, 1, -1, 1, 0, -1}, 3},
	// It is as high in every view.
	{[views]float64{1, 0, -1, 0, 1, 0, -1, 0}, 4},
	{[views]float64{1, -0.5, 0, -0.5, 1, -0.5, 0, -0.5}, 4},
	{[views]float64{0, -0.5, 1, -0.5, 0, -0.5, 1, -0.5}, 3},
}}
