package viewer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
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
	Query   string          `json:"query"`
	Layers  []inspect.Layer `json:"layers"`
	Picture picture         `json:"picture"`

	// One of these is what the Picture shows, which is drawn only when the look is sent.
	side  []resolve.Layer
	tiles layOut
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
	find := r.vehicleLooks
	if r.query.Has("tile") {
		find = r.tileLooks
	}
	g, err := find()
	if err != nil {
		return nil, err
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
		page.Looks[i].Picture, err = r.drawLook(budget, &page.Looks[i])
		if err != nil {
			return nil, err
		}
	}
	return page, nil
}

func (r *request) drawLook(budget *canvas.Budget, l *look) (picture, error) {
	if l.tiles != nil {
		small := r.renderers[pixel.Zoom1x]
		return asPicture(budget.Scene(small, l.tiles(small)))
	}
	return asPicture(budget.Stack(r.renderers[pixel.Zoom2x], l.side))
}

func (r *request) vehicleLooks() (lookList, error) {
	id, err := r.vehicleType()
	if err != nil {
		return lookList{}, err
	}
	if list, ok := r.lookLists.Get(id); ok {
		return list, nil
	}
	v, err := r.survey().LooksUntil(r.ctx, id)
	if err != nil {
		return lookList{}, err
	}
	v.Locate(r.set, r.sources())
	list := newLookList(v, r.renderers[pixel.Zoom2x])
	r.lookLists.Add(id, list)
	return list, nil
}

// personal are the flags that the page keeps when a look is chosen, with their defaults.
// If any of a vehicle's looks depends on one, all must give it.
var personal = map[string]string{"colours": "blue,yellow", "direction": "W"}

func newLookList(v *inspect.Vehicle, r *render.Renderer) lookList {
	given := statetext.Text{}
	for name, usual := range personal {
		if slices.ContainsFunc(v.Looks, func(l inspect.Look) bool { return l.State[name] != "" }) {
			given[name] = usual
		}
	}
	var usual, inWindows, blank []look
	for _, found := range v.Looks {
		query := statetext.Query(given)
		maps.Copy(query, statetext.Query(found.State))
		query.Set("position", strconv.Itoa(found.Index))
		l := look{Condition: found.Condition, Query: query.Encode(), Layers: append([]inspect.Layer{}, found.Layers...), side: bestSide(&found, r)}
		l.Remark = remark(v, &found, l.side == nil)
		switch view, _ := found.State.ShownIn(); { // a Survey names only real views
		case l.side == nil:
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
	if colours := l.State["colours"]; colours != "" {
		remarks = append(remarks, "in "+strings.ReplaceAll(colours, ",", " and "))
	}
	if l.Contrived {
		remarks = append(remarks, "not in ordinary play")
	}
	if isBlank {
		remarks = append(remarks, "blank")
	}
	for _, layer := range l.Layers {
		if name := layer.Source.Name; name != "" && !slices.Contains(remarks, name) {
			remarks = append(remarks, name)
		}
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

// shownLayer is a layer as drawn, for the page to find among a look's.
type shownLayer struct {
	Sprite   spriteset.SpriteID `json:"sprite"`
	Recolour resolve.Recolour   `json:"recolour"`
	// Company is set if the look would be the same in other colours.
	Company bool `json:"company"`
}

func shownLook(stack []resolve.Layer) []shownLayer {
	layers := []shownLayer{}
	for _, layer := range stack {
		_, isCompany := layer.Recolour.Company()
		_, _, isPair := layer.Recolour.TwoColours()
		layers = append(layers, shownLayer{layer.Sprite, layer.Recolour, isCompany || isPair})
	}
	return layers
}
