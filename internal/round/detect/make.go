package detect

import (
	"slices"
	"strings"
)

// makeTarget runs the Makefile's test target, or else its check target.
func makeTarget(p project) []string {
	var targets []string
	for line := range strings.Lines(p.read("GNUmakefile", "Makefile", "makefile")) {
		// A rule may have several targets. A recipe starts with a tab, and := or ::= sets a variable.
		names, rest, isRule := strings.Cut(line, ":")
		if isRule && !strings.ContainsAny(names, "\t#=$") && !strings.HasPrefix(strings.TrimLeft(rest, ":"), "=") {
			targets = append(targets, strings.Fields(names)...)
		}
	}
	for _, target := range []string{"test", "check"} {
		if slices.Contains(targets, target) {
			return []string{"make " + target}
		}
	}
	return nil
}
