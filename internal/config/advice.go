package config

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// advise says what was probably meant by a key that the section at path lacks.
func (s section) advise(name, path string, top section) string {
	if name == "<<" {
		return "merge keys are not read, so write the keys out"
	}
	if parent, child, dotted := strings.Cut(name, "."); dotted {
		return fmt.Sprintf("write %.40q on a line of its own, and indent %.40q below it", parent+":", child+":")
	}
	guess, edits := nearest(name, s.names())
	if edits <= 1 {
		return fmt.Sprintf("did you mean %q?", guess)
	}
	if home, found := top.home(name, ""); found && home != path {
		if home == "" {
			return "it belongs at the top level, not indented"
		}
		return "it belongs under " + home
	}
	if edits <= max(2, len(guess)/3) || len(name) > 2 && (contains(guess, name) || contains(name, guess)) {
		return fmt.Sprintf("did you mean %q?", guess)
	}
	return fmt.Sprintf("the nearest is %q, and the keys here are: %s", guess, strings.Join(s.names(), ", "))
}

// home returns the path of the first section that has the key.
func (s section) home(name, path string) (string, bool) {
	if _, edits := nearest(name, s.names()); edits == 0 {
		return path, true
	}
	for _, k := range s.keys {
		if len(k.inner) > 0 {
			if home, found := (section{keys: k.inner}).home(name, below(path, k.name)); found {
				return home, true
			}
		}
	}
	return "", false
}

func nearest(name string, names []string) (guess string, edits int) {
	for i, candidate := range names {
		if n := levenshtein.ComputeDistance(fold(name), fold(candidate)); i == 0 || n < edits {
			guess, edits = candidate, n
		}
	}
	return guess, edits
}

func contains(whole, part string) bool { return strings.Contains(fold(whole), fold(part)) }

// fold makes max_turns, max-turns and maxTurns the same.
func fold(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", ""), "-", "")
}
