package readiness

import (
	"fmt"
	"strings"
)

// list names a few things in prose, and counts the rest.
func list(names []string) string {
	const most = 3
	switch n := len(names); {
	case n == 1:
		return names[0]
	case n <= most:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	default:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), n-most)
	}
}

// quoted is list for names that other people chose.
func quoted(names ...string) string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = fmt.Sprintf("`%.80s`", strings.ReplaceAll(name, "`", "'"))
	}
	return list(spans)
}

// count picks the wording for one or for many.
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
