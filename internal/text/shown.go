package text

import (
	"slices"
	"strings"
)

// Shown is a document without its HTML comments, which nobody sees on GitHub. Those in code are seen, and stay.
func Shown(s string) string {
	const opening, closing = "<!--", "-->"
	if !strings.Contains(s, opening) {
		return s
	}
	var shown strings.Builder
	code := findCode(s)
	for at := 0; ; {
		i := strings.Index(s[at:], opening)
		if i < 0 {
			return shown.String() + s[at:]
		}
		start := at + i
		next, _ := slices.BinarySearchFunc(code, start, func(c span, at int) int { return c.end - 1 - at })
		if next < len(code) && code[next].start <= start {
			shown.WriteString(s[at:code[next].end])
			at = code[next].end
			continue
		}
		shown.WriteString(s[at:start])
		length := strings.Index(s[start:], closing)
		if length < 0 {
			return shown.String()
		}
		at = start + length + len(closing)
	}
}
