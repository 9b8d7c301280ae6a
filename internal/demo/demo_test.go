package demo

import (
	"bytes"
	"os"
	"testing"
)

func TestCopyIsCurrent(t *testing.T) {
	built, err := os.ReadFile("../../testdata/grf/demo.grf")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(built, GRF) {
		t.Error("the embedded demo differs from testdata/grf/demo.grf: run go generate ./internal/fixtures")
	}
}
