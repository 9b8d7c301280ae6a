package main

import (
	"errors"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const buttonHeight = 32

// numbers prints them with commas.
var numbers = message.NewPrinter(language.BritishEnglish)

var tabs = []struct {
	kind    resolve.Kind
	caption string
}{{resolve.Train, "Rail"}, {resolve.Road, "Road"}, {resolve.Ship, "Water"}, {resolve.Aircraft, "Air"}}

type windows struct {
	widgets
	message string
	failed  bool

	kind   resolve.Kind
	offers []offer
	// wanted is the type whose row is chosen.
	wanted        resolve.VehicleTypeID
	stock, refits list
}

// openList turns to the first kind of which there is anything to buy.
func (g *game) openList() {
	for _, tab := range tabs {
		g.showKind(tab.kind)
		if len(g.windows.offers) > 0 {
			return
		}
	}
}

func (g *game) showKind(kind resolve.Kind) {
	g.windows.kind, g.windows.stock.top = kind, 0
	g.restock()
}

// restock asks the sets what is on sale today.
func (g *game) restock() {
	w := &g.windows
	w.offers, w.fresh = g.withoutUselessWagons(g.list(w.kind)), false
	if len(w.offers) > 0 && !slices.ContainsFunc(w.offers, w.isWanted) {
		w.wanted = w.offers[0].Type
	}
}

// withoutUselessWagons drops those for a type of track that no engine on sale can run on.
func (g *game) withoutUselessWagons(offers []offer) []offer {
	var usable resolve.TrackMask
	for _, o := range offers {
		t := g.catalog.VehicleType(o.Type)
		for id, track := range g.catalog.Tracks(resolve.Train) {
			if !t.Wagon && t.Tracks.Has(resolve.TrackID(id)) {
				usable |= t.Tracks | track.Compatible
			}
		}
	}
	return slices.DeleteFunc(offers, func(o offer) bool {
		t := g.catalog.VehicleType(o.Type)
		return t.Wagon && t.Tracks&usable == 0
	})
}

func (w *windows) isWanted(o offer) bool { return o.Type == w.wanted }

// unfolded returns the indices of the offers to show. Variants are folded away, but for those on the way to one offer.
func (w *windows) unfolded(wanted int) (rows []int) {
	open := map[int]bool{wanted: true}
	for i, depth := wanted, w.offers[wanted].Depth; i >= 0 && depth > 0; i-- {
		if w.offers[i].Depth < depth {
			open[i], depth = true, w.offers[i].Depth
		}
	}
	deepest := 0
	for i, o := range w.offers {
		if o.Depth <= deepest {
			rows, deepest = append(rows, i), o.Depth
			if open[i] {
				deepest++
			}
		}
	}
	return rows
}

func (g *game) drawWindows(screen *ebiten.Image) {
	if g.chosen != nil {
		g.drawMarker(screen)
	}
	w, room := &g.windows, screen.Bounds()
	if !w.fresh || w.canvas.Bounds() != room {
		w.begin(room)
		g.drawToolbar(w.panel(top(&room, buttonHeight+margin), sky).Inset(-margin / 2))
		g.drawPurchase(w.panel(left(&room, 380), panelFill))
		if g.chosen != nil {
			g.drawChosen(w.panel(bottom(&room, 168), panelFill), g.chosen)
		}
		g.drawMessage(room.Inset(margin))
	}
	w.show(screen)
}

// drawMarker points down at the chosen vehicle.
func (g *game) drawMarker(screen *ebiten.Image) {
	above := g.chosen.Position()
	above.Z += 16
	tip := g.view.Project(above)
	for row := range 8 {
		fill(screen, image.Rect(-row-1, -row-1, row+1, -row).Add(tip), gold)
	}
}

func (g *game) drawToolbar(r image.Rectangle) {
	w := &g.windows
	left(&r, margin)
	w.label(left(&r, 130), numbers.Sprintf("£%d", g.Money), bold, gold)
	w.label(left(&r, 110), g.fleet.Date().Time().Format("2 Jan 2006"), plain, ink)
	press := func(r image.Rectangle, caption string, click func()) { w.button(r.Inset(2), caption, false, click) }
	travel := func(years int) func() {
		return func() {
			year, month, day := g.fleet.Date().Time().Date()
			g.setDate(resolve.DateOf(max(year+years, 0), month, day))
			g.restock()
		}
	}
	press(left(&r, 84), "−10 years", travel(-10))
	press(left(&r, 84), "+10 years", travel(10))
	press(right(&r, 72), "Load", func() {
		g.say("Loaded.")
		err := g.load()
		if errors.Is(err, fs.ErrNotExist) {
			err = errors.New("no game has been saved")
		}
		g.report(err)
	})
	press(right(&r, 72), "Save", func() {
		g.say("Saved.")
		g.report(g.save())
	})
	right(&r, 2*margin)
	middle := w.canvas.Bounds().Size().Div(2)
	press(right(&r, 36), "+", func() { g.view.SetZoom(g.view.Zoom()+1, middle) })
	press(right(&r, 36), "−", func() { g.view.SetZoom(g.view.Zoom()-1, middle) })
	right(&r, 2*margin)
	press(right(&r, 110), "Next vehicle", g.chooseNext)
	left(&r, 2*margin)
	w.label(r, "Drag to scroll, wheel to zoom, click to choose", plain, faintInk)
}

func (g *game) drawMessage(r image.Rectangle) {
	w := &g.windows
	if w.message == "" {
		return
	}
	colour := panelFill
	if w.failed {
		colour = alarmFill
	}
	lines := min(len(wrap(w.message, plain, r.Dx()-2*margin)), 6)
	r = w.panel(top(&r, lines*lineHeight+2*margin), colour)
	w.paragraph(&r, w.message, plain, ink)
}

func (g *game) drawPurchase(r image.Rectangle) {
	w := &g.windows
	strip := top(&r, buttonHeight)
	for _, tab := range tabs {
		w.button(left(&strip, r.Dx()/len(tabs)).Inset(2), tab.caption, tab.kind == w.kind, func() { g.showKind(tab.kind) })
	}
	top(&r, margin)
	wanted := slices.IndexFunc(w.offers, w.isWanted)
	if wanted < 0 {
		w.paragraph(&r, "None is on sale in this year.", plain, faintInk)
		return
	}
	g.drawDetails(bottom(&r, 230), w.offers[wanted])
	rows := w.unfolded(wanted)
	w.list(&w.stock, r, len(rows), 48, func(row int, r image.Rectangle) {
		i := rows[row]
		o := w.offers[i]
		w.row(r, panelFill, i == wanted, func() {
			w.wanted = o.Type
			w.stock.top += slices.Index(w.unfolded(i), i) - row // it stays under the cursor as others fold
		})
		r = r.Inset(2)
		left(&r, 10*min(o.Depth, 4))
		g.drawOffer(w.well(left(&r, 136)), o)
		left(&r, margin)
		w.label(top(&r, r.Dy()/2), o.name, bold, ink)
		if i+1 < len(w.offers) && w.offers[i+1].Depth > o.Depth {
			w.label(right(&r, 70), "Variants…", plain, faintInk)
		}
		if !o.Heading {
			w.label(r, numbers.Sprintf("£%d", o.Cost), plain, gold)
		}
	})
}

func (g *game) drawDetails(r image.Rectangle, o offer) {
	w, t := &g.windows, g.catalog.VehicleType(o.Type)
	strip := bottom(&r, buttonHeight)
	if !o.Heading && !t.Wagon {
		w.button(left(&strip, r.Dx()/2).Inset(2), "Buy", true, func() { g.report(g.buy(o)) })
	}
	if !o.Heading && t.Kind == resolve.Train {
		w.button(right(&strip, r.Dx()/2).Inset(2), "Buy and couple", t.Wagon, func() { g.report(g.couple(o)) })
	}
	fill(w.canvas, top(&r, 1), buttonFill)
	top(&r, margin)
	w.paragraph(&r, o.name, bold, ink)
	w.paragraph(&r, g.describe(o.Statistics), plain, ink)
	w.paragraph(&r, g.fleet.Description(o.Type), plain, faintInk)
}

// describe leaves out what does not apply.
func (g *game) describe(s resolve.Statistics) string {
	var figures, cargoes []string
	add := func(figure int, unit string) {
		if figure != 0 {
			figures = append(figures, numbers.Sprintf("%d %s", figure, unit))
		}
	}
	add(int(s.Speed), "km/h")
	add(int(s.Power), "hp")
	if s.Power > 0 {
		add(int(s.TractiveEffort), "kN")
	}
	add(int(s.Weight), "t")
	for _, c := range s.Capacities {
		cargoes = append(cargoes, numbers.Sprintf("%d × %s", c.Units, g.catalog.Cargo(c.Cargo).Name))
	}
	return numbers.Sprintf("%s\n£%d, and £%d a year\n%s", strings.Join(figures, " · "), s.Cost, s.RunningCost, strings.Join(cargoes, ", "))
}

func (g *game) drawChosen(r image.Rectangle, v *resolve.Vehicle) {
	w, c, j := &g.windows, v.Consist(), g.journeyOf(v)
	g.drawRefits(right(&r, 250), v)
	right(&r, margin)

	c.SetDirection(spriteset.West) // as a depot shows it
	g.drawConsist(w.well(top(&r, 52)), c)
	g.place(c, j)

	strip := bottom(&r, buttonHeight)
	press := func(caption string, active bool, action func(*resolve.Vehicle) error) {
		w.button(left(&strip, 84).Inset(2), caption, active, func() { g.report(action(v)) })
	}
	if j.Running {
		press("Stop", false, g.startOrStop)
	} else {
		press("Start", true, g.startOrStop)
	}
	press("Sell", false, g.sell)
	if v.CanFlip() == nil {
		press("Flip", false, g.flip)
	}
	left(&strip, margin)
	w.label(strip, numbers.Sprintf("%d km/h, %d on board", j.Speed, loadOf(c)), plain, faintInk)

	top(&r, margin)
	name := left(&r, r.Dx()*2/5)
	w.paragraph(&name, g.fleet.TypeName(v.Parts()[0].TypeID(), resolve.InDetails, 0), bold, ink)
	w.paragraph(&name, v.SubtypeName(), plain, faintInk)
	w.paragraph(&r, g.describe(j.statistics), plain, ink)
}

func (g *game) drawRefits(r image.Rectangle, v *resolve.Vehicle) {
	w, refits := &g.windows, v.Refits()
	if len(refits) == 0 {
		w.label(top(&r, 20), "It cannot be refitted", plain, faintInk)
		return
	}
	w.label(top(&r, 20), "Refit to", plain, faintInk)
	w.list(&w.refits, r, len(refits), 22, func(i int, r image.Rectangle) {
		to := refits[i]
		fitted := slices.ContainsFunc(v.Parts(), func(p *resolve.Vehicle) bool {
			return p.Capacity() > 0 && p.Cargo() == to.Cargo && p.Subtype() == to.Subtype
		})
		w.row(r, panelFill, fitted, func() { g.report(g.refit(v, to)) })
		left(&r, margin)
		w.label(r, to.Name, plain, ink)
	})
}
