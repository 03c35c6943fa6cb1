package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Longer texts, such as a whole prompt, are cut in a failure's message.
const maxShown = 4000

// counted is an expectation of how many there are: "N", "at most N" or "at least N".
func counted(name string, list func(*story) []string) verb {
	return verb{usage: "expect " + name + " AMOUNT...", check: func(s *story, l line) (observation, error) {
		args, items := l.args(), list(s)
		bound := strings.Join(args[:len(args)-1], " ")
		want, err := strconv.Atoi(args[len(args)-1])
		holds, known := map[string]bool{"": len(items) == want, "at most": len(items) <= want, "at least": len(items) >= want}[bound]
		if err != nil || !known {
			return observation{}, fmt.Errorf("%q is no amount; write 3, at most 3 or at least 3", strings.Join(args, " "))
		}
		return observation{holds, fmt.Sprintf("%s: %d%s", name, len(items), show(items))}, nil
	}}
}

// matched is an expectation that some text of a kind matches a pattern.
func matched(name string, needs subject, list func(*story) []string) verb {
	return verb{usage: "expect " + name + " [PATTERN] [--count N]", needs: needs, check: func(s *story, l line) (observation, error) {
		return match(l, l.arg(0), list(s))
	}}
}

// match holds if one of the texts matches, or as many as --count says.
func match(l line, pattern string, texts []string) (observation, error) {
	compiled, err := regexp.Compile("(?m)" + pattern)
	if err != nil {
		return observation{}, err
	}
	found := 0
	for _, text := range texts {
		if compiled.MatchString(text) {
			found++
		}
	}
	holds := found > 0
	if l.has("--count") {
		holds = found == l.number("--count", 0)
	}
	return observation{holds, fmt.Sprintf("%d of %d match `%s`%s", found, len(texts), pattern, show(texts))}, nil
}

// same holds if two lists have the same members.
func same(name string, want, got []string) observation {
	set := func(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
	return observation{slices.Equal(set(want), set(got)), fmt.Sprintf("the %s are %v", name, got)}
}

func show(texts []string) string {
	var b strings.Builder
	for _, text := range texts {
		b.WriteString("\n  - " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    "))
	}
	if b.Len() > maxShown {
		return strings.ToValidUTF8(b.String()[:maxShown], "") + "…"
	}
	return b.String()
}

// each describes every item.
func each[T any](items []T, describe func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return texts
}
