package scenario

import (
	"regexp"
	"slices"
	"strings"
)

// A verb is one kind of line. It either does something or checks something, which `!` can negate.
type verb struct {
	// usage is also the grammar. After the name come arguments such as WHO, [REV], FILE... or a|b, and flags such as
	// [--draft] or [--by WHO]. An N is a number and a DURATION a duration. A TEXT may be given as @fixture. The first
	// WHO, or else [--by WHO], is who acts. COMMAND... is another line.
	usage string
	needs subject
	do    func(*story, line) error
	check func(*story, line) (observation, error)
}

// A subject is what has to be current for a verb to make sense.
type subject int

const (
	anIssueOrPull subject = iota + 1
	aPull
)

// An observation is whether a check holds, and what was seen.
type observation struct {
	holds bool
	what  string
}

func language() []verb {
	return slices.Concat(repoVerbs(), pullVerbs(), talkVerbs(), checkVerbs(), wheneverVerbs(), modelVerbs(),
		runVerbs(), promiseVerbs(), measureVerbs(), troubleVerbs(), githubExpectations(), jobExpectations())
}

var (
	verbName  = regexp.MustCompile(`^[a-z]+( [a-z][a-z-]*( |$))?`)
	flagUsage = regexp.MustCompile(`\[(--[a-z-]+) ?([^]]*)\]`)
	flagWord  = regexp.MustCompile(`^--[a-z][a-z-]*$`)
)

func (v verb) name() string { return strings.TrimSpace(verbName.FindString(v.usage)) }

// surely adapts an action that cannot fail.
func surely(do func(*story, line)) func(*story, line) error {
	return func(s *story, l line) error {
		do(s, l)
		return nil
	}
}
