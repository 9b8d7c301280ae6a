package resolve

import (
	"testing"
	"unsafe"
)

// The next size classes would take a lone vehicle in a Fleet past 256 bytes.
func TestLayoutsStayTight(t *testing.T) {
	if vehicle, consist := unsafe.Sizeof(Vehicle{}), unsafe.Sizeof(Consist{}); vehicle > 144 || consist > 64 {
		t.Errorf("a Vehicle takes %d bytes and a Consist %d; want at most 144 and 64", vehicle, consist)
	}
}
