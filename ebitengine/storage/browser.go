//go:build js

package storage

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"syscall/js"
)

func write(name string, data []byte) error {
	_, err := call("write", "setItem", name, base64.StdEncoding.EncodeToString(data))
	return err
}

func read(name string) ([]byte, error) {
	item, err := call("read", "getItem", name)
	if err != nil {
		return nil, err
	}
	if item.IsNull() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	data, err := base64.StdEncoding.DecodeString(item.String())
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}

// call returns what the browser throws when its storage is full or forbidden.
func call(op, method, name string, values ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = &fs.PathError{Op: op, Path: name, Err: fmt.Errorf("local storage: %v", thrown)}
		}
	}()
	// Merely reading the property can throw, and Go catches only what a call throws.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return storage.Call(method, append([]any{name}, values...)...), nil
}
