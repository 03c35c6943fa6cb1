package forge

import (
	"slices"
	"strings"
)

// A Label is one of the repository's labels.
type Label struct {
	Identity
	Name string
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
	openedWith := issue.Pull == nil && issue.CreatedAt.Equal(r.now)
	label := r.Label(name)
	if label == nil {
		label = &Label{Name: name}
		label.Identity = r.identify("LA", label)
		r.labels = append(r.labels, label)
	}
	issue.Labels = append(issue.Labels, label)
	r.record(issue, by, &TimelineItem{Type: "LabeledEvent", Label: label})
	r.tell(issue, by, "", "added the label %s", label.Name)
	e := r.eventOn(issue, by, "labeled", JSON{"label": label.JSON()})
	e.Silent = e.Silent || openedWith && r.Quirks[SilentFirstLabel]
	r.raise(e, nil)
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
