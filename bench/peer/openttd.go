package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The probe knows where things lie in these builds of the game, and no others.
const (
	build13 = "13.0-2"
	build15 = "15.1-1"
)

// openTTD is a build of the game on this machine.
type openTTD struct {
	// unpacked is the folder that holds it and its libraries, or empty if it is installed.
	unpacked string
}

func cacheFolder() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "newgrf-peer")
	return cache, os.MkdirAll(cache, 0o777)
}

// isBuild15 also accepts Debian's rebuilds of the same source, such as 15.1-1+b1.
func isBuild15(version string) bool {
	source, _, _ := strings.Cut(strings.TrimSpace(version), "+b")
	return source == build15
}

func findOpenTTD(ctx context.Context, release int) (openTTD, error) {
	switch release {
	case 13:
		installed, _ := exec.CommandContext(ctx, "dpkg-query", "-W", "-f=${Version} ${Architecture}", "openttd").Output()
		if string(installed) != build13+" amd64" {
			return openTTD{}, errors.New("needs Debian 12's openttd " + build13 + " for amd64: apt-get install openttd openttd-opengfx g++")
		}
		return openTTD{}, nil
	case 15:
		cache, err := cacheFolder()
		if err != nil {
			return openTTD{}, err
		}
		folder := filepath.Join(cache, "15")
		if version, _ := os.ReadFile(filepath.Join(folder, "version")); !isBuild15(string(version)) {
			return openTTD{}, errors.New("needs Debian's openttd " + build15 + ": go run ./bench/peer get-15")
		}
		return openTTD{folder}, nil
	}
	return openTTD{}, fmt.Errorf("--game %d: want 13 or 15", release)
}

// command returns what runs the game without a window, on the settings in a home folder.
func (o openTTD) command(ctx context.Context, home string) (*exec.Cmd, error) {
	args := []string{o.unpacked + "/usr/games/openttd", "-c", filepath.Join(home, "openttd.cfg"), "-x", "-vnull", "-snull", "-mnull"}
	if o.unpacked != "" {
		// It needs a newer C library than the machine's, and so its own loader.
		lib := o.unpacked + "/usr/lib/x86_64-linux-gnu"
		args = append([]string{lib + "/ld-linux-x86-64.so.2", "--inhibit-cache", "--library-path", lib + ":" + lib + "/pulseaudio"}, args...)
		// The game looks beside its settings first, and so does not find those of an installed 13.0.
		for _, data := range []string{"baseset", "lang"} {
			if err := os.Symlink(filepath.Join(o.unpacked, "usr/share/games/openttd", data), filepath.Join(home, data)); err != nil {
				return nil, err
			}
		}
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = home
	return cmd, nil
}
