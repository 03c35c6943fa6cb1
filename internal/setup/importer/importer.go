// Package importer reads the config of killshot, Autopark or
// claude-pr-autopilot, and accounts for every key in it: carried over, or
// named with the reason why not. It is pure, and may import settings, config and detect.
package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/org/pr-autopilot/internal/setup/settings"
)

// Project is the repository that the config is for, as far as it is known.
type Project struct {
	Name  string // owner/name, or the name alone
	Files fs.FS
	// User is the login that @me stands for.
	User string
	// Detached is set when the result is only printed, so that the current folder may have nothing to do with it.
	Detached bool
}

// Result is our config for a predecessor's file, with a note on each of that file's keys.
type Result struct {
	Tool     string
	Settings settings.Settings
	Notes    []Note
}

// Note is what became of a key.
type Note struct {
	Key string `json:"key"`
	// To is our key. It is empty for one that was left out.
	To     string `json:"to,omitempty"`
	Remark string `json:"remark,omitempty"`
}

// Import reads a file. Its error has every value that is wrong in itself, since to go on without one could widen what is tracked or merged.
func Import(file string, data []byte, project Project) (Result, error) {
	fields, err := decode(file, data)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", file, err)
	}
	f, found := recognise(file, fields)
	if !found {
		return Result{}, fmt.Errorf("%s: this is not a .killshot.json, an .autopark.yaml or a settings.json with %q in it", file, claudeObject)
	}
	im := &importing{Result: Result{Tool: f.tool}, project: project}
	f.read(im.open("", fields))
	im.nameTheRest(f.tool)
	if len(im.problems) == 0 {
		_, _, err := im.Settings.File()
		im.problems = append(im.problems, err)
	}
	if err := errors.Join(im.problems...); err != nil {
		return Result{}, errors.New(file + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+file+": "))
	}
	return im.Result, nil
}
