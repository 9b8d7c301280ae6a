package crosscheck

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// train is the state of a vehicle: a consist of any kind, on some day.
type train struct {
	*vehicle
	// Contrived lets it vary in ways that ordinary play may not.
	Contrived bool `json:",omitzero"`
	Year, Day int
	Tick      uint16 `json:",omitzero"`
	Livery    resolve.Livery
	Speed     uint16 `json:",omitzero"`
	Motion    uint32 `json:",omitzero"`
	Loading   bool   `json:",omitzero"`
	Reversed  bool   `json:",omitzero"`
	// Track, if not nil, is under those vehicles that can run on it.
	Track *resolve.TrackID `json:",omitzero"`
	// Subject is the index of the vehicle among the Units.
	Subject int
	Units   []unit
}

// unit is a vehicle as it is bought, with all its parts.
type unit struct {
	Model model
	// Age and Unserviced are days before today.
	Age, Unserviced int `json:",omitzero"`
	// Cargo, if not nil, is refitted to.
	Cargo   *resolve.CargoType `json:",omitzero"`
	Subtype uint8              `json:",omitzero"`
	// Fill is in 255ths of each part's capacity.
	Fill uint8 `json:",omitzero"`
	// The first part has Random, and each further one has RandomStep more.
	Random, RandomStep uint16 `json:",omitzero"`
	// Bend is how many eighths each part is turned from the one ahead, and Rise how far above it it is.
	Bend, Rise int  `json:",omitzero"`
	Flipped    bool `json:",omitzero"`

	// The rest are only for Contrived trains, but for an aircraft's Movement.
	Hidden, Stopped, Crashed, Unloading bool              `json:",omitzero"`
	Movement                            *resolve.Movement `json:",omitzero"`
	Variable                            cargoset.Variable `json:",omitzero"`
	Value                               uint32            `json:",omitzero"`
}

func (m model) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

func (t *train) String() string {
	text, _ := json.Marshal(t)
	return string(text)
}

func (t *train) today() resolve.Date {
	return resolve.DateOf(t.Year, time.January, 1) + resolve.Date(t.Day)
}

// pose is how a part is looked up.
type pose struct {
	of     *resolve.VehicleType
	view   resolve.View
	facing spriteset.Direction
}

func (p pose) String() string {
	return fmt.Sprintf("in view %#02x, facing %v,", uint8(p.view), p.facing)
}

// built is a train in a World.
type built struct {
	*train
	world   *resolve.World
	plain   *resolve.Resolver
	consist *resolve.Consist
	// fronts has the first part of each unit.
	fronts []*resolve.Vehicle
	scene
}

func (t *train) see(v *version, observer cargoset.Observer) scene {
	world := v.Catalog.NewWorld()
	b := &built{train: t, world: world, plain: world.NewPlainResolver(observer), scene: scene{state: t, ordinary: !t.Contrived}}
	if _, ok := t.model.in(v.Catalog); !ok {
		return scene{state: t, shape: "not on sale"}
	}
	b.assemble()
	// The tools go no further.
	const longestTrain = 256
	if b.consist.Len() > longestTrain {
		return scene{state: t, basis: "too long"}
	}
	b.run()
	b.measure()
	b.lookUp()
	return b.scene
}

// assemble does what a player does in the depot.
func (b *built) assemble() {
	b.world.SetLivery(b.Livery)
	b.fronts = make([]*resolve.Vehicle, len(b.Units))
	for i, u := range b.Units {
		b.world.SetDate(b.today() - resolve.Date(u.Age))
		b.world.Seed(uint64(u.Random))
		id, ok := u.Model.in(b.world.Catalog())
		if !ok {
			continue
		}
		bought, err := b.world.Buy(id)
		if err != nil {
			continue
		}
		b.fronts[i] = bought.Front()
		b.ordinary = b.ordinary && b.world.Date() >= bought.Front().Type().Introduced
		b.world.SetDate(b.today())
		if b.consist == nil {
			b.consist = bought
			continue
		}
		b.ordinary = b.ordinary && b.consist.CanAppend(bought) == nil
		if b.consist.Append(bought) != nil {
			b.fronts[i] = nil
		}
	}
	for i, front := range b.fronts {
		u := b.Units[i]
		if front == nil {
			b.basis += fmt.Sprint("without unit ", i)
			continue
		}
		if u.Cargo != nil {
			b.ordinary = b.ordinary && (u.Subtype == 0 || slices.Contains(front.Subtypes(*u.Cargo), u.Subtype))
			_ = front.ForceRefit(*u.Cargo, u.Subtype) // One that cannot be refitted stays as it is.
		}
		if u.Flipped {
			_ = front.SetFlipped(true) // One that cannot be flipped stays as it is.
		}
	}
}

// run sets what changes on the way.
func (b *built) run() {
	const lastOrdinaryYear, longestOrdinaryTrain = 2200, 128
	c := b.consist
	top := c.Front().Part().History.TopSpeed
	b.ordinary = b.ordinary && b.Year <= lastOrdinaryYear && c.Len() <= longestOrdinaryTrain &&
		c.Front().Role() == resolve.Engine && b.Speed <= top && (b.Speed == 0 || !b.Loading)
	b.world.SetTick(b.Tick)
	c.SetSpeed(b.Speed)
	c.SetMotion(b.Motion)
	c.SetLoading(b.Loading)
	c.SetReversed(b.Reversed)
	direction, at := spriteset.North, resolve.Position{X: 4096, Y: 4096, Z: 64}
	for i, front := range b.fronts {
		if front == nil {
			continue
		}
		u := b.Units[i]
		for n, v := range front.Parts() {
			v.SetServiced(b.today() - resolve.Date(min(u.Unserviced, u.Age)))
			v.SetRandom(u.Random + uint16(n)*u.RandomStep)
			v.SetLoad(uint16(int(v.Capacity()) * int(u.Fill) / 0xFF))
			if u.Fill%0xFF != 0 {
				// The same share of another capacity rounds to another load.
				b.basis += fmt.Sprint(v.Capacity(), " ")
			}
			if b.model.kind.OnGround() {
				direction, at.Z = direction.Turn(u.Bend), at.Z+int32(u.Rise)
			}
			v.SetDirection(direction)
			v.SetPosition(at)
			b.setTrack(v)
			u.contrive(v)
		}
	}
}

func (b *built) setTrack(v *resolve.Vehicle) {
	if b.Track == nil {
		return
	}
	own := b.world.Catalog().Tracks(b.model.kind)[v.Track()]
	if !(own.Powered | own.Compatible).Has(*b.Track) || v.SetTrack(*b.Track) != nil {
		b.ordinary = false
	}
}

// contrive leaves as it is whatever a vehicle refuses to have set.
func (u *unit) contrive(v *resolve.Vehicle) {
	v.SetHidden(u.Hidden)
	v.SetStopped(u.Stopped)
	v.SetCrashed(u.Crashed)
	v.SetUnloading(u.Unloading)
	if u.Movement != nil {
		v.SetMovement(*u.Movement)
	}
	if u.Variable != 0 {
		_ = v.SetVariable(u.Variable, 0, u.Value)
	}
}

// measure notes the subject's shape.
func (b *built) measure() {
	const shortening, articulation, property, trainLength, roadLength = 0x11, 0x16, 0x36, 0x21, 0x23
	front := b.fronts[b.Subject]
	for i, v := range front.Parts() {
		b.shape += fmt.Sprintf("[%v, %d/8]", v.Role(), v.Length())
		// These walks are only for the observer, which does not see those that shaped the vehicle.
		if b.model.kind.OnGround() {
			b.plain.Callback(v, shortening, 0, 0)
			b.plain.Callback(v, property, trainLength, 0)
			b.plain.Callback(v, property, roadLength, 0)
			b.plain.TypeCallback(front.TypeID(), articulation, uint32(i+1), 0)
		}
	}
	if b.model.kind == resolve.Train {
		const usualWidth = 29
		env := cmp.Or(front.Type().Environment, &resolve.Environment{})
		b.shape += fmt.Sprintf(" at width %d and offset %d in the depot", cmp.Or(env.DepotWidth, usualWidth), env.DepotOffset)
	}
}

// lookUp sees each part of the subject in every view, and in every direction that the view has.
func (b *built) lookUp() {
	front := b.fronts[b.Subject]
	parts, stranded := front.Parts(), b.ordinary && b.consist.CanStart() != nil
	for range spriteset.Directions {
		for _, v := range b.consist.Vehicles() {
			v.SetDirection(v.Direction().Turn(1))
		}
		for i, v := range parts {
			if v.Role() == resolve.Shadow {
				continue
			}
			d := v.Direction()
			if v.Role() == resolve.Rotor {
				v.SetFrame(int(d))
			}
			views := []resolve.View{resolve.OnMap}
			if d == spriteset.West || d == spriteset.East {
				views = append(views, resolve.InDepotView, resolve.InDetails, resolve.InList)
			}
			for _, view := range views {
				b.sights = append(b.sights, sight{
					part: i + 1, pose: pose{v.Type(), view, d}, hidden: stranded && view != resolve.InDepotView,
					custom: b.plain.GetCustomVehicleSprite(nil, v, view), drawn: b.plain.Look(nil, v, view),
				})
			}
		}
	}
	id, t := front.TypeID(), front.Type()
	facings := []spriteset.Direction{spriteset.West}
	if slices.ContainsFunc(parts, func(v *resolve.Vehicle) bool { return v.Role() == resolve.RearHead }) {
		facings = append(facings, spriteset.East)
	}
	for _, view := range []resolve.View{resolve.InPurchase, resolve.InPreview} {
		for _, d := range facings {
			b.sights = append(b.sights, sight{
				part: 1, pose: pose{t, view, d},
				custom: b.plain.GetCustomPurchaseSprite(nil, id, view, d), drawn: b.plain.PurchaseLook(nil, id, view, d),
			})
		}
		if t.Helicopter {
			rotor := b.plain.PurchaseRotor(nil, id, view)
			b.sights = append(b.sights, sight{part: len(parts), pose: pose{t, view, spriteset.West}, custom: rotor, drawn: rotor})
		}
	}
}
