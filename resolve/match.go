package resolve

import "github.com/newgrf-go/newgrf/override"

type match struct{ key override.Key }

func (c *Catalog) newMatch(key override.Key) *match { return &match{key} }
