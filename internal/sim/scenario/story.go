package scenario

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/org/pr-autopilot/internal/sim/audit"
	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// A story is a scenario being played.
type story struct {
	*world.World
	ctx context.Context
	// file is the scenario, and dir is where its fixtures are laid out.
	file, dir string
	// project holds the scenario's files for the default branch.
	project map[string]string

	// struck is set in a Trial, and names the request that failed. recovered says that a sweep has run since.
	struck    func() string
	recovered bool
	// gauge is attached at the `measure` line, which sets mark.
	gauge *world.Gauge
	mark  mark
	// audit, if set, holds the autopilot to its promise.
	audit *audit.Audit
	// live says that the model is the real one.
	live bool

	// current is the pull request or issue that lines are about.
	current *forge.Issue
	// previous is the verb of the line before.
	previous string
	// turns are scripted and not yet handed to the model.
	turns []model.Turn
	// latest holds the jobs of the latest line that ran the product, and again is how to repeat `autopilot run`.
	latest []*world.Job
	again  func() error
	// signalled is the last process that was told to end, and so holds no lease.
	signalled *os.Process
	// reacting says that a `whenever` line is playing, and thread is the one that set it off.
	reacting bool
	thread   *forge.Thread

	stdout, stderr func() io.Writer
}

func (s *story) begin(p Player, dir string) (err error) {
	s.dir = dir
	if s.project, err = s.layOutFixtures(); err != nil {
		return err
	}
	if s.World, err = world.Start(p.Product, s.project); err != nil {
		return err
	}
	s.Engine, s.gauge, s.live = p.Engine, p.Gauge, p.LiveKey != ""
	if s.live {
		s.Inputs["anthropic-api-key"], s.Env = p.LiveKey, []string{"ANTHROPIC_BASE_URL="}
	}
	if p.OnEntry != nil {
		s.OnEntry = p.OnEntry
	}
	if p.OnJob != nil {
		s.OnJob = p.OnJob
	}
	s.Listen(func(e *forge.Event) {
		if e.Action == "opened" {
			s.current = e.On
		}
	})
	return nil
}

// commands gives testscript the first word of each verb.
func (s *story) commands() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for _, v := range language() {
		first, _, _ := strings.Cut(v.name(), " ")
		commands[first] = func(ts *testscript.TestScript, negated bool, args []string) {
			s.Lock()
			defer s.Unlock()
			s.stdout, s.stderr = ts.Stdout, ts.Stderr
			ts.Check(s.play(negated, append([]string{first}, args...)))
			if s.audit != nil {
				s.audit.CheckSpending()
			}
			ts.Check(s.Settle())
		}
	}
	return commands
}

// play plays one line.
func (s *story) play(negated bool, words []string) error {
	v, l, err := parse(words)
	if err != nil || (s.live || s.struck != nil) && (words[0] == "model" || words[0] == "expect") {
		return err
	}
	if err := s.prepare(v, &l); err != nil {
		return err
	}
	defer func() { s.previous = v.name() }()
	if v.do != nil {
		if negated {
			return fmt.Errorf("`!` makes no sense before `%s`", v.name())
		}
		return v.do(s, l)
	}
	if s.struck != nil {
		return s.playInTrial(v, l)
	}
	seen, err := v.check(s, l)
	if err == nil && seen.holds == negated {
		return errors.New(seen.what)
	}
	return err
}

// leftovers reports what was scripted and never happened.
func (s *story) leftovers() error {
	if s.audit != nil {
		return errors.Join(s.TakeProblems()...)
	}
	var errs []error
	for _, turn := range append(s.Model.Unused(), s.turns...) {
		errs = append(errs, fmt.Errorf("the model was never asked for the turn %q", turn))
	}
	for _, fault := range s.IdleFaults() {
		errs = append(errs, fmt.Errorf("no request met the fault for %q", fault.Match))
	}
	return errors.Join(append(errs, s.TakeProblems()...)...)
}

// pull returns the current pull request. A verb that calls it is marked as needing one.
func (s *story) pull() *forge.Pull { return s.current.Pull }
