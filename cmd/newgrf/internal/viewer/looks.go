package viewer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/shown"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// lookList is all the looks of one vehicle: those on the map, those in windows, and then the blank ones.
type lookList struct {
	looks  []look
	limits []string
}

type look struct {
	Condition string `json:"condition"`
	Remark    string `json:"remark"`
	// Query is a state that shows it.
	Query   string  `json:"query"`
	Key     string  `json:"key"`
	Picture picture `json:"picture"`

	// layers are those of the Picture, which is drawn only when the look is sent.
	layers []resolve.Layer
}

// looksPage is some of the looks that match a filter.
type looksPage struct {
	Looks    []look   `json:"looks"`
	Matching int      `json:"matching"`
	Total    int      `json:"total"`
	Limits   []string `json:"limits"`
}

const looksPerPage = 100

func (r *request) looks() (any, error) {
	id, err := r.vehicleType()
	if err != nil {
		return nil, err
	}
	renderer := r.renderers[pixel.Zoom2x]
	g, ok := r.lookLists.Get(id)
	if !ok {
		g = newLookList(r.survey().Looks(id), renderer)
		r.lookLists.Add(id, g)
	}
	words := strings.Fields(strings.ToLower(r.query.Get("filter")))
	matching := slices.DeleteFunc(slices.Clone(g.looks), func(l look) bool {
		text := strings.ToLower(l.Condition + " " + l.Remark)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
	first, _ := strconv.Atoi(r.query.Get("first"))
	rest := matching[min(max(first, 0), len(matching)):]
	page := looksPage{rest[:min(looksPerPage, len(rest))], len(matching), len(g.looks), g.limits}
	budget := pictureBudget()
	for i := range page.Looks {
		page.Looks[i].Picture, err = asPicture(budget.Stack(renderer, page.Looks[i].layers))
		if err != nil {
			return nil, err
		}
	}
	return page, nil
}

func newLookList(v *inspect.Vehicle, r *render.Renderer) lookList {
	var usual, inWindows, blank []look
	for _, found := range v.Looks {
		query := statetext.Query(found.State)
		query.Set("position", strconv.Itoa(found.Index))
		l := look{Condition: found.Condition, Query: query.Encode(), Key: lookKey(found.Layers), layers: bestSide(&found, r)}
		l.Remark = remark(v, &found, l.layers == nil)
		switch view, _ := found.State.ShownIn(); { // a Survey names only real views
		case l.layers == nil:
			blank = append(blank, l)
		case view != resolve.OnMap:
			inWindows = append(inWindows, l)
		default:
			usual = append(usual, l)
		}
	}
	return lookList{append([]look{}, slices.Concat(usual, inWindows, blank)...), v.Limits}
}

func remark(v *inspect.Vehicle, l *inspect.Look, isBlank bool) string {
	var remarks []string
	kind, _ := v.Kind.OfVehicle()
	if l.Rotor {
		remarks = append(remarks, "rotor")
	} else if v.Parts > 1 && kind.OnGround() {
		remarks = append(remarks, "part "+strings.ReplaceAll(strings.Trim(fmt.Sprint(l.Parts), "[]"), " ", ", "))
	}
	if l.Contrived {
		remarks = append(remarks, "not in ordinary play")
	}
	if isBlank {
		remarks = append(remarks, "blank")
	}
	return strings.Join(remarks, " · ")
}

// bestSide returns a look facing west, or else whichever way shows anything.
func bestSide(l *inspect.Look, r *render.Renderer) []resolve.Layer {
	for eighths := range spriteset.Directions {
		if layers := l.Facing(spriteset.West.Turn(eighths)); shown.IsVisible(r, layers...) {
			return layers
		}
	}
	return nil
}

// lookKey is the same for one look in any direction and in any company's own colours.
func lookKey(layers []inspect.Layer) string {
	var key strings.Builder
	for _, layer := range layers {
		_, isCompany := layer.Recolour.Company()
		if _, _, isPair := layer.Recolour.TwoColours(); isCompany || isPair {
			layer.Recolour = resolve.NoRecolour
		}
		fmt.Fprintf(&key, "%d/%d ", layer.First, layer.Recolour)
	}
	return key.String()
}

// shownLook returns the lookKey of what an explanation ends in.
func shownLook(e *inspect.Explanation) string {
	var layers []inspect.Layer
	for _, layer := range e.Layers {
		if s := layer.Sprite; s != nil {
			layers = append(layers, inspect.Layer{First: s.Layer.Sprite - spriteset.SpriteID(s.Number-s.First), Recolour: s.Layer.Recolour})
		}
	}
	return lookKey(layers)
}
