package resolve

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/override"
)

// Part is all that buying, coupling and refitting settle about a vehicle.
type Part struct {
	Type     VehicleTypeID
	Role     Role
	Cargo    CargoType
	Subtype  uint8
	Capacity uint16
	// Length is in eighths. 0 means the type's own.
	Length   uint8
	Flipped  bool
	Mirrored bool
	UserData uint8
	History  History
}

// History is what a vehicle has from the day and the way that it was bought,
// and from what has befallen it since. The zero value is for one that is new
// today, with fresh random bits.
type History struct {
	// Known is set if the other fields are to be used.
	Known bool
	// Built is a year, and Born the day on which the vehicle's age was 0.
	Built          int32
	Born, Serviced Date
	MaxAge         uint16
	Random         uint16
	// Triggers are the events that wait for others before they re-roll any bits.
	Triggers cargoset.Trigger
	Track    TrackID
	// TopSpeed is the whole consist's on its front, and 0 on the others.
	TopSpeed uint16
	// Powered is set on a wagon that its engine powers.
	Powered bool
}

// Part returns the vehicle's make-up and history, from which [World.Assemble] makes it again.
func (v *Vehicle) Part() Part {
	return Part{
		Type: v.TypeID(), Role: v.role, Cargo: v.Cargo(), Subtype: v.Subtype(), Capacity: v.Capacity(),
		Length: uint8(v.Length()), Flipped: v.Flipped(), Mirrored: v.is(mirroredField()), UserData: v.userData,
		History: History{
			Known: true, Built: int32(v.words.get(builtField())), Born: v.born, Serviced: v.serviced, MaxAge: v.maxAge, Random: v.randomBits(),
			Triggers: cargoset.Trigger(v.words.get(triggersField())), Track: v.Track(), TopSpeed: v.topSpeed, Powered: v.is(poweredField()),
		},
	}
}

// Assemble makes a new consist of exactly these parts, without asking the set
// how it would shape them. [World.Buy] is for a new vehicle, and [Fleet.Save] for a whole game.
func (w *World) Assemble(parts ...Part) (*Consist, error) {
	if len(parts) == 0 {
		return nil, errors.New("a consist needs at least one vehicle")
	}
	if err := limits.ConsistVehicles.Check(int64(len(parts))); err != nil {
		return nil, err
	}
	var headsOwed int
	for i, part := range parts {
		if err := w.catalog.checkPart(parts, i); err != nil {
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
		if part.Role == Engine && w.catalog.types[part.Type].DualHeaded {
			headsOwed++
		} else if part.Role == RearHead {
			if headsOwed--; headsOwed < 0 {
				return nil, fmt.Errorf("part %d: a second head with no dual-headed engine before it", i)
			}
		}
	}
	c := w.newConsist(len(parts))
	for _, part := range parts {
		c.add(part)
	}
	c.link()
	for i, v := range c.vehicles {
		if !parts[i].History.Known {
			v.decidePower()
		}
	}
	if !parts[0].History.Known {
		c.decideTopSpeed()
	}
	c.leaveDepot()
	return c, nil
}

func (c *Catalog) checkPart(parts []Part, i int) error {
	part := parts[i]
	if err := c.checkType(part.Type); err != nil {
		return err
	}
	if part.Cargo != override.NoCargo && part.Cargo >= game.MaxCargoes {
		return c.checkCargo(part.Cargo)
	}
	kind := c.types[part.Type].Kind
	if front := c.types[parts[0].Type].Kind; kind != front {
		return fmt.Errorf("%s is of kind %v, but the first is of kind %v", c.describe(part.Type), kind, front)
	}
	if !part.Role.fits(kind, i) {
		return fmt.Errorf("a consist of kind %v cannot have role %v here", kind, part.Role)
	}
	if part.Length > FullLength {
		return fmt.Errorf("length %d: the most is %d", part.Length, FullLength)
	}
	if part.History.Track >= game.MaxTracks {
		return fmt.Errorf("unknown type of track %d", part.History.Track)
	}
	return nil
}

func (r Role) fits(kind Kind, index int) bool {
	switch {
	case kind == Train:
		return r <= Wagon || r <= RearHead && index > 0
	case index == 0:
		return r == Engine
	case kind == Aircraft:
		return index <= 2 && r == Shadow+Role(index-1)
	}
	return kind == Road && r == Articulated
}

func (w *World) newConsist(room int) *Consist {
	c := &Consist{home: &w.outside, speedHolds: anySpan, motionUntil: farAhead}
	c.vehicles = slices.Grow(c.alone[:0], room)
	c.SetLivery(w.livery)
	return c
}

// add puts a new vehicle at the end, as it stands in the depot.
func (c *Consist) add(part Part) *Vehicle {
	w := c.home.world
	t := &w.catalog.types[part.Type]
	v := &Vehicle{
		consist: c,
		index:   uint16(len(c.vehicles)),
		role:    part.Role,
		match:   w.catalog.match(override.Key{Vehicle: part.Type, Engine: override.NoEngine, Cargo: part.Cargo}),
		subtype: part.Subtype, userData: part.UserData,
	}
	c.vehicles = append(c.vehicles, v)
	v.words.set(mirroredField(), bit(part.Mirrored || part.Role == RearHead))
	v.words.set(rollingField(), bit(w.catalog.rolls(t.Kind, part.Role)))
	v.words.set(hiddenField(), 1)
	v.words.set(stoppedField(), bit(part.Role == Engine))
	if t.Kind.OnGround() {
		if part.Length == 0 {
			part.Length = shortened(uint16(t.Shortening))
		}
		v.words.set(lengthField(), uint32(part.Length))
	}
	v.setFill(0, part.Capacity)
	v.words.set(movementField(), uint32([...]Movement{InDepot, RoadInDepot, InDepot, InHangar}[t.Kind]))
	v.flip(part.Flipped && t.Kind == Train)
	if !part.History.Known {
		part.History = v.newHistory()
	}
	v.setHistory(part.History)
	return v
}

// newHistory returns that of a vehicle bought today.
func (v *Vehicle) newHistory() History {
	w := v.world()
	h := History{
		Built: int32(w.now.Today.Year), Born: w.now.Today.Date, Serviced: w.now.Today.Date, Random: w.randomBits(),
		Track: v.consist.Front().Type().firstTrack(),
	}
	if v.role == Engine {
		h.MaxAge = clamp16(int(v.Type().Life) * 366)
	}
	return h
}

func (v *Vehicle) setHistory(h History) {
	v.SetBuilt(int(h.Built))
	v.SetServiced(h.Serviced)
	v.SetRandom(h.Random)
	v.born, v.maxAge, v.topSpeed = min(max(h.Born, -game.LastDate), game.LastDate), h.MaxAge, h.TopSpeed
	v.words.set(trackField(), uint32(min(h.Track, v.match.catalog.lastTrack(v.kind()))))
	v.words.set(triggersField(), uint32(h.Triggers))
	v.words.set(poweredField(), bit(h.Powered))
}

// rolls reports whether the game advances such a vehicle's own motion counter.
func (c *Catalog) rolls(kind Kind, role Role) bool {
	return role == Engine || kind == Train && role != Wagon || c.settings.Version > Version13
}

// leaveDepot puts a new consist in the state that a host expects: on its way.
func (c *Consist) leaveDepot() {
	for _, v := range c.vehicles {
		v.SetHidden(false)
		v.SetStopped(false)
		if v.kind() != Aircraft {
			v.SetMovement(OnStraightTrack)
		} else if v.role == Engine {
			v.SetMovement(Cruising)
		}
	}
}

// The values of the sprite-number property that mean custom sprites.
const (
	customImage         = 0xFD
	customImageReversed = 0xFE
)

// ownImage is the vehicle's sprite-number property: a mirrored part has the one after its type's.
func (v *Vehicle) ownImage() uint8 {
	t := v.Type()
	if t.BuiltIn.Only {
		return t.BuiltIn.Index + uint8(bit(v.is(mirroredField())))
	}
	return customImage + uint8(bit(v.is(mirroredField())))
}

// backToFront reports whether the set's sprites are turned round for this part.
func (v *Vehicle) backToFront() bool {
	return v.ownImage() == customImageReversed && v.kind().OnGround()
}

// image is the vehicle's sprite-number property as sets read it, which tells them that it is flipped.
func (v *Vehicle) image() uint8 {
	if v.ownImage() == customImage && v.Flipped() {
		return customImageReversed
	}
	return v.ownImage()
}

// flip sets all that follows from which way round the vehicle is.
func (v *Vehicle) flip(flipped bool) {
	v.words.set(flippedField(), bit(flipped))
	// Older versions turn a part by adding four and not wrapping round, which shows on a Subset of an odd size.
	overshoots := v.backToFront() && v.match.catalog.settings.Version < Version15
	v.words.set(overshootField(), bit(overshoots))
	v.words.set(oppositeField(), bit(flipped != (v.backToFront() && !overshoots)))
	v.face()
}
