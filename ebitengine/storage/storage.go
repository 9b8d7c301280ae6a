// Package storage keeps saved games where the player's system has a place for
// them: in the folder for settings, or in a browser's local storage.
//
// A name is a relative path with slashes, such as "mygame/autosave".
package storage

import "io/fs"

// Write stores data under a name. If it fails, what was there stays.
func Write(name string, data []byte) error {
	if !fs.ValidPath(name) || name == "." {
		return &fs.PathError{Op: "write", Path: name, Err: fs.ErrInvalid}
	}
	return write(name, data)
}

// Read returns what was stored under a name, or an error that is [fs.ErrNotExist].
func Read(name string) ([]byte, error) {
	if !fs.ValidPath(name) || name == "." {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrInvalid}
	}
	return read(name)
}
