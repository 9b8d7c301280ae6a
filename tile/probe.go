package tile

import (
	"cmp"
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file lists the questions that bear on each Kind's looks, for package probe.

func init() {
	probe.OnTile = func(m any, x, y int) []probe.Probe { return m.(*Map).probesOn(Point{x, y}) }
	probe.OfBuilding = func(m any, x, y int) []probe.Probe { return m.(*Map).buildingProbes(Point{x, y}) }
	probe.InMenu = func(m any, id uint32, view uint8) []probe.Probe { return m.(*Map).menuProbes(TypeID(id), view) }
	probe.Knows = func(q *feature.Quantity) bool { return readers[q.Index] != nil }
}

// lookCallbacks has the callbacks that change how a tile looks, besides those of its animation and its Layout.
var lookCallbacks = map[Kind][]feature.TileCallback{
	KindObject:       {feature.ObjectColour},
	KindHouse:        {feature.HouseColour, feature.HouseFoundation, feature.HouseNewStage, feature.HouseDelivery},
	KindIndustryTile: {feature.IndustryFoundation},
	KindAirportTile:  {feature.AirportFoundation},
}

// prober implements [probe.Probe].
type prober struct {
	question probe.Question
	// subject makes the tile the subject.
	subject func() *subject
}

func (m *Map) probesOn(at Point) []probe.Probe {
	t := m.site(at)
	switch {
	case t == nil:
		return nil
	case t.building == nil:
		return m.trackProbes(t)
	}
	itself := func() *subject { return m.about(t) }
	probes := []probe.Probe{&prober{probe.Question{Name: probe.Layout, Graph: &t.built.layout}, itself}}
	for _, callback := range append([]feature.TileCallback{t.animation.Control, t.animation.NextFrame, t.animation.Speed}, lookCallbacks[t.kind]...) {
		probes = append(probes, callbackProbe(callback, itself))
	}
	if t.kind != KindStation {
		return probes
	}
	foundations := probe.Question{Name: "foundations", Gives: probe.Sprites, Question: feature.ForFoundations, Count: 8, Order: t.layouts.Order}
	if spec := t.railStation(); spec.Flags&stationFoundations != 0 {
		foundations.Graph = spec.foundations
		foundations.Count += uint16(2 * feature.Bit(spec.Flags&stationWholeFoundations != 0))
	}
	planned := func() *subject { return m.planPlatform(t.building, at) }
	return append(probes, &prober{foundations, itself}, callbackProbe(feature.StationLayout, itself), callbackProbe(feature.StationTileType, planned))
}

func callbackProbe(callback feature.TileCallback, subject func() *subject) probe.Probe {
	t := subject().self
	q := probe.Question{Name: callback.Name, Gives: probe.Number, Question: feature.Question{Callback: callback.Number}}
	q.StepsFrame = callback == t.animation.NextFrame
	q.SetsFrame = callback == t.animation.Control || callback == feature.HouseNewStage || callback == feature.HouseDelivery
	// Only a house has a mask in place of triggers.
	untriggered := q.SetsFrame && t.Animation.Triggers == 0 && t.kind != KindHouse
	if t.answers(callback) && !untriggered {
		q.Graph = &t.questions().other
	}
	return &prober{q, subject}
}

func (m *Map) buildingProbes(at Point) []probe.Probe {
	t := m.site(at)
	if t == nil || t.kind != KindIndustryTile {
		return nil
	}
	return []probe.Probe{callbackProbe(feature.IndustryColour, func() *subject { return BuiltIndustry{t.building}.about(wholeIndustry) })}
}

func (m *Map) menuProbes(id TypeID, view uint8) []probe.Probe {
	e := &m.catalog.entries[id]
	q := probe.Question{Name: probe.Menu, Graph: &e.unbuilt.layout, Unbuilt: true}
	switch {
	case e.kind == KindAirport:
		q.Gives, q.Graph = probe.Sprites, &e.unbuilt.other
	case e.kind == KindObject, e.stop() != nil, e.kind == KindHouse && m.catalog.rules.Version >= 15:
	default:
		return nil
	}
	return []probe.Probe{&prober{q, func() *subject {
		s := m.inMenu(id, view, resolve.Livery{})
		s.look.Layout = nil
		s.draw(s.self) // which completes the tile
		return s
	}}}
}

// runLengths are those of the parts that a Map draws: for rail, and for roads and tramways.
var runLengths = [2][trackParts]uint16{
	{TrackOverlay: 10, TrackUnderlay: 16, TrackComplete: uint16(allRails), TrackDepot: 6, TrackSignals: 8},
	{TrackOverlay: 19, TrackUnderlay: 19, TrackStop: 4, TrackDepot: 6},
}

func (m *Map) trackProbes(t *site) (probes []probe.Probe) {
	track := cmp.Or(m.catalog.railType(t.rail), m.catalog.roadType(t.road), m.catalog.roadType(t.tram))
	add := func(name string, part TrackPart, asked feature.Question) {
		q, e := probe.Question{Name: name, Gives: probe.Sprites, Question: asked}, track.parts[part]
		q.Least = runLengths[feature.Bit(track.Kind != KindRail)][part]
		if e != nil {
			q.Graph = &e.built.other
		}
		probes = append(probes, &prober{q, func() *subject {
			s := &m.subject
			s.standIn(track, part, t, TrackSite{At: t.point()})
			s.self.entry = cmp.Or(e, track.entry)
			return s
		}})
	}
	for part := range trackParts {
		if part != TrackSignals {
			add(part.String(), part, feature.Question{})
		}
	}
	for kind, name := range [...]string{"block", "entry", "exit", "combo", "path", "one-way"} {
		for n := range 8 {
			signal := Signal{Type: SignalType(kind), Green: n&1 != 0, Semaphore: n&2 != 0}
			words := fmt.Sprintf("%s-%s-%s%s", [...]string{"red", "green"}[n&1], name, [...]string{"signal", "semaphore"}[n>>1&1], [...]string{"", "-icon"}[n>>2])
			add(words, TrackSignals, signal.question(n&4 != 0))
		}
	}
	return probes
}

func (p *prober) Question() *probe.Question { return &p.question }

func (p *prober) Read(in feature.Input) uint32 { return p.subject().Read(&in) }

// overridden is a subject whose values are replaced.
type overridden struct {
	*subject
	given probe.Given
}

func (s overridden) Read(in *feature.Input) uint32 { return s.given(*in, s.subject.Read(in)) }

func (p *prober) Ask(given probe.Given, o cargoset.Observer) probe.Outcome {
	s, q := p.subject(), &p.question
	outcome := probe.Outcome{Answer: cargoset.Failed}
	if q.Graph == nil {
		return outcome
	}
	// Programs are made for the tile's own values.
	t, usual := s.self, s.evaluator.Compiles
	clear(t.programs[:])
	s.evaluator.Init(&s.m.catalog.rules, overridden{s, given})
	s.evaluator.Compiles, s.evaluator.Walker.Observer = eval.Never, o
	defer func() {
		s.undoStores()
		s.init(s.m)
		s.evaluator.Compiles, s.evaluator.Walker.Observer = usual, nil
	}()
	if q.Gives == probe.Pieces {
		s.look.Layout = nil
		s.draw(t)
		outcome.Layout, outcome.BuiltIn = s.look.Layout, s.look.BuiltIn != BuiltIn{}
		return outcome
	}
	walked := s.evaluator.Walk(q.Graph, q.Question)
	if q.Gives == probe.Number {
		outcome.Answer = walked.Answer
	} else {
		outcome.Run = q.Run(walked.End, uint32(uint16(walked.Registers[cargoset.RegisterResult])))
	}
	return outcome
}
