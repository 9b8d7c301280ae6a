package load

import (
	"fmt"
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// layoutReader reads the one form that Action 2 and the properties of stations share.
// A station's layouts name no sprite sets: they count from whatever its graph gives.
type layoutReader struct {
	*loader
	r      *action.Reader
	feat   feature.Number
	layout *cargoset.Layout
	// hasFlags is set for an advanced layout, and flat for the oldest, whose one box has no height above the ground.
	hasFlags, flat bool
	// inverted is set if the top bit of a box or child marks one of the game's own sprites, and not one of the set's.
	inverted bool
	hasBox   bool
}

// The flags of a sprite in an advanced layout.
const (
	showByRegister = 1 << iota
	addToSprite
	addToRecolour
	recolourFromSet
	addToFirstOffset  // X and Y for a box, and X for a child
	addToSecondOffset // Z for a box, and Y for a child
	spriteHasWalk
	recolourHasWalk
)

func (l *loader) newLayoutReader(r *action.Reader, feat feature.Number) *layoutReader {
	signed := feat == feature.Stations || feat == feature.RoadStops
	return &layoutReader{loader: l, r: r, feat: feat, layout: &cargoset.Layout{SignedOffsets: signed, Origin: l.origin()}}
}

// readLayout reads the ground and what follows it. form counts those, and says whether they have flags.
func (l *loader) readLayout(r *action.Reader, feat feature.Number, form uint8) *cargoset.Layout {
	const advanced = 0x40
	lr := l.newLayoutReader(r, feat)
	lr.hasFlags, lr.flat = form&advanced != 0, form == 0 && feat != feature.Stations
	count := int(form &^ advanced)
	if lr.flat {
		count = 1
	}
	lr.layout.Parts = make([]cargoset.Part, 0, 1+count)
	lr.readGround()
	for range count {
		part, flags := lr.readSprite(false)
		lr.readPlace(&part, r.Byte())
		lr.add(part, flags)
	}
	return lr.layout
}

// readListedLayout reads a station's layout in the older form, where places come first and a mark ends the list.
func (l *loader) readListedLayout(r *action.Reader) *cargoset.Layout {
	const end = 0x80
	lr := l.newLayoutReader(r, feature.Stations)
	lr.readGround()
	lr.inverted = true
	for x := r.Byte(); x != end && !r.Short(); x = r.Byte() {
		var place cargoset.Part
		lr.readPlace(&place, x)
		if place.Kind != spriteset.Box {
			r.Bytes(3)
		}
		part, _ := lr.readSprite(false)
		place.Sprite, place.Recolour, place.Translucent, place.Opaque = part.Sprite, part.Recolour, part.Translucent, part.Opaque
		part.Piece = place.Piece
		lr.add(part, 0)
	}
	return lr.layout
}

func (lr *layoutReader) readGround() {
	part, flags := lr.readSprite(true)
	if flags&(addToFirstOffset|addToSecondOffset) != 0 {
		lr.reject("a sprite layout moves its ground")
	}
	lr.add(part, flags)
}

// readSprite returns a Part that has no place yet, and its flags.
func (lr *layoutReader) readSprite(isGround bool) (part cargoset.Part, flags uint16) {
	const number, bit14, bit15 = 0x3FFF, 1 << 14, 1 << 15
	sprite, recolour := lr.r.Word(), lr.r.Word()
	if lr.hasFlags {
		flags = lr.r.Word()
	}
	if lr.Version >= resolve.Version15 { // Its TileLayoutFlags is a byte.
		flags &= math.MaxUint8
	}
	part.Sprite, part.Recolour = spriteset.SpriteID(sprite&number), spriteset.SpriteID(recolour&number)
	part.Translucent, part.Opaque = sprite&bit14 != 0, recolour&bit14 != 0
	part.Recoloured = sprite&bit15 != 0 || part.Translucent && !isGround
	fromSet := (recolour&bit15 != 0) != lr.inverted
	if fromSet {
		part.Sprite, part.Sprites = lr.run(sprite & number)
		if part.Sprites == 0 {
			part = cargoset.Part{Piece: spriteset.Piece{Sprite: stencil.QueryMark}}
		}
	}
	if flags&recolourFromSet != 0 {
		part.Recolour, part.Recolours = lr.run(uint16(part.Recolour))
	}
	const ofSprite = showByRegister | addToSprite | addToFirstOffset | addToSecondOffset
	switch {
	case flags > math.MaxUint8, flags&(spriteHasWalk|recolourHasWalk) != 0 && lr.feat != feature.Stations:
		lr.reject(fmt.Sprintf("a sprite layout has the flags %#04x, some of which its feature lacks", flags))
	case flags&spriteHasWalk != 0 && !fromSet && flags&ofSprite == 0,
		flags&recolourHasWalk != 0 && flags&(recolourFromSet|addToRecolour) == 0:
		lr.reject("a sprite layout gives variable 10 for a sprite that comes from no spriteset")
	}
	return part, flags
}

// run returns a sprite set, whose count is 0 if there is none.
func (lr *layoutReader) run(number uint16) (first spriteset.SpriteID, count uint16) {
	if lr.feat == feature.Stations {
		return spriteset.SpriteID(number) - stencil.RelocatedFrom, math.MaxUint16
	}
	subset := lr.graph.ranges[lr.feat][int(number)]
	if subset.Count == 0 {
		lr.drop(contents.MissingSprites, nil, "a sprite layout uses sprite set %d, which is empty or not defined", number)
		return 0, 0
	}
	return subset.First, subset.Count
}

func (lr *layoutReader) readPlace(part *cargoset.Part, x uint8) {
	const noBox = 0x80
	r, z := lr.r, uint8(0)
	y := r.Byte()
	if !lr.flat {
		z = r.Byte()
	}
	part.X, part.Y = int16(int8(x)), int16(int8(y))
	switch {
	case z != noBox:
		part.Kind, part.Z, lr.hasBox = spriteset.Box, int16(int8(z)), true
		part.Width, part.Length, part.Height = r.Byte(), r.Byte(), r.Byte()
	case lr.hasBox:
		part.Kind = spriteset.Child
	default:
		part.Kind = spriteset.Overlay
	}
}

// add reads the registers that a Part's flags call for.
func (lr *layoutReader) add(part cargoset.Part, flags uint16) {
	const lastWalk = 7
	read := func(flag uint16) cargoset.Operand {
		if flags&flag == 0 {
			return 0
		}
		return cargoset.Use(lr.r.Byte())
	}
	part.Show, part.AddSprite, part.AddRecolour = read(showByRegister), read(addToSprite), read(addToRecolour)
	part.AddX = read(addToFirstOffset)
	if part.Kind == spriteset.Box {
		part.AddY, part.AddZ = read(addToFirstOffset), read(addToSecondOffset)
	} else {
		part.AddY = read(addToSecondOffset)
	}
	part.SpriteWalk, part.RecolourWalk = read(spriteHasWalk), read(recolourHasWalk)
	if max(part.SpriteWalk, part.RecolourWalk) > cargoset.Use(lastWalk) {
		lr.reject(fmt.Sprintf("a sprite layout sets variable 10 above %d", lastWalk))
	}
	lr.layout.Parts = append(lr.layout.Parts, part)
}
