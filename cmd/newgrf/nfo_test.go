package main

import (
	"encoding/binary"
	"encoding/hex"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// assemble FROM TO writes a GRF. Each line of FROM is an action in hex, or a sprite of one pixel: "dot", or "white".
func assemble(ts *testscript.TestScript, _ bool, args []string) {
	const pseudo, dot = 0xFF, "\x0A\x00\x03\x01\x01\x00\x00\x00\x00\x00\x01"
	var file []byte
	for line := range strings.Lines("00000000\n" + ts.ReadFile(args[0])) {
		words := strings.Join(strings.Fields(line), "")
		if index, ok := map[string]byte{"dot": 0x10, "white": 0xFF}[words]; ok {
			file = append(append(file, dot...), index)
			continue
		}
		action, err := hex.DecodeString(words)
		ts.Check(err)
		file = binary.LittleEndian.AppendUint16(file, uint16(len(action)))
		file = append(append(file, pseudo), action...)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), append(file, 0, 0, 0, 0, 0, 0), 0o666))
}
