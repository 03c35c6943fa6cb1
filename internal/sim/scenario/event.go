package scenario

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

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
