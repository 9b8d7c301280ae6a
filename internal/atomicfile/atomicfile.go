// Package atomicfile writes output files whole or not at all.
package atomicfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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

// WriteBytes is [Write] for contents that are ready. A new file has the
// permissions that the umask allows. One that is replaced keeps its own, and a
// symbolic link to it stays a link.
func WriteBytes(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// newFileMode is cut down by the umask.
const newFileMode fs.FileMode = 0o666

func replace(path string, data []byte) error {
	old, err := os.Stat(path)
	if err != nil {
		return writeAndRename(path, data, nil)
	}
	if !old.Mode().IsRegular() {
		// A pipe or a device, such as /dev/stdout, has no contents to protect.
		return os.WriteFile(path, data, newFileMode)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return writeAndRename(target, data, old)
}

// writeAndRename makes its own temporary file, since the mode of one from
// [os.CreateTemp] could only be widened by ignoring the umask. old may be nil.
func writeAndRename(path string, data []byte, old fs.FileInfo) error {
	name := filepath.Join(filepath.Dir(path), ".tmp-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
	if err != nil {
		return errors.Unwrap(err) // without the temporary name
	}
	defer os.Remove(name)
	if old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(data)
	}
	err = cmp.Or(err, file.Sync(), file.Close())
	if err != nil {
		return err
	}
	return os.Rename(name, path)
}
