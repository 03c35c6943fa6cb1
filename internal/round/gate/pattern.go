package gate

import (
	"regexp"
	"strings"
	"sync"
)

// pattern is a regular expression that is compiled when it is first used, since most runs judge no patch.
// A nil one matches nothing.
type pattern func() *regexp.Regexp

// lazily makes a pattern that matches any of the alternatives.
func lazily(alternatives ...string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
}

func (p pattern) in(text string) bool { return p != nil && p().MatchString(text) }

// capture returns the first group that matched something.
func (p pattern) capture(text string) string {
	if p == nil {
		return ""
	}
	return firstGroup(p().FindStringSubmatch(text))
}

// captures does so for every match.
func (p pattern) captures(text string) []string {
	var all []string
	for _, match := range p().FindAllStringSubmatch(text, -1) {
		all = append(all, firstGroup(match))
	}
	return all
}

func firstGroup(match []string) string {
	for i, group := range match {
		if i > 0 && group != "" {
			return group
		}
	}
	return ""
}
