// Package lazy compiles a regular expression when it is first used. The product has hundreds, and
// an event with nothing to do needs almost none. It imports nothing of ours.
package lazy

import (
	"regexp"
	"strings"
	"sync"
)

// Regexp returns the compiled expression. To its methods, a nil one matches nothing.
type Regexp func() *regexp.Regexp

// Compile makes a Regexp that matches any of the alternatives. A flag such as (?i) in one holds for those after it too.
func Compile(alternatives ...string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
}

// In reports whether the text has a match.
func (r Regexp) In(text string) bool { return r != nil && r().MatchString(text) }

// Capture returns the first group of the first match that is not empty.
func (r Regexp) Capture(text string) string {
	if r == nil {
		return ""
	}
	return firstGroup(r().FindStringSubmatch(text))
}

// Captures does so for every match.
func (r Regexp) Captures(text string) []string {
	if r == nil {
		return nil
	}
	var all []string
	for _, match := range r().FindAllStringSubmatch(text, -1) {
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
