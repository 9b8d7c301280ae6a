// Package host plays the part of a game that embeds the library: it answers a
// trace's questions, and runs its fleet, through the public API alone.
package host

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// What a trace does not record, because the probe always sets it up alike: its
// flat map has the lowest snow line, it buys its first vehicles a few ticks
// into the game, and each frame starts at midnight.
const (
	varSnowLine      = 0x20
	flatSnowLine     = 2
	ticksToMakeMap   = 1280
	ticksBeforeProbe = 4
	varDateFraction  = 0x09
	fractionPerTick  = 885
)

// Game is the state that a trace has built up so far.
type Game struct {
	// TimeEach is how long each figure of a timing question is measured for.
	TimeEach time.Duration
	// Pictures is a folder for what a trace asks to have drawn, with the Base set. Without one, nothing is.
	Pictures string
	Base     grf.File
	// Set is nil until the trace's first line.
	Set *grf.Set

	grfs  fs.FS
	open  func() (*grf.Set, error)
	world *resolve.World
	plain *resolve.Resolver
	types map[int]resolve.VehicleTypeID
	// bought has the parts of each type when new. A trace does not say which are mirrored.
	bought map[resolve.VehicleTypeID][]resolve.Part
	// recolours are those that have been named.
	recolours map[string]resolve.Recolour
	// consists are those since the last frame.
	consists []consistRecord
	// land is nil unless the trace is of tiles.
	land *landscape
}

// New returns a Game that takes its sets from a folder.
func New(grfs fs.FS) *Game {
	return &Game{
		TimeEach:  200 * time.Millisecond,
		grfs:      grfs,
		recolours: map[string]resolve.Recolour{},
		types:     map[int]resolve.VehicleTypeID{},
		bought:    map[resolve.VehicleTypeID][]resolve.Part{},
	}
}

// Replay writes one line of answer for each line of question.
func (g *Game) Replay(questions io.Reader, answers io.Writer) error {
	data, err := io.ReadAll(questions)
	if err != nil {
		return err
	}
	if bytes.Contains(data, []byte(`"type":"land"`)) {
		return g.replayTiles(data, answers)
	}
	var records []*record
	for in := json.NewDecoder(bytes.NewReader(data)); in.More(); {
		records = append(records, new(record))
		if err := in.Decode(records[len(records)-1]); err != nil {
			return fmt.Errorf("line %d: %w", len(records), err)
		}
	}
	if len(records) == 0 || records[0].Type != "game" {
		return errors.New("line 1: want a game record")
	}
	return writeAnswers(answers, len(records), func(i int) (any, error) { return g.answer(records[i], records) })
}

// writeAnswers writes one for each line of question, which answerTo counts from 0.
func writeAnswers(w io.Writer, lines int, answerTo func(line int) (any, error)) error {
	out := bufio.NewWriter(w)
	for i := range lines {
		answer, err := answerTo(i)
		if err == nil {
			err = json.NewEncoder(out).Encode(answer)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return out.Flush()
}

func (g *Game) answer(r *record, all []*record) (any, error) {
	switch r.Type {
	case "game":
		return g.load(r, all)
	case "engine":
		return g.describe(r)
	case "frame":
		g.world.SetDate(r.Date)
		g.world.SetTick(r.Tick)
		g.world.SetLivery(resolve.Livery{First: resolve.Colour(r.Colour1), Second: resolve.Colour(r.Colour2)})
		g.consists = nil
		return struct{}{}, g.world.SetVariable(varDateFraction, 0)
	case "consist":
		g.consists = append(g.consists, r.consistRecord)
		return g.look(&r.consistRecord)
	case "running":
		return g.examine(r)
	case "cargoes":
		return g.cargoNames(), nil
	case "texts":
		return g.texts(r), nil
	case "depot":
		return g.workInDepot(r)
	case "offer", "purchase_list", "make_up", "unloading":
		return g.answerStatistics(r)
	case "scene":
		return g.sortScene(&r.sceneRecord)
	case "recolour":
		return g.recolourMap(r.Name)
	case "sprite":
		return g.fingerprints(r.Name)
	case "timing":
		return g.time(r.Ticks)
	}
	return nil, fmt.Errorf("unknown type of record %q", r.Type)
}

func (g *Game) load(r *record, all []*record) (any, error) {
	var files []grf.File
	for _, f := range r.GRFs {
		files = append(files, grf.FS(g.grfs, f.File).WithParams(f.Params...))
	}
	g.open = func() (*grf.Set, error) {
		seed := cmp.Or(r.Seed, 1) // the default, for a trace that does not say
		version := resolve.Version(r.Version>>24 - 16)
		return grf.Load(grf.Options{Climate: r.Climate, Date: r.Date, Version: version, Release: r.Version, Seed: seed, Base: g.Base, Language: r.Language}, files...)
	}
	var err error
	g.Set, err = g.open()
	if err != nil {
		return nil, err
	}
	g.world = g.Set.Catalog.NewWorld()
	g.plain = g.world.NewPlainResolver(nil)
	g.world.SetDate(r.Date)
	g.world.SetLivery(resolve.Livery{First: resolve.Red, Second: resolve.Blue})
	g.world.SetTick(ticksToMakeMap + ticksBeforeProbe)
	err = errors.Join(g.world.SetVariable(varDateFraction, ticksBeforeProbe*fractionPerTick), lowerSnowLine(g.world))
	if err != nil {
		return nil, err
	}

	// A vehicle's parts may be of types that the trace numbers only later.
	for _, e := range all {
		if e.Scope == "\xFF\xFF\xFF\xFF" {
			e.Scope = ""
		}
		if id, ok := g.Set.Catalog.FindVehicleType(e.Kind, e.Scope, e.LocalID); ok && (e.Type == "engine" || e.Type == "texts") {
			g.types[e.Engine] = id
		}
	}
	active := []bool{}
	for _, set := range g.Set.GRFs {
		active = append(active, set.Active)
	}
	return map[string]any{"active": active}, nil
}

// scripted hands out the random numbers that the game drew.
type scripted []uint16

// draws returns those of one purchase, in order.
func (r *record) draws() *scripted {
	var s scripted
	for i, bits := range r.Random {
		s = append(s, bits)
		if i < len(r.Dice) && r.Dice[i] != nil {
			s = append(s, *r.Dice[i])
		}
	}
	return &s
}

func (s *scripted) Uint64() (bits uint64) {
	if len(*s) > 0 {
		bits, *s = uint64((*s)[0]), (*s)[1:]
	}
	return bits
}

func (g *Game) describe(r *record) (engineAnswer, error) {
	id, ok := g.types[r.Engine]
	if !ok {
		return engineAnswer{}, nil
	}
	t := g.Set.Catalog.VehicleType(id)
	answer := engineAnswer{Enabled: !t.Disabled, Name: t.Name, Introduced: t.Introduced, Cargo: int(t.Cargo)}
	for cargo := range t.Refits.All() {
		answer.Refits = append(answer.Refits, int(cargo))
	}
	if len(g.world.GetCustomPurchaseSprite(nil, id, resolve.InPurchase, spriteset.West)) > 0 {
		answer.Purchase = g.name(g.world.PurchaseLook(nil, id, resolve.InPurchase, spriteset.West))
	}
	g.world.SetRandomSource(r.draws())
	c, err := g.world.Buy(id)
	if err != nil {
		return answer, err
	}
	putInDepot(c)
	for _, v := range c.Vehicles() {
		g.bought[id] = append(g.bought[id], v.Part())
		answer.Parts = append(answer.Parts, partAnswer{g.engineNumber(v.TypeID()), v.Role(), v.Length(), v.Flipped(), g.read(v, r.Variables)})
	}
	return answer, nil
}

func (g *Game) engineNumber(id resolve.VehicleTypeID) int {
	if known, ok := g.types[int(id)]; ok && known == id {
		return int(id)
	}
	for number, known := range g.types {
		if known == id {
			return number
		}
	}
	return -1
}

func (g *Game) look(r *consistRecord) (any, error) {
	c, err := g.pose(g.world, r)
	if err != nil {
		return nil, err
	}
	answers := make([]vehicleAnswer, c.Len())
	for i, v := range c.Vehicles() {
		custom := len(g.world.GetCustomVehicleSprite(nil, v, r.View)) > 0
		walked := g.plain.Look(nil, v, r.View)
		v.Program() // so that the game judges both evaluators, though one lookup would never pay for a program
		if look := g.world.Look(nil, v, r.View); !slices.Equal(walked, look) {
			return nil, fmt.Errorf("vehicle %d: the plain walk gives %v, but its program %v", i, walked, look)
		}
		layers := g.name(walked)
		switch role := v.Role(); {
		case role == resolve.Shadow:
		case role == resolve.Rotor && custom:
			answers[0].Rotor = layers
		case role == resolve.Rotor:
			answers[0].BuiltInRotor = layers
		case custom:
			answers[i].Layers = layers
		default:
			answers[i].BuiltIn = layers
		}
	}
	return map[string]any{"vehicles": answers}, nil
}

// lowerSnowLine gives a World that of the probe's flat map, unless a set's seasons decide it.
func lowerSnowLine(w *resolve.World) error {
	if w.Catalog().Settings().Seasons != nil {
		return nil
	}
	return w.SetVariable(varSnowLine, flatSnowLine)
}
