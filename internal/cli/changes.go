package cli

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/report"
)

// changes remembers the last line about each pull request and issue.
type changes map[string]string

// note reports whether a visit is news.
func (c changes) note(repository string, v report.Visit) bool {
	name, line := standingOf(repository, v).name(), report.Line(repository, v)
	last, known := c[name]
	if !known && !isTracked(v) {
		return false
	}
	c[name] = line
	return line != last
}

func (t *terminal) printChange(repository string, v report.Visit, asJSON bool) {
	if asJSON {
		_ = json.NewEncoder(t.Out).Encode(standingOf(repository, v)) // as for any other line, a reader that has gone is no fault
		return
	}
	subject, said, _ := strings.Cut(t.oneLine(report.Line(repository, v)), ": ")
	t.say("%s: %s", paint(v.Plan.Phase, subject), said)
}

// listing is what the last sweep found tracked. A sweep sees only what is open,
// and no event tells a terminal that something was merged.
type listing []pilot.Subject

// replace takes a newer sweep, and returns what it no longer lists.
func (l *listing) replace(visits []report.Visit) (gone []pilot.Subject) {
	before := *l
	*l = subjectsOf(visits, isTracked)
	return slices.DeleteFunc(before, func(s pilot.Subject) bool { return slices.Contains(*l, s) })
}

func subjectsOf(visits []report.Visit, keep func(report.Visit) bool) []pilot.Subject {
	var subjects []pilot.Subject
	for _, v := range visits {
		s := pilot.Subject{Number: v.Number, Issue: v.Issue}
		// Of two visits, the later counts.
		if subjects = slices.DeleteFunc(subjects, func(earlier pilot.Subject) bool { return earlier == s }); keep(v) {
			subjects = append(subjects, s)
		}
	}
	return subjects
}
