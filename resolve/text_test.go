package resolve_test

import (
	"testing"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
)

func TestNamesAreReadInAnyCase(t *testing.T) {
	var colour resolve.Colour
	check(colour.UnmarshalText([]byte(" Pale Green")))
	equal(t, "colour", resolve.PaleGreen, colour)
	err := new(resolve.Climate).UnmarshalText([]byte("lunar"))
	equal(t, "error", `"lunar" is not a climate: want one of temperate, arctic, tropic, toyland`, err.Error())
}

func TestGlobals(t *testing.T) {
	leapDay := resolve.DateOf(2024, time.February, 29)
	for variable, want := range map[cargoset.Variable]uint32{0x00: 38045, 0x01: 104, 0x02: 59<<16 | 1<<15 | 28<<8 | 1, 0x21: 0x1F286D64, 0x24: 2024} {
		got, _ := resolve.Settings{}.Global(variable, leapDay, nil)
		equal(t, "variable", want, got)
	}
	equal(t, "versions", [2]uint32{0x1D086D64, 0x1E186D64}, [2]uint32{resolve.Version13.Number(), resolve.Version14.Number()})
	equal(t, "default date", "1950-01-01", resolve.DefaultDate.String())
}
