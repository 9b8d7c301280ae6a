package judge

import "fmt"

// draw is one call that the game's tile drawing makes. bench/tiles.md describes them.
type draw struct {
	Op, Sprite, Recolour string
	Transparent          bool
	At, Size, Offset     [3]int
	Shift                [2]int
	Crop                 *[4]int
	FromAnchor           bool `json:"from_anchor"`
	// Carries is for a program's answers, in place of a "foundation" call: the
	// ground that follows is this box's child, but is placed as any other.
	Carries bool
}

// pixel is where a sprite's anchor goes, from the tile's lowest north corner.
func (d *draw) pixel() [2]int {
	x, y, z := d.At[0]+d.Offset[0], d.At[1]+d.Offset[1], d.At[2]+d.Offset[2]
	return [2]int{2*(y-x) + d.Shift[0], x + y - z + d.Shift[1]}
}

// sprites says for each sprite what it is, where it goes and what it is sorted
// with, so that calls which give a viewport the same work compare as equal.
func sprites(draws []draw) (list []string) {
	var (
		box, carrier        = -1, -1 // places in the list
		anchor              [2]int   // of that box
		groundFrom          *[2]int  // where a "foundation" call has put the ground
		combining, combined bool
	)
	for _, d := range draws {
		var where string
		switch {
		case d.Op == "combine" || d.Op == "end":
			combining, combined = d.Op == "combine", false
			continue
		case d.Op == "foundation":
			if box >= 0 {
				carrier, groundFrom = box, &[2]int{anchor[0] + d.Shift[0], anchor[1] + d.Shift[1]}
			}
			continue
		case d.Op == "ground":
			at := d.pixel()
			if groundFrom != nil { // the height that it was given is not used
				at = [2]int{groundFrom[0] + at[0], groundFrom[1] + at[1] + d.At[2]}
			}
			where = fmt.Sprint("ground at pixel ", at)
			if carrier >= 0 {
				where = fmt.Sprint("sorted with item ", carrier, " at pixel ", at)
			}
		case d.Op == "box" && combined:
			where = fmt.Sprint("sorted with item ", box, " at pixel ", d.pixel())
		case d.Op == "box":
			box, anchor, combined = len(list), d.pixel(), combining
			if d.Carries {
				carrier, groundFrom = box, nil
			}
			where = fmt.Sprint("box ", d.Size, " at ", d.At, " pixel ", anchor)
		case d.FromAnchor:
			where = fmt.Sprint("child from the anchor by ", d.Shift)
		default:
			where = fmt.Sprint(d.Op, " by ", d.Shift)
		}
		list = append(list, d.describe()+" "+where)
	}
	return list
}

func (d *draw) describe() string {
	text := d.Sprite
	if d.Recolour != "" {
		text += " in " + d.Recolour
	}
	if d.Transparent {
		text += " transparent"
	}
	if d.Crop != nil {
		text += fmt.Sprint(" cropped to ", *d.Crop)
	}
	return text
}
