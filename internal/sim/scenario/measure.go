package scenario

import (
	"time"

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
