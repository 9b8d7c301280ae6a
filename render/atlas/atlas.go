// Package atlas packs every sprite that vehicles and tiles can show into a
// few large pages, for hosts that draw with a GPU.
//
// # Finding a frame
//
// [Open] reads an atlas that has been written, and [Index.Find] gives the frame
// for a resolved layer. [Index.FindPiece] gives that for a sprite of a tile.
//
// In the files, a frame is named by [Key]: "70012" for sprite 70012 in its own
// colours, and "70012@779" for it with recolour 779. Every sprite has the first
// kind of name. It has the second only for [Options.Liveries], so a host that
// reads the files itself tries that name and then the plain one.
//
// For an engine that cannot ask the library, vehicle-index.json leads from a
// vehicle, cargo, load and direction to frames and anchors.
//
// # Any other recolour
//
// Each page has a mask of the same size, and the atlas has a table with a row
// of 256 colours for each recolour. To recolour a texel of a plain frame, read
// the mask. If its red is 0, keep the texel. Otherwise take the table's colour
// in that column, multiply it by the mask's green over 128, and multiply its
// alpha by the texel's. On a wreck, the texels that were kept turn grey too:
// 0.199 of their red, 0.391 of their green and 0.076 of their blue.
//
// The same input gives the same atlas, byte for byte.
package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// DefaultPageSize is a texture size that every GPU accepts.
const DefaultPageSize = 2048

// Options configure an atlas. The zero value is a good default.
type Options struct {
	Zoom  pixel.Zoom
	Depth pixel.Depth
	// Types are the vehicles to include, or nil for all. Name articulated parts too.
	Types []resolve.VehicleTypeID
	// Tiles, if set, adds what its Types can show, and all of the game's own sprites that the Source has.
	// TileTypes are those to include, or nil for all. A house, industry or airport brings its tiles.
	Tiles     *tile.Catalog
	TileTypes []tile.TypeID
	// Liveries are company colours in which every vehicle and building is also stored.
	Liveries []resolve.Livery
	// Date is the day on which the index of vehicles shows them. With 0, each is
	// shown when it appears, or in 1950 if that is later.
	Date resolve.Date
	// PageSize is the greatest width and height of a page; 0 means
	// [DefaultPageSize]. A sprite that is larger has a page of its own.
	PageSize int
	// Padding is the gap between frames. Pixel art that is sampled by nearest
	// neighbour needs none; give 1 or 2 for linear filtering.
	Padding int
	// Progress, if set, is told how far each stage has come: "sprites" in
	// [Build] and "pages" in [Atlas.Write]. Calls do not overlap.
	Progress func(stage string, done, total int)
}

// Atlas is a plan of pages and frames. It paints a page only when asked, so it
// needs its Source for as long as it is used. It is safe for concurrent use.
type Atlas struct {
	Pages []*Page
	// Problems says why any sprite of a set was left out.
	Problems []error

	source   render.Source
	options  Options
	frames   frames
	vehicles *vehicleIndex
	// maps has those of tiles that are sprites of their sets.
	maps map[spriteset.SpriteID]*pixel.Map
}

// Page is one texture.
type Page struct {
	Size     image.Point
	pictures []*picture
	layers   []resolve.Layer
}

// picture is a distinct image. Frames that differ only in their anchors share one.
type picture struct {
	layer    resolve.Layer // one that shows it
	size, at image.Point
	page     int
}

// ErrEmpty is returned for an atlas that would hold nothing.
var ErrEmpty = errors.New("no vehicle has a sprite to pack, nor has any tile")

// Build plans the atlas of a Catalog. The game's own sprites are included if
// the Source has them.
func Build(catalog *resolve.Catalog, source render.Source, options Options) (*Atlas, error) {
	options.PageSize = cmp.Or(options.PageSize, DefaultPageSize)
	if options.PageSize < 0 || options.Padding < 0 || options.Padding > options.PageSize {
		return nil, fmt.Errorf("cannot pack pages of size %d with padding %d", options.PageSize, options.Padding)
	}
	side := int64(min(options.PageSize, math.MaxInt32))
	if err := limits.PicturePixels.Check(side * side); err != nil {
		return nil, fmt.Errorf("a page of size %d is %w", options.PageSize, err)
	}
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	wanted, err := reachable(catalog, options)
	if err != nil {
		return nil, err
	}
	a := &Atlas{source: source, options: options}
	if options.Tiles != nil {
		recolours, err := wanted.addTiles(options)
		if err != nil {
			return nil, err
		}
		a.readMaps(recolours)
	}
	views, err := a.measure(wanted)
	if err != nil {
		return nil, err
	}
	if len(views) == 0 {
		return nil, cmp.Or(append(a.Problems, ErrEmpty)...)
	}
	a.Pages = pack(share(views), options.PageSize, options.Padding)
	a.frames = make(frames, len(views))
	for _, v := range views {
		pic := v.picture
		a.frames[v.layer] = Frame{Page: pic.page, Rect: image.Rectangle{Max: pic.size}.Add(pic.at), Offset: v.bounds.Min}
		a.Pages[pic.page].layers = append(a.Pages[pic.page].layers, v.layer)
	}
	a.vehicles = a.indexVehicles(catalog)
	return a, nil
}

// inParallel runs the jobs of a stage, and reports its progress. It begins no
// more once one has failed.
func (a *Atlas) inParallel(stage string, jobs int, do func(job int) error) error {
	// Each worker may hold a page or a vast sprite, so more cores get no more.
	const mostWorkers = 4
	var (
		group      errgroup.Group
		mu         sync.Mutex
		next, done int
	)
	// take reports a worker's last job, if it had one, and gives it another.
	take := func(finished int, err error) int {
		mu.Lock()
		defer mu.Unlock()
		if finished > 0 {
			done++
			a.options.Progress(stage, done, jobs)
		}
		if err != nil {
			next = jobs
		}
		next++
		return next - 1
	}
	a.options.Progress(stage, 0, jobs)
	for range min(runtime.GOMAXPROCS(0), mostWorkers) {
		group.Go(func() (err error) {
			for job := take(0, nil); job < jobs; job = take(1, err) {
				err = do(job)
			}
			return err
		})
	}
	return group.Wait()
}

// Layers returns every layer that has a frame, in order.
func (a *Atlas) Layers() []resolve.Layer {
	return slices.SortedFunc(maps.Keys(a.frames), func(p, q resolve.Layer) int {
		return cmp.Or(cmp.Compare(p.Sprite, q.Sprite), cmp.Compare(p.Recolour, q.Recolour))
	})
}

// Find is [Index.Find] for an atlas that has not been written.
func (a *Atlas) Find(layer resolve.Layer) (_ Frame, remaining resolve.Recolour, ok bool) {
	return a.frames.find(layer)
}
