package round

import (
	"errors"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// stop ends a job early. With problems, it is a refusal that the agent may still put right.
type stop struct {
	task.Stop
	problems []string
}

func (s *stop) Error() string { return s.Reason }

func stopf(cause task.Cause, format string, args ...any) *stop {
	return &stop{Stop: task.Stop{Cause: cause, Reason: fmt.Sprintf(format, args...)}}
}

// correctable has the agent told of a stop's reason, or else of the given problems, so that it can try again.
func (s *stop) correctable(problems ...string) *stop {
	if s.problems = problems; len(problems) == 0 {
		s.problems = []string{s.Reason}
	}
	return s
}

// asRefusal returns the stop in an error, if the agent may still put it right.
func asRefusal(err error) (*stop, bool) {
	s, ok := errors.AsType[*stop](err)
	return s, ok && len(s.problems) > 0
}

// firstOf joins the first few sentences, and counts the rest.
func firstOf(sentences []string) string {
	const most = 3
	if len(sentences) <= most {
		return strings.Join(sentences, " ")
	}
	return fmt.Sprintf("%s And %d more.", strings.Join(sentences[:most], " "), len(sentences)-most)
}
