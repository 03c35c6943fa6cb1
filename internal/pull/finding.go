package pull

import (
	"fmt"
	"time"
)

// Severity is how much a finding matters, as its author put it.
type Severity string

// The severities. A finding that names none counts as High.
const (
	High   Severity = "high"
	Medium Severity = "medium"
	Low    Severity = "low"
)

// FindingID names a finding for as long as the pull request lives.
type FindingID string

// Finding is one thing that a writer or a known review bot asked for.
type Finding struct {
	ID       FindingID
	Author   Actor
	Severity Severity
	At       Location // zero when the finding is about the whole pull request
	Hunk     string   // the diff that the author was looking at, if GitHub has it
	Commit   Commit   // the commit that the author was looking at, if known
	Raised   time.Time
	Remarks  []Remark // the finding, then the trusted replies to it, oldest first
}

// Remark is one turn of the conversation about a finding.
type Remark struct {
	Author string
	Ours   bool
	Text   string
}

// Location is a place in the repository. Line is zero for a whole file.
type Location struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

func (l Location) String() string {
	if l.Line == 0 {
		return l.Path
	}
	return fmt.Sprintf("%s:%d", l.Path, l.Line)
}
