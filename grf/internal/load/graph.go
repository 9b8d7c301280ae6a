package load

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// graph holds what one file's Actions 1 and 2 have defined so far. A file has
// only 256 IDs for CargoSets, shared among features, and defines each many times.
type graph struct {
	sets [256]cargoset.CargoSet
	// blank marks the IDs that were last defined as showing nothing at all.
	blank  [256]bool
	ranges [feature.Count]map[int]spriteset.Subset
	// overflowed is set once a sprite set has been named by a number that is too high.
	overflowed bool

	// Large sets have hundreds of thousands of these, so they are made in bulk.
	switches slab[cargoset.Switch]
	terms    slab[cargoset.Term]
	cases    slab[cargoset.Case]
	sprites  slab[cargoset.Sprites]
	subsets  slab[spriteset.Subset]
	scratch  []cargoset.Term
}

func (l *loader) origin() cargoset.Origin {
	return cargoset.Origin{File: l.file.File, Sprite: l.sprite}
}

// defineRanges runs an Action 1.
func (l *loader) defineRanges(r *action.Reader) {
	a, first := action.ReadRanges(r), l.next
	sprites := int64(a.Sets) * int64(a.Size)
	if r.Short() || !l.knows(a.Feature) || a.Sets == 0 {
		l.stepOver(sprites)
		return
	}
	l.number(sprites)
	if present := (l.next - first) / max(a.Size, 1); a.Size > 0 && present < a.Sets {
		l.drop(contents.MissingSprites, nil, "the file ends after %d of the %d sprite sets of this Action 1", present, a.Sets)
		a.Sets = present
	}
	if a.Size == 0 || first <= l.file.loaded {
		l.spend(4 * a.Sets) // These cost the file no bytes.
	}
	if first > l.file.loaded {
		l.file.runs = append(l.file.runs, spriteRun{game.SpriteID(l.file.env.File, first), a.Sets * a.Size})
	}
	l.file.loaded = max(l.file.loaded, first)
	if l.graph.ranges[a.Feature] == nil {
		l.graph.ranges[a.Feature] = map[int]spriteset.Subset{}
	}
	for i := range a.Sets {
		subset := spriteset.Subset{First: game.SpriteID(l.file.env.File, first+i*a.Size), Count: uint16(a.Size)}
		l.graph.ranges[a.Feature][a.First+i] = subset
		if a.Feature.IsVehicle() && a.Size > 0 {
			l.file.Ranges = append(l.file.Ranges, contents.SpriteRange{Sprite: l.sprite, Set: a.First + i, Kind: resolve.Kind(a.Feature), Subset: subset})
		}
	}
}

// defineCargoSet runs an Action 2. Switches for other features are read too,
// since nothing stops a vehicle from using one.
func (l *loader) defineCargoSet(r *action.Reader) {
	feat := feature.Number(r.Byte())
	if !l.knows(feat) {
		return
	}
	id, form := r.Byte(), r.Byte()
	var set cargoset.CargoSet
	switch form {
	case 0x81, 0x82, 0x85, 0x86, 0x89, 0x8A:
		set = l.readSwitch(r, form)
	case 0x80, 0x83, 0x84:
		set = l.readRandom(r, form, feat)
	default:
		switch {
		case form >= 0x80 && l.Version >= resolve.Version15:
			return
		case feat == feature.Industries: // what it makes, which is the host's
			set = &cargoset.Sprites{Origin: l.origin()}
		case isLayout(feat):
			set = l.readLayout(r, feat, form)
		case l.graph.ranges[feat] == nil:
			r.Byte() // the count of loading stages
			if feat.IsVehicle() {
				l.drop(contents.MissingSprites, nil, "spritegroup %#02x comes before any Action 1", id)
			}
			return
		default:
			set = l.readSprites(r, int(form), feat)
		}
	}
	if r.Short() {
		return
	}
	l.graph.sets[id], l.graph.blank[id] = set, set == nil
	if _, isAnswer := set.(cargoset.Answer); feat.IsVehicle() && set != nil && !isAnswer {
		l.file.CargoSets = append(l.file.CargoSets, set)
	}
}

// isLayout reports whether a feature's basic Action 2 is a sprite layout.
func isLayout(f feature.Number) bool {
	switch f {
	case feature.Houses, feature.IndustryTiles, feature.Objects, feature.AirportTiles, feature.RoadStops:
		return true
	}
	return false
}

// isAnswer marks a reference as the answer to a callback.
const isAnswer = 0x8000

func (l *loader) answer(reference uint16) cargoset.Answer {
	if l.file.env.Format < 8 && reference>>8 == 0xFF {
		return cargoset.Answer(reference & 0xFF)
	}
	return cargoset.Answer(reference &^ isAnswer)
}

// follow returns what a reference in a Switch or a Random stands for at this point of the file.
func (l *loader) follow(reference uint16) cargoset.CargoSet {
	const failure = 0x7FFF
	switch g := &l.graph; {
	case reference&isAnswer != 0:
		return l.answer(reference)
	case int(reference) < len(g.sets) && (g.sets[reference] != nil || g.blank[reference]):
		return g.sets[reference]
	case reference == failure:
		return nil
	}
	return &cargoset.Undefined{Origin: l.origin(), What: fmt.Sprintf("switch or spritegroup %#02x", reference)}
}

// target is follow for the targets of a Switch, which have one more special value.
func (l *loader) target(reference uint16) cargoset.CargoSet {
	const computed = 0x7FFE
	if reference == computed && l.Version >= resolve.Version15 {
		return cargoset.Computed{}
	}
	return l.follow(reference)
}

func scopeOf(form uint8) cargoset.Scope {
	if form&2 != 0 {
		return cargoset.Parent
	}
	return cargoset.Self
}

func (l *loader) readSwitch(r *action.Reader, form uint8) *cargoset.Switch {
	g, width := &l.graph, 1<<(form>>2&3)
	s := &g.switches.take(1)[0]
	s.Scope, s.Size, s.Origin = scopeOf(form), arith.Size(32-8*width), l.origin()

	g.scratch = g.scratch[:0]
	for op := arith.Add; ; op = arith.Op(r.Byte()) {
		g.scratch = append(g.scratch, cargoset.Term{Op: op})
		if more := l.readTerm(r, &g.scratch[len(g.scratch)-1], width); !more {
			break
		}
	}
	s.Terms = g.terms.take(len(g.scratch))
	copy(s.Terms, g.scratch)

	count := int(r.Byte())
	fields := action.NewReader(r.Bytes(count * (2 + 2*width)))
	if r.Short() {
		return s
	}
	s.Cases = g.cases.take(count)
	for i := range s.Cases {
		c := &s.Cases[i]
		c.Set, c.Low, c.High = l.target(fields.Word()), fields.Sized(width), fields.Sized(width)
	}
	s.Default = l.target(r.Word())
	if _, undefined := s.Default.(*cargoset.Undefined); undefined && count == 0 {
		s.Default = nil // A Switch that returns its value needs no target, so this is no slip.
	}
	return s
}

func (l *loader) readTerm(r *action.Reader, t *cargoset.Term, width int) (more bool) {
	t.Variable = cargoset.Variable(r.Byte())
	if t.Variable == cargoset.VarProcedure {
		t.Procedure = l.follow(uint16(r.Byte()))
	} else if t.Variable >= 0x60 && t.Variable < 0x80 {
		t.Param = uint32(r.Byte())
	}
	if t.Variable == feature.VarParameter {
		l.file.noteRead(uint8(t.Param))
	}
	mode := r.Byte()
	t.Shift, t.Mask = mode&0x1F, r.Sized(width)
	if keep := arith.Part(mode >> 6); keep != arith.Undivided {
		division := arith.Division{Keep: keep, Add: r.Sized(width), By: r.Sized(width)}
		if keep <= arith.Remainder {
			t.Division = division
		}
	}
	return mode&0x20 != 0
}

func (l *loader) readRandom(r *action.Reader, form uint8, feat feature.Number) *cargoset.Random {
	const counted, needsAll = 0x84, 0x80
	s := &cargoset.Random{Scope: scopeOf(form), Origin: l.origin()}
	if form == counted {
		place := r.Byte()
		if feat.IsVehicle() {
			s.From, s.Distance = cargoset.BehindSelf+cargoset.Anchor(place>>6), place&0x0F
		}
	}
	triggers := r.Byte()
	s.Triggers, s.NeedsAll, s.FirstBit = cargoset.Trigger(triggers&^needsAll), triggers&needsAll != 0, r.Byte()
	references := r.Bytes(2 * int(r.Byte()))
	s.Choices = make([]cargoset.CargoSet, len(references)/2)
	for i := range s.Choices {
		s.Choices[i] = l.follow(word(references, i))
	}
	return s
}

func word(list []byte, i int) uint16 { return uint16(list[2*i]) | uint16(list[2*i+1])<<8 }

// readSprites reads a basic Action 2: the stages under way, then those at a station.
func (l *loader) readSprites(r *action.Reader, loaded int, feat feature.Number) cargoset.CargoSet {
	count := loaded + int(r.Byte())
	references := r.Bytes(2 * count)
	if len(references) == 0 {
		return nil
	}
	// One stage in all serves both states, and so does one that fills both lists.
	if count == 1 || loaded > 0 && loaded < count && slices.Equal(references[2:], references[:len(references)-2]) {
		return l.stage(feat, word(references, 0))
	}
	if feat == feature.Stations {
		return l.waitingStages(references, loaded)
	}
	subsets := l.graph.subsets.take(count)
	for i := range subsets {
		reference := word(references, i)
		subsets[i] = l.graph.ranges[feat][int(reference)]
		if subsets[i].Count == 0 || reference&isAnswer != 0 {
			return l.mixedStages(feat, references, loaded)
		}
	}
	return l.newSprites(subsets[loaded:], subsets[:loaded:loaded])
}

// mixedStages serves where some stage is not a run of sprites.
func (l *loader) mixedStages(feat feature.Number, references []byte, loaded int) cargoset.CargoSet {
	stages := l.stages(feat, references)
	return graphs.ByStage(l.origin(), stages[loaded:], stages[:loaded])
}

func (l *loader) stages(feat feature.Number, references []byte) []cargoset.CargoSet {
	stages := make([]cargoset.CargoSet, len(references)/2)
	for i := range stages {
		stages[i] = l.stage(feat, word(references, i))
	}
	return stages
}

func (l *loader) stage(feat feature.Number, reference uint16) cargoset.CargoSet {
	switch subset, ok := l.graph.ranges[feat][int(reference)]; {
	case reference&isAnswer != 0:
		// NML numbers the sprite sets of a very large file past what an Action 2 can name.
		if ok && !l.graph.overflowed {
			l.graph.overflowed = true
			l.drop(contents.TooManySpriteSets, nil, "spritesets from number %d on are never drawn, since the game takes such a number for a callback's result", isAnswer)
		}
		return l.answer(reference)
	case !ok:
		return &cargoset.Undefined{Origin: l.origin(), What: fmt.Sprintf("sprite set %d", reference)}
	case subset.Count == 0 && feat == feature.Stations:
		return l.emptyForStation(subset.First)
	case subset.Count == 0: // the usual way to make a callback fail
		return l.newSprites(nil, nil)
	default:
		only := l.graph.subsets.take(1)
		only[0] = subset
		return l.newSprites(only, only)
	}
}

func (l *loader) newSprites(loading, loaded []spriteset.Subset) *cargoset.Sprites {
	s := &l.graph.sprites.take(1)[0]
	s.Loading, s.Loaded, s.Origin = loading, loaded, l.origin()
	return s
}
