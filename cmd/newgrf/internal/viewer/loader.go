package viewer

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/nml"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
)

// loadedSets is one build of the sets, loaded with some parameters in one climate.
type loadedSets struct {
	set      *grf.Set
	warnings []error
	// params are those that were set, and dropped says why any other was not.
	params, dropped []string
	sources         func() *nml.Sources
	renderers       map[pixel.Zoom]*render.Renderer
	survey          func() *inspect.Survey
	// lookLists is by resolve.VehicleTypeID or tile.TypeID.
	lookLists *lru.Cache[any, lookList]
	// readers counts the requests that are using it.
	readers sync.WaitGroup
}

// build says which state of the files is being served.
type build struct {
	// ID changes whenever the files do.
	ID string `json:"id"`
	// Error says why they cannot be loaded.
	Error string `json:"error,omitempty"`
}

// loader loads the sets, and drops them when the files change. It looks at the
// files when the page asks, which works on any file system and for any way of
// replacing a file.
type loader struct {
	config  Config
	closing sync.WaitGroup

	mu     sync.Mutex
	build  build
	game   *source.Game
	err    error
	seen   snapshot
	loaded *simplelru.LRU[string, *loadedSets]
}

const (
	keptLoads     = 3
	keptLookLists = 16
	// quietPeriod is how long files must stay as they are to count as written.
	quietPeriod = 100 * time.Millisecond
)

func newLoader(config Config) *loader {
	l := &loader{config: config}
	l.loaded, _ = simplelru.NewLRU(keptLoads, func(_ string, e *loadedSets) { // it fails only for a size of 0
		l.closing.Go(func() {
			e.readers.Wait()
			e.set.Close()
		})
	})
	return l
}

func (l *loader) close() {
	l.mu.Lock()
	l.loaded.Purge()
	l.mu.Unlock()
	l.closing.Wait()
}

// refresh starts on a new build if the files have changed and come to rest.
func (l *loader) refresh() build {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.seen == nil {
		l.reload()
	} else if now := l.seen.again(); !now.equal(l.seen) {
		time.Sleep(quietPeriod)
		if now.again().equal(now) {
			l.reload()
		}
	}
	return l.build
}

// reload notes the files' state before it reads them, so that no later write goes unseen.
func (l *loader) reload() {
	l.loaded.Purge()
	l.seen = l.seen.again()
	for _, path := range slices.Concat(l.config.Paths, l.config.NFOs, l.config.NMLs) {
		l.seen.addAll(path)
	}
	l.game, l.err = l.config.Open()
	if l.err == nil && len(l.config.Paths) > 0 {
		for _, file := range l.game.Files {
			l.seen.addSet(file.Name)
		}
	}
	if l.err == nil {
		_, l.err = l.load("", nil)
	}
	l.build = build{ID: strconv.FormatInt(time.Now().UnixNano(), 36)}
	if l.err != nil {
		l.build.Error = l.err.Error()
	}
}

// acquire returns the present build, loaded one way. Call Done on its readers afterwards.
func (l *loader) acquire(climate string, params []string) (*loadedSets, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.seen == nil {
		l.reload()
	}
	if l.err != nil {
		return nil, l.err
	}
	e, err := l.load(climate, params)
	if err == nil {
		e.readers.Add(1)
	}
	return e, err
}

func (l *loader) load(climate string, params []string) (*loadedSets, error) {
	options := l.game.Options
	if climate != "" {
		if err := options.Climate.UnmarshalText([]byte(climate)); err != nil {
			return nil, err
		}
	}
	key := fmt.Sprintf("%v %q", options.Climate, params)
	if e, ok := l.loaded.Get(key); ok {
		return e, nil
	}
	e := &loadedSets{warnings: l.game.Warnings, params: slices.Concat(l.config.Params, params), renderers: map[pixel.Zoom]*render.Renderer{}}
	set, err := l.loadWith(options, e.params)
	if errors.Is(err, about.ErrParameter) {
		e.params, e.dropped = l.usable(options, e.params)
		set, err = l.loadWith(options, e.params)
	}
	if err != nil {
		return nil, err
	}
	e.set = set
	e.sources = sync.OnceValue(func() *nml.Sources {
		sources, err := nml.Open(set, l.config.NFOs, l.config.NMLs)
		if err != nil {
			return &nml.Sources{Warnings: []error{err}}
		}
		return sources
	})
	e.survey = sync.OnceValue(func() *inspect.Survey { return inspect.NewSurvey(set.Catalog) })
	e.lookLists, _ = lru.New[any, lookList](keptLookLists) // it fails only for a size of 0
	for zoom := pixel.ZoomEighth; zoom <= pixel.Zoom4x; zoom++ {
		e.renderers[zoom] = render.New(standin.Source(set), l.config.options(zoom))
	}
	l.loaded.Add(key, e)
	return e, nil
}

func (l *loader) loadWith(options grf.Options, params []string) (*grf.Set, error) {
	files, err := l.game.WithSettings(params...)
	if err != nil {
		return nil, err
	}
	return grf.Load(options, files...)
}

// usable returns the parameters that the build still takes, and says why it does not take the rest.
func (l *loader) usable(options grf.Options, params []string) (kept, dropped []string) {
	for _, param := range params {
		files, err := l.game.WithSettings(param)
		for i := 0; i < len(files) && err == nil; i++ {
			_, err = grf.DescribeIn(options.Language, files[i])
		}
		if err != nil {
			dropped = append(dropped, fmt.Sprintf("Left out %s: %v", param, err))
		} else {
			kept = append(kept, param)
		}
	}
	return kept, dropped
}
