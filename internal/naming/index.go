package naming

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"weak"

	"github.com/newgrf-go/newgrf/resolve"
)

// index finds a Catalog's vehicle types by name and by number.
type index struct {
	// own and builtIn are those that can be bought.
	own, builtIn nameIndex
	// english has those of them whose English name is not the player's.
	english  nameIndex
	byNumber map[string][]resolve.VehicleTypeID
}

// nameIndex holds types with their folded names.
type nameIndex struct {
	ids    []resolve.VehicleTypeID
	names  []string
	byName map[string][]resolve.VehicleTypeID
}

// indexes holds each Catalog's *index for as long as the Catalog lives. A report
// names thousands of vehicles, and to fold every name each time would be quadratic.
var indexes sync.Map

func indexOf(catalog *resolve.Catalog) *index {
	key := weak.Make(catalog)
	x, ok := indexes.Load(key)
	if !ok {
		x, _ = indexes.LoadOrStore(key, newIndex(catalog))
		runtime.AddCleanup(catalog, indexes.Delete, any(key))
	}
	return x.(*index)
}

func newIndex(catalog *resolve.Catalog) *index {
	x := &index{byNumber: map[string][]resolve.VehicleTypeID{}}
	for id, t := range catalog.VehicleTypes() {
		number := strconv.Itoa(int(t.LocalID))
		x.byNumber[number] = append(x.byNumber[number], id)
		switch {
		case t.Disabled:
		case t.Scope != "" || len(catalog.Overrides(id)) > 0:
			x.own.add(id, Fold(Name(t)))
		default:
			x.builtIn.add(id, Fold(Name(t)))
		}
	}
	for _, id := range slices.Concat(x.own.ids, x.builtIn.ids) {
		if t := catalog.VehicleType(id); t.EnglishName != "" && t.EnglishName != t.Name {
			x.english.add(id, Fold(t.EnglishName))
		}
	}
	return x
}

func (x *nameIndex) add(id resolve.VehicleTypeID, name string) {
	if x.byName == nil {
		x.byName = map[string][]resolve.VehicleTypeID{}
	}
	x.ids, x.names = append(x.ids, id), append(x.names, name)
	x.byName[name] = append(x.byName[name], id)
}

func (x *nameIndex) called(name string) []resolve.VehicleTypeID { return slices.Clone(x.byName[name]) }

func (x *nameIndex) containing(part string) (found []resolve.VehicleTypeID) {
	for i, name := range x.names {
		if part != "" && strings.Contains(name, part) {
			found = append(found, x.ids[i])
		}
	}
	return found
}
