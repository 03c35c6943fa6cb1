// Package text defuses what we post, commit and log, and scans it for secrets.
// Whatever posts accepts only a Safe, which a variable string becomes only by
// passing through here.
//
// Defusing puts an invisible word joiner into whatever GitHub or a bot would
// act on, so the text reads as it did. Each constructor serves one kind of
// destination: Plain and Log are not for comments.
//
// It is pure: it may import lazy and a Markdown parser, and nothing that does I/O.
package text

import (
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

// Safe is text that can mention, summon, close, skip and hide nothing, unless
// we meant it to. The zero value is empty.
type Safe struct{ marked string }

// literal is a string that other packages can only supply as a constant.
type literal string

const joiner = "\u2060"

// What is code, and what is a table, depends on the text around a piece. So a
// Safe holds marks, which String settles once the whole document is known.
// They are control characters, which no input keeps.
const (
	joinerInProse = "\x01" // a joiner, unless it turns out to be in code
	pipeInCell    = "\x02" // a pipe, escaped if it turns out to be in a table
	lineEdge      = "\x03" // a line break, unless there is one already
	seam          = "\x04" // where an argument of F starts or ends
)

// String returns the text to send. Compose with F and Join, and call it last.
func (s Safe) String() string {
	return settleJoiners(settlePipes(settleLineEdges(s.marked)))
}

// IsZero reports whether the text is empty.
func (s Safe) IsZero() bool { return s.marked == "" }

// Equal reports whether both read the same.
func (s Safe) Equal(other Safe) bool { return s.String() == other.String() }

// Trusted passes text that is meant to act, such as a summons. It must come
// from our own tables or from the default branch's config.
func Trusted(s string) Safe { return Safe{printable(s)} }

// F is Sprintf with a constant format. A Safe argument passes as it is, a
// number prints, and anything else is formatted and then goes through Line.
func F(format literal, args ...any) Safe {
	wrapped := make([]any, len(args))
	for i, arg := range args {
		wrapped[i] = argument{arg}
		if isNumber(arg) {
			wrapped[i] = arg
		}
	}
	return concat(strings.Split(fmt.Sprintf(string(format), wrapped...), seam))
}

// Join puts sep between the parts.
func Join(parts []Safe, sep literal) Safe {
	pieces := make([]string, 0, 2*len(parts))
	for i, part := range parts {
		if i > 0 {
			pieces = append(pieces, string(sep))
		}
		pieces = append(pieces, part.marked)
	}
	return concat(pieces)
}

// Cut shortens s to at most maxBytes, its ellipsis included. Cut before
// defusing, since a cut can undo it.
func Cut(s string, maxBytes int) string {
	const ellipsis = "…"
	if len(s) <= maxBytes {
		return s
	}
	end := maxBytes - len(ellipsis)
	if end < 0 {
		return ""
	}
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + ellipsis
}

type argument struct{ value any }

func (a argument) Format(state fmt.State, verb rune) {
	safe, ok := a.value.(Safe)
	if !ok {
		safe = Line(fmt.Sprintf(fmt.FormatString(state, verb), a.value))
	}
	_, _ = fmt.Fprint(state, seam, safe.marked, seam) // Sprintf's buffer cannot fail
}

// isNumber leaves out a number with methods, which may print as any text.
func isNumber(arg any) bool {
	v := reflect.ValueOf(arg)
	return (v.CanInt() || v.CanUint() || v.CanFloat()) && v.NumMethod() == 0
}

// concat keeps two harmless pieces, such as "@" and "alice", from acting as one.
func concat(pieces []string) Safe {
	var b strings.Builder
	for _, piece := range pieces {
		if done := b.String(); done != "" && piece != "" && fuse(done[len(done)-1], piece[0]) {
			b.WriteString(joinerInProse)
		}
		b.WriteString(piece)
	}
	return Safe{b.String()}
}

func fuse(left, right byte) bool {
	switch left {
	case '@':
		return isAlphanumeric(right)
	case '<', '&':
		return isAlphanumeric(right) || strings.IndexByte("/!?#", right) >= 0
	case '!':
		return right == '['
	case '`':
		return right == '`'
	case '\\':
		return strings.IndexByte("`[]<", right) >= 0
	default:
		return false
	}
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
