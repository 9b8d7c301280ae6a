package tile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// House is the [Spec] of one tile of a town's building. The zero value is a whole house that suits any town.
type House struct {
	Size HouseSize
	// Others are the Types of the other tiles of a larger house: east, west and south, as far as it has them.
	Others []TypeID
	Flags  HouseFlags
	// Colours vary with where it stands, unless a callback chooses.
	Colours [4]resolve.Colour
	// Rest is how many visits of the tile loop pass between those that re-roll its random bits and control its animation.
	Rest uint8
	// Class groups a set's houses for counting. It is one more than the format's number, or 0 for none.
	Class uint16
	// Watched are the cargoes whose delivery may start its animation.
	Watched []resolve.Label

	// Shuns has the parts of a town where it does not grow, and From and Until the years when it does. An Until of 0 is no end.
	Shuns       TownParts
	From, Until int
	// Population and Probability are for the host.
	Population, Probability uint8
}

// HouseSize is the shape of a whole house.
type HouseSize uint8

// The HouseSizes. Bit 0 adds a tile along X, and bit 1 along Y.
const (
	OneTile HouseSize = iota
	TwoAlongX
	TwoAlongY
	FourTiles
	// PartOfHouse is built only as one of another's Others.
	PartOfHouse
)

// Steps returns where each tile of such a house lies from its north one: that tile first, and then [House.Others] in order.
func (s HouseSize) Steps() []Point { return slices.Clone(houseSteps[min(s, PartOfHouse)]) }

var houseSteps = [...][]Point{
	OneTile:     {{0, 0}},
	TwoAlongX:   {{0, 0}, {1, 0}},
	TwoAlongY:   {{0, 0}, {0, 1}},
	FourTiles:   {{0, 0}, {0, 1}, {1, 0}, {1, 1}},
	PartOfHouse: nil,
}

// HouseFlags are the format's, with its extra flags in the upper byte. The Map heeds
// [HouseNeedsFlatLand], and bit 10, which is for callbacks. The rest are the host's to heed.
type HouseFlags uint16

// HouseNeedsFlatLand keeps a house off every slope.
const HouseNeedsFlatLand HouseFlags = 1 << 1

// houseAnimatesAsOne has the north tile's visit control the animation of all, with shared random bits.
const houseAnimatesAsOne HouseFlags = 1 << 10

// TownParts has a bit for each zone of a town, from the edge to the centre, and these two.
type TownParts uint8

// In the arctic climate, a house may keep to one side of the snow line.
const (
	AboveSnow TownParts = 1 << (5 + iota)
	BelowSnow
)

// The questions that drawing a house or an industry asks.
const foundationSlot, colourSlot = firstOwnSlot, secondOwnSlot

var houses = behaviour{
	kind: KindHouse, class: feature.HouseClass, table: feature.HouseTable, animation: feature.HouseAnimation,
	draw: drawHouse, foundation: askedFoundation(feature.HouseFoundation), tileLoop: loopHouse, tally: tallyHouse,
	stores: [...]storage{cargoset.Parent: inTown},
}

func (*House) behaviour() *behaviour { return &houses }

func (h *House) prepare(p *preparation, e *entry) error {
	if h.Size > PartOfHouse {
		return fmt.Errorf("there is no size of house %d", h.Size)
	}
	if want := max(len(houseSteps[h.Size])-1, 0); len(h.Others) != want {
		return fmt.Errorf("it names %d other tiles, and its size needs %d", len(h.Others), want)
	}
	for _, id := range h.Others {
		other, err := p.entry(id, KindHouse)
		if err != nil {
			return err
		}
		if other.house().Size != PartOfHouse {
			return fmt.Errorf("its other tile, %v, is a whole house", other)
		}
	}
	if slices.Max(h.Colours[:]) >= game.Colours {
		return errors.New("one of its colours is past the last")
	}
	e.Disabled = e.Disabled || h.Size == PartOfHouse
	e.periodic, e.asksFoundation = true, e.answers(feature.HouseFoundation)
	return nil
}

func (e *entry) house() *House { return e.Spec.(*House) }

// houseTiles yields where each tile of a house goes, with its Type.
func (b *Building) houseTiles(yield func(Point, *entry) bool) {
	e, h := b.entry, b.entry.house()
	for i, step := range houseSteps[h.Size] {
		if i > 0 {
			e = &b.town.m.catalog.entries[h.Others[i-1]]
		}
		if !yield(b.north.point().Add(step.X, step.Y), e) {
			return
		}
	}
}

// houseSites is [Building.sites] in the order that the game takes a house's tiles.
func (b *Building) houseSites(yield func(*site) bool) {
	for at := range b.houseTiles {
		if t := b.town.m.site(at); t != nil && t.building == b && !yield(t) {
			return
		}
	}
}

// drawHouse shows the game's own building only for want of any graphics, as DrawTile_Town does.
func drawHouse(s *subject) {
	t := s.self
	if t.is(isInMenu) {
		// DrawNewHouseTileInGUI passes the view as random bits.
		t.stage, t.random = Finished, t.building.view
	}
	if t.Graphics == nil {
		s.addFoundation(levelled)
		s.look.BuiltIn = t.BuiltIn
		return
	}
	if s.slope != Flat {
		s.addAskedFoundation()
	}
	recolour := companyRecolour(uint8(t.house().Colours[placeHash(t.point())]), false)
	if t.answers(feature.HouseColour) {
		recolour = s.askHouseRecolour(recolour)
	}
	s.addLayout(recolour)
}

func (s *subject) askHouseRecolour(ifFailed spriteset.SpriteID) spriteset.SpriteID {
	const twoColours = 1 << 14
	switch answer := s.ask(feature.HouseColour, 0, 0, colourSlot); {
	case answer == cargoset.Failed:
		return ifFailed
	case answer&twoColours != 0:
		return companyRecolour(uint8(answer), true)
	default:
		return s.self.layouts.Numbering.Sprite(uint16(answer))
	}
}

func placeHash(at Point) uint32 { return tileHash(at) & 3 }
