package diff

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/coverage"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/picture"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// digest stands for some content, whatever its number in a file. Equal digests
// mean equal pictures; different ones are only a reason to draw them.
type digest [sha256.Size]byte

// version is one side of a comparison. It is safe for concurrent use.
type version struct {
	set   *grf.Set
	stock *vehicles.Stock
	own   []resolve.VehicleTypeID
	// renderers draw in every way that the game can, the likeliest to show a difference first.
	renderers []*render.Renderer
	digests   parallel.Memo[any, digest]
	// world gives the statistics, to one goroutine at a time.
	world   *resolve.World
	pricing sync.Mutex
}

func newVersion(set *grf.Set) *version {
	v := &version{set: set, stock: vehicles.NewStock(set.Catalog), own: choose.Own(set.Catalog), world: set.Catalog.NewWorld()}
	for _, depth := range []pixel.Depth{pixel.Best, pixel.Indexed} {
		for _, zoom := range []pixel.Zoom{pixel.Zoom1x, pixel.Zoom4x, pixel.Zoom2x, pixel.ZoomHalf, pixel.ZoomQuarter, pixel.ZoomEighth} {
			v.renderers = append(v.renderers, render.New(set, render.Options{Zoom: zoom, Depth: depth, CacheBytes: 8 << 20}))
		}
	}
	return v
}

func (v *version) onSale() []*vehicles.Unit {
	var ids []resolve.VehicleTypeID
	for id := range v.set.Catalog.VehicleTypes() {
		ids = append(ids, id)
	}
	return slices.DeleteFunc(parallel.Map(ids, v.stock.Unit, nil), func(u *vehicles.Unit) bool { return u == nil })
}

// wants reports whether a vehicle, which may be nil, is to be compared. The
// game's own are, if the set replaces their sprites.
func (v *version) wants(u *vehicles.Unit, options Options) bool {
	if u == nil {
		return false
	}
	if options.Only != nil {
		return options.Only(v.set, u.ID)
	}
	_, own := slices.BinarySearch(v.own, u.ID)
	return own || slices.ContainsFunc(v.builtIn(u), func(id spriteset.SpriteID) bool { return v.set.Catalog.Replaced(id) != id })
}

// builtIn returns the game's own sprites for a vehicle's parts.
func (v *version) builtIn(u *vehicles.Unit) (ids []spriteset.SpriteID) {
	for _, part := range u.Parts {
		look := v.set.Catalog.VehicleType(part.Type).BuiltIn
		sprites := look.Front
		if part.Role == resolve.RearHead && look.Only {
			sprites = look.Rear
		}
		for i := range spriteset.SpriteID(sprites.Empty.Count) {
			ids = append(ids, sprites.Empty.First+i, sprites.Empty.First+i+spriteset.SpriteID(sprites.Full))
		}
	}
	return ids
}

// gaps lists what the version draws that is not compared.
func (v *version) gaps(options Options) (gaps []choose.Unexamined) {
	for _, record := range v.set.GRFs {
		if p := record.Problem; !record.Active {
			what := "the whole set, since the game would disable it: " + p.Reason + "; " + p.Advice
			gaps = append(gaps, choose.Unexamined{File: record.File, Sprite: p.Sprite, What: what, Inactive: true})
		}
	}
	if options.Only != nil {
		return gaps
	}
	left := coverage.Gaps(v.set)
	if options.VehiclesOnly {
		left = coverage.BesidesVehicles(v.set, v.ofVehicles())
	}
	return append(gaps, slices.DeleteFunc(left, func(gap choose.Unexamined) bool { return slices.Contains(options.Shared, gap.File) })...)
}

// ofVehicles returns the game's own sprites for the vehicles on sale.
func (v *version) ofVehicles() map[spriteset.SpriteID]bool {
	seen := map[spriteset.SpriteID]bool{}
	for _, u := range v.onSale() {
		for _, id := range v.builtIn(u) {
			seen[id] = true
		}
	}
	return seen
}

// trackless lists the vehicles of interest that cannot be compared because the game has no track for them.
func (v *version) trackless(options Options) (left []choose.Unfinished) {
	all := coverage.Trackless(v.set)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		if options.Only == nil || options.Only(v.set, id) {
			left = append(left, all[id])
		}
	}
	return left
}

func (v *version) cargoes(u *vehicles.Unit) (labels []string) {
	for cargo := range u.Cargoes.All() {
		labels = append(labels, v.set.Catalog.Cargo(cargo).Label.String())
	}
	return labels
}

// remember returns the digest of some content, which is gathered only the first time.
func (v *version) remember(key any, content func() []byte) digest {
	return v.digests.Get(key, func() digest { return sha256.Sum256(content()) })
}

// sprite digests the pixels that are drawn, and where, so that a change of margin is none.
func (v *version) sprite(id spriteset.SpriteID) digest {
	return v.remember(id, func() (content []byte) {
		bitmaps, err := v.set.Bitmaps(id)
		if errors.Is(err, grf.ErrNoBaseSet) {
			return fmt.Append(nil, "built in ", id)
		} else if err != nil {
			return []byte("damaged")
		}
		for _, b := range bitmaps {
			content = fmt.Append(content, b.Zoom, b.RGBA == nil)
			for i := range picture.Visible(b) {
				content = binary.LittleEndian.AppendUint32(content, uint32(uint16(b.X+i%b.Width))<<16|uint32(uint16(b.Y+i/b.Width)))
				if b.RGBA != nil {
					content = append(content, b.RGBA[4*i:][:4]...)
				}
				content = append(content, 0)
				if b.Index != nil {
					content[len(content)-1] = b.Index[i]
				}
			}
		}
		return content
	})
}

// subset digests the sprite for each direction, so that a short Subset equals one that repeats itself.
func (v *version) subset(s spriteset.Subset) digest {
	return v.remember(s, func() (content []byte) {
		for d := spriteset.North; d < spriteset.Directions && s.Count > 0; d++ {
			sprite := v.sprite(s.Sprite(d))
			content = append(content, sprite[:]...)
		}
		return content
	})
}

// maps digests a run of recolours.
func (v *version) maps(first resolve.Recolour, count int) digest {
	return v.remember([2]int{int(first), count}, func() (content []byte) {
		for r := first; int(r-first) < count; r++ {
			m, err := v.set.RecolourMap(r)
			content = append(content, m[:]...)
			if errors.Is(err, grf.ErrNoBaseSet) || r == resolve.NoRecolour {
				content = fmt.Append(content, uint16(r))
			}
		}
		return content
	})
}
