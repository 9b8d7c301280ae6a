package load

import (
	"fmt"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// pass is one reading of a file. Each is a bit, so that they form sets.
type pass uint8

const (
	describe pass = 1 << iota
	findLabels
	initialise
	reserve
	activate

	running = initialise | reserve | activate
)

// handlers says what each action does, and in which passes. In the others, and
// for actions that are not listed, only the sprites that it owns are stepped over.
var handlers = [...]struct {
	passes pass
	run    func(*loader, *action.Reader)
}{
	action.Properties:     {reserve | activate, (*loader).setProperties},
	action.SpriteRanges:   {activate, (*loader).defineRanges},
	action.CargoSet:       {activate, (*loader).defineCargoSet},
	action.CargoOverrides: {activate, (*loader).defineOverrides},
	action.Names:          {activate, (*loader).setNames},
	action.ReplaceBlock:   {activate, (*loader).replaceBlock},
	action.Patch:          {running, (*loader).patch},
	action.SkipLate:       {reserve | activate, (*loader).skip},
	action.Identity:       {describe | running, (*loader).identify},
	action.Skip:           {running, (*loader).skip},
	action.Replace:        {activate, (*loader).replace},
	action.Message:        {running, (*loader).report},
	action.Assign:         {running, (*loader).assign},
	action.Disable:        {running, (*loader).disableOthers},
	action.Label:          {findLabels, (*loader).defineLabel},
	action.Glyphs:         {activate, (*loader).defineGlyphs},
	action.Translations:   {activate, (*loader).translate},
	action.Description:    {describe, (*loader).readDescription},
}

// maxActionBytes is the largest action that the game reads.
const maxActionBytes = 1 << 20

// run takes one file through one pass.
func (l *loader) run(f *file, p pass) {
	l.file, l.pass, l.tested = f, p, 0
	if p == activate {
		l.graph = graph{}
	}
	var r action.Reader
	furthest := 0
	for l.sprite = 1; l.sprite < f.Sprites && f.status != disabled && l.err == nil; l.sprite = l.next {
		l.next = l.sprite + 1
		data, ok := f.action(l.sprite)
		if !ok || len(data) > maxActionBytes {
			l.reject("there is a real or oversized sprite where an action should be")
			return
		}
		if l.sprite <= furthest {
			// A long action in a loop costs as much as several short ones.
			l.spend(1 + len(data)/4)
		}
		furthest = max(furthest, l.sprite)
		r = action.NewReader(data)
		r.CutsOpenText = l.Version < resolve.Version15
		l.do(&r)
	}
}

// action returns a pseudo-sprite, with any patches that were made to it.
func (f *file) action(n int) ([]byte, bool) {
	if len(f.patched) > 0 {
		if data, ok := f.patched[n]; ok {
			return data, true
		}
	}
	return f.data.Pseudo(n)
}

func (l *loader) do(r *action.Reader) {
	code := action.Code(r.Byte())
	if l.pass == activate {
		l.noteGraphics(code, *r)
	}
	if int(code) < len(handlers) && handlers[code].passes&l.pass != 0 {
		handlers[code].run(l, r)
	} else {
		l.stepOver(action.Payload(code, r))
	}
	if r.Short() {
		l.reject(fmt.Sprintf("an Action %X ends before its last field", uint8(code)))
	}
}

// stepOver moves past some sprites, stopping at the end of the file.
func (l *loader) stepOver(sprites int64) {
	l.next = int(min(int64(l.next)+sprites, int64(l.file.Sprites)))
}

// stop ends the pass for the file.
func (l *loader) stop() { l.next = l.file.Sprites }

// reject disables the file for a fault in the current sprite.
func (l *loader) reject(reason string) { l.file.disable(l.sprite, reason, adviceRebuild) }

// spend counts work that a small file could make us do without end.
func (l *loader) spend(steps int) {
	l.file.steps += int64(steps)
	l.check(limits.LoadSteps, l.file.steps)
}

// check ends loading if n is past a limit.
func (l *loader) check(limit limits.Limit, n int64) {
	if err := limit.Check(n); err != nil && l.err == nil {
		l.err = l.file.data.SpriteError(l.sprite, err)
	}
}

// maxDropped is as many ignored entries as anyone would read of one file.
const maxDropped = 10_000

// drop notes that something in the current sprite has no effect.
func (l *loader) drop(cause contents.Cause, vehicles []resolve.VehicleTypeID, format string, args ...any) {
	if f := l.file; len(f.Dropped) < maxDropped {
		f.Dropped = append(f.Dropped, contents.Dropped{Sprite: l.sprite, Cause: cause, Vehicles: vehicles, Text: fmt.Sprintf(format, args...)})
	}
}

// knows reports whether the game version has a feature. It steps over actions for the others.
func (l *loader) knows(feat feature.Number) bool { return feat.KnownTo(uint8(l.Version)) }
