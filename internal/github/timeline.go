package github

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

type labelNode struct{ Name string }

func (n labelNode) value() string { return n.Name }

type eventNode struct {
	Actor     actorNode
	CreatedAt time.Time
}

type labelEventNode struct {
	eventNode
	Label labelNode
}

// labelingNode takes two kinds of event. githubv4 fills a field of the same
// name in every fragment, so only the type tells them apart.
type labelingNode struct {
	Typename  string         `graphql:"__typename"`
	Labeled   labelEventNode `graphql:"... on LabeledEvent"`
	Unlabeled labelEventNode `graphql:"... on UnlabeledEvent"`
}

func (n labelingNode) value() pull.Labeling {
	return pull.Labeling{Label: n.Labeled.Label.Name, Added: n.Typename == "LabeledEvent", By: n.Labeled.Actor.value(), At: n.Labeled.CreatedAt}
}

type pullEventNode struct {
	labelingNode
	ForcePushed struct {
		eventNode
		AfterCommit commitID
	} `graphql:"... on HeadRefForcePushedEvent"`
	Retargeted struct{ CreatedAt time.Time } `graphql:"... on BaseRefChangedEvent"`
}

func (n pullEventNode) addTo(s *pull.Snapshot) {
	switch n.Typename {
	case "HeadRefForcePushedEvent":
		s.Rewrite = pull.Rewrite{By: n.ForcePushed.Actor.value(), At: n.ForcePushed.CreatedAt, To: n.ForcePushed.AfterCommit.Oid}
	case "BaseRefChangedEvent":
		s.Retargeted = n.Retargeted.CreatedAt
	default:
		s.Labelings = append(s.Labelings, n.value())
	}
}

type issueEventNode struct {
	labelingNode
	Renamed eventNode `graphql:"... on RenamedTitleEvent"`
}

func (n issueEventNode) addTo(s *pull.Snapshot) {
	if n.Typename == "RenamedTitleEvent" {
		s.Issue.Retitler, s.Issue.Retitled = n.Renamed.Actor.value(), n.Renamed.CreatedAt
	} else {
		s.Labelings = append(s.Labelings, n.value())
	}
}
