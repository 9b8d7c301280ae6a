// Package atomicfile writes output files whole or not at all.
package atomicfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces the file at path with what encode writes. If anything fails,
// an earlier file is left as it was.
func Write(path string, encode func(io.Writer) error) error {
	var data bytes.Buffer
	if err := encode(&data); err != nil {
		return err
	}
	return WriteBytes(path, data.Bytes())
}

// WriteBytes is [Write] for contents that are ready. A file that is replaced
// keeps its permissions, and a symbolic link to it stays a link.
func WriteBytes(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	const newFileMode fs.FileMode = 0o644
	old, err := os.Stat(path)
	if err != nil {
		return atomicwriter.WriteFile(path, data, newFileMode)
	}
	if !old.Mode().IsRegular() {
		// A pipe or a device, such as /dev/stdout, has no contents to protect.
		return os.WriteFile(path, data, newFileMode)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(target, data, old.Mode().Perm())
}
