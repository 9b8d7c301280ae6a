//go:build !js

package storage

import (
	"os"
	"path/filepath"

	"github.com/newgrf-go/newgrf/internal/atomicfile"
)

func write(name string, data []byte) error {
	path, err := pathOf(name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

func read(name string) ([]byte, error) {
	path, err := pathOf(name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func pathOf(name string) (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	local, err := filepath.Localize(name) //nolint:misspell // the standard library has it so
	if err != nil {
		return "", &os.PathError{Op: "open", Path: name, Err: err}
	}
	return filepath.Join(folder, local), nil
}
