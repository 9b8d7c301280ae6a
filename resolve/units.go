package resolve

// Pounds is an amount of money. The game's other currencies are multiples of it.
type Pounds int64

// Horsepower is power, in the game's imperial hp.
type Horsepower int

// Tonnes is a weight.
type Tonnes int

// Kilonewtons is a tractive effort.
type Kilonewtons int

// KmPerHour is a speed as the game shows it. That is 0.6% more than its own
// unit, which is a 1.6th of a mile an hour.
type KmPerHour int

// shown converts from the unit of [Consist.SetSpeed].
func (k Kind) shown(speed uint16) KmPerHour { return kmPerHour(k.wholeUnits(speed)) }

// wholeUnits converts from the unit of [Consist.SetSpeed] to that of trains.
func (k Kind) wholeUnits(speed uint16) uint16 {
	if k == Road || k == Ship {
		return speed / 2
	}
	return speed
}

// kmPerHour rounds down, as ConvertKmhishSpeedToDisplaySpeed does.
func kmPerHour(wholeUnits uint16) KmPerHour {
	const millimetresInAMile = 1_609_344
	return KmPerHour(int64(wholeUnits) * millimetresInAMile / 1_600_000)
}

// tractiveEffort takes tonnes times [VehicleType.Adhesion].
func tractiveEffort(grip uint32) Kilonewtons {
	const newtonsPerTonne = 9800
	return Kilonewtons(grip * newtonsPerTonne / 256 / 1000) // it wraps round in the game too
}

// Price is an amount as sets state it, so that a callback can change its Factor:
// Factor 256ths of Base, doubled so many times, or halved if that is negative.
type Price struct {
	Base      Pounds
	Factor    uint16
	Doublings int8
}

// PriceOf returns the Price for a plain amount.
func PriceOf(amount Pounds) Price { return Price{Base: amount, Factor: 256} }

// times is the game's GetPrice: Base times a factor, halved so many times more.
func (p Price) times(factor uint16, halvings int) Pounds {
	amount, shift := p.Base*Pounds(factor), int(p.Doublings)-halvings
	if shift < 0 {
		return amount >> -shift
	}
	return amount << shift
}
