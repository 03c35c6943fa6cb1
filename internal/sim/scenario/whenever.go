package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// A trigger reports whether an event sets off a reaction. Some take a pattern.
type trigger func(e *forge.Event, pattern *regexp.Regexp) bool

func wheneverVerbs() []verb {
	triggers := []struct {
		usage string
		fires trigger
	}{
		{"pushed", func(e *forge.Event, _ *regexp.Regexp) bool { return e.IsNewHead() }},
		{"replied", func(e *forge.Event, _ *regexp.Regexp) bool {
			_, inThread := e.Subject.(*forge.ThreadComment)
			return inThread && e.Sender.IsClient()
		}},
		{"rerun", func(e *forge.Event, _ *regexp.Regexp) bool {
			return e.Name == "workflow_run" && e.Action == "in_progress"
		}},
		{"commented PATTERN", func(e *forge.Event, pattern *regexp.Regexp) bool {
			comment, ok := e.Subject.(*forge.Comment)
			return ok && e.Action == "created" && pattern.MatchString(comment.Body)
		}},
		{"requested PATTERN", func(e *forge.Event, pattern *regexp.Regexp) bool {
			reviewer, ok := e.Subject.(*forge.Account)
			return ok && (pattern.MatchString(reviewer.Login) || pattern.String() == reviewer.Login)
		}},
	}
	verbs := []verb{{usage: "repeat N COMMAND...", do: (*story).repeat}}
	for _, t := range triggers {
		verbs = append(verbs,
			verb{usage: "whenever " + t.usage + " COMMAND...", do: func(s *story, l line) error { return s.await(l, t.fires, -1) }},
			verb{usage: "once " + t.usage + " COMMAND...", do: func(s *story, l line) error { return s.await(l, t.fires, 1) }},
		)
	}
	return verbs
}

// await plays a line's command after each event that fires, so many times. Below zero, there is no limit.
func (s *story) await(l line, fires trigger, times int) (err error) {
	var pattern *regexp.Regexp
	command := l.args()
	if l.words[0].kind == "PATTERN" {
		if pattern, err = regexp.Compile(command[0]); err != nil {
			return err
		}
		command = command[1:]
	}
	if _, _, err := parse(command); err != nil {
		return err
	}
	s.Listen(func(e *forge.Event) {
		// A bot does not answer itself, nor another bot.
		if times != 0 && !s.reacting && fires(e, pattern) {
			times--
			s.Soon(func() error { return s.respond(e, command) })
		}
	})
	return nil
}

// respond plays a command with the event's pull request as the current one.
func (s *story) respond(e *forge.Event, command []string) error {
	current := s.current
	defer func() { s.current, s.thread, s.reacting = current, nil, false }()
	if s.reacting = true; e.On != nil {
		s.current = e.On
	}
	if comment, ok := e.Subject.(*forge.ThreadComment); ok {
		s.thread = comment.Thread
	}
	return s.playAside(command)
}

// playAside plays a command that another line holds, and names it if it fails.
func (s *story) playAside(command []string) error {
	if err := s.play(false, command); err != nil {
		return fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	return nil
}

func (s *story) repeat(l line) (err error) {
	for n := 1; n <= l.count() && err == nil; n++ {
		command := each(l.args()[1:], func(word string) string { return strings.ReplaceAll(word, "{i}", fmt.Sprint(n)) })
		err = errors.Join(s.playAside(command), s.Settle())
	}
	return err
}
