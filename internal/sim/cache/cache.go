// Package cache owns the git-ignored .cache folder at the module's root, where the simulator keeps what it downloads
// and builds. It may import no other package of this module.
package cache

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// ModuleRoot returns the folder of the checkout that the simulator was built from, wherever it is run.
func ModuleRoot() (string, error) {
	_, source, _, _ := runtime.Caller(0)
	working, _ := os.Getwd()
	// A build with -trimpath does not know its source folder, and has to be run inside the checkout.
	for _, dir := range []string{filepath.Dir(source), working} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, "internal", "sim", "cache")); err == nil {
				return dir, nil
			}
		}
	}
	return "", errors.New("cannot find the pr-autopilot checkout; run this command inside it")
}

// Path returns where the cache keeps name, and makes the folder that holds it.
func Path(name string) (string, error) {
	root, err := ModuleRoot()
	if err != nil {
		return "", err
	}
	path := filepath.Join(root, ".cache", name)
	return path, os.MkdirAll(filepath.Dir(path), 0o755)
}

// Locked calls update with the path of name, while no other process does.
func Locked(name string, update func(path string) error) (string, error) {
	path, err := Path(name)
	if err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	if err != nil {
		return "", fmt.Errorf("lock %s: %w", path, err)
	}
	defer unlock()
	return path, update(path)
}

// File returns the contents of name. The first process that needs them calls produce.
func File(name string, produce func() ([]byte, error)) ([]byte, error) {
	var data []byte
	_, err := Locked(name, func(path string) (err error) {
		if data, err = os.ReadFile(path); err == nil {
			return nil
		}
		if data, err = produce(); err != nil {
			return err
		}
		if err := os.WriteFile(path+".part", data, 0o644); err != nil {
			return err
		}
		return os.Rename(path+".part", path)
	})
	return data, err
}
