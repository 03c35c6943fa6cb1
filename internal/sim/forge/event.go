package forge

import (
	"maps"
	"regexp"
	"slices"
)

// An Event is something that GitHub announces.
type Event struct {
	Name, Action string
	Sender       *Token
	Payload      JSON
	// On is the issue or pull request that it concerns, if any.
	On *Issue
	// Subject is what was made: a *Comment, *ThreadComment, *Review, *Status, *Run, or the *Account asked to review.
	Subject any

	// Commit and Branch are where a run that it starts shows its checks. Ref is that run's GITHUB_REF.
	Commit, Branch, Ref string
	// Silent says that apps hear it but it starts no workflow.
	Silent bool
	// Parks says that the runs it starts wait for a writer's approval. It is also Silent.
	Parks bool
	// Untrusted says that the runs it starts get no secrets and a read-only token.
	Untrusted bool

	// Inputs and Run belong to a workflow_dispatch.
	Inputs map[string]string
	Run    *Run
}

var skipCI = regexp.MustCompile(`(?i)\[(skip ci|ci skip|no ci|skip actions|actions skip)\]`)

// Announce raises an event that no change to the repository causes, such as a schedule.
func (r *Repo) Announce(by *Token, name string, payload JSON) *Event {
	e := r.newEvent(by, name, "", payload)
	if group, ok := payload["merge_group"].(JSON); ok && r.Quirks[UntrustedMergeGroups] {
		e.Untrusted = slices.ContainsFunc(r.Pulls(), func(p *Pull) bool { return p.Fork != nil && p.mergeGroup == group["head_sha"] })
	}
	r.raise(e, nil)
	return e
}

// newEvent returns an event that runs on the default branch.
func (r *Repo) newEvent(by *Token, name, action string, parts ...JSON) *Event {
	payload := JSON{"repository": r.JSON(), "sender": by.JSON()}
	if action != "" {
		payload["action"] = action
	}
	for _, part := range parts {
		maps.Copy(payload, part)
	}
	return &Event{
		Name: name, Action: action, Sender: by, Payload: payload, Silent: by.Kind == JobToken,
		Commit: r.Branch(DefaultBranch), Branch: DefaultBranch, Ref: "refs/heads/" + DefaultBranch,
	}
}

// pullEvent returns an event that runs on a pull request's merge commit. A conflict leaves none to run on.
func (r *Repo) pullEvent(p *Pull, by *Token, name, action string, extra JSON) *Event {
	e := r.newEvent(by, name, action, JSON{"pull_request": r.PullJSON(p)}, extra)
	e.On, e.Commit, e.Branch, e.Ref = p.Issue, p.Head, p.HeadRef, p.Ref("merge")
	e.Untrusted = p.Fork != nil || by.Login == "dependabot[bot]"
	if name == "pull_request" {
		e.Payload["number"] = p.Number
	}
	needsMerge := name == "pull_request" || !r.Quirks[ConflictedReviews]
	if needsMerge && p.State != Merged && r.Conflicts(p) || e.IsNewHead() && skipCI.MatchString(r.Git.Commit(p.Head).Message) {
		e.Silent = true
	} else {
		e.Parks = e.IsNewHead() && by.Kind == JobToken
	}
	return e
}

func (r *Repo) runEvent(run *Run, by *Token, action string) *Event {
	return r.newEvent(by, "workflow_run", action, JSON{"workflow_run": r.RunJSON(run), "workflow": run.Workflow.JSON()})
}

// IsNewHead reports whether the event is one of those that start a pull request's CI.
func (e *Event) IsNewHead() bool {
	return e.Name == "pull_request" && (e.Action == "opened" || e.Action == "synchronize" || e.Action == "reopened")
}

func (r *Repo) raise(e *Event, subject any) {
	e.Subject = subject
	r.Events = append(r.Events, e)
	r.OnEvent(e)
}

// eventOn returns the pull_request or issues event for a change to either.
func (r *Repo) eventOn(issue *Issue, by *Token, action string, extra JSON) *Event {
	if issue.Pull != nil {
		return r.pullEvent(issue.Pull, by, "pull_request", action, extra)
	}
	e := r.newEvent(by, "issues", action, JSON{"issue": r.IssueJSON(issue)}, extra)
	e.On = issue
	return e
}

func (r *Repo) raiseOn(issue *Issue, by *Token, action string, extra JSON) {
	r.raise(r.eventOn(issue, by, action, extra), nil)
}

func (r *Repo) raiseComment(c *Comment, by *Token, action string, extra JSON) {
	e := r.newEvent(by, "issue_comment", action, JSON{"issue": r.IssueJSON(c.On), "comment": c.JSON()}, extra)
	e.On = c.On
	r.raise(e, c)
}

func (r *Repo) raiseReview(review *Review, by *Token, action string) {
	e := r.pullEvent(review.On.Pull, by, "pull_request_review", action, JSON{"review": review.JSON()})
	switch {
	case e.Silent || by.Login != Copilot:
	case r.Quirks[SilentCopilot]:
		e.Silent = true
	case r.Quirks[ParkedCopilot]:
		e.Silent, e.Parks = true, true
		r.Park(r.OwnRun(e))
	}
	r.raise(e, review)
}

func (r *Repo) raisePush(push Push) {
	e := r.newEvent(push.By, "push", "", r.pushJSON(push))
	if push.After != "" {
		e.Commit, e.Branch, e.Ref = push.After, push.Branch, "refs/heads/"+push.Branch
		e.Silent = e.Silent || skipCI.MatchString(r.Git.Commit(push.After).Message)
	}
	r.raise(e, nil)
}

// raiseCompleted announces a finished suite. One of Actions' own raises workflow_run, and never check_suite.
func (r *Repo) raiseCompleted(s *Suite) {
	if s.Run == nil {
		e := r.newEvent(&Token{Account: s.App}, "check_suite", "completed", JSON{"check_suite": r.suiteJSON(s)})
		e.Silent = r.Quirks[SilentSuites] && slices.ContainsFunc(r.Runs(), func(run *Run) bool { return run.Suite.Commit == s.Commit })
		r.raise(e, nil)
		return
	}
	e := r.runEvent(s.Run, &Token{Account: s.Run.Actor}, "completed")
	e.Silent = s.Run.silent
	r.raise(e, s.Run)
}
