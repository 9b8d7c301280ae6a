package resolve

import "github.com/newgrf-go/newgrf/override"

// Scheme is a group of vehicles that a company can give a livery of their own.
type Scheme uint8

// The Schemes, numbered as in the game.
const (
	SchemeSteam Scheme = 1 + iota
	SchemeDiesel
	SchemeElectric
	SchemeMonorail
	SchemeMaglev
	SchemeDieselUnit
	SchemeElectricUnit
	SchemeSteamCoach
	SchemeDieselCoach
	SchemeElectricCoach
	SchemeMonorailCoach
	SchemeMaglevCoach
	SchemeFreightWagon
	SchemeBus
	SchemeLorry
	SchemePassengerShip
	SchemeFreightShip
	SchemeHelicopter
	SchemeSmallPlane
	SchemeLargePlane
	SchemePassengerTram
	SchemeFreightTram

	schemeCount
)

// schemeLiveries are by company and Scheme.
type schemeLiveries [lastCompany + 1][schemeCount]schemeLivery

type schemeLivery struct {
	Livery
	isSet bool
}

// SetSchemeLivery paints all of the livery's Company's vehicles in a Scheme, now and in future,
// whatever colours their consists have. A Scheme that the game does not have changes nothing.
func (w *World) SetSchemeLivery(scheme Scheme, livery Livery) {
	w.setScheme(scheme, schemeLivery{livery.valid(), true})
}

// ClearSchemeLivery gives a company's vehicles in a Scheme their consists' colours again.
func (w *World) ClearSchemeLivery(scheme Scheme, company uint8) {
	w.setScheme(scheme, schemeLivery{Livery: Livery{Company: company}.valid()})
}

func (w *World) setScheme(scheme Scheme, own schemeLivery) {
	if scheme < SchemeSteam || scheme >= schemeCount {
		return
	}
	if w.schemes == nil {
		w.schemes = new(schemeLiveries)
	}
	place := &w.schemes[own.Company][scheme]
	if *place == own {
		return
	}
	*place = own
	if w.fleet == nil {
		return
	}
	for c := range w.fleet.Consists() {
		if c.company == own.Company {
			c.invalidate()
		}
	}
}

// Livery returns the colours that the vehicle is painted in: its company's for its Scheme, or else its consist's.
func (v *Vehicle) Livery() Livery { return v.liveryIn(&v.world().globals) }

func (v *Vehicle) liveryIn(g *globals) Livery {
	livery := v.ownLivery(g)
	if g.schemes != nil {
		if own := g.schemes[livery.Company][v.Scheme()]; own.isSet {
			return own.Livery
		}
	}
	return livery
}

// ownLivery is its consist's, or for a type that is not yet bought the World's.
func (v *Vehicle) ownLivery(g *globals) Livery {
	if v.consist == nil {
		return g.livery
	}
	return v.consist.Livery()
}

// Scheme returns the one that the game's GetEngineLiveryScheme picks for the vehicle.
func (v *Vehicle) Scheme() Scheme {
	t := v.Type()
	switch t.Kind {
	case Train:
		return v.railScheme()
	case Road:
		if v.consist != nil {
			v = v.consist.Front()
		}
		if v.Type().Flags&FlagTram != 0 {
			return v.byPassengers(SchemePassengerTram, SchemeFreightTram)
		}
		return v.byPassengers(SchemeBus, SchemeLorry)
	case Ship:
		return v.byPassengers(SchemePassengerShip, SchemeFreightShip)
	}
	switch {
	case t.Helicopter:
		return SchemeHelicopter
	case t.LargePlane:
		return SchemeLargePlane
	}
	return SchemeSmallPlane
}

func (v *Vehicle) byPassengers(with, without Scheme) Scheme {
	if v.match.cargo.Classes&ClassPassengers != 0 {
		return with
	}
	return without
}

func (v *Vehicle) railScheme() Scheme {
	t := v.Type()
	var engine *VehicleType
	if v.consist != nil {
		engine = v.match.catalog.VehicleType(v.engineAhead())
	}
	if engine != nil && (v.match.best.HasEngine || v.role == Articulated && !t.Wagon) {
		t = engine
	}
	switch {
	case !t.Wagon:
		return t.byTraction(SchemeSteam)
	case v.match.cargo.Freight || v.Cargo() == override.NoCargo:
		return SchemeFreightWagon
	case engine == nil:
		return SchemeSteamCoach
	}
	return engine.byTraction(SchemeSteamCoach)
}

// byTraction counts on from the Scheme for steam, but for multiple units.
func (t *VehicleType) byTraction(steam Scheme) Scheme {
	if t.Flags&FlagMultipleUnit != 0 && (t.Traction == Diesel || t.Traction == Electric) {
		return SchemeDieselUnit + Scheme(t.Traction-Diesel)
	}
	return steam + Scheme(min(t.Traction, Maglev))
}
