package detect

import "strings"

// Program is the program that a script runs first. It is empty if only a shell could tell.
func Program(script string) string {
	for line := range strings.Lines(script) {
		for word := range strings.FieldsSeq(line) {
			switch word = strings.TrimSuffix(word, ";"); {
			case strings.HasPrefix(word, "#"):
			case strings.ContainsAny(word, "\"'`$\\(){}<>|&;*?"):
				return ""
			case strings.Contains(word, "="):
				if strings.HasPrefix(word, "PATH=") {
					return ""
				}
				continue
			default:
				return word
			}
			break // the rest of the line is a comment
		}
	}
	return ""
}
