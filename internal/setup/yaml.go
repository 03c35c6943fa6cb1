package setup

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
	"github.com/org/pr-autopilot/internal/workflow"
)

// lines are edited as text, since a YAML encoder would lose the layout that people copy and compare.
type lines []string

func (l lines) find(start string) int {
	return slices.IndexFunc(l, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), start) })
}

// replace puts lines in place of the first that starts so, at its depth.
func (l *lines) replace(start string, with ...string) {
	at := l.find(start)
	indent, _, _ := strings.Cut((*l)[at], start)
	*l = slices.Replace(*l, at, at+1, indented(indent, with)...)
}

func block(key string, entries []string) []string {
	if len(entries) == 0 {
		return nil
	}
	return append([]string{key}, indented("  ", entries)...)
}

func indented(indent string, all []string) []string {
	deeper := make([]string, len(all))
	for i, line := range all {
		deeper[i] = indent + line
	}
	return deeper
}

func patterns(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = scalar(workflow.Literal(name))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

var plainScalar = lazy.Compile(`^[A-Za-z][\w./-]*$`)

// scalar quotes what YAML could take for something else. Go's escapes are YAML's too.
func scalar(s string) string {
	if plainScalar.In(s) && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(s)) {
		return s
	}
	return strconv.Quote(s)
}
