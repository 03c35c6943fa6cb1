package scenario

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/sim/audit"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

// promiseVerbs are for stories that say what happens and not what should come of it.
func promiseVerbs() []verb {
	return []verb{
		{usage: "audit N", do: surely(func(s *story, l line) { s.audit = audit.Start(s.World, l.count()) })},
		{usage: "model improvises", do: func(s *story, _ line) error { return s.Improvise() }},
		{usage: "perhaps COMMAND...", do: (*story).perhaps},
		{usage: "expect rest", check: (*story).rest},
	}
}

// perhaps plays a line that may make no sense by now, or run the product in a way that may fail.
func (s *story) perhaps(outer line) error {
	v, l, err := parse(outer.args())
	if err != nil {
		return err
	}
	if err = s.prepare(v, &l); err == nil && v.do != nil {
		err = v.do(s, l)
	}
	if errors.Is(err, errNoFixture) {
		return err // the story's own mistake, which would else hide all that the line is there for
	}
	if err != nil || v.do != nil {
		return nil //nolint:nilerr // to pass over such a line is the verb's purpose
	}
	_, err = v.check(s, l)
	return err
}

// Each pause before a sweep outlasts more: a retry, a pending check, and then a reminder.
var pauses = slices.Concat([]time.Duration{10 * time.Minute, 3 * time.Hour}, slices.Repeat([]time.Duration{8 * 24 * time.Hour}, 10))

// rest ends all faults, and sweeps until a long pause has brought nothing new.
func (s *story) rest(l line) (observation, error) {
	s.Mend()
	s.Model.Forget()
	s.turns = nil
	for _, pause := range pauses {
		s.Advance(pause)
		s.Announce(l.by, "schedule", s.payload("schedule", nil))
		first := len(s.Requests)
		seen, err := running(func(s *story, _ line) error { return s.Deliver(s.ctx) })(s, l)
		if err != nil || !seen.holds {
			return seen, err
		}
		if pause > 24*time.Hour && !slices.ContainsFunc(s.Requests[first:], func(r hub.Request) bool { return r.Write }) {
			if s.audit != nil {
				s.audit.CheckEnding()
			}
			return observation{true, "it is at rest"}, errors.Join(s.TakeProblems()...)
		}
	}
	return observation{what: fmt.Sprintf("it still writes after %d sweeps", len(pauses))}, nil
}
