package text

import (
	"slices"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var closed = lazy.Compile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(#\d+|https?://\S+/issues/\d+)`)

// Closes reports whether a description has a closing keyword before one of an issue's names: #12, or its address.
func Closes(description string, names ...string) bool {
	return slices.ContainsFunc(closed.Captures(Shown(description)), func(name string) bool { return slices.Contains(names, name) })
}
