package scenario

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
	"github.com/org/pr-autopilot/internal/sim/world"
)

func runVerbs() []verb {
	return []verb{
		{usage: "autopilot run [EVENT] [INPUT=VALUE...] [--by WHO] [--after DURATION]", check: running((*story).run)},
		{usage: "autopilot again", check: running((*story).runAgain)},
		{usage: "autopilot deliver [EVENT] [INPUT=VALUE...] [--by WHO] [--after DURATION]", check: running((*story).deliver)},
		{usage: "autopilot misses", do: surely(func(s *story, _ line) { s.Lose() })},
		{usage: "cli [ARG...]", check: running((*story).cli)},
		{usage: "autopilot interrupted", do: func(s *story, _ line) error { return s.signal(os.Interrupt) }},
		{usage: "autopilot killed", do: func(s *story, _ line) error { return s.signal(os.Kill) }},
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

const wrongToken = "ghp_ThisTokenWasNeverIssuedByAnybody0000"

var credentials = map[string]func(*world.World){
	"usual": (*world.World).ResetCredentials,
	"app": func(w *world.World) {
		delete(w.Inputs, "push-token")
		w.Inputs["app-id"], w.Inputs["app-private-key"] = strconv.Itoa(restapi.AppID), restapi.AppPrivateKey()
	},
	"oauth": func(w *world.World) {
		delete(w.Inputs, "anthropic-api-key")
		w.Inputs["claude-code-oauth-token"] = world.OAuthToken
	},
	"review-token":         personalToken("review-token", forge.PushGrants()),
	"workflow-push-token":  personalToken("push-token", forge.FullGrants()),
	"read-only-push-token": personalToken("push-token", forge.PushGrants().ReadOnly()),
	"read-only":            func(w *world.World) { w.JobGrants = w.JobGrants.ReadOnly() },
	"webhook":              func(w *world.World) { w.Inputs["notify-url"] = w.WebhookURL() },
	"no-key":               func(w *world.World) { delete(w.Inputs, "anthropic-api-key") },
	"no-push-token":        func(w *world.World) { delete(w.Inputs, "push-token") },
	"wrong-key":            func(w *world.World) { w.Inputs["anthropic-api-key"] = "sk-ant-api03-a-key-that-nobody-issued" },
	"wrong-token":          func(w *world.World) { w.Inputs["github-token"] = wrongToken },
	"wrong-push-token":     func(w *world.World) { w.Inputs["push-token"] = wrongToken },
}

func personalToken(input string, grants forge.Grants) func(*world.World) {
	return func(w *world.World) { w.Inputs[input] = w.Mint(forge.PersonalToken, forge.Maintainer, grants).Secret }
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

func (s *story) signal(sig os.Signal) error {
	if s.Running == nil {
		return errors.New("the autopilot is not running; put this after `meanwhile`")
	}
	return s.Running.Signal(sig)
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

// raised lists the events that only a change to the repository brings about.
var raised = []string{
	"", "check_suite", "issue_comment", "issues", "pull_request", "pull_request_review", "pull_request_review_comment",
	"push", "status", "workflow_run",
}

// event finds or makes up the event that a line names, and returns the inputs that are not part of it.
func (s *story) event(l line) (event *forge.Event, inputs map[string]string, err error) {
	name, inputs, target := "", map[string]string{}, map[string]string{}
	for i, arg := range l.args() {
		key, value, isInput := strings.Cut(arg, "=")
		switch {
		case !isInput && i == 0:
			name = arg
		case !isInput:
			return nil, nil, fmt.Errorf("%q is not of the form input=value", arg)
		case strings.HasSuffix(name, "_dispatch") && (key == "pr" || key == "issue" || key == "task"):
			target[key] = value
		default:
			inputs[key] = value
		}
	}
	switch {
	case slices.Contains(raised, name):
		event = forge.Last(s.Events, func(e *forge.Event) bool { return name == "" && s.Wakes(e) || name == e.Name && !e.Silent })
		if event == nil {
			err = fmt.Errorf("nothing has happened yet that starts a workflow with such an event (%q)", name)
		}
	case name == "workflow_dispatch":
		event = forge.Last(s.Undelivered(), func(e *forge.Event) bool { return e.Name == name && len(target) == 0 })
		if event == nil {
			event, err = s.Dispatch(l.by, path.Base(forge.OwnWorkflowPath), forge.DefaultBranch, target)
		}
	default:
		event = s.Announce(l.by, name, s.payload(name, target))
	}
	return event, inputs, err
}

// payload is what a made-up event holds, beside the repository and the sender.
func (s *story) payload(event string, target map[string]string) forge.JSON {
	switch {
	case event == "schedule":
		return forge.JSON{"schedule": "*/30 * * * *"}
	case event == "repository_dispatch":
		return forge.JSON{"action": "pr-autopilot", "branch": forge.DefaultBranch, "client_payload": target}
	case event == "merge_group" && s.current != nil && s.current.Pull != nil:
		return forge.JSON{"action": "checks_requested", "merge_group": s.MergeGroup(s.pull())}
	}
	return nil
}

func (s *story) cli(l line) error {
	job, err := s.CLI(s.ctx, s.dir, l.args()...)
	if job != nil {
		_, _ = io.WriteString(s.stdout(), job.Stdout)
		_, _ = io.WriteString(s.stderr(), job.Stderr)
	}
	return err
}
