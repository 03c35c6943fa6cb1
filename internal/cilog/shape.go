package cilog

import "bytes"

// Control characters stand for a line's ends, since no clean line holds one.
const (
	lineStart = "\x02 "
	lineEnd   = " \x03"
)

// appendShape appends the form of a line in which phrases are looked for: one
// space for each run of blanks, and "#" for each number but zero.
func appendShape(dst, text []byte) []byte {
	dst, text = append(dst, lineStart...), withoutGutter(text)
	for i, c := range text {
		last := dst[len(dst)-1]
		switch {
		case c > '9':
		case c == ' ' || c == '\t':
			if c = ' '; last == ' ' {
				continue
			}
		case isDigit(c) && i > 0 && isDigit(text[i-1]):
			dst[len(dst)-1] = '#'
			continue
		case '1' <= c:
			c = '#'
		}
		dst = append(dst, c)
	}
	return append(dst, lineEnd...)
}

// withoutGutter drops the label that a tool which runs others puts before their
// lines: BuildKit's "#7 1.25 ", Compose's "web-1 | " and Turborepo's "web:test: ".
func withoutGutter(text []byte) []byte {
	label, rest, ok := bytes.Cut(text, []byte(" "))
	if !ok || len(label) < 2 {
		return text
	}
	if label[0] == '#' && isDigit(label[1]) {
		if seconds, rest, _ := bytes.Cut(rest, []byte(" ")); len(seconds) > 2 && len(bytes.Trim(seconds, "0123456789")) == 1 {
			return rest
		}
	}
	if rest, ok := bytes.CutPrefix(bytes.TrimLeft(rest, " "), []byte("| ")); ok && !isDigit(label[0]) {
		return rest
	}
	for _, task := range [...]string{":test:", ":build:", ":lint:", ":typecheck:"} {
		if bytes.HasSuffix(label, []byte(task)) {
			return rest
		}
	}
	return text
}
