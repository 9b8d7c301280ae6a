package load

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// description gathers what a file says of itself, up to its Action 8.
type description struct {
	name, blurb, url text.Choice
	parameters       map[uint32]*declaration
	// hidden is how many of the parameters, counted from the last, the file does not take.
	hidden      uint32
	hasDefaults bool
}

// declaration is a Parameter with its text not yet decoded.
type declaration struct {
	about.Parameter
	name, blurb text.Choice
	values      map[uint32]text.Choice
}

// identify runs an Action 8.
func (l *loader) identify(r *action.Reader) {
	f := l.file
	format, grfid, name := r.Byte(), readLabel(r), r.Text()
	if r.Short() {
		return
	}
	f.Format = format
	if l.pass != describe {
		f.env.Format = format
	}
	switch {
	case l.pass == describe:
		f.GRFID, f.number = grfid, grfid.Uint32()
		f.texts.Offer(&f.description.name, text.Unspecified, name)
		if r.Len() > 0 {
			f.texts.Offer(&f.description.blurb, text.Unspecified, r.Text())
		}
		l.stop()
	case l.pass != initialise, f.status == unseen:
		f.announce(l.pass)
	default:
		l.reject("it has more than one Action 8")
	}
}

// readDescription runs an Action 14. Fields of the wrong size are ignored, as in the game's StaticGRFInfo.
func (l *loader) readDescription(r *action.Reader) {
	tree := action.NewTree(r)
	for root := range tree.Children {
		if root.Is(action.Branch, "INFO") {
			for node := range tree.Children {
				l.file.readInfo(tree, node)
			}
		}
	}
}

func (f *file) readInfo(tree *action.Tree, n action.Node) {
	d, field := &f.description, action.NewReader(n.Data)
	switch {
	case n.Is(action.TextLeaf, "NAME"):
		f.offer(&d.name, n)
	case n.Is(action.TextLeaf, "DESC"):
		f.offer(&d.blurb, n)
	case n.Is(action.TextLeaf, "URL_"):
		f.offer(&d.url, n)
	case isField(n, "NPAR", 1):
		d.hidden = game.MaxParams - min(uint32(field.Byte()), game.MaxParams)
	case isField(n, "PALS", 1):
		switch field.Byte() {
		case 'D':
			f.Palette = pixel.DOS
		case 'W':
			f.Palette = pixel.Windows
		}
	case isField(n, "VRSN", 4):
		f.Version = field.Dword()
		f.MinVersion = f.Version
	case isField(n, "MINV", 4):
		f.MinVersion = min(field.Dword(), f.Version)
	case n.Is(action.Branch, "PARA"):
		for p := range tree.Children {
			if p.Kind == action.Branch && p.Tag.Number() < game.MaxParams-d.hidden {
				f.readParameter(tree, d.declare(p.Tag.Number()))
			}
		}
	}
}

func isField(n action.Node, tag string, size int) bool {
	return n.Is(action.Binary, tag) && len(n.Data) == size
}

func (f *file) offer(c *text.Choice, n action.Node) {
	f.texts.Offer(c, text.LanguageID(n.Language), n.Data)
}

func (d *description) declare(id uint32) *declaration {
	if d.parameters == nil {
		d.parameters = map[uint32]*declaration{}
	}
	if d.parameters[id] == nil {
		d.parameters[id] = &declaration{
			Parameter: about.Parameter{Max: math.MaxUint32, Slot: uint8(id), Bits: 32},
			values:    map[uint32]text.Choice{},
		}
	}
	return d.parameters[id]
}

func (f *file) readParameter(tree *action.Tree, p *declaration) {
	for n := range tree.Children {
		switch field := action.NewReader(n.Data); {
		case n.Is(action.TextLeaf, "NAME"):
			f.offer(&p.name, n)
		case n.Is(action.TextLeaf, "DESC"):
			f.offer(&p.blurb, n)
		case isField(n, "TYPE", 1) && n.Data[0] <= 1:
			p.Switch = n.Data[0] == 1
		case isField(n, "LIMI", 8) && !p.Switch:
			if low, high := field.Dword(), field.Dword(); low <= high {
				p.Min, p.Max = low, high
			}
		case n.Is(action.Binary, "MASK"):
			p.place(n.Data)
		case n.Is(action.Binary, "DFLT"):
			f.description.hasDefaults = true
			if len(n.Data) == 4 {
				p.Default = field.Dword()
			}
		case n.Is(action.Branch, "VALU"):
			f.readValues(tree, p)
		}
	}
}

// place reads where a parameter is stored: the number, and perhaps the first bit and how many.
func (p *declaration) place(field []byte) {
	if len(field) == 0 || len(field) > 3 || field[0] >= game.MaxParams {
		return
	}
	p.Slot = field[0]
	if len(field) > 1 {
		p.FirstBit = min(field[1], 31)
	}
	if len(field) > 2 {
		p.Bits = min(field[2], 32-p.FirstBit)
	}
}

func (f *file) readValues(tree *action.Tree, p *declaration) {
	for n := range tree.Children {
		if value := n.Tag.Number(); n.Kind == action.TextLeaf && value <= p.Max {
			name := p.values[value]
			f.offer(&name, n)
			p.values[value] = name
		}
	}
}

// publish decodes the description into the record, and returns the default parameters.
func (d *description) publish(g *about.GRF, texts *text.Table, game resolve.Version) (defaults []uint32) {
	g.Name, g.Description, g.URL = texts.Line(&d.name), texts.Lines(&d.blurb), texts.Line(&d.url)
	for _, id := range slices.Sorted(maps.Keys(d.parameters)) {
		p := d.parameters[id].decode(texts, game)
		g.Parameters = append(g.Parameters, p)
		if d.hasDefaults {
			defaults = p.Put(defaults, p.Default)
		}
	}
	return defaults
}

// applySettings takes the English names of parameters and values too, so that a script works for any player.
func (l *loader) applySettings(f *file, params []uint32, settings []about.Setting) ([]uint32, error) {
	var english about.GRF
	if len(settings) > 0 {
		f.description.publish(&english, f.texts.InEnglish(), l.Version)
	}
	params = slices.Clone(params)
	for _, s := range settings {
		changed, err := english.Apply(params, s)
		if err != nil {
			changed, err = f.Apply(params, s)
		}
		if err != nil {
			return nil, err
		}
		params = changed
	}
	return params, nil
}

func (p *declaration) decode(texts *text.Table, game resolve.Version) about.Parameter {
	out := p.Parameter
	if game >= resolve.Version15 {
		out.Default = min(max(out.Default, out.Min), out.Max)
	}
	out.Name, out.Description = texts.Line(&p.name), texts.Lines(&p.blurb)
	if out.Bits == 32 {
		out.FirstBit = 0
	}
	if out.Switch {
		out.Min, out.Max = 0, 1
	}
	for number, name := range p.values {
		if texts.Shows(&name) {
			out.Values = append(out.Values, about.Value{Number: number, Name: texts.Line(&name)})
		}
	}
	slices.SortFunc(out.Values, func(a, b about.Value) int { return cmp.Compare(a.Number, b.Number) })
	return out
}
