// Package resolve says which sprites a vehicle shows.
//
// A [Builder] makes a [Catalog] of vehicle types, cargoes and graphics; package
// grf makes one from files. A [World] holds the date and the consists of one
// game, and its [Resolver] answers for them, starting with
// [Resolver.GetCustomVehicleSprite]. A [Fleet] is a World that also remembers
// each vehicle's look, and says which have changed since the last tick.
//
// A Catalog is read-only, and any number of goroutines may share it. A World
// and all in it belong to one goroutine, but see [World.NewResolver] and [Fleet.Step].
//
// State changes only through methods, so no answer is ever stale. Lookups that
// recur are compiled to programs. Nothing else in a lookup allocates or takes a lock.
package resolve
