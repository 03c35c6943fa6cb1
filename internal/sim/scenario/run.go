package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/world"
)

func runVerbs() []verb {
	return []verb{
		{usage: "autopilot run [EVENT] [INPUT=VALUE...] [--by WHO] [--after DURATION]", check: running((*story).run)},
		{usage: "autopilot again", check: running((*story).runAgain)},
		{usage: "autopilot deliver [EVENT] [INPUT=VALUE...] [--by WHO] [--after DURATION]", check: running((*story).deliver)},
		{usage: "autopilot misses", do: surely(func(s *story, _ line) { s.Lose() })},
		{usage: "cli [ARG...]", check: running((*story).cli)},
		{usage: "autopilot interrupted [--in DURATION]", do: (*story).interrupt},
		{usage: "autopilot killed", do: func(s *story, _ line) error { return s.signal(os.Kill, 0) }},
		{usage: "input NAME TEXT", do: surely(func(s *story, l line) { s.Inputs[l.arg(0)] = l.arg(1) })},
		{usage: "runner cold", do: func(s *story, _ line) error { return s.EmptyToolCache() }},
		{usage: "runner NAME=VALUE...", do: surely(func(s *story, l line) { s.Env = append(s.Env, l.args()...) })},
		{
			usage: "credentials " + strings.Join(slices.Sorted(maps.Keys(credentials)), "|") + "...",
			do: surely(func(s *story, l line) {
				for _, name := range l.args() {
					credentials[name](s.World)
				}
			}),
		},
	}
}

// running adapts a verb that runs the product. It holds if every job succeeds.
func running(run func(*story, line) error) func(*story, line) (observation, error) {
	return func(s *story, l line) (observation, error) {
		if pause, err := parseDuration(l.flag("--after")); err == nil {
			s.Advance(pause)
		}
		s.brief()
		first := len(s.Jobs)
		err := run(s, l)
		s.latest = s.Jobs[first:]
		if failed := forge.Last(s.latest, func(j *world.Job) bool { return j.ExitCode != 0 }); failed != nil {
			return observation{what: fmt.Sprintf("%s failed with exit status %d", failed.Name, failed.ExitCode)}, err
		}
		return observation{holds: true, what: "the autopilot succeeded"}, err
	}
}

func (s *story) run(l line) error {
	event, inputs, err := s.event(l)
	if err != nil {
		return err
	}
	s.again = func() error {
		_, err := s.Run(s.ctx, event, inputs)
		return err
	}
	return s.again()
}

func (s *story) interrupt(l line) error {
	delay, err := parseDuration(cmp.Or(l.flag("--in"), "0s"))
	if err != nil {
		return err
	}
	return s.signal(os.Interrupt, delay)
}

// signal takes a delay in real time, since only that can reach a job between two of its requests.
func (s *story) signal(sig os.Signal, delay time.Duration) error {
	if s.Running == nil {
		return errors.New("the autopilot is not running; put this after `meanwhile`")
	}
	if s.audit != nil && sig == os.Interrupt {
		s.audit.Interrupted()
	}
	job := s.Running
	if s.signalled = job; delay == 0 {
		return job.Signal(sig)
	}
	time.AfterFunc(delay, func() { _ = job.Signal(sig) }) // it may have ended by then
	return nil
}

func (s *story) runAgain(line) error {
	if s.again == nil {
		return errors.New("there has been no `autopilot run` to repeat")
	}
	return s.again()
}

func (s *story) deliver(l line) error {
	if len(l.args()) > 0 {
		_, inputs, err := s.event(l)
		if err != nil {
			return err
		}
		if len(inputs) > 0 {
			return errors.New("`autopilot deliver` takes only the inputs of a dispatch; set others with `input`")
		}
	}
	return s.Deliver(s.ctx)
}

func (s *story) cli(l line) error {
	job, err := s.CLI(s.ctx, s.dir, l.args()...)
	if job != nil {
		_, _ = io.WriteString(s.stdout(), job.Stdout)
		_, _ = io.WriteString(s.stderr(), job.Stderr)
	}
	return err
}
