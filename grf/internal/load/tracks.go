package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// The game's own rail types, and its road types.
const (
	plainRail resolve.TrackID = iota
	electricRail
	monorail
	maglev

	plainRoad resolve.TrackID = 0
	plainTram resolve.TrackID = 1
)

type track struct {
	resolve.TrackType
	cost uint8
	trackLook
}

// tracks are the game's rail types, or its road and tram types together.
type tracks struct {
	types []track
	room  int
	// aliases maps a label to the first type that stands in for it.
	aliases map[resolve.Label]resolve.TrackID
}

func builtInRail() tracks {
	const conventional = 1<<plainRail | 1<<electricRail
	return tracks{room: game.MaxTracks, aliases: map[resolve.Label]resolve.TrackID{}, types: []track{
		{resolve.TrackType{Label: "RAIL", Powered: conventional, Compatible: conventional}, 8, trackLook{}},
		{resolve.TrackType{Label: "ELRL", Powered: 1 << electricRail, Compatible: conventional, Catenary: true}, 12, trackLook{}},
		{resolve.TrackType{Label: "MONO", Powered: 1 << monorail, Compatible: 1 << monorail}, 16, trackLook{fallback: tile.Monorail}},
		{resolve.TrackType{Label: "MGLV", Powered: 1 << maglev, Compatible: 1 << maglev}, 24, trackLook{fallback: tile.Maglev}},
	}}
}

func builtInRoad() tracks {
	return tracks{room: game.MaxTracks - 1, aliases: map[resolve.Label]resolve.TrackID{}, types: []track{
		{TrackType: resolve.TrackType{Label: "ROAD", Powered: 1 << plainRoad, Compatible: 1 << plainRoad}},
		{TrackType: resolve.TrackType{Label: "ELRL", Powered: 1 << plainTram, Compatible: 1 << plainTram, Tram: true, Catenary: true}},
	}}
}

// named returns the type whose own label this is.
func (t *tracks) named(label resolve.Label) (resolve.TrackID, bool) {
	for i := range t.types {
		if t.types[i].Label == label {
			return resolve.TrackID(i), true
		}
	}
	return 0, false
}

// find returns the type with a label, or else one that stands in for it.
func (t *tracks) find(label resolve.Label) (resolve.TrackID, bool) {
	id, ok := t.named(label)
	if !ok {
		id, ok = t.aliases[label]
	}
	return id, ok
}

func (t *tracks) finish() []resolve.TrackType {
	types := make([]resolve.TrackType, len(t.types))
	for i := range types {
		types[i] = t.types[i].TrackType
	}
	return types
}

// trackRef is a file's own number for a type of track, which its label gives a meaning.
type trackRef struct {
	*tracks
	ids   map[int]resolve.TrackID
	local int
	tram  bool
}

func (l *loader) localTrack(feat feature.Number, id int) trackRef {
	if feat == feature.RailTypes {
		return trackRef{&l.rail, l.file.trackIDs[0], id, false}
	}
	return trackRef{&l.road, l.file.trackIDs[1+feat-feature.RoadTypes], id, feat == feature.TramTypes}
}

func (l *loader) trackRef(id int, in items) trackRef {
	ref := l.localTrack(in.feat, id)
	if _, ok := ref.ids[id]; in.first+in.count > ref.room || !ok && l.pass == activate {
		if len(ref.types) == ref.room {
			l.file.disable(l.sprite, "there is no room for all its types of track", adviceCrowded)
		}
		l.rejectID("track type", id)
	}
	return ref
}

var trackSetters = setters[trackRef]{
	feature.PropTrackLabel:       (*loader).labelTrack,
	feature.PropTrackAliases:     (*loader).aliasTrack,
	feature.PropTrackFlags:       onActivation(setTrackFlags),
	feature.PropTrackCaption:     onActivation(setTrackCaption),
	feature.PropTrackName:        onActivation(func(l *loader, _ trackRef, t *track, v value) { t.name = l.textRef(v) }),
	feature.PropTrackFallback:    onActivation(func(_ *loader, _ trackRef, t *track, v value) { t.fallback = min(tile.RailFamily(v.n), tile.Maglev) }),
	feature.PropTrackCost:        onActivation(func(_ *loader, _ trackRef, t *track, v value) { t.cost = uint8(v.n) }),
	feature.PropSpeedLimit:       onActivation(func(_ *loader, _ trackRef, t *track, v value) { t.SpeedLimit = uint16(v.n) }),
	feature.PropTrackBadges:      onActivation(func(l *loader, _ trackRef, t *track, v value) { t.Badges = l.badges(v) }),
	feature.PropCompatibleTracks: onActivation(func(l *loader, ref trackRef, t *track, v value) { t.Compatible |= l.trackMask(ref, v) }),
	feature.PropPoweredTracks: onActivation(func(l *loader, ref trackRef, t *track, v value) {
		t.Powered |= l.trackMask(ref, v)
		t.Compatible |= t.Powered
	}),
}

// onActivation holds a property back until every set's labels are known.
func onActivation(set func(*loader, trackRef, *track, value)) func(*loader, trackRef, value) {
	return func(l *loader, ref trackRef, v value) {
		if l.pass == activate {
			set(l, ref, &ref.types[ref.ids[ref.local]], v)
		}
	}
}

func (l *loader) labelTrack(ref trackRef, v value) {
	if l.pass != reserve {
		return
	}
	switch id, ok := ref.named(v.label()); {
	case ok && ref.types[id].Tram != ref.tram:
		l.file.disable(l.sprite, "it uses the label "+v.label().String()+" for both a road and a tramway", fromOthers.advice())
	case ok:
		ref.ids[ref.local] = id
	case len(ref.types) < ref.room:
		id = resolve.TrackID(len(ref.types))
		ref.types = append(ref.types, track{TrackType: resolve.TrackType{Label: v.label(), Tram: ref.tram, Powered: 1 << id, Compatible: 1 << id}})
		ref.ids[ref.local] = id
	default:
		delete(ref.ids, ref.local)
	}
}

func (l *loader) aliasTrack(ref trackRef, v value) {
	id, ok := ref.ids[ref.local]
	if !ok || l.pass != reserve {
		return
	}
	for raw := range slices.Chunk(v.raw, 4) {
		label := resolve.Label(raw)
		ref.types[id].Aliases = append(ref.types[id].Aliases, label)
		if earlier, ok := ref.aliases[label]; !ok || id < earlier {
			ref.aliases[label] = id
		}
	}
}

// trackMask returns those of a list of labels that this game has.
func (l *loader) trackMask(ref trackRef, v value) (mask resolve.TrackMask) {
	for raw := range slices.Chunk(v.raw, 4) {
		if id, ok := ref.named(resolve.Label(raw)); ok && (ref.types[id].Tram == ref.tram || l.Version < resolve.Version14) {
			mask |= 1 << id
		}
	}
	return mask
}
