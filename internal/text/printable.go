package text

import (
	"strings"
	"unicode"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var terminalEscape = lazy.Compile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))`)

// printable returns valid UTF-8 with one kind of line break and nothing hidden.
func printable(s string) string {
	if strings.Contains(s, "\x1b") {
		s = terminalEscape().ReplaceAllString(s, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029':
			return '\n'
		case isHidden(r):
			return -1
		default:
			return r
		}
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// isHidden spares the two joiners that emoji and some scripts are written with.
func isHidden(r rune) bool {
	if r == '\n' || r == '\t' || r == '\u200c' || r == '\u200d' {
		return false
	}
	return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

// clean is the first step for all untrusted text.
func clean(s string) string { return (*Secrets)(nil).Redact(printable(s)) }
