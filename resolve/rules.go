package resolve

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/override"
)

// This file asks what a player may do in a depot.

// Refusal is the error for a coupling or a start that the game would not allow.
type Refusal struct {
	// Vehicle is the one that may not join, or the front of the consist that may not start.
	Vehicle *Vehicle
	// Callback is the one whose Answer refused, or 0 if the game's own rules did: the train has
	// no power, or the vehicle and its engine have no track in common.
	Callback Callback
	Answer   cargoset.Answer
	// Reason is the set's own, in the player's language. It is empty if the set gives none.
	Reason string

	powerless bool
}

func (r *Refusal) Error() string {
	name := r.Vehicle.match.catalog.describe(r.Vehicle.TypeID())
	switch r.Callback {
	case feature.CanAttach:
		return fmt.Sprintf("the engine's set refuses %s%s", name, r.why())
	case feature.CanStart:
		return fmt.Sprintf("%s may not start: its set refuses%s", name, r.why())
	}
	if r.powerless {
		return name + " may not start: its train has no power"
	}
	return name + " runs on no track on which the engine has power"
}

func (r *Refusal) why() string {
	if r.Reason == "" {
		return fmt.Sprintf(" (answer %#x)", uint16(r.Answer))
	}
	return ": " + r.Reason
}

// newRefusal prints the reason with no values, as the game does. asked is the vehicle whose set refused.
func newRefusal(v, asked *Vehicle, callback Callback, walked cargoset.Result) *Refusal {
	r := &Refusal{Vehicle: v, Callback: callback, Answer: walked.Answer}
	if callback != feature.CanAttach || !asked.match.env.before8() || walked.Answer != oldWrongTrack {
		named, _ := asked.textNamed(walked)
		r.Reason = oneLine(named.bare())
	}
	return r
}

// Answers to the callbacks that name a text. Those below noText are texts.
const (
	noText       cargoset.Answer = 0x400
	alwaysAttach cargoset.Answer = 0x401
	// Before format 8:
	oldWrongTrack   cargoset.Answer = 0xFD
	oldAlwaysAttach cargoset.Answer = 0xFE
	oldNoText       cargoset.Answer = 0xFF
)

// walkCallback takes the plain walk, for a callback whose registers matter.
func (v *Vehicle) walkCallback(callback Callback) cargoset.Result {
	r := &v.world().Resolver
	return r.evaluator.Walk(r.aim(v, false), feature.Question{Callback: callback})
}

// CanStart returns a [*Refusal] if the front vehicle's set would not let a player start the
// consist, or if it is a train with no power. A type that states no Power, as one built by hand may, is taken to have some.
func (c *Consist) CanStart() error {
	if err := c.check(); err != nil {
		return err
	}
	front := c.Front()
	if t := front.Type(); t.Kind == Train && t.Power > 0 && front.world().Statistics(c).Power == 0 {
		return &Refusal{Vehicle: front, Answer: cargoset.Failed, powerless: true}
	}
	walked := front.walkCallback(feature.CanStart)
	allowed := walked.Answer == noText || walked.Answer == cargoset.Failed
	if front.match.env.before8() { // CmdStartStopVehicle
		allowed = walked.Answer >= noText || walked.Answer&0xFF == oldNoText
	}
	if allowed {
		return nil
	}
	return newRefusal(front, front, feature.CanStart, walked)
}

// CanAppend is [Consist.CanInsert] at the rear.
func (c *Consist) CanAppend(other *Consist) error {
	if err := c.check(); err != nil {
		return fmt.Errorf("cannot couple: %w", err)
	}
	return c.CanInsert(c.Len(), other)
}

// CanInsert reports why a player could not do as [Consist.Insert] does, and
// changes nothing. Besides Insert's own errors, it wraps a [*Refusal] if the
// leading engine's set refuses any vehicle of the train that would result, or
// if the engine has power on no track that the vehicle can use. The length of
// trains is the host's to limit.
func (c *Consist) CanInsert(index int, other *Consist) error {
	if err := c.checkInsert(index, other); err != nil {
		return err
	}
	all := slices.Concat(c.vehicles[:index], other.vehicles, c.vehicles[index:])
	if all[0].role != Engine {
		return nil
	}
	defer c.reindex()
	defer other.reindex()
	if refusal := attachEach(inOrder(all, secondHeads(all))); refusal != nil {
		return fmt.Errorf("cannot couple: %w", refusal)
	}
	return nil
}

// attachEach shows sets what the game's CheckTrainAttachment does: each vehicle
// stands alone, without even its own further parts, and its parent is the head of
// a train that ends just before it. It leaves the vehicles in consists of its own making.
func attachEach(train []*Vehicle) *Refusal {
	head := train[0]
	ahead := *head.consist
	for i := 1; i < len(train); i++ {
		v := train[i]
		if v.role == Articulated || v.role == RearHead {
			continue
		}
		if !head.sharesTrackWith(v) {
			return &Refusal{Vehicle: v, Answer: cargoset.Failed}
		}
		alone := *v.consist
		ahead.vehicles, alone.vehicles = train[:i], train[i:i+1]
		ahead.reindex()
		alone.reindex()
		walked := head.askToAttach(v)
		if !head.match.env.attaches(walked.Answer) {
			return newRefusal(v, head, feature.CanAttach, walked)
		}
	}
	return nil
}

// reindex tells the consist's vehicles their places in it, and does nothing that follows from that.
func (c *Consist) reindex() {
	for i, v := range c.vehicles {
		v.consist, v.index = c, uint16(i)
	}
	c.renumber()
}

// askToAttach walks this engine's graph, chosen by the joiner's cargo, over the joiner's variables.
func (v *Vehicle) askToAttach(joiner *Vehicle) cargoset.Result {
	c, r := v.match.catalog, &v.world().Resolver
	m := c.match(c.table.Simplify(override.Key{Vehicle: v.TypeID(), Engine: override.NoEngine, Cargo: joiner.Cargo()}))
	r.aim(joiner, false)
	r.subject.env, r.subject.parent = m.env, v
	walked := r.evaluator.Walk(&m.graph, feature.Question{Callback: feature.CanAttach})
	r.subject.parent = nil
	return walked
}

func (e *Environment) attaches(answer cargoset.Answer) bool {
	if e.before8() {
		return answer >= oldAlwaysAttach
	}
	return answer == cargoset.Failed || answer == noText || answer == alwaysAttach
}

// sharesTrackWith reports whether this engine has power on some track on which another vehicle can roll.
func (v *Vehicle) sharesTrackWith(other *Vehicle) bool {
	powered, rolls := max(v.Type().Tracks, 1), max(other.Type().Tracks, 1)
	own, others := powered, rolls
	tracks := v.match.catalog.Tracks(Train)
	for id, track := range tracks {
		if own.Has(TrackID(id)) {
			powered |= track.Powered
		}
		if others.Has(TrackID(id)) {
			rolls |= track.Powered | track.Compatible
		}
	}
	return len(tracks) == 0 || powered&rolls != 0
}
