package feature

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
)

// FirstText is the ID of the string that a callback names by answering 0.
const FirstText = 0xD000

// NamedText returns the string that a callback's walk names, if any, with the registers that it takes values from.
func NamedText(walked cargoset.Result, version uint8) (id uint16, stack []uint32, ok bool) {
	const noText, inRegister = 0x400, 0x40F
	stack = walked.Registers[cargoset.RegisterResult:]
	switch {
	case walked.Answer < noText:
		return FirstText + uint16(walked.Answer), stack, true
	case walked.Answer == inRegister && version >= 15:
		return uint16(min(stack[0], math.MaxUint16)), stack[1:], true
	}
	return 0, nil, false
}
