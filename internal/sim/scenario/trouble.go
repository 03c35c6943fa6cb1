package scenario

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

// troubleVerbs make GitHub fail, misbehave, or change under a run.
func troubleVerbs() []verb {
	return []verb{
		{
			usage: "github fails PATTERN [--with 502|502-after|403|secondary-limit] [--field NAME] [--retry-after DURATION] " +
				"[--skip N] [--times N] [--always]",
			do: (*story).fail,
		},
		{usage: "before PATTERN COMMAND...", do: func(s *story, l line) error { return s.before(1, l.arg(0), l.args()[1:]) }},
		{usage: "nth N PATTERN COMMAND...", do: func(s *story, l line) error { return s.before(l.count(), l.arg(1), l.args()[2:]) }},
		{usage: "github quirk " + strings.Join(each(forge.Quirks(), func(q forge.Quirk) string { return string(q) }), "|") + " [--off]", do: surely(func(s *story, l line) {
			s.Quirks[forge.Quirk(l.arg(0))] = !l.has("--off")
		})},
		{usage: "github recovers", do: func(s *story, _ line) error { s.Mend(); return nil }},
		{usage: "github allows N", do: func(s *story, l line) error { s.Drain(l.count()); return nil }},
	}
}

func (s *story) fail(l line) error {
	match, err := regexp.Compile(l.arg(0))
	if err != nil {
		return err
	}
	fault := hub.Fault{
		Kind: hub.FaultKind(cmp.Or(l.flag("--with"), string(hub.BadGateway))), Match: match, Field: l.flag("--field"),
		Skip: l.number("--skip", 0), Times: l.number("--times", 1), RetryAfter: time.Minute,
	}
	if l.has("--field") {
		fault.Kind = hub.Partial
	}
	if l.has("--always") {
		fault.Times = -1
	}
	if l.has("--retry-after") {
		fault.RetryAfter, err = parseDuration(l.flag("--retry-after"))
	}
	s.Inject(fault)
	return err
}

// before plays a command just before the nth request that matches.
func (s *story) before(nth int, pattern string, command []string) error {
	match, err := regexp.Compile(pattern)
	if err == nil {
		_, _, err = parse(command)
	}
	s.Inject(hub.Fault{Match: match, Skip: nth - 1, Times: 1, Interlude: func() {
		if err := s.playAside(command); err != nil {
			s.Report(err)
		}
	}})
	return err
}
