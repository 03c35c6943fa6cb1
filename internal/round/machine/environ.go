// Package machine deals with the runner as it is: its files, its variables, its
// proxy, the certificates it trusts and the package mirrors it uses.
// It may import text/lazy, and never reads the process's own environment.
package machine

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Environ is a list of NAME=value. As in os/exec, the last entry for a name wins.
type Environ []string

// Get returns the value of the first of names that is set and not empty.
func (e Environ) Get(names ...string) string {
	for _, name := range names {
		if value := e.lookup(name); value != "" {
			return value
		}
	}
	return ""
}

func (e Environ) lookup(name string) string {
	for _, entry := range slices.Backward(e) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// Only keeps the named variables. It is never nil, which os/exec would take for "inherit everything".
func (e Environ) Only(names ...string) Environ {
	kept := Environ{}
	for _, name := range names {
		if value := e.lookup(name); value != "" {
			kept = append(kept, name+"="+value)
		}
	}
	return kept
}

// Home is the user's home directory, or empty if there is none.
func (e Environ) Home() string {
	return e.Get("HOME", "USERPROFILE")
}

// CacheDir is where our tools are kept between runs, or empty if there is no such place.
func (e Environ) CacheDir() string {
	dir := e.Get("RUNNER_TOOL_CACHE", "XDG_CACHE_HOME", "LOCALAPPDATA")
	switch {
	case dir != "":
	case e.Home() == "":
		return ""
	case runtime.GOOS == "darwin":
		dir = filepath.Join(e.Home(), "Library", "Caches")
	default:
		dir = filepath.Join(e.Home(), ".cache")
	}
	return filepath.Join(dir, "pr-autopilot")
}

// Path lists the absolute directories on PATH. A relative one would lead into a pull request's files.
func (e Environ) Path() []string {
	return slices.DeleteFunc(filepath.SplitList(e.Get("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir)
	})
}

// Find looks for a program on PATH.
func (e Environ) Find(program string) (path string, ok bool) {
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	for _, dir := range e.Path() {
		path := filepath.Join(dir, program)
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || runtime.GOOS == "windows") {
			return path, true
		}
	}
	return "", false
}
