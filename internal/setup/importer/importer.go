// Package importer reads the config of killshot, Autopark or
// claude-pr-autopilot, and accounts for every key in it: carried over, or
// named with the reason why not. It is pure, and may import settings and detect.
package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/org/pr-autopilot/internal/setup/settings"
)

// MaxSize is far more than any such file has.
const MaxSize = 1 << 20

// Project is the repository that the config is for, as far as it is known.
type Project struct {
	Name  string // owner/name, or the name alone
	Files fs.FS
	// User is the login that @me stands for.
	User string
	// Detached is set when the result is only printed, so that the current folder may have nothing to do with it.
	Detached bool
}

// Result is an import.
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

// format is one tool's file.
type format struct {
	tool string
	// files are where a checkout has it.
	files []string
	// keys are at its top, and tell it from the others.
	keys []string
	read func(top *section)
}

func formats() []format { return []format{claudePRAutopilot(), killshot(), autopark()} }

// Find returns the path of such a file in a checkout, if there is one.
func Find(checkout fs.FS) (string, bool) {
	for _, f := range formats() {
		for _, file := range f.files {
			// Claude Code's settings are mostly about other things.
			if data, err := fs.ReadFile(checkout, file); err == nil && (!strings.HasPrefix(file, ".claude/") || bytes.Contains(data, []byte(claudeObject))) {
				return file, true
			}
		}
	}
	return "", false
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

// decode takes JSON with comments and trailing commas, or else YAML.
func decode(file string, data []byte) (fields map[string]any, err error) {
	if len(data) > MaxSize {
		return nil, errors.New("it is larger than 1 MiB, so it is hardly a config")
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	start := bytes.TrimSpace(data)
	switch {
	case len(start) == 0:
		return nil, errors.New("it is empty, so there is nothing to carry over")
	case bytes.HasPrefix(start, []byte("```")):
		return nil, errors.New("it starts with ```; remove the Markdown fence")
	}
	var top any
	if ext := filepath.Ext(file); ext != ".yaml" && ext != ".yml" && (start[0] == '{' || start[0] == '/') {
		// A comment on the last line needs its line break.
		if data, err = hujson.Standardize(append(data, '\n')); err != nil {
			return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
		}
		err = json.Unmarshal(data, &top)
	} else {
		err = yaml.Unmarshal(data, &top)
	}
	fields, isSection := top.(map[string]any)
	if err == nil && top != nil && !isSection {
		err = errors.New("it does not hold keys and values")
	}
	return fields, err
}

// recognise goes by the keys first, since a file is easily renamed.
func recognise(file string, fields map[string]any) (format, bool) {
	fit := func(f format) (score int) {
		for _, key := range f.keys {
			if _, has := fields[key]; has {
				score += 2
			}
		}
		if strings.Contains(strings.ToLower(filepath.Base(file)), strings.ToLower(f.tool)) {
			score++
		}
		return score
	}
	if _, has := fields[claudeObject]; has {
		return claudePRAutopilot(), true // whatever Claude Code's own keys are called
	}
	best := slices.MaxFunc(formats(), func(a, b format) int { return fit(a) - fit(b) })
	return best, fit(best) > 0 && filepath.Base(file) != "settings.json" || fit(best) > 2
}
