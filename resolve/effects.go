package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/spriteset"
)

// EffectKind is a sort of smoke or spark.
type EffectKind uint8

// The kinds of effect.
const (
	NoEffect EffectKind = iota
	SteamPuff
	DieselFumes
	Spark
	// BlackSmoke is that of an aircraft which has broken down. Only sets ask for it.
	BlackSmoke
)

// Effect is one puff or spark, and where on the map it starts.
type Effect struct {
	Kind EffectKind
	At   Position
}

// visualEffect is the format's byte for a vehicle's effects.
type visualEffect uint8

const (
	// effectPlace counts eighths from the front, so that effectCentre is the middle of a full-length vehicle.
	effectPlace, effectCentre visualEffect = 0x0F, 8
	// effectKind is an EffectKind, or 0 for the one that goes with the Traction.
	effectKind, effectKindShift = 0x30, 4
	// With effectByCallback, all the bits below are an EffectKind that gives only the rhythm.
	effectByCallback visualEffect = 0x40
	noWagonPower     visualEffect = 0x80
)

// visualEffect is the game's UpdateVisualEffect.
func (r *Resolver) visualEffect(v *Vehicle) visualEffect {
	t := v.Type()
	if t.Kind == Aircraft { // the game never shows theirs
		return effectByCallback
	}
	effect, given := visualEffect(t.VisualEffect), t.HasVisualEffect
	if t.Callbacks&AnswersVisualEffect != 0 {
		if answer := r.ask(v, feature.VisualEffect, 0); answer != cargoset.Failed {
			effect, given = visualEffect(answer), true
		}
	}
	switch {
	case given && effect&(effectByCallback|effectKind) != 0:
		return effect
	case !given && t.Traction == Steam:
		effect = effectCentre - 4 // where the chimney is
	case !given:
		effect = effectCentre
	}
	if t.Kind == Train && !t.Wagon && t.Traction <= Electric {
		return effect | (visualEffect(SteamPuff)+visualEffect(t.Traction))<<effectKindShift
	}
	if !given {
		return effectByCallback
	}
	return effect | effectByCallback
}

func (e visualEffect) rhythm() EffectKind {
	if e&effectByCallback == 0 {
		return EffectKind(e & effectKind >> effectKindShift)
	}
	if kind := EffectKind(e % effectByCallback); kind <= Spark {
		return kind
	}
	return NoEffect
}

// EffectRhythm says when the game has a vehicle give off its [Resolver.Effects], while
// it moves in the open and is not braking: a SteamPuff every 2 ticks when slow and every 16
// at top speed, DieselFumes by chance until it reaches that, a Spark rarely, or never.
func (r *Resolver) EffectRhythm(v *Vehicle) EffectKind {
	r.mustOwn(v)
	return r.visualEffect(v).rhythm()
}

// Effects appends what a vehicle gives off when its [Resolver.EffectRhythm] comes
// round, up to three. There is none while it is hidden or on a track that does not
// power it. The set may choose by the random bits. It allocates nothing if dst has room.
func (r *Resolver) Effects(dst []Effect, v *Vehicle, random uint32) []Effect {
	const height = 10
	r.mustOwn(v)
	if v.Hidden() || v.kind() == Train && !v.match.poweredOn.Has(v.Track()) {
		return dst
	}
	effect := r.visualEffect(v)
	switch kind := effect.rhythm(); {
	case kind == NoEffect:
		return dst
	case effect&effectByCallback != 0:
		return r.appendOwnEffects(dst, v, random)
	default:
		back := int8(effect&effectPlace) - int8(effectCentre)
		if v.kind() == Train {
			back += v.halfShortening()
		}
		x, y := v.turned(back, 0)
		return append(dst, v.effectAt(kind, int32(x), int32(y), height))
	}
}

// appendOwnEffects is the game's SpawnAdvancedVisualEffect.
func (r *Resolver) appendOwnEffects(dst []Effect, v *Vehicle, random uint32) []Effect {
	const count, fromMiddle, onMapAxes = 3, 1 << 13, 1 << 14
	walked := r.evaluator.Walk(r.aim(v, false), feature.Question{Callback: feature.SpawnEffect, Param2: random})
	if walked.Answer == cargoset.Failed {
		return dst
	}
	// A rail vehicle's position is its middle, but a road vehicle's is where that would be at full length.
	var back int8
	switch centred := walked.Answer&fromMiddle != 0; {
	case centred && v.kind() == Road:
		back = -v.halfShortening()
	case !centred && v.kind() == Train:
		back = v.halfShortening()
	}
	originX, originY := v.turned(back, 0)
	for _, register := range walked.Registers[cargoset.RegisterResult:][:walked.Answer&count] {
		x, y, z := int8(register>>8), int8(register>>16), int8(register>>24)
		if walked.Answer&onMapAxes == 0 {
			x, y = v.turned(x, y)
		}
		if kind := effectsBySets[uint8(register)]; kind != NoEffect {
			dst = append(dst, v.effectAt(kind, int32(originX)+int32(x), int32(originY)+int32(y), int32(z)))
		}
	}
	return dst
}

var effectsBySets = [256]EffectKind{0xF1: SteamPuff, 0xF2: DieselFumes, 0xF3: Spark, 0xFA: BlackSmoke}

func (v *Vehicle) halfShortening() int8 { return int8(FullLength-v.Length()) / 2 }

// turned converts from steps towards the vehicle's rear and to its side into the map's axes.
func (v *Vehicle) turned(back, side int8) (x, y int8) {
	towardsRear := [spriteset.Directions]int8{1, 1, 1, 0, -1, -1, -1, 0}
	d := v.Direction() + spriteset.Directions/2*spriteset.Direction(bit(v.Flipped()))
	inX, inY := towardsRear[d%spriteset.Directions], towardsRear[(d+2)%spriteset.Directions]
	return inX*back + inY*side, inY*back - inX*side
}

func (v *Vehicle) effectAt(kind EffectKind, x, y, z int32) Effect {
	return Effect{kind, Position{v.position.X + x, v.position.Y + y, v.position.Z + z}}
}
