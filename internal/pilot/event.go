package pilot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
)

// Event is what woke us.
type Event struct {
	Name    string
	Payload []byte
	Named   Naming
	// Workflow is the path of our own workflow file.
	Workflow string
}

func events() []string {
	return []string{
		"pull_request", "pull_request_review", "pull_request_review_comment", "issue_comment", "issues", "check_suite",
		"workflow_run", "status", "push", "merge_group", "schedule", "workflow_dispatch", "repository_dispatch",
	}
}

// Target reads the event. An empty target means that the event cannot matter.
func (e Event) Target() (Target, error) {
	if !slices.Contains(events(), e.Name) {
		return Target{}, fmt.Errorf("pr-autopilot does not run on the event %q; take it out of `on:`, which may hold: %s",
			e.Name, strings.Join(events(), ", "))
	}
	var p payload
	if err := json.Unmarshal(e.Payload, &p); err != nil {
		return Target{}, fmt.Errorf("the payload of the %s event cannot be read: %w", e.Name, err)
	}

	var t Target
	if strings.HasPrefix(e.Name, "pull_request") {
		t.Unprivileged = p.PullRequest.Head.Repo != p.PullRequest.Base.Repo || p.Sender.Login == "dependabot[bot]"
	}
	named := cmp.Or(e.Named, p.Inputs, p.ClientPayload)
	if named == (Naming{}) {
		e.locate(p, &t)
		return t, nil
	}
	if strings.HasSuffix(e.Name, "_dispatch") {
		t.Dispatcher = pull.ParseActor(p.Sender.Login)
		t.MayBeHanded = e.Name == "workflow_dispatch" && named.Task == ""
	}
	return t, named.locate(&t)
}

func (e Event) locate(p payload, t *Target) {
	switch e.Name {
	case "pull_request", "pull_request_review", "pull_request_review_comment":
		t.Subjects = []Subject{{Number: p.PullRequest.Number}}
	case "issue_comment", "issues":
		t.Subjects = []Subject{{Number: p.Issue.Number, Issue: p.Issue.PullRequest == nil}}
	case "check_suite":
		p.CheckSuite.locate(p.Repository, t)
	case "workflow_run":
		switch run := p.WorkflowRun; {
		case run.Path == e.Workflow:
		case run.Event == "merge_group":
			t.MergeGroup = run.HeadSHA // the group's own event may have had a read-only token
		default:
			run.locate(p.Repository, t)
		}
	case "status":
		if p.State != "pending" && !strings.EqualFold(p.Context, pull.StatusContext) {
			p.locateStatus(t)
		}
	case "push":
		// A push to a head also comes as pull_request. Here it matters as a move of the base.
		if branch, ok := strings.CutPrefix(p.Ref, "refs/heads/"); ok {
			t.Surveys = []github.Filter{{Base: branch}}
		}
	case "merge_group":
		t.MergeGroup = p.MergeGroup.HeadSHA
	default:
		t.Surveys = []github.Filter{{}}
	}
}

func (s suite) locate(repo repositoryRef, t *Target) {
	for _, pr := range s.PullRequests {
		// The list may hold pull requests into other repositories, and holds none from a fork.
		if pr.Base.Repo == repo {
			t.Subjects = append(t.Subjects, Subject{Number: pr.Number})
		}
	}
	if len(t.Subjects) == 0 {
		t.Surveys, t.Commit = []github.Filter{{Head: s.HeadBranch}}, s.HeadSHA
	}
}

func (p payload) locateStatus(t *Target) {
	t.Commit = p.SHA
	for _, branch := range p.Branches {
		if branch.Commit.SHA == p.SHA {
			t.Surveys = append(t.Surveys, github.Filter{Head: branch.Name})
		}
	}
	if len(p.Branches) == 0 {
		t.Surveys = []github.Filter{{}} // a fork's commit is on none of our branches
	}
}
