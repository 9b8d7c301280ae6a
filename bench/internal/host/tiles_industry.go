package host

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func init() {
	tileFeatures["industry"] = &tileFeature{
		kind: tile.KindIndustry, build: buildIndustry, pose: poseIndustry, trigger: triggerInTown,
		describe: func(l *landscape, t *thing, a answer) error {
			a["layouts"], a["text"] = len(l.Set.Tiles.Type(t.id).Spec.(*tile.Industry).Layouts), l.m.Description(t.id, 0)
			return nil
		},
		state: func(l *landscape, at tile.Point, s *tileState) {
			b := l.m.Building(at)
			s.Stage, s.Colour, s.Shared = l.m.Stage(at), b.Colour(), b.Random()
		},
		describeTile: func(l *landscape, s *site, a answer) error {
			if s.at == s.building.tiles[0] {
				a["text"] = l.industry(s.building).Text()
			}
			return nil
		},
	}
}

func (l *landscape) industry(b *building) tile.BuiltIndustry {
	return tile.BuiltIndustry{Building: l.m.Building(b.tiles[0])}
}

// economy is an industry's, as a trace has it.
type economy struct {
	Level        uint8
	Counter      uint16
	LastProduced int `json:"last_produced"`
	Delivered    bool
	Locks        uint8
	Inputs       []struct {
		Cargo        resolve.CargoType
		Waiting      uint16
		LastAccepted resolve.Date `json:"last_accepted"`
	}
	Outputs []struct {
		Cargo           resolve.CargoType
		Waiting         uint16
		Rate            uint8
		Produced, Moved [2]uint16
	}
	Storage map[uint8]int32
}

func (e *economy) production() tile.Production {
	return tile.Production{Level: e.Level, Counter: e.Counter, LastYear: e.LastProduced, Supplied: e.Delivered, Origin: 1, Locks: e.Locks}
}

func (l *landscape) cargoesOf(e *economy) (inputs []tile.Input, outputs []tile.Output) {
	for _, in := range e.Inputs {
		inputs = append(inputs, tile.Input{Cargo: l.labelIn(in.Cargo), Waiting: in.Waiting, LastAccepted: in.LastAccepted})
	}
	for _, o := range e.Outputs {
		outputs = append(outputs, tile.Output{Cargo: l.labelIn(o.Cargo), Waiting: o.Waiting, Rate: o.Rate, Made: o.Produced, Moved: o.Moved})
	}
	return inputs, outputs
}

// buildIndustry sets nothing of the economy, but holds what the library has made of it to the game's.
func buildIndustry(l *landscape, b *building, p tile.Placement, q line) error {
	r, err := decode[struct {
		Layout  uint8
		Economy economy
	}](q)
	if err != nil {
		return err
	}
	p.View, p.UnderConstruction = r.Layout, true
	built, err := l.m.BuildIndustry(b.id, p)
	if err != nil {
		return err
	}
	i := tile.BuiltIndustry{Building: built}
	inputs, outputs := l.cargoesOf(&r.Economy)
	// The game may keep empty slots at the end.
	for len(inputs) > 0 && inputs[len(inputs)-1].Cargo == "" {
		inputs = inputs[:len(inputs)-1]
	}
	for len(outputs) > 0 && outputs[len(outputs)-1].Cargo == "" {
		outputs = outputs[:len(outputs)-1]
	}
	if i.Production() != r.Economy.production() || !slices.Equal(i.Inputs(), inputs) || !slices.Equal(i.Outputs(), outputs) {
		return fmt.Errorf("it starts with %+v, %+v and %+v", i.Production(), i.Inputs(), i.Outputs())
	}
	for register := range 0x100 {
		if got, want := i.Stored(uint8(register)), r.Economy.Storage[uint8(register)]; got != want {
			return fmt.Errorf("it starts with %d in register %d, not %d", got, register, want)
		}
	}
	return nil
}

func poseIndustry(l *landscape, b *building, q line) error {
	r, err := decode[struct {
		Economy economy
		Shared  uint16
		Colour  uint8
		Tiles   []tileState
	}](q)
	i := l.industry(b)
	i.SetProduction(r.Economy.production())
	inputs, outputs := l.cargoesOf(&r.Economy)
	for slot, in := range inputs {
		err = errors.Join(err, i.SetInput(slot, in))
	}
	for slot, o := range outputs {
		err = errors.Join(err, i.SetOutput(slot, o))
	}
	for register := range 0x100 {
		i.SetStored(uint8(register), r.Economy.Storage[uint8(register)])
	}
	if len(r.Tiles) > 0 {
		i.SetRandom(r.Shared)
		i.SetColour(r.Colour)
		i.SetStage(r.Tiles[0].Stage)
	}
	return err
}
