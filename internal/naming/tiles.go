package naming

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// TileKind returns the word for a Type's kind. That of track ends in "-type", as "road" is a kind of vehicle.
func TileKind(t *tile.Type) string {
	if _, ok := t.Spec.(*tile.Track); ok {
		return t.Kind().String() + "-type"
	}
	return t.Kind().String()
}

// TileNumber returns a Type's number in its set or, for track, in the game.
func TileNumber(t *tile.Type) int {
	if track, ok := t.Spec.(*tile.Track); ok {
		return int(track.ID)
	}
	return int(t.LocalID)
}

// TileScope is [Scope] for a tile Type.
func TileScope(t *tile.Type) string { return cmp.Or(t.GRFID(), "\xFF\xFF\xFF\xFF").Hex() }

func tileNumber(t *tile.Type) string { return fmt.Sprint(TileKind(t), " ", TileNumber(t)) }

// TileName returns a Type's name, or its kind and number if it has none.
func TileName(t *tile.Type) string {
	return cmp.Or(strings.Join(strings.Fields(t.Name), " "), tileNumber(t))
}

// TileClass returns the name of a Type's class, or the label of its track. It may be empty.
func TileClass(t *tile.Type) string {
	if track, ok := t.Spec.(*tile.Track); ok {
		return track.Label.String()
	}
	if t.Class == "" {
		return ""
	}
	return cmp.Or(strings.Join(strings.Fields(t.ClassName), " "), t.Class.String())
}

// kindWord takes a kind in the singular or plural, with a space or a hyphen.
func kindWord(typed string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.Replace(Fold(typed), "ies", "y", 1), "s"), " ", "-")
}

func isTileKind(typed string) bool {
	word := strings.TrimSuffix(kindWord(typed), "-type")
	return new(tile.Kind).UnmarshalText([]byte(word)) == nil || slices.Contains([]string{"tile", "track", "waypoint"}, word)
}

func isOfKind(t *tile.Type, typed string) bool {
	word := kindWord(typed)
	_, isTrack := t.Spec.(*tile.Track)
	return word == TileKind(t) || word == "tile" || word == "track" && isTrack || word == "waypoint" && exhibit.IsWaypoint(t)
}

// lookUpTiles is lookUp among the sets' own Types. If wide is set, it also takes a kind or a class.
func lookUpTiles(c *tile.Catalog, own []tile.TypeID, typed string, wide bool) []tile.TypeID {
	typed = Fold(typed)
	numbered, _, _ := strings.Cut(typed, " (")
	hasNumber := func(t *tile.Type) bool {
		return numbered == tileNumber(t) || numbered == tileNumber(t)+" of "+Fold(TileScope(t))
	}
	isCalled := func(t *tile.Type) bool { return Fold(t.Name) == typed || Fold(t.EnglishName) == typed }
	hasPart := func(t *tile.Type) bool {
		return strings.Contains(Fold(t.Name), typed) || strings.Contains(Fold(t.EnglishName), typed)
	}
	isInClass := func(t *tile.Type) bool {
		return wide && (Fold(TileClass(t)) == typed || t.Class != "" && Fold(t.Class.String()) == typed)
	}
	tiers := []func(t *tile.Type) bool{
		func(t *tile.Type) bool { return wide && isOfKind(t, typed) },
		hasNumber,
		func(t *tile.Type) bool { return !wide && isCalled(t) },
		func(t *tile.Type) bool { return strconv.Itoa(TileNumber(t)) == typed || isCalled(t) && isNumber(typed) },
		func(t *tile.Type) bool { return hasPart(t) || isInClass(t) },
	}
	for _, fits := range tiers {
		found := slices.DeleteFunc(slices.Clone(own), func(id tile.TypeID) bool { return typed == "" || !fits(c.Type(id)) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

// Tile finds one of the sets' tile Types by its name, by part of its name, or
// by its number: "12", "house 12" or "house 12 of 4E47444D".
func Tile(c *tile.Catalog, typed string) (tile.TypeID, error) {
	own := exhibit.Own(c)
	found := lookUpTiles(c, own, typed, false)
	if len(found) == 1 {
		return found[0], nil
	}
	var places []int
	for i, id := range own {
		if slices.Contains(found, id) {
			places = append(places, i)
		}
	}
	return 0, nameError("tile type", typed, tileNames(c, own), places, func(i int) string { return TileReference(c, own[i]) })
}

func tileNames(c *tile.Catalog, ids []tile.TypeID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = TileName(c.Type(id))
	}
	return names
}

// TileReference is [Reference] for [Tile].
func TileReference(c *tile.Catalog, id tile.TypeID) string {
	t, own := c.Type(id), exhibit.Own(c)
	name, reminder := TileName(t), ""
	if name != tileNumber(t) {
		reminder = " (" + name + ")"
	}
	for _, words := range []string{name, tileNumber(t) + reminder} {
		if slices.Equal(lookUpTiles(c, own, words, false), []tile.TypeID{id}) {
			return words
		}
	}
	return tileNumber(t) + " of " + TileScope(t) + reminder
}

// Things is [Vehicles] for tile Types too, which a pattern may also choose by class.
// With no patterns, it returns [Own] and [exhibit.Own].
func Things(catalog *resolve.Catalog, c *tile.Catalog, patterns ...string) (vehicles []resolve.VehicleTypeID, tiles []tile.TypeID, err error) {
	own, ownVehicles := exhibit.Own(c), Own(catalog)
	if len(patterns) == 0 {
		return ownVehicles, own, nil
	}
	chosen := map[tile.TypeID]bool{}
	for _, pattern := range patterns {
		found, err := Vehicles(catalog, pattern)
		foundTiles := lookUpTiles(c, own, pattern, true)
		switch isKind := new(resolve.Kind).UnmarshalText([]byte(strings.TrimSuffix(Fold(pattern), "s"))) == nil; {
		case err == nil && isKind:
			foundTiles = nil
		case len(foundTiles) > 0:
			// A set's things hide the game's own vehicles.
			found = slices.DeleteFunc(found, func(id resolve.VehicleTypeID) bool { return !slices.Contains(ownVehicles, id) })
		case err != nil && (isKind || isTileKind(pattern)):
			return nil, nil, fmt.Errorf("the sets have nothing of the kind %q", pattern)
		case err != nil && len(own) > 0:
			names := append(namesOf(catalog, ownVehicles), tileNames(c, own)...)
			return nil, nil, nameError("vehicle or tile type", pattern, names, nil, func(i int) string { return names[i] })
		case err != nil:
			return nil, nil, err
		}
		vehicles = append(vehicles, found...)
		for _, id := range foundTiles {
			chosen[id] = true
		}
	}
	slices.Sort(vehicles)
	return slices.Compact(vehicles), slices.DeleteFunc(own, func(id tile.TypeID) bool { return !chosen[id] }), nil
}
