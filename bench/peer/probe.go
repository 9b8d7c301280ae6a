package main

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed probe
var probeSources embed.FS

// buildProbe returns the path of the probe, compiling it once for each game and each version of its source.
func buildProbe(ctx context.Context, release int) (string, error) {
	cache, err := cacheFolder()
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	names, _ := fs.Glob(probeSources, "probe/*") // embedded files cannot fail to be read
	for _, name := range names {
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
		fmt.Sprint("-DGAME=", release), "-o", "probe.so", "probe/probe.cpp")
	cmd.Dir = scratch
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("compiling the probe: %w\n%s", err, output)
	}
	return library, os.Rename(filepath.Join(scratch, "probe.so"), library)
}
