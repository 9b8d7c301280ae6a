package tile

import (
	"fmt"
	"iter"
)

// Point names a tile, or its north corner. X runs to the lower left, and Y to the lower right.
type Point struct{ X, Y int }

// Add returns the Point so many tiles further.
func (p Point) Add(x, y int) Point { return Point{p.X + x, p.Y + y} }

func (p Point) String() string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }

func (p Point) distance(q Point) int { return abs(p.X-q.X) + abs(p.Y-q.Y) }

func abs(n int) int { return max(n, -n) }

// area returns the Area of that one tile.
func (p Point) area() Area { return Area{p, p} }

// ring yields the Points that are at a distance, which is at least 1.
func (p Point) ring(distance int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for i := range distance {
			j := distance - i
			if !yield(p.Add(i, j)) || !yield(p.Add(j, -i)) || !yield(p.Add(-i, -j)) || !yield(p.Add(-j, i)) {
				return
			}
		}
	}
}

// Area is the tiles from North to South, both included.
type Area struct{ North, South Point }

func areaOf(north Point, width, length int) Area { return Area{north, north.Add(width-1, length-1)} }

func (a Area) grown(n int) Area { return Area{a.North.Add(-n, -n), a.South.Add(n, n)} }

func (a Area) joined(b Area) Area {
	return Area{Point{min(a.North.X, b.North.X), min(a.North.Y, b.North.Y)}, Point{max(a.South.X, b.South.X), max(a.South.Y, b.South.Y)}}
}

func (a Area) width() int { return a.South.X - a.North.X + 1 }

func (a Area) length() int { return a.South.Y - a.North.Y + 1 }

// Points yields the tiles row by row, as the game goes through them.
func (a Area) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := a.North.Y; y <= a.South.Y; y++ {
			for x := a.North.X; x <= a.South.X; x++ {
				if !yield(Point{x, y}) {
					return
				}
			}
		}
	}
}

// distance returns how many tiles outside the Area a Point is, along X or Y, whichever is more.
func (a Area) distance(p Point) int {
	return max(a.North.X-p.X, p.X-a.South.X, a.North.Y-p.Y, p.Y-a.South.Y, 0)
}

// spot is a Point in a quarter of the space.
type spot struct{ x, y uint16 }

func spotOf(p Point) spot { return spot{uint16(p.X), uint16(p.Y)} }

func (s spot) point() Point { return Point{int(s.x), int(s.y)} }
