package spriteset

import "strconv"

// Direction is the way that a vehicle faces on the screen, clockwise from north.
type Direction uint8

// The eight directions. The map's axes run along the diagonal ones.
const (
	North Direction = iota
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
)

// Directions is how many there are.
const Directions = 8

// Turn returns d turned clockwise by some eighths of a circle, or anticlockwise if negative.
func (d Direction) Turn(eighths int) Direction {
	return (d + Direction(eighths)) % Directions
}

// Reverse returns the opposite direction.
func (d Direction) Reverse() Direction { return d.Turn(Directions / 2) }

var steps = [Directions]struct{ dx, dy int32 }{{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}

// Step returns how the map coordinates change with one step in this direction.
func (d Direction) Step() (dx, dy int32) {
	step := &steps[d%Directions]
	return step.dx, step.dy
}

func (d Direction) String() string {
	if d >= Directions {
		return strconv.Itoa(int(d))
	}
	return [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[d]
}
