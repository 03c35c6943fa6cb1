package forge

import (
	"fmt"
	"slices"
	"strings"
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

// A Label is one of the repository's labels.
type Label struct {
	Identity
	Name string
}

// A TimelineItem records a change to an issue or a pull request.
type TimelineItem struct {
	Identity
	// Type is the name of its GraphQL type, such as "LabeledEvent".
	Type  string
	Actor *Account
	At    time.Time

	Label *Label
	// Before and After are commits for a force push, and branches for a change of base.
	Before, After string
	// Source is the pull request that mentioned it.
	Source *Pull
	// DeletedAuthor wrote the comment that was deleted.
	DeletedAuthor *Account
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
	action := map[bool]string{true: "locked", false: "unlocked"}[locked]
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

// Label returns the repository's label of that name, whatever its case, or nil.
func (r *Repo) Label(name string) *Label {
	return Last(r.labels, func(l *Label) bool { return strings.EqualFold(l.Name, name) })
}

// HasLabel reports whether the issue carries a label, whatever its case.
func (i *Issue) HasLabel(name string) bool {
	return slices.ContainsFunc(i.Labels, func(l *Label) bool { return strings.EqualFold(l.Name, name) })
}

// AddLabel puts a label on an issue, and creates the label if it is new. Anyone in the cast may: an issue template
// adds labels in the name of whoever files the issue.
func (r *Repo) AddLabel(by *Token, issue *Issue, name string) error {
	if err := by.needWriter(issue.scope()); err != nil || issue.HasLabel(name) {
		return err
	}
	label := r.Label(name)
	if label == nil {
		label = &Label{Name: name}
		label.Identity = r.identify("LA", label)
		r.labels = append(r.labels, label)
	}
	issue.Labels = append(issue.Labels, label)
	r.record(issue, by, &TimelineItem{Type: "LabeledEvent", Label: label})
	r.tell(issue, by, "", "added the label %s", label.Name)
	r.raiseOn(issue, by, "labeled", JSON{"label": label.JSON()})
	return nil
}

// RemoveLabel takes a label off an issue.
func (r *Repo) RemoveLabel(by *Token, issue *Issue, name string) error {
	if err := by.needWriter(issue.scope()); err != nil {
		return err
	}
	if !issue.HasLabel(name) {
		return &Refusal{Status: ErrNotFound.Status, Message: "Label does not exist"}
	}
	label := r.Label(name)
	issue.Labels = Filter(issue.Labels, func(l *Label) bool { return l != label })
	r.record(issue, by, &TimelineItem{Type: "UnlabeledEvent", Label: label})
	r.tell(issue, by, "", "removed the label %s", label.Name)
	r.raiseOn(issue, by, "unlabeled", JSON{"label": label.JSON()})
	return nil
}

func (i *Issue) scope() Scope {
	if i.Pull != nil {
		return PullRequests
	}
	return Issues
}
