// Package crosscheck tests diff, looks and check against a judge that shares none of their reasoning.
//
// A trial makes one small edit to the bytes of a set, and looks both versions up
// in many random states with the plain walk. No tool may then deny what the walk
// has seen, unless it says that it was cut short. Only the tools' public results are used.
package crosscheck

import (
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/resolve"
)

var (
	setsFlag   = flag.String("sets", "../../../testdata/grf", "the `folder` of sets to edit")
	editsFlag  = flag.Int("edits", 80, "how many edits to make for each feature, shared out among the sets")
	statesFlag = flag.Int("states", 100, "how many states to look each edit up in")
	withFlag   = flag.String("with", "", "a `file` to load after each set, such as one with cargoes")
	seedFlag   = flag.Uint64("seed", 1, "the seed of the edits and states")
	keepFlag   = flag.String("keep", "", "a `folder` in which to save the edited sets that fail")
)

// features list the subjects of a set. To cover another feature, add its function here.
var features = map[string]lister{"vehicles": vehicles, "tiles": tileTypes}

type lister func(*grf.Set) []subject

// subject is a thing that a set draws and the tools give a verdict on.
type subject interface {
	String() string
	// isNamed reports whether an Action 0 or 3 for this feature and ID is about it.
	isNamed(feature byte, id uint16) bool
	// start returns a random state.
	start(*rand.Rand) state

	// diff is asked only if the walk has found a difference.
	diff(before, after *version) (verdict, error)
	// looks and check are given all that the walk has seen in the edited set.
	looks(*version, []scene) (verdict, error)
	check(*version, []scene) (verdict, error)
}

// state is a subject in its surroundings. It does not change, and means the same in both versions.
type state interface {
	String() string
	// vary returns a state that is a little different, if it can in the way that is hinted at.
	vary(*rand.Rand, hint) state
	// see builds the state and looks it up with the plain walk.
	see(*version, cargoset.Observer) scene
}

// verdict is how a tool's answer stands against the walk. The zero value is for a tool that was not asked.
type verdict struct {
	outcome outcome
	// detail says why it was cut short, or what it missed.
	detail string
}

type outcome string

const (
	agrees   outcome = "agrees"
	cutShort outcome = "cut short"
	wrong    outcome = "WRONG"
)

// tally counts the trials by what came of them.
type tally map[string]int

const (
	made      = "edits"
	differing = "edits that the walk sees"
)

func TestRandomEdits(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(features)) {
		t.Run(name, func(t *testing.T) { editAtRandom(t, features[name]) })
	}
}

func editAtRandom(t *testing.T, list lister) {
	paths, err := filepath.Glob(filepath.Join(*setsFlag, "*.grf"))
	must(t, err)
	paths = slices.DeleteFunc(paths, func(path string) bool { return len(open(t, path, resolve.Version15, list).subjects) == 0 })
	if len(paths) == 0 {
		t.Skipf("no set in %s draws any", *setsFlag)
	}
	counts := tally{}
	for i, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			// Most trials are for the newest game.
			newest, oldest := open(t, path, resolve.Version15, list), open(t, path, resolve.Version13, list)
			originals := []*original{newest, newest, newest}
			if len(oldest.subjects) > 0 {
				originals = append(originals, oldest)
			}
			for n := range (*editsFlag + len(paths) - 1 - i) / len(paths) {
				t.Run(strconv.Itoa(n), func(t *testing.T) { trial(t, originals[n%len(originals)], n, counts) })
			}
		})
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%5d %s", counts[what], what)
	}
	if counts[made] >= 50 && counts[differing] < counts[made]/10 {
		t.Errorf("the walk saw only %d of %d edits, which tests little", counts[differing], counts[made])
	}
}

// original is a set before any edit.
type original struct {
	*version
	file     *file
	subjects []subject
}

func open(t *testing.T, path string, game resolve.Version, list lister) *original {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	v, err := load(filepath.Base(path), data, game)
	must(t, err)
	return &original{v, &file{data, v.Container(0)}, list(v.Set)}
}

// trial makes the nth edit of a set. It depends on no other trial, so that it can be run alone.
func trial(t *testing.T, before *original, n int, counts tally) {
	name, game := before.GRFs[0].File, before.Catalog.Settings().Version
	rng := rand.New(rand.NewPCG(*seedFlag, uint64(crc32.ChecksumIEEE([]byte(name)))<<32|uint64(n)))
	s, e := chooseEdit(rng, before)
	if s == nil {
		t.Skip("found nothing to edit")
	}
	edited := e.apply(before.file.data)
	after, err := load(name, edited, game)
	must(t, err)
	counts[made]++

	scenes, difference := s.compare(before.version, after, e.sprite)
	judge := func(tool string, v verdict, err error) {
		t.Helper()
		must(t, err)
		switch v.outcome {
		case agrees:
			counts[tool+" agrees"]++
		case cutShort:
			counts[tool+" is cut short: "+v.detail]++
		case wrong:
			counts[tool+" is wrong"]++
			t.Errorf("%s is wrong about %v, in version %d\nedit: %v\n%s\nrerun: -run '%s$' %s",
				tool, s.subject, game, e, v.detail, t.Name(), givenFlags())
		}
	}
	if difference != "" {
		counts[differing]++
		v, err := s.subject.diff(before.version, after)
		if v.outcome == wrong {
			v.detail = difference
		}
		judge("diff", v, err)
	}
	v, err := s.subject.looks(after, scenes)
	judge("looks", v, err)
	v, err = s.subject.check(after, scenes)
	judge("check", v, err)

	if t.Failed() && *keepFlag != "" {
		must(t, os.WriteFile(filepath.Join(*keepFlag, strconv.Itoa(n)+"-"+name), edited, 0o644))
	}
}

// givenFlags returns those that this package defines, as they were typed.
func givenFlags() string {
	var given []string
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") {
			given = append(given, fmt.Sprintf("-%s=%q", f.Name, f.Value))
		}
	})
	return strings.Join(given, " ")
}

// chooseEdit explores a random subject, and picks an edit of something that its walks came to.
func chooseEdit(rng *rand.Rand, o *original) (*search, edit) {
	const attempts = 20
	for range attempts {
		s := newSearch(rng, pick(rng, o.subjects))
		s.explore(o.version)
		if edits := o.file.edits(rng, s.subject, s.reached); len(edits) > 0 {
			return s, pickEvenly(rng, edits)
		}
	}
	return nil, edit{}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func oneOf[T any](rng *rand.Rand, from ...T) T { return pick(rng, from) }

func oneIn(rng *rand.Rand, n int) bool { return rng.IntN(n) == 0 }
