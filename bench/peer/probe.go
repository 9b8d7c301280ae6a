package main

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
)

//go:embed probe
var probeSources embed.FS

// The translation units of the two probes.
const (
	vehicleProbe = "probe/probe.cpp"
	tileProbe    = "probe/tiles/probe.cpp"
)

// buildProbe returns the path of a probe, compiling it once for each game and each version of its source.
func buildProbe(ctx context.Context, unit string, release int) (string, error) {
	cache, err := cacheFolder()
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	digest.Write([]byte(unit))
	// Embedded files cannot fail to be read.
	shared, _ := fs.Glob(probeSources, "probe/*pp")
	own, _ := fs.Glob(probeSources, path.Dir(unit)+"/*pp")
	for _, name := range slices.Concat(shared, own) {
		source, _ := probeSources.ReadFile(name)
		digest.Write(source)
	}
	library := filepath.Join(cache, fmt.Sprintf("probe%d-%.8x.so", release, digest.Sum(nil)))
	if _, err := os.Stat(library); err == nil {
		return library, nil
	}

	scratch, err := os.MkdirTemp(cache, "build")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, probeSources); err != nil {
		return "", err
	}
	// Bound to itself, so that a race does not time calls through the linker's table.
	cmd := exec.CommandContext(ctx, "g++", "-std=c++17", "-O2", "-fno-strict-aliasing", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-fno-semantic-interposition",
		fmt.Sprint("-DGAME=", release), "-o", "probe.so", unit)
	cmd.Dir = scratch
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("compiling the probe: %w\n%s", err, output)
	}
	return library, os.Rename(filepath.Join(scratch, "probe.so"), library)
}
