package nml

import (
	"cmp"
	"strconv"
	"strings"
)

// kindOf tells NML's keyword from the first words of an action, as nmlc writes them.
func kindOf(words []string) string {
	if len(words) < 4 || words[0] != "02" {
		return ""
	}
	switch words[3] {
	case "81", "82", "85", "86", "89", "8A":
		return "switch"
	case "80", "83", "84":
		return "random_switch"
	}
	switch words[1] {
	case "07", "09", "0F", "11", "14": // houses, industry tiles, objects, airport tiles, road stops
		return "spritelayout"
	case "0A":
		return "produce"
	}
	return "spritegroup"
}

// numberOf reads a byte in hex, or one of nmlc's escapes such as \b12 and \wx00FF.
func numberOf(word string) int {
	base := 16
	if len(word) > 2 && word[0] == '\\' {
		var hex bool
		word, hex = strings.CutPrefix(word[2:], "x")
		if !hex {
			base = 10
		}
	}
	n, _ := strconv.ParseUint(word, base, 32)
	return int(n)
}

// numbersOf reads words of which some may be extended bytes: FF, and then a word.
func numbersOf(words []string) (numbers []int) {
	for i, word := range words {
		if word != "FF" || i+1 == len(words) || !strings.HasPrefix(words[i+1], `\w`) {
			numbers = append(numbers, numberOf(word))
		}
	}
	return numbers
}

// spriteSet is what an Action 1 calls a run of real sprites.
type spriteSet struct {
	feature string
	number  int
}

// name gives each Action 2 its keyword and line, and each real sprite the block that first uses it.
func name(sprites []sprite, declared declarations) {
	nameReplacements(sprites, declared)
	sets := map[spriteSet][]sprite{}
	for n := range sprites {
		s := &sprites[n]
		if len(s.words) > 3 && s.words[0] == "01" {
			addSets(sets, s.words, sprites[n+1:])
		}
		kind := kindOf(s.words)
		if kind == "" || s.Name == "" {
			s.words = nil
			continue
		}
		s.Kind = kind
		if strings.HasPrefix(s.Name, "@") {
			// nmlc makes its own switches of an item's graphics block.
			s.Kind, s.Name, s.words = "graphics block", "", nil
			continue
		}
		used := setsUsed(s)
		// nmlc wraps a spriteset that is named directly in a spritegroup of the same name.
		block := declared.find(s.Name)
		s.Kind, s.File, s.Line = cmp.Or(block.Kind, s.Kind), block.File, block.Line
		members := declared.spriteSetsOf(block)
		for i, number := range used {
			owner := s.Place
			if len(members) == len(used) {
				owner = members[i]
			}
			nameSet(sets[spriteSet{s.words[1], number}], owner)
		}
		s.words = nil
	}
}

// nameReplacements gives sprites the block that replaces the game's with them. These blocks need
// have no name, so they are paired by their order, if there are as many as there are actions.
func nameReplacements(sprites []sprite, declared declarations) {
	// These actions stand for a blank sprite and a recolour sprite.
	const blank, recolour = 1, 257
	starts := map[string][]int{}
	for n, s := range sprites {
		if n > 0 && len(s.words) > 0 && replacers[s.words[0]] != "" {
			keyword := replacers[s.words[0]]
			starts[keyword] = append(starts[keyword], n)
		}
	}
	for keyword, blocks := range declared.replacements {
		if len(blocks) != len(starts[keyword]) {
			continue
		}
		for i, start := range starts[keyword] {
			for n := start; n < len(sprites); n++ {
				if s := sprites[n]; n > start && s.cuts == nil && s.length != blank && s.length != recolour {
					break
				}
				sprites[n].Place = blocks[i]
			}
		}
	}
}

// addSets notes the sets of an Action 1, whose real sprites are the first of those that follow.
func addSets(sets map[spriteSet][]sprite, words []string, following []sprite) {
	numbers := numbersOf(words[2:])
	if len(numbers) == 2 {
		numbers = []int{0, 0, numbers[0], numbers[1]}
	}
	if len(numbers) < 4 {
		return
	}
	first, count, length := numbers[1], numbers[2], numbers[3]
	for i := 0; i < count && length > 0 && len(following) >= length; i++ {
		sets[spriteSet{words[1], first + i}], following = following[:length], following[length:]
	}
}

// setsUsed returns the numbers of the sets that an Action 2 names.
func setsUsed(s *sprite) (numbers []int) {
	const fromSet, setBits = 1 << 31, 1<<14 - 1
	for i, word := range s.words {
		switch n := numberOf(word); {
		case s.Kind == "spritegroup" && i > 4:
			numbers = append(numbers, n)
		case s.Kind == "spritelayout" && strings.HasPrefix(word, `\d`) && n&fromSet != 0:
			numbers = append(numbers, n&setBits)
		}
	}
	return numbers
}

func nameSet(set []sprite, owner Place) {
	for i := range set {
		if s := &set[i]; s.Name == "" || s.Kind != "spriteset" && owner.Kind == "spriteset" {
			s.Place = owner
		}
	}
}
