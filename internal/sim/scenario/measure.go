package scenario

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// Measured is what happened after a story's `measure` line.
type Measured struct {
	Jobs          []*world.Job
	ModelRequests []model.Request
	// Bare is the time of Claude Code alone, if the story asked for it.
	Bare time.Duration
}

// A mark is how far a story had come at its `measure` line.
type mark struct {
	jobs, modelRequests int
	bare                time.Duration
}

func measureVerbs() []verb {
	return []verb{
		{usage: "measure bare REV", do: func(s *story, l line) error {
			commit, err := s.revision(l.arg(0))
			if err == nil {
				s.mark.bare, err = s.Bare(s.ctx, commit)
			}
			return err
		}},
		{usage: "measure [--mib N] [--within DURATION]", do: surely((*story).measure)},
		{usage: "repeat N COMMAND...", do: func(s *story, l line) (err error) {
			times, _ := strconv.Atoi(l.arg(0)) // the usage has checked it
			for n := 1; n <= times && err == nil; n++ {
				err = s.playAside(each(l.args()[1:], func(word string) string { return strings.ReplaceAll(word, "{i}", fmt.Sprint(n)) }))
				err = errors.Join(err, s.Settle())
			}
			return err
		}},
		{usage: "repo files N", do: func(s *story, l line) error {
			files := map[string]string{}
			for n := range l.number("", 0) {
				files[fmt.Sprintf("src/part%d/file%d.txt", n/100, n)] = strings.Repeat(fmt.Sprintf("Line of file %d.\n", n), 40)
			}
			return s.Plant(s.Branch(forge.DefaultBranch), files)
		}},
	}
}

// measure sets its caps only in a benchmark, as no test is timed.
func (s *story) measure(l line) {
	s.mark = mark{jobs: len(s.Jobs), modelRequests: len(s.Model.Requests())}
	if s.gauge != nil {
		gauge := *s.gauge
		gauge.MaxMiB = l.number("--mib", 0)
		gauge.MaxTime, _ = parseDuration(l.flag("--within")) // zero if it is left out
		s.Attach(gauge)
	}
}

func (s *story) measured() Measured {
	return Measured{Jobs: s.Jobs[s.mark.jobs:], ModelRequests: s.Model.Requests()[s.mark.modelRequests:], Bare: s.mark.bare}
}
