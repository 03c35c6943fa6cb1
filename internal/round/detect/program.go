package detect

import (
	"slices"
	"strings"
)

// Program is the program that a script runs first. It is empty if only a shell could tell.
func Program(script string) string {
	for line := range strings.Lines(script) {
		words := strings.Fields(line)
		if comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
			words = words[:comment]
		}
		for _, word := range words {
			switch word = strings.TrimSuffix(word, ";"); {
			case strings.ContainsAny(word, "\"'`$\\(){}<>|&;*?"), strings.HasPrefix(word, "PATH="):
				return ""
			case !strings.Contains(word, "="): // that would set a variable
				return word
			}
		}
	}
	return ""
}
