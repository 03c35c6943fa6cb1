package forge

import (
	"cmp"
	"fmt"
	"time"
)

// A State says whether an issue or a pull request is open.
type State string

// The states, as the GraphQL API spells them.
const (
	Open   State = "OPEN"
	Closed State = "CLOSED"
	Merged State = "MERGED"
)

// An Issue is an issue, or the part of a pull request that is like one.
type Issue struct {
	Post
	Number    int
	Title     string
	State     State
	ClosedAt  time.Time
	Locked    bool
	Labels    []*Label
	Assignees []*Account
	Comments  []*Comment
	Timeline  []*TimelineItem
	// Pull is nil for a plain issue.
	Pull *Pull
}

// A TimelineItem records a change to an issue or a pull request.
type TimelineItem struct {
	Identity
	// Type is the name of its GraphQL type, such as "LabeledEvent".
	Type  string
	Actor *Account
	At    time.Time

	Label *Label
	// After is the head that a force push left.
	After string
	// Source is the pull request that mentioned it.
	Source *Pull
}

// IssueByNumber returns an issue or a pull request, or nil.
func (r *Repo) IssueByNumber(number int) *Issue {
	if number < 1 || number > len(r.Issues) {
		return nil
	}
	return r.Issues[number-1]
}

// OpenIssue files an issue.
func (r *Repo) OpenIssue(by *Token, title, body string) *Issue {
	issue := r.addIssue(by, "I", "issues", title, body)
	r.tell(issue, by, body, "opened the issue %q", title)
	r.raiseOn(issue, by, "opened", nil)
	return issue
}

// FileIssue opens an issue as the API does.
func (r *Repo) FileIssue(by *Token, title, body string) (*Issue, error) {
	if err := cmp.Or(by.Need(Write, Issues), r.checkDescription(title, body)); err != nil {
		return nil, err
	}
	return r.OpenIssue(by, title, body), nil
}

func (r *Repo) checkDescription(title, body string) error {
	if title == "" {
		return Unprocessable("Title cannot be blank")
	}
	return r.checkLength(body)
}

func (r *Repo) addIssue(by *Token, prefix, folder, title, body string) *Issue {
	issue := &Issue{Number: len(r.Issues) + 1, Title: title, State: Open}
	issue.Post = r.newPost(by, issue, prefix, issue, body)
	issue.URL = fmt.Sprintf("%s/%s/%d", r.URL(), folder, issue.Number)
	r.Issues = append(r.Issues, issue)
	return issue
}

func (r *Repo) touch(issue *Issue) time.Time {
	issue.UpdatedAt = r.tick()
	return r.now
}

func (r *Repo) record(issue *Issue, by *Token, item *TimelineItem) {
	item.Identity, item.Actor, item.At = r.identify("E", item), by.Account, r.touch(issue)
	issue.Timeline = append(issue.Timeline, item)
}

// Describe replaces the body of an issue or a pull request.
func (r *Repo) Describe(by *Token, issue *Issue, body string) {
	changes := r.edit(by, &issue.Post, body)
	r.tell(issue, by, body, "edited the description")
	r.raiseOn(issue, by, "edited", changes)
}

// Retitle changes the title of an issue or a pull request.
func (r *Repo) Retitle(by *Token, issue *Issue, title string) {
	changes := JSON{"changes": JSON{"title": JSON{"from": issue.Title}}}
	issue.Title = title
	r.record(issue, by, &TimelineItem{Type: "RenamedTitleEvent"})
	r.tell(issue, by, "", "changed the title to %q", title)
	r.raiseOn(issue, by, "edited", changes)
}

// CloseIssue closes an issue or a pull request.
func (r *Repo) CloseIssue(by *Token, issue *Issue) {
	issue.State, issue.ClosedAt = Closed, r.touch(issue)
	r.tell(issue, by, "", "closed it")
	r.raiseOn(issue, by, "closed", nil)
}

// Reopen undoes CloseIssue.
func (r *Repo) Reopen(by *Token, issue *Issue) {
	issue.State, issue.ClosedAt = Open, time.Time{}
	r.touch(issue)
	r.tell(issue, by, "", "reopened it")
	r.raiseOn(issue, by, "reopened", nil)
}

// SetLocked locks or unlocks the conversation.
func (r *Repo) SetLocked(by *Token, issue *Issue, locked bool) {
	issue.Locked = locked
	r.touch(issue)
	action := either(locked, "locked", "unlocked")
	r.tell(issue, by, "", "%s the conversation", action)
	r.raiseOn(issue, by, action, nil)
}

// Assign adds an assignee.
func (r *Repo) Assign(by *Token, issue *Issue, assignee *Account) {
	issue.Assignees = append(issue.Assignees, assignee)
	r.touch(issue)
	r.tell(issue, by, "", "assigned %s", assignee.Login)
	r.raiseOn(issue, by, "assigned", JSON{"assignee": assignee.JSON()})
}

func (i *Issue) scope() Scope {
	if i.Pull != nil {
		return PullRequests
	}
	return Issues
}
