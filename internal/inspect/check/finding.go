package check

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/nml"
)

// Kind sorts the findings.
type Kind string

// The Kinds of fault. Undefined and Ignored are notes where no player would see their effect.
const (
	Inactive          Kind = "inactive"           // the game would disable the set
	NoSprite          Kind = "no sprite"          // a state has none, though others have
	Undefined         Kind = "undefined"          // a reference leads to no CargoSet or sprite set
	InvisiblePurchase Kind = "invisible purchase" // the purchase list shows no pixels of a visible vehicle
	BadOffset         Kind = "bad offset"         // a register leads outside a sprite set
	BadRecolour       Kind = "bad recolour"       // a recolour names something that is no map
	DamagedPixels     Kind = "damaged pixels"     // a sprite cannot be decoded
	Ignored           Kind = "ignored"            // the game drops an entry
)

// The Kinds of warning.
const (
	Misaligned    Kind = "misaligned"     // a view is out of line with those that it should match
	WrongLength   Kind = "wrong length"   // coupled vehicles gap or overlap
	PureWhite     Kind = "pure white"     // a sprite has some of a sprite sheet's background
	StrayAnimated Kind = "stray animated" // a few pixels flash
	StrayCompany  Kind = "stray company"  // a few pixels change with the company's colour
	NeverEmpty    Kind = "never empty"    // a vehicle shows a load when it has none
	OutsideBox    Kind = "outside box"    // a tile's sprite leaves its bounding box
	BareGround    Kind = "bare ground"    // a tile's ground does not cover it
)

// The Kinds that are always notes.
const (
	Unreachable Kind = "unreachable" // no value takes a branch, or no state shows some sprites
	Unused      Kind = "unused"      // no CargoSet names some sprites
)

// Finding is a fault, a warning or a note.
type Finding struct {
	Kind Kind `json:"kind"`
	// File and Sprite are the place. Sprite is a number in the file, or 0 if it is about none.
	File   string `json:"file"`
	Sprite int    `json:"sprite"`
	// Sprites numbers the real sprites that it is about, of which Sprite is the first. It is empty if it is about an action.
	Sprites []int `json:"sprites,omitzero"`
	// Source is where Sprite comes from, once [Report.Name] has found it.
	Source nml.Place `json:"source,omitzero"`
	// Text is a clause that says what is wrong.
	Text string `json:"text"`
	// Cause, if it is set, is a clause that is the same for findings that one change may well mend.
	Cause   string           `json:"cause,omitzero"`
	Vehicle *choose.Identity `json:"vehicle,omitzero"`
	Tile    *choose.Identity `json:"tile,omitzero"`
	// State, if there is one, shows the fault on the vehicle with this Index, from 0, of its consist.
	State choose.State `json:"state,omitzero"`
	Index int          `json:"index,omitzero"`
	// Condition says in words when it shows.
	Condition string `json:"condition,omitzero"`

	// Picture draws what a warning is about, for [Report.Sheet].
	Picture picturer `json:"-"`
	// Pixels stands for those that a warning judges, wherever they are in the file.
	Pixels uint64 `json:"-"`

	// format is that of the image that it is about.
	format format
	stray  *strayPixel
}

// Report is all that was found, in the order of the files.
type Report struct {
	Faults   []Finding `json:"faults"`
	Warnings []Finding `json:"warnings"`
	Notes    []Finding `json:"notes"`
	// Accepted counts the faults and warnings that a [Baseline] has taken out.
	Accepted int `json:"accepted,omitzero"`
	// These count what was checked, and Unfinished lists the ones that may hide further faults.
	Vehicles    int                 `json:"vehicles"`
	Tiles       int                 `json:"tiles"`
	BaseSprites int                 `json:"base_sprites"`
	Unfinished  []choose.Unfinished `json:"unfinished"`
	// Unexamined lists what else the sets draw. It is empty if [Options.Vehicles] chose some.
	Unexamined []choose.Unexamined `json:"unexamined"`
}

// Name gives each Finding its Source, and says where a stray pixel is in the author's image.
func (r *Report) Name(sources *nml.Sources) {
	for _, findings := range [][]Finding{r.Faults, r.Warnings, r.Notes} {
		for i, f := range findings {
			image := nml.Format{Zoom: f.format.zoom, Deep: f.format.deep}
			findings[i].Source = sources.In(f.File, f.Sprite, image)
			if f.stray == nil {
				continue
			}
			if file, at, ok := sources.Pixel(f.File, f.Sprite, image, f.stray.fromAnchor); ok {
				findings[i].Text = fmt.Sprintf("%s at %d,%d in %s", f.stray.lead, at.X, at.Y, file)
			}
		}
	}
}

// Group gathers the findings that have one Cause or, failing that, one place. It keeps their order.
func Group(findings []Finding) (groups [][]Finding) {
	type key struct {
		kind  Kind
		place cargoset.Origin
		cause string
	}
	index := map[key]int{}
	for _, f := range findings {
		k := key{f.Kind, cargoset.Origin{File: f.File}, f.Cause}
		if f.Cause == "" {
			k.place.Sprite = f.Sprite
		}
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], f)
	}
	return groups
}

func at(kind Kind, place cargoset.Origin, text string) Finding {
	return Finding{Kind: kind, File: place.File, Sprite: place.Sprite, Text: text}
}

// has reports whether there is a fault of a Kind at a place.
func (r *Report) has(kind Kind, place cargoset.Origin) bool {
	return slices.ContainsFunc(r.Faults, func(f Finding) bool { return f.Kind == kind && f.File == place.File && f.Sprite == place.Sprite })
}
