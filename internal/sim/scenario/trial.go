package scenario

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/audit"
	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/model"
)

// A Trial plays a story again with one request failing. In place of the story's expectations, it is judged by the
// audit, and by whether it ends as the rehearsal did.
type Trial struct {
	Mishap Mishap
	// Request counts, from 0, the requests that the mishap could strike.
	Request int
	// Repertoire is what the model did in the rehearsal. It does the same whenever it is asked the same.
	Repertoire model.Repertoire
}

const (
	// recoveryTime is past the first wait after any fault, and short of every deadline.
	recoveryTime = 7 * time.Minute
	// trialAnswers is more than any story takes, with a round played twice.
	trialAnswers = 40
	// timedOut is in what the autopilot says when the model has hung.
	timedOut = "limits.agentTimeout"
)

// Rehearse plays a scenario as a mishap's trials will, but with no fault.
func (p Player) Rehearse(ctx context.Context, file string, mishap Mishap) Result {
	return p.play(ctx, file, func(s *story) error { return s.addConfig(mishap.config) })
}

// Try plays a trial of a scenario.
func (p Player) Try(ctx context.Context, file string, t Trial) Result {
	return p.play(ctx, file, func(s *story) error {
		s.Model.Repeat(t.Repertoire)
		s.audit, s.struck = audit.Start(s.World, trialAnswers), t.Mishap.arm(s, t.Request)
		return s.addConfig(t.Mishap.config)
	})
}

// playInTrial lets the run that met the fault fail, and then gives the next sweep its turn.
func (s *story) playInTrial(v verb, l line) error {
	_, err := v.check(s, l)
	if err != nil || s.recovered || s.struck() == "" {
		return err
	}
	s.recovered = true
	if err := s.resumeAfterHang(l.by); err != nil {
		return err
	}
	s.Advance(recoveryTime)
	s.Announce(l.by, "schedule", s.payload("schedule", nil))
	if err := s.Settle(); err != nil {
		return err
	}
	first := len(s.Jobs)
	err = s.Deliver(s.ctx)
	for _, job := range s.Jobs[first:] {
		if job.ExitCode != 0 {
			err = errors.Join(err, fmt.Errorf("%s failed after the fault had passed", job.Name))
		}
	}
	return err
}

// resumeAfterHang does as a person would on being told that the agent ran out of time, which is an honest stop.
func (s *story) resumeAfterHang(by *forge.Token) error {
	told := forge.Last(s.current.Comments, func(c *forge.Comment) bool { return !isStateComment(c) && strings.Contains(c.Body, timedOut) })
	if told == nil {
		return nil
	}
	_, err := s.AddComment(by, s.current, "/autopilot resume")
	return err
}
