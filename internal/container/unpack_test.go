package container_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/newgrf-go/newgrf/internal/container"
)

// slowUnpack is the obvious twin of Image.Unpack, for sound input.
func slowUnpack(packed []byte, size int) (out []byte) {
	for len(out) < size {
		code := int(int8(packed[0]))
		if code >= 0 {
			if code == 0 {
				code = 128
			}
			out, packed = append(out, packed[1:1+code]...), packed[1+code:]
			continue
		}
		for range -(code >> 3) {
			out = append(out, 0)
			out[len(out)-1] = out[len(out)-1-(code&7<<8|int(packed[1]))]
		}
		packed = packed[2:]
	}
	return out
}

func TestUnpackAgreesWithItsSlowTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var buf container.Buffer
	for range 500 {
		var img container.Image
		for range random.IntN(60) {
			if random.IntN(3) > 0 {
				n, back := 1+random.IntN(16), random.IntN(min(int(img.Size)+1, 2<<random.IntN(11)))
				img.Packed = append(img.Packed, byte(-n<<3|back>>8), byte(back))
				img.Size += int64(n)
				continue
			}
			n := 1 + random.IntN(128)
			img.Packed = append(img.Packed, byte(n%128))
			for range n {
				img.Packed = append(img.Packed, byte(random.Uint32()))
			}
			img.Size += int64(n)
		}
		if got, err := img.Unpack(&buf); err != nil || !bytes.Equal(got, slowUnpack(img.Packed, int(img.Size))) {
			t.Fatalf("% x unpacks to % x, %v", img.Packed, got, err)
		}
	}
}

func TestUnpackDoesNotBelieveTheSize(t *testing.T) {
	img := container.Image{Size: 1 << 25, Packed: []byte{1, 1}}
	allocs := testing.AllocsPerRun(1, func() {
		if _, err := img.Unpack(&container.Buffer{}); !errors.Is(err, container.ErrDamaged) {
			t.Errorf("got %v", err)
		}
	})
	if allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
}
