package feature

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// This file holds the formulas that are too long for a row, or that several rows share.

var (
	kind     = known(func(r *Reader) uint32 { return uint32(r.Table.Feature) })
	isEngine = is(Role, EngineRole)
	// leads is for what the game calls a primary vehicle: the front, but not a wagon there.
	leads = onlyIf(IsParent, isEngine)
	flies = onlyIf(is(kind, Aircraft), isEngine)

	// drives is for a rail vehicle that gives power where the track lets it. A wagon has its engine's.
	drives   = either(isEngine, PoweredWagon)
	hasPower = when(PoweredWagon, onTrack(ofParent(PoweredOn.of(param))), PoweredOn.of(Track))
)

func lowByte(f Formula) Formula { return part(f, 0, octet) }

func shortDate(date Formula) Formula { return least(daysSince1920(date), number(word)) }

// trackAnd returns the Param for what the Catalog says of the vehicle's track and something else.
func trackAnd(f Formula) Formula { return either(Track, product(f, number(1<<8))) }

// onTrack returns f with the vehicle's track as its param.
func onTrack(f Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		own := r.param
		r.param = Track.value(r)
		value := f.value(r)
		r.param = own
		return value
	})
}

// shownSpeed scales an aircraft's speed, which is kept in km/h but shown in units of 8 mph.
func shownSpeed(speed Formula) Formula {
	return when(is(kind, Aircraft), quotient(product(speed, number(10)), number(128)), speed)
}

var speedLimit = onlyIf(leads, byKind(SpeedLimit, SpeedLimit, TopSpeed, shownSpeed(TopSpeed)))

// shownDirection is west for a rotor in a window, whose sprite's number is no use
// for telling the set which way the helicopter is drawn.
var shownDirection = when(onlyIf(ForRotor, lowByte(firstParam)), number(6), Direction)

var oldSubtype = byKind(
	onlyIf(not(isEngine), when(IsParent, number(4), number(2))),
	zero,
	zero,
	when(isEngine, when(IsHelicopter, zero, number(2)), product(sum(Ahead, number(1)), number(2))),
)

func byKind(formulas ...Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr { return formulas[r.Table.Feature].value(r) })
}

// order is going to a station or loading, and none while stopped in a depot.
var order = func() Formula {
	const goingToStation, loading number = 1, 3
	inDepot := not(difference(Movement, lookUp(kind, 0x80, 0xFE, 0x80, 0x00)))
	return onlyIf(leads, onlyIf(not(onlyIf(Stopped, inDepot)), when(Loading, loading, goingToStation)))
}()

// flightAction tells from the phase of flight what the game's MapAircraftMovementAction
// would say. Where that leaves the terminal open, it is the first.
var flightAction = func() Formula {
	const inHangar, onPad, toPad, toTakeOff, toHangar, inFlight = 0, 1, 7, 13, 17, 18
	byMovement := func(pad uint32) Formula {
		actions := slices.Repeat([]uint32{pad}, 0x1C)
		for movement, action := range map[int]uint32{
			0x00: inHangar, 0x01: toHangar, 0x03: pad + 1, 0x04: pad + 2, 0x10: inFlight, 0x12: inFlight,
			0x0B: toTakeOff, 0x0D: toTakeOff, 0x0F: toTakeOff, 0x17: toTakeOff, 0x1A: toTakeOff,
		} {
			actions[movement] = action
		}
		return lookUp(Movement, actions...)
	}
	return when(Loading, byMovement(onPad), byMovement(toPad))
}()

// bend returns a difference in direction as a signed nibble, from -3 to 4.
func bend(eighths Formula) Formula { return lookUp(part(eighths, 0, 7), 0, 1, 2, 3, 4, 13, 14, 15) }

var (
	signedParam = formula(func(r *Reader) symbolic.Expr {
		return r.Op(arith.Subtract, r.Op(arith.Xor, r.Field(r.param, 0, octet), symbolic.Constant(0x80)), symbolic.Constant(0x80))
	})
	turnFromAhead = gapTo(number(dword), Turn)
	turnToBehind  = gapTo(number(1), Turn)
)

// gap is gapTo the vehicle that the variable's parameter names.
func gap(q *Quantity) Formula { return gapTo(signedParam, q) }

// gapTo compares the vehicle with the one so many places behind it: whichever
// is ahead has the other's value taken from its own. With no such vehicle it is 0.
func gapTo(places Formula, q *Quantity) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		home := r.at
		return r.elsewhere(home, places.value(r), func() symbolic.Expr {
			ahead, behind := home, r.at
			if behind.Offset < ahead.Offset {
				ahead, behind = behind, ahead
			}
			return r.Op(arith.Subtract, r.quantity(q, ahead, 0, nil), r.quantity(q, behind, 0, nil))
		})
	})
}

// VarNeighbour is the variable that its parameter names, of the vehicle that
// RegisterNeighbour names. That variable's own parameter is in RegisterNeighbourParam.
const VarNeighbour cargoset.Variable = 0x61

// The registers that [VarNeighbour] reads.
const (
	RegisterNeighbourParam = 0x10E
	RegisterNeighbour      = 0x10F
)

func neighbourVariable(r *Reader) (symbolic.Expr, bool) {
	named := cargoset.Variable(uint8(r.param.Value))
	if !r.param.IsConstant() {
		r.walk.Refuse()
	}
	if !r.Question.Callback.Describe().SeesNeighbours || named == VarNeighbour {
		return symbolic.Expr{}, false
	}
	r.param = symbolic.Expr{}
	if named.TakesParam() {
		r.param = r.walk.Register(RegisterNeighbourParam)
	}
	offset, row := r.walk.Register(RegisterNeighbour), r.row(named)
	if row != nil && !IsGlobal(named) {
		return r.elsewhere(r.at, offset, func() symbolic.Expr { return r.pack(row) }), true
	}
	// Where there is no such vehicle, even a variable that vehicles lack is 0.
	present := r.elsewhere(r.at, offset, func() symbolic.Expr { return symbolic.Constant(1) })
	if !present.IsConstant() {
		r.walk.Refuse()
	}
	return symbolic.Expr{}, present.Value == 0
}

func neighbourRandom(r *Reader) (symbolic.Expr, bool) {
	if !r.param.IsConstant() {
		r.walk.Refuse()
	}
	offset := symbolic.Constant(r.param.Value >> 8)
	if offset.Value == 0 {
		offset = r.walk.Register(cargoset.RegisterResult)
	}
	from := r.at
	switch cargoset.Anchor(r.param.Value) {
	case cargoset.AheadOfSelf:
		offset = r.Op(arith.Subtract, symbolic.Expr{}, offset)
	case cargoset.BehindFront:
		from = r.parent()
	case cargoset.BehindRun:
		from = Place{From: RunStart}
	}
	row := r.row(cargoset.VarRandom)
	return r.elsewhere(from, offset, func() symbolic.Expr { return r.pack(row) }), true
}
