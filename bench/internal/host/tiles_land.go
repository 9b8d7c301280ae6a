package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

var covers = map[string]tile.Cover{"g": tile.Grass, "r": tile.Rough, "k": tile.Rocks, "d": tile.Desert, "w": tile.Sea, "c": tile.Sea, "v": tile.Void}

func (l *landscape) shape(q line) (answer, error) {
	r, err := decode[struct {
		SnowLine                        uint8 `json:"snow_line"`
		Heights, Ground, Density, Zones []string
	}](q)
	if err != nil {
		return nil, err
	}
	side := len(r.Heights)
	l.m, err = l.Set.Tiles.NewMap(tile.Options{Width: side, Height: side})
	if err != nil {
		return nil, err
	}
	l.m.SetRandomSource(&l.dice)
	l.setSnowLine(r.SnowLine)
	// The corners run to one past the last tile, where the game has none.
	for at := range (tile.Area{South: tile.Point{X: side, Y: side}}).Points() {
		if err := l.m.SetHeight(at, digit(r.Heights, tile.Point{X: min(at.X, side-1), Y: min(at.Y, side-1)})); err != nil {
			return nil, err
		}
	}
	for at := range l.m.Area().Points() {
		letter := string(cell(r.Ground, at))
		cover, ok := covers[strings.ToLower(letter)]
		if !ok {
			return nil, fmt.Errorf("tile %v: unknown ground %q", at, letter)
		}
		ground := tile.Ground{Cover: cover, Zone: tile.Zone(digit(r.Zones, at))}
		switch density := digit(r.Density, at); {
		case letter != strings.ToLower(letter):
			ground.Snow = density + 1
		case cover == tile.Grass || cover == tile.Desert:
			ground.Thin = 3 - density
		}
		if err := l.m.SetGround(at, ground); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// cell returns a tile's character, or '0' if the rows lack it.
func cell(rows []string, at tile.Point) byte {
	if at.Y >= len(rows) || at.X >= len(rows[at.Y]) {
		return '0'
	}
	return rows[at.Y][at.X]
}

func digit(rows []string, at tile.Point) uint8 { return cell(rows, at) - '0' }

func (l *landscape) setClock(q line) (answer, error) {
	r, err := decode[struct {
		Date             resolve.Date
		Tick             uint64
		SnowLine         uint8 `json:"snow_line"`
		Colour1, Colour2 uint8
	}](q)
	l.m.SetDate(r.Date)
	l.m.SetTick(uint16(r.Tick))
	l.setSnowLine(r.SnowLine)
	l.livery, l.posed = resolve.Livery{First: resolve.Colour(r.Colour1), Second: resolve.Colour(r.Colour2)}, true
	for b := range l.m.Buildings() {
		if b.Owner().Company == l.livery.Company {
			b.SetOwner(l.livery)
		}
	}
	return nil, errors.Join(err, l.world.SetVariable(varSnowLine, uint32(l.m.SnowLine())))
}

// setSnowLine leaves one that moves with a set's seasons for the library to work out.
func (l *landscape) setSnowLine(level uint8) {
	if l.Set.Catalog.Settings().Seasons == nil {
		l.m.SetSnowLine(level)
	}
}

func (l *landscape) setTown(q line) (answer, error) {
	r, err := decode[struct {
		Town               int
		At                 point
		City               bool
		Population, Houses uint32
		Radii              [5]uint32
		Storage            map[resolve.Label]map[uint8]int32
	}](q)
	if err == nil && r.Town == len(l.m.Towns()) {
		_, err = l.m.AddTown(r.At.tile())
	}
	if err != nil {
		return nil, err
	}
	if r.Town < 0 || r.Town >= len(l.m.Towns()) {
		return nil, errors.New("the towns are out of order")
	}
	town := l.m.Towns()[r.Town]
	town.SetCity(r.City)
	town.SetPopulation(r.Population)
	town.SetHouses(r.Houses)
	town.SetZones(r.Radii)
	for grfid, values := range r.Storage {
		for register := range 256 {
			town.SetStored(grfid, uint8(register), values[uint8(register)])
		}
	}
	return nil, nil
}

// heights are those of the four places in a tile that the probe measures.
func (l *landscape) heights(at tile.Point) (z []int32) {
	for i := 1; i <= 4; i++ {
		z = append(z, l.m.Z(int32(16*at.X+(at.X+5*i)%16), int32(16*at.Y+(at.Y+3*i*i)%16)))
	}
	return z
}
