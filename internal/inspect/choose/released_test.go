package choose

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/statetext"
)

// TestReleasedAddresses holds the viewer's addresses, and so the flags and
// details, to the states that version 0297511 built from them.
func TestReleasedAddresses(t *testing.T) {
	recorded, err := os.ReadFile("testdata/addresses.txt")
	if err != nil {
		t.Fatal(err)
	}
	for record := range strings.SplitSeq(strings.TrimSpace(string(recorded)), "\n\n") {
		address, want, _ := strings.Cut(record, "\n")
		if diff := cmp.Diff(want, outcome(builtFrom(t, address))); diff != "" {
			t.Errorf("%s (-released +now):\n%s", address, diff)
		}
	}
}

// builtFrom lists all that an address can set: a line for the consist, and one for each part.
func builtFrom(t *testing.T, address string) (string, error) {
	t.Helper()
	query, err := url.ParseQuery(address)
	if err != nil {
		return "", err
	}
	var s State
	s, err = statetext.ParseQuery(query)
	if err != nil {
		return "", err
	}
	world, c, err := s.Build(demoCatalog(t))
	if err != nil {
		return "", err
	}
	view, err := s.ShownIn()
	text := fmt.Sprintf("%v view=%d tick=%d %v speed=%d motion=%d loading=%t reversed=%t",
		world.Date(), uint8(view), world.Tick(), c.Livery(), c.Speed(), c.Motion(), c.Loading(), c.Reversed())
	for _, v := range c.Vehicles() {
		read := func(variable cargoset.Variable, param, bits uint32) uint32 {
			value, _ := world.Read(v, cargoset.Input{Variable: variable, Param: param, Bits: bits})
			return value & bits
		}
		text += fmt.Sprintf("\n%v %d cargo=%d/%d load=%d built=%d age=%d/%d serviced=%v random=%d track=%d/%d 4C is 120=%t 63=%d %v z=%d offset=%v flipped=%t B2=%X FE=%X",
			v.Type().Kind, v.Type().LocalID, v.Cargo(), v.Subtype(), v.Load(), int(v.Part().History.Built), v.Age(), v.Part().History.MaxAge, v.Part().History.Serviced, v.Part().History.Random,
			v.Track(), uint8(v.Movement()), read(0x4C, 0, 0xFFFF) == 120, read(0x63, 1, 0xFF), v.Direction(), v.Position().Z, []int32{v.Position().X - 1<<15, v.Position().Y - 1<<15},
			v.Flipped(), read(0xB2, 0, 0x83), read(0xFE, 0, 2))
	}
	return text, err
}
