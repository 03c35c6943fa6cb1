package text

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// Plain defuses text that is not shown as Markdown, such as a commit message
// or a status's description. No line of it reads as a trailer.
func Plain(s string) Safe {
	return Safe{defuse(clean(s), runnerCommands, rawCommands, commitHazards)}
}

// Log defuses text for the runner's log or a terminal. It keeps mentions and markup.
func Log(s string) Safe { return Safe{defuse(clean(s), runnerCommands)} }

// Marker is the hidden comment `<!-- pr-autopilot:<name> <payload> -->`. The
// payload is JSON. Whatever could act in it is written as an escape, so it
// decodes to the same values, except that a token is redacted.
func Marker(name literal, payload []byte) Safe {
	return Safe{fmt.Sprintf("<!-- pr-autopilot:%s %s -->", name, escapeJSON((*Secrets)(nil).Redact(string(payload))))}
}

// escapeJSON touches only characters that valid JSON holds nowhere but in a
// string, and never within an escape.
func escapeJSON(payload string) string {
	escape := map[int]bool{}
	for _, h := range rawCommands {
		for _, place := range h.places(payload) {
			escape[place] = true
		}
	}
	var b strings.Builder
	for i, r := range payload {
		switch {
		case r == '\r' || r == '\n':
			b.WriteByte(' ')
		case escape[i], isHidden(r), strings.ContainsRune("<>@\u2028\u2029", r), r == '-' && i > 0 && payload[i-1] == '-':
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
