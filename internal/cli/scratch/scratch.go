// Package scratch gives each run from a terminal a folder of its own, and
// tells the folders of dead runs from those of live ones. Of ours it imports only machine.
//
// A run locks a file before it makes the folder of the same name. The system
// drops the lock however the process ends, and never hands it to another.
package scratch

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/org/pr-autopilot/internal/round/machine"
)

const (
	prefix     = "pr-autopilot-run-"
	lockSuffix = ".lock"
)

// Folder is one run's.
type Folder struct {
	Path string
	lock *flock.Flock
}

// Make makes a folder in parent.
func Make(parent string) (Folder, error) {
	path := filepath.Join(parent, prefix+rand.Text()[:10])
	f := Folder{Path: path, lock: flock.New(path + lockSuffix)}
	err := f.lock.Lock()
	if err == nil {
		err = os.Mkdir(path, 0o700)
	}
	if err != nil {
		return Folder{}, fmt.Errorf("make a folder for this run: %w; set TMPDIR to a place that you may write to", err)
	}
	return f, nil
}

// Remove removes the folder and its lock.
func (f Folder) Remove() error {
	if err := errors.Join(machine.RemoveAll(f.Path), f.lock.Unlock()); err != nil {
		return err
	}
	return os.Remove(f.lock.Path())
}

// Abandoned lists the folders in parent whose runs have died. The caller then holds their locks.
func Abandoned(parent string) ([]Folder, error) {
	entries, err := os.ReadDir(parent)
	var dead []Folder
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		// A lock that cannot be opened is another user's, or is not ours at all.
		lock := flock.New(path+lockSuffix, flock.SetFlag(os.O_RDWR))
		if free, _ := lock.TryLock(); free {
			dead = append(dead, Folder{Path: path, lock: lock})
		}
	}
	return dead, err
}
