package sheet

import (
	"image"
	"math"
	"slices"
)

// freeWidth returns the width that suits a page with Free cards, or 0 if it has none.
// Of some that give it a landscape shape, that is the one which leaves least empty.
func (p *page) freeWidth() (best int) {
	covered, widest := 0.0, 0
	for _, t := range p.cards {
		covered += float64(t.size.X+p.gap) * float64(t.size.Y+p.gap)
		if t.Free {
			widest = max(widest, t.size.X)
		}
	}
	least := int64(math.MaxInt64)
	for twentieths := 20; twentieths <= 28 && widest > 0; twentieths++ {
		width, height := max(widest, int(math.Sqrt(covered*aspect))*twentieths/20), 0
		for rest := p.cards; len(rest) > 0; {
			run := freeRun(rest)
			height += p.heightOf(p.packLines(run, width))
			rest = rest[max(len(run), 1):]
		}
		if area := int64(width) * int64(height); area < least {
			best, least = width, area
		}
	}
	return best
}

// freeRun returns the Free cards of one section that some cards begin with.
func freeRun(cards []table) []table {
	if end := slices.IndexFunc(cards, func(t table) bool { return !t.Free || t.Section != cards[0].Section }); end >= 0 {
		return cards[:end]
	}
	return cards
}

func tallest(cards []table) int {
	return slices.MaxFunc(cards, func(a, b table) int { return a.size.Y - b.size.Y }).size.Y
}

func (p *page) heightOf(lines [][]table) (height int) {
	for _, line := range lines {
		height += tallest(line) + p.gap
	}
	return height
}

// packLines keeps the cards in order, unless the tallest first would save much room.
func (p *page) packLines(cards []table, width int) [][]table {
	byHeight := slices.SortedStableFunc(slices.Values(cards), func(a, b table) int { return b.size.Y - a.size.Y })
	inOrder, sorted := p.breakLines(cards, width), p.breakLines(byHeight, width)
	if 8*p.heightOf(sorted) < 7*p.heightOf(inOrder) {
		return sorted
	}
	return inOrder
}

// breakLines returns the lines that are least tall together, with some regard for their being equally full.
func (p *page) breakLines(cards []table, width int) (lines [][]table) {
	// cost[i] is that of the best lines from card i on, and the first of those ends before next[i].
	cost, next := make([]float64, len(cards)+1), make([]int, len(cards))
	for i := len(cards) - 1; i >= 0; i-- {
		cost[i] = math.MaxFloat64
		spare, height := width+p.gap, 0
		for j := i; j < len(cards) && spare >= cards[j].size.X+p.gap; j++ {
			spare, height = spare-cards[j].size.X-p.gap, max(height, cards[j].size.Y)
			hole := float64(spare) / float64(width)
			if try := float64(height+p.gap)*(1+hole*hole) + cost[j+1]; try <= cost[i] {
				cost[i], next[i] = try, j+1
			}
		}
	}
	for i := 0; i < len(cards); i = next[i] {
		lines = append(lines, cards[i:next[i]])
	}
	return lines
}

// addFreeLines places a [freeRun], and returns how many cards it has.
func (p *page) addFreeLines(cards []table) int {
	run := freeRun(cards)
	lines := p.packLines(run, p.width)
	for _, line := range lines {
		p.addFreeLine(line)
	}
	copy(run, slices.Concat(lines...))
	return len(run)
}

// addFreeLine stretches the cards across the page, unless they would leave most of it empty.
func (p *page) addFreeLine(cards []table) {
	used, height := 0, tallest(cards)
	for _, t := range cards {
		used += t.size.X + p.gap
	}
	full, before := p.width+p.gap, 0
	if 5*used < 2*full {
		full = used * 9 / 8
	}
	for i := range cards {
		after := before + cards[i].size.X + p.gap
		cards[i].place = image.Rect(p.margin+before*full/used, p.bottom, p.margin+after*full/used-p.gap, p.bottom+height)
		before = after
	}
	p.bottom += height + p.gap
}
