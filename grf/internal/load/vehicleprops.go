package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/resolve"
)

// none marks a property that a kind of vehicle does not have. The real property 01 is unused.
const none = 0x01

// vehicleRows lists each property once, with its number for trains, road vehicles, ships and aircraft.
var vehicleRows = []struct {
	numbers [4]uint8
	form    form
	set     func(*loader, *vehicle, value)
	since   resolve.Version
}{
	{[4]uint8{0x00, 0x00, 0x00, 0x00}, oneWord, func(_ *loader, t *vehicle, v value) { t.Introduced = builtin.Epoch + resolve.Date(v.n) }, 0},
	{[4]uint8{0x2A, 0x1F, 0x1A, 0x1A}, oneDword, func(_ *loader, t *vehicle, v value) { t.Introduced = resolve.Date(v.n) }, 0},
	{[4]uint8{0x03, 0x03, 0x03, 0x03}, oneByte, func(_ *loader, t *vehicle, v value) { t.Life = uint8(v.n) }, 0},
	{[4]uint8{0x06, 0x06, 0x06, 0x06}, oneByte, func(_ *loader, t *vehicle, v value) { t.climates = builtin.Climates(v.n) }, 0},

	// Looks and shape.
	{[4]uint8{0x12, 0x0E, 0x08, 0x08}, oneByte, (*loader).setImage, 0},
	{[4]uint8{0x27, 0x1C, 0x17, 0x17}, oneByte, func(_ *loader, t *vehicle, v value) { t.Flags = resolve.Flags(v.n) }, 0},
	{[4]uint8{0x1E, 0x17, 0x12, 0x14}, oneByte, func(_ *loader, t *vehicle, v value) { t.Callbacks = t.Callbacks&0xFF00 | resolve.CallbackMask(v.n) }, 0},
	{[4]uint8{0x31, 0x28, 0x22, 0x22}, oneByte, func(_ *loader, t *vehicle, v value) { t.Callbacks = t.Callbacks&0xFF | resolve.CallbackMask(v.n)<<8 }, resolve.Version14},
	{[4]uint8{0x21, 0x23, none, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.Shortening = uint8(v.n) }, 0},
	{[4]uint8{0x0B, none, none, none}, oneWord, (*loader).setPower, 0},
	{[4]uint8{0x13, none, none, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.DualHeaded, t.Wagon = v.n != 0, v.n == 0 && !t.powered }, 0},
	{[4]uint8{none, none, none, 0x09}, oneByte, func(_ *loader, t *vehicle, v value) { t.Helicopter = v.n == 0 }, 0},
	{[4]uint8{0x25, none, none, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.UserData = uint8(v.n) }, 0},
	{[4]uint8{0x1B, none, none, none}, oneWord, func(_ *loader, t *vehicle, v value) { t.PowersWagons = v.n != 0 }, 0},
	{[4]uint8{0x22, none, none, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.NoWagonPower = v.n&0x80 != 0 }, 0},
	{[4]uint8{0x33, 0x2A, 0x26, 0x24}, wordList, func(l *loader, t *vehicle, v value) { t.Badges = l.badges(v) }, resolve.Version15},

	// Track.
	{[4]uint8{0x05, none, none, none}, oneByte, (*loader).setRail, 0},
	{[4]uint8{0x34, none, none, none}, byteList, (*loader).setRails, resolve.Version15},
	{[4]uint8{0x19, none, none, none}, oneByte, (*loader).setTraction, 0},
	{[4]uint8{none, 0x05, none, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.road = uint8(v.n) + 1 }, 0},

	// Cargo.
	{[4]uint8{0x14, 0x0F, none, none}, oneByte, (*loader).setCapacity, 0},
	{[4]uint8{none, none, 0x0D, 0x0F}, oneWord, (*loader).setCapacity, 0},
	{[4]uint8{none, none, none, 0x11}, oneByte, func(_ *loader, t *vehicle, v value) { t.MailCapacity = uint16(v.n) }, 0},
	{[4]uint8{0x15, 0x10, 0x0C, none}, oneByte, (*loader).setDefaultCargo, 0},
	{[4]uint8{none, none, 0x09, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.refits.shipCanRefit = v.n != 0 }, 0},
	{[4]uint8{0x1D, 0x16, 0x11, 0x13}, oneDword, (*loader).setToggledCargoes, 0},
	{[4]uint8{0x28, 0x1D, 0x18, 0x18}, oneWord, (*loader).setAllowedClasses, 0},
	{[4]uint8{0x29, 0x1E, 0x19, 0x19}, oneWord, func(_ *loader, t *vehicle, v value) { t.refits.Refused = resolve.CargoClasses(v.n) }, 0},
	{[4]uint8{0x32, 0x29, 0x25, 0x23}, oneWord, func(_ *loader, t *vehicle, v value) { t.refits.required = resolve.CargoClasses(v.n) }, resolve.Version15},
	{[4]uint8{0x2C, 0x24, 0x1E, 0x1D}, byteList, (*loader).setIncludedCargoes, 0},
	{[4]uint8{0x2D, 0x25, 0x1F, 0x1E}, byteList, func(l *loader, t *vehicle, v value) { t.refits.excluded = l.cargoList(v) }, 0},

	// Speed, which sets can read back.
	{[4]uint8{0x09, none, none, none}, oneWord, func(_ *loader, t *vehicle, v value) { t.TopSpeed = uint16(v.n % 0xFFFF) }, 0},
	{[4]uint8{none, 0x08, 0x0B, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.TopSpeed = uint16(v.n) }, 0},
	{[4]uint8{none, 0x15, none, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.roadSpeed = uint16(v.n) * 4 }, 0},
	{[4]uint8{none, none, 0x23, none}, oneWord, func(_ *loader, t *vehicle, v value) { t.TopSpeed = uint16(v.n) }, resolve.Version14},
	{[4]uint8{none, none, 0x14, none}, oneByte, func(_ *loader, t *vehicle, v value) { t.SeaSlowing = uint8(v.n) }, 0},
	{[4]uint8{none, none, none, 0x0C}, oneByte, func(_ *loader, t *vehicle, v value) { t.TopSpeed = uint16(v.n * 128 / 10) }, 0},

	// The rest are stepped over.
	{[4]uint8{0x1A, 0x20, 0x1B, 0x1B}, extended, nil, 0},
	{[4]uint8{none, none, 0x24, none}, oneByte, nil, resolve.Version14},
}

// unusedVehicleProperties are costs, weights, sounds and the like, for each kind and form.
var unusedVehicleProperties = [4]map[form][]uint8{
	resolve.Train: {
		oneByte:  {0x02, 0x04, 0x07, 0x08, 0x0D, 0x16, 0x17, 0x18, 0x1C, 0x1F, 0x20, 0x23, 0x24, 0x26},
		oneWord:  {0x2B, 0x2E, 0x2F},
		oneDword: {0x0E, 0x30},
	},
	resolve.Road: {
		oneByte:  {0x02, 0x04, 0x07, 0x09, 0x11, 0x12, 0x13, 0x14, 0x18, 0x19, 0x1A, 0x1B, 0x21},
		oneWord:  {0x22, 0x26},
		oneDword: {0x0A, 0x27},
	},
	resolve.Ship: {
		oneByte:  {0x02, 0x04, 0x07, 0x0A, 0x0F, 0x10, 0x13, 0x15, 0x16, 0x1C},
		oneWord:  {0x1D, 0x20},
		oneDword: {0x21},
	},
	resolve.Aircraft: {
		oneByte:  {0x02, 0x04, 0x07, 0x0A, 0x0B, 0x0D, 0x0E, 0x12, 0x15, 0x16},
		oneWord:  {0x1C, 0x1F, 0x20},
		oneDword: {0x21},
	},
}

var vehicleProperties = func() (tables [4]table[*vehicle]) {
	for kind := range tables {
		t := make(table[*vehicle], 0x40)
		for _, row := range vehicleRows {
			t[row.numbers[kind]] = property[*vehicle]{row.form, row.set, row.since}
		}
		for form, numbers := range unusedVehicleProperties[kind] {
			for _, number := range numbers {
				t[number].form = form
			}
		}
		t[none] = property[*vehicle]{}
		tables[kind] = t
	}
	return tables
}()

// customImage is the sprite number of a type that shows a set's sprites.
const customImage = 0xFD

func (l *loader) setImage(t *vehicle, v value) {
	switch n := uint8(v.n); {
	case n == customImage, n == 0xFF && t.Kind != resolve.Train:
		t.image = customImage
	case int(n/2) < builtin.Images(t.Kind):
		t.image = n / 2
	default:
		t.image = 0
		l.drop(about.BadValue, []resolve.VehicleTypeID{t.id}, "sprite number %#02x is neither custom nor one of the game's own", n)
	}
}

func (*loader) setCapacity(t *vehicle, v value) { t.Capacity = uint16(v.n) }

// setPower also decides what is a wagon, so it and the dual-headed property undo each other.
func (*loader) setPower(t *vehicle, v value) {
	t.powered = v.n != 0
	t.Wagon, t.DualHeaded = !t.powered, t.DualHeaded && t.powered
}

func (l *loader) setRail(t *vehicle, v value) {
	switch table := l.file.env.RailTable; {
	case int(v.n) < len(table):
		t.rails = table[v.n : v.n+1]
	case v.n == 0 && t.electric:
		t.rails = ownRails[electricRail]
	case v.n <= 2:
		t.rails = ownRails[[...]resolve.TrackID{plainRail, monorail, maglev}[v.n]]
	default:
		if l.Version >= resolve.Version15 {
			t.rails = nil
		}
		l.drop(about.BadValue, []resolve.VehicleTypeID{t.id}, "track type %d is past the end of the rail type table", v.n)
	}
}

func (l *loader) setRails(t *vehicle, v value) {
	t.rails = nil
	for _, place := range v.raw {
		if table := l.file.env.RailTable; int(place) < len(table) {
			t.rails = append(t.rails, table[place])
		}
	}
}

// setTraction chooses between plain and electrified rail, for a set with no table to choose by.
func (l *loader) setTraction(t *vehicle, v value) {
	const firstElectric, lastMaglev = 0x28, 0x41
	if v.n > lastMaglev {
		return
	}
	t.electric = v.n >= firstElectric
	if len(l.file.env.RailTable) == 0 && len(t.rails) > 0 && (t.rails[0] == "RAIL" || t.rails[0] == "ELRL") {
		others := t.rails[1:]
		l.setRail(t, value{})
		t.rails = slices.Concat(t.rails, others)
	}
}
