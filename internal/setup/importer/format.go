package importer

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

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

// recognise goes by the keys first, since a file is easily renamed.
func recognise(file string, fields map[string]any) (format, bool) {
	const byName, byKey = 1, 2
	fit := func(f format) (score int) {
		for _, key := range f.keys {
			if _, has := fields[key]; has {
				score += byKey
			}
		}
		if strings.Contains(strings.ToLower(filepath.Base(file)), strings.ToLower(f.tool)) {
			score += byName
		}
		return score
	}
	if _, has := fields[claudeObject]; has {
		return claudePRAutopilot(), true // whatever Claude Code's own keys are called
	}
	best := slices.MaxFunc(formats(), func(a, b format) int { return fit(a) - fit(b) })
	if filepath.Base(file) == "settings.json" {
		return best, fit(best) > byKey // Claude Code's own settings share a key with Autopark's
	}
	return best, fit(best) > 0
}
