package load

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// build works out all that depends on more than one set, and hands the game over.
func (l *loader) build() (*resolve.Builder, error) {
	l.finishTexts()
	for _, f := range l.files {
		l.finishEnvironment(f)
	}
	b := &resolve.Builder{
		Settings:     l.Settings,
		Cargoes:      l.finishCargoes(),
		VehicleTypes: make([]resolve.VehicleType, len(l.vehicles.all)),
		Overrides:    l.vehicles.overrides,
		RailTypes:    l.rail.finish(),
		RoadTypes:    l.road.finish(),
		Numbering:    l.Version.Numbering(),
		Replacements: l.replacements,
	}
	for _, f := range l.files {
		if f.status == active {
			b.GRFIDs = append(b.GRFIDs, f.GRFID)
		}
	}
	l.finishPrices()
	l.finishPurchaseList()
	r := l.newRefitter()
	for _, t := range l.vehicles.all {
		l.finishName(t)
		t.finishLook()
		l.finishTracks(t)
		l.addSetBadge(t)
		r.applyRules(t)
	}
	if err := r.askCallbacks(b); err != nil {
		return nil, err
	}
	for _, t := range l.vehicles.all {
		r.chooseDefault(t)
	}
	if err := l.copyTrackBadges(); err != nil {
		return nil, err
	}
	for i, t := range l.vehicles.all {
		t.Disabled = !t.climates.Has(l.Climate) || t.Kind.OnGround() && t.Tracks == 0
		b.VehicleTypes[i] = t.VehicleType
	}
	l.noteTrackless()
	return b, nil
}

func (l *loader) finishEnvironment(f *file) {
	// Before version 15, every set reads these as the last set to run left them.
	seen := f
	if l.Version < resolve.Version15 {
		seen = l.file
	}
	f.env.GRFID, f.env.PartScope = f.GRFID, l.scope(f)
	f.env.Params = slices.Clone(f.params.values[:f.params.defined])
	f.env.Globals = map[cargoset.Variable]uint32{}
	for _, variable := range []uint8{varPalette, varDepotOffset, varTrackCosts, varFeatures} {
		f.env.Globals[cargoset.Variable(variable-0x80)] = l.gameVariable(variable, seen)
	}
	// A copy, so that the Catalog keeps nothing else of the loader alive.
	env := f.env
	f.published = &env
}

func (t *vehicle) finishLook() {
	t.TopSpeed = cmp.Or(t.roadSpeed, t.TopSpeed)
	if t.owner != nil {
		t.Environment = t.owner.published
	}
	index := 0
	if t.image != customImage {
		t.BuiltIn.Only, t.BuiltIn.Index, index = true, t.image, int(t.image)
	} else if t.original != nil {
		index = int(t.original.Image)
	}
	t.BuiltIn.Front, t.BuiltIn.Rear = builtin.Sprites(t.Kind, index), builtin.Sprites(t.Kind, index+1)
}

// finishTracks looks a type's tracks up. This game may have none of them.
func (l *loader) finishTracks(t *vehicle) {
	switch t.Kind {
	case resolve.Train:
		for _, label := range t.rails {
			if id, ok := l.rail.find(label); ok {
				t.Tracks |= 1 << id
			}
		}
		if l.Rules.NoElectricRail && t.Tracks&(1<<electricRail) != 0 {
			t.Tracks = t.Tracks&^(1<<electricRail) | 1<<plainRail
		}
	case resolve.Road:
		if id, ok := l.roadOf(t); ok {
			t.Tracks = 1 << id
		}
	}
}

func (l *loader) roadOf(t *vehicle) (resolve.TrackID, bool) {
	isTram := t.Flags&resolve.FlagTram != 0
	switch label, named := t.roadLabel(); {
	case named:
		id, ok := l.road.find(label)
		return id, ok && l.road.types[id].Tram == isTram
	case isTram:
		return plainTram, t.road == 0
	}
	return plainRoad, t.road == 0
}

// roadLabel returns the type of road or tramway that a road vehicle names in its owner's table, if it names one.
func (t *vehicle) roadLabel() (resolve.Label, bool) {
	if t.road == 0 {
		return "", false
	}
	table := t.owner.env.RoadTable
	if t.Flags&resolve.FlagTram != 0 {
		table = t.owner.env.TramTable
	}
	if int(t.road) > len(table) {
		return "", false
	}
	return table[t.road-1], true
}

// addSetBadge gives a type the badge that stands for its set.
func (l *loader) addSetBadge(t *vehicle) {
	if t.owner != nil && l.Version >= resolve.Version15 {
		t.Badges = append(t.Badges, setBadge(t.owner))
	}
}

func setBadge(f *file) string { return fmt.Sprintf("newgrf/%x", string(f.GRFID)) }

// copyTrackBadges gives each type in this climate the badges that its track passes on.
// The game's FinaliseEngineArray does so before it applies the properties that choose the track.
func (l *loader) copyTrackBadges() error {
	var passed int64
	for _, t := range l.vehicles.all {
		if !t.Kind.OnGround() || !t.climates.Has(l.Climate) {
			continue
		}
		types := [...][]track{resolve.Train: l.rail.types, resolve.Road: l.road.types}[t.Kind]
		track := &types[t.firstTrack()]
		passed += int64(len(track.Badges))
		if err := limits.LoadSteps.Check(passed); err != nil {
			return fmt.Errorf("badges of track type %v: %w", track.Label, err)
		}
		for _, badge := range track.Badges {
			if l.copiedBadges[badge] {
				t.Badges = append(t.Badges, badge)
			}
		}
	}
	return nil
}

// askCallbacks runs the refit callback, in a Catalog made for the purpose if any type answers it.
func (r *refitter) askCallbacks(b *resolve.Builder) error {
	if r.Version < resolve.Version15 || !slices.ContainsFunc(r.vehicles.all, (*vehicle).answersRefit) {
		return nil
	}
	for i, t := range r.vehicles.all {
		b.VehicleTypes[i] = t.VehicleType
	}
	catalog, err := b.Build()
	if err != nil {
		return err
	}
	world := catalog.NewWorld()
	world.SetDate(r.Date)
	for _, t := range r.vehicles.all {
		if t.answersRefit() {
			r.askCallback(world, t)
		}
	}
	return nil
}
