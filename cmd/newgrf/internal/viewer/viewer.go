// Package viewer serves a page on which to try vehicles and tiles out while their set is
// being written.
//
// The server keeps nothing about its visitors: every request carries the whole
// state in its query, under the names of the command's flags. No request names a
// path, so only the sets in the [Config] can be read.
package viewer

import (
	"context"
	"embed"
	"encoding/json"
	"image/png"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
)

// Config says what to show.
type Config struct {
	// Open finds the sets to load, and their settings. It is called again after each rebuild.
	Open func() (*source.Game, error)
	// Paths are watched for a rebuild, together with the sets themselves.
	Paths []string
	// Params are set before the page's own, as by [source.WithSettings].
	Params []string
	// NFOs and NMLs give the author's names, as for nml.Open.
	NFOs, NMLs []string
	// Drawing is the default, where the page has no say or has not chosen.
	Drawing render.Options
	// Vehicles are patterns that narrow the list, as for naming.Things.
	Vehicles []string
	// Start is the state of a page whose address has none.
	Start url.Values
	// Arguments, before a state's flags, make the command that explains it.
	Arguments []string
}

func (c *Config) options(zoom pixel.Zoom) render.Options {
	return render.Options{Zoom: zoom, Depth: c.Drawing.Depth, CacheBytes: 16 << 20}
}

// requestsAtOnce is how many requests are worked on while the rest wait.
const requestsAtOnce = 4

//go:embed page
var page embed.FS

// Viewer is the page and the answers to its questions. Serve it on loopback only.
type Viewer struct {
	loader *loader
	routes *http.ServeMux
}

// New returns a Viewer. It loads nothing until it is asked.
func New(config Config) *Viewer {
	v := &Viewer{loader: newLoader(config), routes: http.NewServeMux()}
	assets, _ := fs.Sub(page, "page") // it fails only for an invalid name
	v.routes.Handle("GET /", http.FileServerFS(assets))
	v.routes.HandleFunc("GET /api/build", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, v.loader.refresh())
	})
	// Looks can take a while, so they queue apart and never hold a picture up.
	quick, slow := semaphore.NewWeighted(requestsAtOnce), semaphore.NewWeighted(1)
	v.handle("sets", quick, (*request).sets)
	v.handle("reference", quick, (*request).reference)
	v.handle("coupling", quick, (*request).coupling)
	v.handle("thumbnail", quick, (*request).thumbnail)
	v.handle("scene", quick, (*request).scene)
	v.handle("looks", slow, (*request).looks)
	return v
}

// Close closes the sets, once the requests that are using them have ended.
func (v *Viewer) Close() { v.loader.close() }

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func (v *Viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	switch tooLong := limits.ViewerAddress.Check(int64(len(r.URL.RawQuery))); {
	case !isLoopback(r.Host):
		// Another site's name can be made to lead here, and its pages could then read the sets.
		http.Error(w, "the viewer answers only as localhost, 127.0.0.1 or [::1]", http.StatusForbidden)
	case isFromElsewhere(r) && strings.HasPrefix(r.URL.Path, "/api/"):
		http.Error(w, "the viewer answers only its own page", http.StatusForbidden)
	case tooLong != nil:
		http.Error(w, tooLong.Error(), http.StatusRequestURITooLong)
	default:
		v.routes.ServeHTTP(w, r)
	}
}

// isLoopback allows any port, since a tunnel may lead here from another.
func isLoopback(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	return name == "localhost" || name == "127.0.0.1" || name == "::1"
}

func isFromElsewhere(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return site == "cross-site" || site == "same-site"
}

// request is one question about the sets, loaded as its query says.
type request struct {
	*loadedSets
	ctx    context.Context
	config *Config
	query  url.Values
}

// failure is the answer to a question that has none.
type failure struct {
	Error string `json:"error"`
}

// handle routes a question. A *picture is answered as a PNG, and all else as JSON.
func (v *Viewer) handle(name string, queue *semaphore.Weighted, answer func(*request) (any, error)) {
	v.routes.HandleFunc("GET /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		result, err := v.ask(r, queue, answer)
		if err != nil {
			writeJSON(w, http.StatusUnprocessableEntity, failure{err.Error()})
		} else if p, ok := result.(*picture); ok {
			w.Header().Set("Content-Type", "image/png")
			_ = png.Encode(w, p.orBlank()) // the browser has gone, and there is nobody to tell
		} else {
			writeJSON(w, http.StatusOK, result)
		}
	})
}

func (v *Viewer) ask(r *http.Request, queue *semaphore.Weighted, answer func(*request) (any, error)) (any, error) {
	if err := queue.Acquire(r.Context(), 1); err != nil {
		return nil, err
	}
	defer queue.Release(1)
	query := r.URL.Query()
	e, err := v.loader.acquire(query.Get("climate"), query["param"])
	if err != nil {
		return nil, err
	}
	defer e.readers.Done()
	return answer(&request{e, r.Context(), &v.loader.config, query})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // as for a picture
}
