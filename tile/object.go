package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// Object is the [Spec] of a thing that is only there to be seen. The zero value takes one tile, in one view.
type Object struct {
	// Width and Length count its tiles along X and Y, up to 15; 0 means 1. Its odd views swap them.
	Width, Length uint8
	// Views is 1, 2 or 4; 0 means 1.
	Views uint8
	// Height is in levels, for bridges to clear.
	Height uint8
	Flags  ObjectFlags
	// From and Until are when the game offers it. The Map builds it at any time.
	From, Until resolve.Date
}

// ObjectFlags are the format's. Those that are not named here are the host's to heed.
type ObjectFlags uint16

// The ObjectFlags that the Map heeds.
const (
	ObjectOnWater      ObjectFlags = 1 << 3
	ObjectNoFoundation ObjectFlags = 1 << 5
	ObjectTwoColours   ObjectFlags = 1 << 8
	ObjectNotOnLand    ObjectFlags = 1 << 9
	// ObjectDrawsWater shows the water that it stands in, in place of its own ground.
	ObjectDrawsWater ObjectFlags = 1 << 10
)

// The events of objects.
const (
	objectBuilt event = iota
	objectTileLoop
	objectNorthTileLoop // for all its tiles at once
)

var objects = behaviour{
	kind: KindObject, class: feature.ObjectClass, table: feature.ObjectTable, animation: feature.ObjectAnimation,
	draw: drawObject, tileLoop: loopObject, ownerChanged: repaintObject,
	description: feature.ObjectText, stores: [...]storage{cargoset.Parent: inTown},
}

func (*Object) behaviour() *behaviour { return &objects }

func (o *Object) prepare(_ *preparation, e *entry) error {
	const largest = 15
	own := *o
	own.Width, own.Length, own.Views = max(o.Width, 1), max(o.Length, 1), max(o.Views, 1)
	if max(own.Width, own.Length) > largest || own.Views == 3 || own.Views > 4 {
		return fmt.Errorf("it is %d by %d tiles in %d views, and an object is up to %d each way in 1, 2 or 4", own.Width, own.Length, own.Views, largest)
	}
	e.Spec, e.periodic = &own, e.Animation.Triggers>>objectTileLoop != 0
	return nil
}

func (e *entry) object() *Object { return e.Spec.(*Object) }

// BuildObject builds an object, in its owner's colours or, with [NoCompany], in random ones.
func (m *Map) BuildObject(id TypeID, p Placement) (*Building, error) {
	e, err := m.catalog.entry(id, KindObject)
	if err != nil {
		return nil, err
	}
	o := e.object()
	if err := checkView(e, "view", p.View, int(o.Views)); err != nil {
		return nil, err
	}
	area := areaOf(p.At, int(o.Width), int(o.Length))
	if p.View%2 == 1 {
		area = areaOf(p.At, int(o.Length), int(o.Width))
	}
	b, err := m.newBuilding(e, area, p)
	if err != nil {
		return nil, err
	}
	if err := m.checkObjectSite(b, area, p.Unchecked); err != nil {
		return nil, err
	}
	m.chooseObjectColour(b)
	for at := range area.Points() {
		m.place(e, b, at, siteState{random: uint8(m.randomBits())})
	}
	m.addBuilding(b)
	if e.awaits(objectBuilt) {
		m.signalAll(b, objectBuilt, 0)
	}
	return b, nil
}

func (m *Map) checkObjectSite(b *Building, area Area, onlyFree bool) error {
	e, flags := b.entry, b.entry.object().Flags
	if err := m.checkFree(e, area.North); err != nil {
		return err
	}
	for at := range area.Points() {
		switch err := m.checkFree(e, at); {
		case err != nil:
			return err
		case onlyFree:
		case m.isOpenWater(at) && flags&(ObjectOnWater|ObjectNotOnLand) == 0:
			return misfit(e, at, needsLand)
		case !m.isOpenWater(at) && flags&ObjectNotOnLand != 0:
			return misfit(e, at, needsWater)
		}
	}
	if onlyFree {
		return nil
	}
	for at := range area.Points() {
		if err := m.checkObjectSlope(b, at); err != nil {
			return err
		}
	}
	return nil
}

func (m *Map) checkObjectSlope(b *Building, at Point) error {
	e, north := b.entry, b.north.point()
	slope, _ := m.Slope(at)
	answer := m.subject.plan(e, b, at).ask(feature.ObjectSlopeCheck, uint32(slope), uint32((at.Y-north.Y)<<4|(at.X-north.X)), noSlot)
	if answer == cargoset.Failed {
		northSlope, height := m.Slope(north)
		return m.checkLevel(e, at, int(height)+min(northSlope.rise(), 1))
	}
	return slopeRefusal(e, at, answer)
}

func (m *Map) chooseObjectColour(b *Building) {
	b.colour = ownersColour(b)
	if b.owner.Company == NoCompany {
		b.colour = uint8(m.randomBits())
	}
	if b.entry.object().Flags&ObjectTwoColours == 0 {
		b.colour &= 0xF
	}
	// The game's BuildObject asks when the object is there, but its tiles are not, so they still have the land's owner.
	owner := b.owner
	defer func() { b.owner = owner }()
	b.owner.Company = NoCompany
	if m.isOpenWater(b.north.point()) {
		b.owner.Company = waterOwner
	}
	s := m.subject.plan(b.entry, b, b.north.point())
	s.self.flags &^= isUnbuilt
	if answer := s.run(feature.ObjectColour, uint32(b.colour), 0, noSlot); answer != cargoset.Failed {
		b.colour = uint8(answer)
	}
}

func ownersColour(b *Building) uint8 {
	if b.entry.object().Flags&ObjectTwoColours == 0 {
		return uint8(b.owner.First)
	}
	return uint8(b.owner.First | b.owner.Second<<4)
}

func repaintObject(b *Building) {
	if b.owner.Company != NoCompany && !b.entry.answers(feature.ObjectColour) {
		b.SetColour(ownersColour(b))
	}
}

// drawObject may leave out the foundation, but to its neighbours an object always has one, as in GetFoundation_Object.
func drawObject(s *subject) {
	t := s.self
	flags, colour := t.object().Flags, t.building.colour
	if t.is(isInMenu) {
		colour = ownersColour(t.building)
	}
	if s.slope != Flat && flags&ObjectNoFoundation == 0 {
		s.addFoundation(levelled)
	}
	first := len(s.look.Layout)
	if s.addLayout(companyRecolour(colour, flags&ObjectTwoColours != 0)) {
		s.floodGround(first, flags&ObjectDrawsWater != 0)
	} else {
		s.look.BuiltIn = t.BuiltIn
	}
}

func loopObject(m *Map, t *site) {
	m.signal(t, objectTileLoop, m.randomBits(), 0)
	if t.at == t.building.north && t.awaits(objectNorthTileLoop) {
		m.signalAll(t.building, objectNorthTileLoop, 0)
	}
}
