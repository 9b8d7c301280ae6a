package tile

import "github.com/newgrf-go/newgrf/internal/feature"

func init() {
	byCargo := func(s *subject, _ place, in *feature.Input) uint32 {
		return s.self.building.values.get(in.Quantity, s.cargoLabel(in.Param), 0)
	}
	provide(map[*feature.Quantity]reader{
		feature.PlaceHash: ofSite(func(t *site) uint32 {
			// The game gives a tile's coordinates to a function that takes sixteenths of one.
			return placeHash(Point{int(t.at.x / 16), int(t.at.y / 16)})
		}),
		feature.TileX:     ofSite(func(t *site) uint16 { return t.at.x }),
		feature.TileY:     ofSite(func(t *site) uint16 { return t.at.y }),
		feature.HouseAge:  ofBuilding(houseAge),
		feature.HouseWork: keptByBuilding,

		feature.HouseCount:      countHouses,
		feature.HouseClassCount: countHouses,
		feature.LikeHouseNearby: distanceToLikeHouse,
		feature.LikeHouseAfar:   distanceToLikeHouse,
		feature.HouseNumber: func(s *subject, at place, _ *feature.Input) uint32 {
			switch t := at.site; {
			case t == nil:
				return 0
			case t.isGamesOwn():
				return uint32(uint8(t.LocalID))
			default:
				return s.whose(t) | uint32(min(t.LocalID, 0xFF))
			}
		},
		feature.HouseClassNumber: func(s *subject, at place, _ *feature.Input) uint32 {
			if t := at.site; t != nil && t.kind == KindHouse && t.house().Class != 0 {
				return s.whose(t) | uint32(uint8(t.house().Class-1))
			}
			return 0
		},
		feature.HouseDeliveries:   byCargo,
		feature.HouseSeesDelivery: byCargo,
	})
}

func houseAge(b *Building, t *site) int {
	if t.stage != Finished {
		return 0
	}
	return min(max(int(b.town.m.game.Today.Year)-b.built.Year(), 0), 0xFF)
}

func (e *entry) isGamesOwn() bool { return e.Environment == nil && e.Graphics == nil }

// whose returns the upper byte of a [feature.HouseNumber].
func (s *subject) whose(t *site) uint32 {
	if t.name.grfid == s.self.name.grfid {
		return 1 << 8
	}
	return 2 << 8
}

// tallyHouse counts each tile under its own Type and class, as the game's IncreaseBuildingCount does.
func tallyHouse(b *Building, change int) {
	for _, e := range b.houseTiles {
		for _, counts := range [...]*tallies{&b.town.tallies, &b.town.m.tallies} {
			counts.add(feature.HouseCount, e.name.grfid, e.LocalID, change)
			if class := e.house().Class; class != 0 {
				counts.add(feature.HouseClassCount, e.name.grfid, class, change)
			}
		}
	}
}

// tallies are counts that follow from what is built, and so are not saved.
type tallies struct{ values }

func (t *tallies) add(q *feature.Quantity, label uint32, param uint16, change int) {
	key := keyOf(q, label, param)
	if _, ok := t.find(key); !ok {
		t.values = append(t.values, value{key: key})
		t.sort()
	}
	i, _ := t.find(key)
	t.values[i].value += uint32(change)
}

func countHouses(s *subject, _ place, in *feature.Input) uint32 {
	e, c := s.self.entry, s.m.catalog
	if in.Param&(feature.CountBuiltIn|feature.CountOwnSet) != 0 {
		name := typeName{KindHouse, 0, uint16(in.Param)}
		if in.Param&feature.CountOwnSet != 0 {
			name.grfid = e.name.grfid
		}
		id, ok := c.byName[name]
		if !ok {
			return 0
		}
		e = &c.entries[id]
	}
	counts, number := &s.m.tallies, e.LocalID
	if in.Param&feature.CountInTown != 0 {
		counts = &s.town().tallies
	}
	if in.Quantity == feature.HouseClassCount {
		number = e.house().Class
	}
	return min(counts.get(in.Quantity, e.name.grfid, number), in.Quantity.Most)
}

// distanceToLikeHouse takes the first that the game's spiral comes to, which need not be the nearest.
func distanceToLikeHouse(s *subject, _ place, in *feature.Input) uint32 {
	const sameType, sameClass, sameSet = 0, 1, 2
	self, likeness := s.self, in.Param/(feature.SearchRadius+1)
	isLike := func(t *site) bool {
		if t == nil || t.kind != KindHouse || t.building == self.building || t.isGamesOwn() || t.name.grfid != self.name.grfid {
			return false
		}
		return likeness == sameType && t.entry == self.entry || likeness == sameClass && t.house().Class == self.house().Class || likeness == sameSet
	}
	for ring := 1; ring <= int(in.Param&feature.SearchRadius); ring++ {
		if in.Quantity.IsSteady() {
			s.lookAt(feature.Step(feature.Self, int16(ring), 0), feature.WithMakeUp)
		}
		at := self.point().Add(ring, -ring)
		for _, step := range [...]Point{{-1, 0}, {0, 1}, {1, 0}, {0, -1}} {
			for range 2 * ring {
				if isLike(s.m.site(at)) {
					return uint32(at.distance(self.point()))
				}
				at = at.Add(step.X, step.Y)
			}
		}
	}
	return 0
}
