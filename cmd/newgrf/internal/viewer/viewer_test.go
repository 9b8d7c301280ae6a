package viewer_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cmd/newgrf/internal/viewer"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/internal/demo"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// renamed returns the demo set with another name for its timber wagon.
func renamed(name string) []byte {
	const old = "Timber Wagon"
	return bytes.ReplaceAll(demo.GRF, []byte(old), []byte(name+strings.Repeat(" ", len(old)-len(name))))
}

// replace writes a file as careful compilers do: beside it, and then by renaming.
func replace(t *testing.T, path string, data []byte) {
	t.Helper()
	check(t, os.WriteFile(path+".new", data, 0o666))
	check(t, os.Rename(path+".new", path))
}

func watch(t *testing.T, paths ...string) *viewer.Viewer {
	v := viewer.New(viewer.Config{
		Open: func() (*source.Game, error) { return source.Open(paths...) }, Paths: paths,
		Drawing: render.Options{Zoom: pixel.Zoom4x}, Arguments: []string{"my set.grf"},
	})
	t.Cleanup(v.Close)
	return v
}

func watchDemo(t *testing.T) (v *viewer.Viewer, path string) {
	path = filepath.Join(t.TempDir(), "set.grf")
	replace(t, path, demo.GRF)
	return watch(t, path), path
}

func get(h http.Handler, target string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://localhost:7447"+target, nil))
	return w
}

func ask[T any](t *testing.T, h http.Handler, target string) (answer T) {
	t.Helper()
	check(t, json.Unmarshal(get(h, target).Body.Bytes(), &answer))
	return answer
}

type build struct{ ID, Error string }

type scene struct {
	Error, Picture, Command string
	Dropped                 []string
	Entries                 []struct{ Vehicle string }
	Explanation             struct {
		Vehicle, Situation string
		Position           int
	}
}

func TestAnswersOnlyItsOwnPage(t *testing.T) {
	v, path := watchDemo(t)
	for _, test := range []struct {
		method, host, target, site string
		want                       int
	}{
		{"GET", "localhost:7447", "/", "", http.StatusOK},
		{"GET", "127.0.0.1:9", "/", "cross-site", http.StatusOK},
		{"GET", "[::1]:7447", "/api/sets", "same-origin", http.StatusOK},
		{"GET", "example.test:7447", "/", "", http.StatusForbidden},
		{"GET", "localhost.example.test", "/api/sets", "", http.StatusForbidden},
		{"GET", "localhost", "/api/sets", "cross-site", http.StatusForbidden},
		{"GET", "localhost", "/api/sets", "same-site", http.StatusForbidden},
		{"POST", "localhost", "/api/sets", "", http.StatusMethodNotAllowed},
		{"GET", "localhost", "/viewer.go", "", http.StatusNotFound},
		{"GET", "localhost", "/" + filepath.Base(path), "", http.StatusNotFound},
		{"GET", "localhost", "/api/scene?consist=" + strings.Repeat("x", 1<<15), "", http.StatusRequestURITooLong},
	} {
		r, w := httptest.NewRequest(test.method, test.target, nil), httptest.NewRecorder()
		r.Host = test.host
		r.Header.Set("Sec-Fetch-Site", test.site)
		if v.ServeHTTP(w, r); w.Code != test.want {
			t.Errorf("%s %s%.30s from %q: got status %d, want %d", test.method, test.host, test.target, test.site, w.Code, test.want)
		}
		if policy := w.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%.30s has the policy %q", test.target, policy)
		}
	}
}

func TestFollowsAConfiguration(t *testing.T) {
	folder := t.TempDir()
	config := filepath.Join(folder, "openttd.cfg")
	replace(t, filepath.Join(folder, "set.grf"), demo.GRF)
	v := watch(t, config)
	for _, climate := range []string{"arctic", "tropic"} {
		replace(t, config, []byte("[game_creation]\nlandscape = "+climate+"\n[newgrf]\ngone.grf =\nset.grf =\n"))
		get(v, "/api/build")
		got := ask[struct {
			Climate  string
			Warnings []string
			Sets     []any
		}](t, v, "/api/sets")
		if got.Climate != climate || len(got.Sets) != 1 || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "gone.grf is missing") {
			t.Errorf("in %s: got %+v", climate, got)
		}
	}
}

func TestScene(t *testing.T) {
	v, _ := watchDemo(t)
	got := ask[scene](t, v, "/api/scene?consist=Swift,2x+Coach&position=last&param=Coach+livery%3DTeak&year=1970")
	want := `newgrf explain 'my set.grf' '--consist=Swift, 2x Coach' --year=1970 '--param=Coach livery=Teak' --position=2`
	if diff := cmp.Diff(want, got.Command); diff != "" {
		t.Error(diff)
	}
	seen := map[string]string{}
	for _, query := range []string{
		"", "load=100", "load=100&cargo=IORE", "colours=red", "direction=NE", "zoom=2", "fit=10x10", "view=purchase", "year=1970", "param=Coach+livery%3DTeak",
	} {
		s := ask[scene](t, v, "/api/scene?consist=Pioneer,Hopper,Tanker,Coach&"+query)
		if other, ok := seen[s.Picture]; ok || s.Picture == "" {
			t.Errorf("%q looks like %q; error %q", query, other, s.Error)
		}
		seen[s.Picture] = query
	}
	if _, err := png.Decode(get(v, "/api/thumbnail?id=0").Body); err != nil {
		t.Errorf("thumbnail: %v", err)
	}
}

func TestATileIsFollowed(t *testing.T) {
	v, _ := watchDemo(t)
	const copse = "object 1 of 4E47444D (Copse)"
	for change, earlier := range map[string]string{
		"renamed": "object 1 of 4E47444D (Wood)", "moved up": "object 0 of 4E47444D (Copse)", "moved down": "object 2 of 4E47444D (Copse)",
	} {
		if got := ask[struct{ Tile, Error string }](t, v, "/api/scene?tile="+url.QueryEscape(earlier)); got.Tile != copse {
			t.Errorf("%s: got %+v", change, got)
		}
	}
}

// TestReleasedAddresses holds the viewer to the states that package choose is held to.
func TestReleasedAddresses(t *testing.T) {
	v, _ := watchDemo(t)
	recorded, err := os.ReadFile("../../../../internal/inspect/choose/testdata/addresses.txt")
	check(t, err)
	set, err := grf.Load(grf.Options{}, grf.Bytes("set.grf", demo.GRF))
	check(t, err)
	defer set.Close()
	for record := range strings.SplitSeq(strings.TrimSpace(string(recorded)), "\n\n") {
		address, _, _ := strings.Cut(record, "\n")
		query, err := url.ParseQuery(address)
		check(t, err)
		got := ask[scene](t, v, "/api/scene?"+query.Encode())
		state, err := statetext.ParseQuery(query)
		check(t, err)
		view, _ := choose.State(state).ShownIn()
		if view != resolve.OnMap {
			delete(state, "direction")
		}
		world, consist, err := choose.State(state).Build(set.Catalog)
		check(t, err)
		want := inspect.Explain(set, world, consist.Vehicle(got.Explanation.Position), view)
		if got.Error != "" || got.Dropped != nil || got.Explanation.Vehicle != want.Vehicle || got.Explanation.Situation != want.Situation {
			t.Errorf("%s: got %+v, error %q and %q; want %s, %s", address, got.Explanation, got.Error, got.Dropped, want.Vehicle, want.Situation)
		}
	}
}

func TestTheCommandBuildsWhatIsShown(t *testing.T) {
	v, _ := watchDemo(t)
	got := ask[scene](t, v, "/api/scene?consist=2x+Hopper&bits=,7&track=left&direction=NE")
	if want := "'--consist=Hopper, Hopper:random=7@1:turn=1@1:y=-4@1'"; !strings.Contains(got.Command, want) {
		t.Errorf("got %s, want %s in it", got.Command, want)
	}
}

func TestBadQuestionsGetReasons(t *testing.T) {
	v, _ := watchDemo(t)
	for target, want := range map[string]string{
		"scene":               "names no vehicle",
		"scene?consist=Hoper": `the nearest are "Hopper"`,
		"scene?consist=9000000000000000000x+Coach": "past the limit of 128 vehicles",
		"scene?consist=Coach,Coach:x=30000:y=-900": "pixels",
		"scene?consist=Coach&zoom=9":               "zoom",
		"sets?climate=lunar":                       "lunar",
		"thumbnail?id=60000":                       "unknown vehicle type",
		"reference?id=-1":                          "unknown vehicle type",
	} {
		if got := ask[scene](t, v, "/api/"+target).Error; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q in it", target, got, want)
		}
	}
	for target, want := range map[string]string{
		"consist=Hopper,Coaster":        "cannot couple",
		"consist=Hopper:wheels=3":       "unknown detail",
		"consist=Coach&year=soon":       `year must be a whole number from 0 to 5000000, not "soon"`,
		"consist=Coach&param=wings%3D2": `there is no "wings"`,
	} {
		if got := ask[scene](t, v, "/api/scene?"+target); got.Error != "" || len(got.Dropped) != 1 || !strings.Contains(got.Dropped[0], want) {
			t.Errorf("%s: got error %q and dropped %q, want only %q dropped", target, got.Error, got.Dropped, want)
		}
	}
}

func TestFollowsTheFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "set.grf")
	v := watch(t, path)
	var last build
	for _, step := range []struct {
		change        func()
		name, trouble string
	}{
		{change: func() {}, trouble: "set.grf"},
		{change: func() { replace(t, path, renamed("First")) }, name: "First"},
		{change: func() { replace(t, path, renamed("Second")) }, name: "Second"},
		{change: func() { check(t, os.WriteFile(path, demo.GRF[:500], 0o666)) }, trouble: "cut off"},
		{change: func() { check(t, os.WriteFile(path, renamed("Third"), 0o666)) }, name: "Third"},
		{change: func() { check(t, os.Remove(path)) }, trouble: "set.grf"},
	} {
		step.change()
		now := ask[build](t, v, "/api/build")
		if now.ID == last.ID || (now.Error == "") != (step.trouble == "") || !strings.Contains(now.Error, step.trouble) {
			t.Fatalf("want %q%s: got %+v after %+v", step.name, step.trouble, now, last)
		}
		if got := ask[scene](t, v, "/api/scene?consist=train+120").Explanation.Vehicle; got != step.name {
			t.Errorf("got vehicle %q, want %q", got, step.name)
		}
		if last = ask[build](t, v, "/api/build"); last != now {
			t.Errorf("the build went from %+v to %+v with no change", now, last)
		}
	}
}

func TestFollowsAnArchiveInAFolder(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	check(t, os.Mkdir(filepath.Join(top, "build"), 0o777))
	v := watch(t, top)
	for _, name := range []string{"First", "Second"} {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		member, err := w.Create("sets/set.grf")
		check(t, err)
		_, err = member.Write(renamed(name))
		check(t, err)
		check(t, w.Close())
		replace(t, filepath.Join(top, "build", "set.zip"), archive.Bytes())
		ask[build](t, v, "/api/build")
		if s := ask[scene](t, v, "/api/scene?consist=train+120"); s.Explanation.Vehicle != name {
			t.Errorf("got vehicle %q and error %q, want %q", s.Explanation.Vehicle, s.Error, name)
		}
	}
}

// More parameters are asked for at once than there are editions kept.
func TestEditionsOutliveTheirRequests(t *testing.T) {
	v, _ := watchDemo(t)
	var requests sync.WaitGroup
	for _, value := range strings.Fields("1 2 3 4 5 6 7 8") {
		requests.Go(func() {
			body := get(v, "/api/scene?consist=Pioneer,Coach&param="+url.QueryEscape("9="+value)).Body.String()
			if !strings.Contains(body, `"problems":[]`) {
				t.Errorf("parameter %s: %.200s", value, body)
			}
		})
	}
	requests.Wait()
}
