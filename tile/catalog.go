package tile

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// TypeID numbers a [Type] in a Catalog.
type TypeID uint32

// Type is a sort of thing that stands on the map.
type Type struct {
	// Name is in the player's language. EnglishName is set if that is another.
	Name, EnglishName string
	// Class groups Types in a build menu.
	Class     resolve.Label
	ClassName string
	// Spec says what Kind of thing it is, and holds what only that Kind has.
	Spec Spec
	// Environment is that of the set which defines it, or nil.
	Environment *resolve.Environment
	// LocalID is its number in that set.
	LocalID uint16
	// Disabled is set if this game does not offer it, as in another climate.
	Disabled bool
	Badges   []string

	// Graphics gives its Layout and answers its callbacks. Menu, if set, does so until it is built.
	Graphics, Menu cargoset.CargoSet
	// Callbacks is the format's mask of those that it answers.
	Callbacks uint16
	Animation Animation
	// BuiltIn is the game's own building that shows where Graphics gives no Layout.
	BuiltIn BuiltIn
}

// Spec is the part of a [Type] that depends on its Kind, such as an [*Object].
type Spec interface {
	behaviour() *behaviour
	// prepare checks the Spec, and completes the Catalog's entry for it.
	prepare(b *preparation, e *entry) error
}

// Kind returns the kind of thing that the Type is.
func (t *Type) Kind() Kind { return t.Spec.behaviour().kind }

// GRFID returns the GRFID of the set that defines the Type, or "".
func (t *Type) GRFID() resolve.Label {
	if t.Environment == nil {
		return ""
	}
	return t.Environment.GRFID
}

// BuiltIn names one of the game's own buildings, by its number among those of its Kind. The zero value is none.
type BuiltIn struct {
	Kind   Kind
	Number uint16
}

// Builder collects what goes into a [Catalog]. The zero value is ready to use.
type Builder struct {
	// Game gives the settings, cargoes and types of track. If nil, they are the defaults.
	Game *resolve.Catalog
	// Types are numbered by their places here.
	Types []Type
}

// Add adds a Type and returns its number. That is also its LocalID, if it has none and is of no set.
func (b *Builder) Add(t Type) TypeID {
	id := TypeID(len(b.Types))
	if t.Environment == nil {
		t.LocalID = cmp.Or(t.LocalID, uint16(id))
	}
	b.Types = append(b.Types, t)
	return id
}

// Catalog holds all that can stand on a [Map]. It is read-only, as is all that
// its methods return, and any number of goroutines may share it.
type Catalog struct {
	game    *resolve.Catalog
	entries []entry
	byName  map[typeName]TypeID
	rules   eval.Rules
	// tracks has the types of rail and of road, by what a siteState holds.
	tracks [2][256]*trackType
	// subsets has the first of each SpriteSet, by its number in results.
	subsets []spriteset.Subset
	numbers map[*cargoset.Sprites]uint32
}

// typeName is how sets, and saved Maps, know a Type.
type typeName struct {
	kind    Kind
	grfid   uint32
	localID uint16
}

// entry is a Type with what a Catalog has worked out for it.
type entry struct {
	*behaviour
	Type
	id   TypeID
	name typeName
	set  feature.Set
	// built is for tiles on the map, and unbuilt for the menu and for checks of a site.
	built, unbuilt questions
	// layouts is shared by both. A Spec may set its Chooser.
	layouts eval.Layouts
	// periodic is set, by its Spec, if the tile loop has work to do for it.
	periodic bool
	// asksFoundation is set, by its Spec, if a callback decides its foundation.
	asksFoundation bool
	// heeds has the triggers for which its graph must be walked.
	heeds cargoset.Trigger
	// more has any other graphs of its Spec's.
	more []*eval.Graph
}

// questions are one CargoSet, for its Layout and for all else.
type questions struct{ layout, other eval.Graph }

// preparation is a Catalog that is being built.
type preparation struct {
	*Catalog
	validator graphs.Validator
	triggers  graphs.TriggerFinder
}

// Build checks everything and returns the Catalog. The CargoSets, Specs and Environments now belong to it.
func (b *Builder) Build() (*Catalog, error) {
	if err := limits.TileTypes.Check(int64(len(b.Types))); err != nil {
		return nil, err
	}
	c := &Catalog{game: b.Game, byName: map[typeName]TypeID{}}
	if c.game == nil {
		game, err := defaultGame(b.Types)
		if err != nil {
			return nil, err
		}
		c.game = game
	}
	types := slices.Concat(b.Types, plainTracks(c.game, b.Types))
	c.entries = make([]entry, len(types))
	c.rules.Version = uint8(c.game.Settings().Version)
	for i, t := range types {
		if t.Spec == nil {
			return nil, fmt.Errorf("tile type %d (%q) has no Spec", i, t.Name)
		}
		e := &c.entries[i]
		e.behaviour, e.Type, e.id = t.Spec.behaviour(), t, TypeID(i)
		e.name = typeName{e.kind, t.GRFID().Uint32(), t.LocalID}
		if track, ok := t.Spec.(*Track); ok {
			e.name = track.name()
		}
		if other, taken := c.byName[e.name]; taken {
			return nil, fmt.Errorf("%v has the GRFID and LocalID of %v", e, &c.entries[other])
		}
		c.byName[e.name] = e.id
	}
	p := preparation{Catalog: c, triggers: graphs.TriggerFinder{}}
	for i := range c.entries {
		if err := p.complete(&c.entries[i]); err != nil {
			return nil, fmt.Errorf("%v: %w", &c.entries[i], err)
		}
	}
	c.subsets, c.numbers = []spriteset.Subset{{}}, map[*cargoset.Sprites]uint32{}
	for _, sprites := range p.validator.Sprites {
		c.numbers[sprites] = uint32(len(c.subsets))
		c.subsets = append(c.subsets, eval.FirstSubset(sprites))
	}
	return c, nil
}

func setOf(env *resolve.Environment) feature.Set {
	if env == nil {
		return feature.Set{}
	}
	return feature.Set{OldFormat: env.Format != 0 && env.Format < 8, Params: env.Params, Loaded: env.Globals}
}

func (p *preparation) complete(e *entry) error {
	e.set = setOf(e.Environment)
	e.layouts.Numbering = p.game.Numbering()
	e.built.init(e.Graphics, e.table, &e.layouts)
	e.unbuilt.init(cmp.Or(e.Menu, e.Graphics), e.table.Unbuilt, &e.layouts)
	if err := e.Spec.prepare(p, e); err != nil {
		return err
	}
	roots := []cargoset.CargoSet{e.built.other.Root, e.unbuilt.other.Root, e.layouts.Chooser}
	for _, g := range e.more {
		roots = append(roots, g.Root)
	}
	for _, root := range roots {
		if err := p.validator.Validate(root); err != nil {
			return err
		}
	}
	e.heeds = p.triggers.Triggers(e.built.other.Root)
	return nil
}

func (q *questions) init(root cargoset.CargoSet, table *feature.Table, layouts *eval.Layouts) {
	q.layout.Root, q.layout.Table, q.layout.Layouts = root, table, layouts
	q.other.Root, q.other.Table = root, table
}

func (e *entry) String() string { return fmt.Sprintf("%v type %d (%q)", e.kind, e.id, e.Name) }

// answers reports whether the Type is to be asked a callback.
func (e *entry) answers(callback feature.TileCallback) bool {
	return callback.Mask == 0 || e.Callbacks&callback.Mask != 0
}

func (e *entry) hasBadge(number uint32) uint32 {
	if e.Environment == nil || uint64(number) >= uint64(len(e.Environment.BadgeTable)) {
		return ^uint32(0)
	}
	return feature.Bit(slices.Contains(e.Badges, e.Environment.BadgeTable[number]))
}

// Game returns the vehicles' Catalog, which has the game's settings, cargoes and types of track.
func (c *Catalog) Game() *resolve.Catalog { return c.game }

// Type returns a Type, or nil if there is none with that number.
func (c *Catalog) Type(id TypeID) *Type {
	if uint64(id) >= uint64(len(c.entries)) {
		return nil
	}
	return &c.entries[id].Type
}

// Types yields every Type in order, the disabled ones too.
func (c *Catalog) Types() iter.Seq2[TypeID, *Type] {
	return func(yield func(TypeID, *Type) bool) {
		for i := range c.entries {
			if !yield(TypeID(i), &c.entries[i].Type) {
				return
			}
		}
	}
}

// Find returns the Type that sets know by this GRFID and LocalID. The game's own have no GRFID.
// A type of track is known by its label and 0.
func (c *Catalog) Find(kind Kind, grfid resolve.Label, localID uint16) (TypeID, bool) {
	id, ok := c.byName[typeName{kind, grfid.Uint32(), localID}]
	return id, ok
}

// entry returns a Type that must be of some Kind.
func (c *Catalog) entry(id TypeID, kind Kind) (*entry, error) {
	if c.Type(id) == nil {
		return nil, fmt.Errorf("unknown tile type %d: the catalog has %d", id, len(c.entries))
	}
	e := &c.entries[id]
	if e.kind != kind {
		return nil, fmt.Errorf("%v is no %v", e, kind)
	}
	return e, nil
}
