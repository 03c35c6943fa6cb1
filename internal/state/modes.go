package state

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// Review is what Claude made of a commit, read-only.
type Review struct {
	Commit pull.Commit `json:"commit"`
	task.Assessment
	// Posted is when GitHub took the review. A read may not show it at once.
	Posted time.Time `json:"posted,omitzero"`
}

// Delegation is work that was handed to the Copilot agent.
type Delegation struct {
	// From is the head at the time. It is empty while nothing is handed over.
	From  pull.Commit `json:"from,omitempty"`
	Asked Request     `json:"asked,omitzero"`
	// Rework is what Claude found still to do for each finding, after the last try.
	Rework map[pull.FindingID]string `json:"rework,omitempty"`
}

// Issue is how far an issue has come.
type Issue struct {
	// Labelled is the labelling that the rest is about. A later one starts afresh.
	Labelled time.Time `json:"labelled,omitzero"`
	// Question waits for a writer's comment after Asked.
	Question string    `json:"question,omitempty"`
	Asked    time.Time `json:"asked,omitzero"`
	// Flagged is set once we have added the failure label.
	Flagged bool `json:"flagged,omitempty"`

	// Draft is the pull request to open, once the latest round's commit is on its branch.
	Draft Draft `json:"draft,omitzero"`
	// Opening is our request to open it, and Pull its number.
	Opening Request `json:"opening,omitzero"`
	Pull    int     `json:"pull,omitempty"`
}

// Draft is a pull request that is not open yet.
type Draft struct {
	Branch      string `json:"branch"`
	Base        string `json:"base"`
	Description string `json:"description,omitempty"`
	// Test is a command that we saw fail without the change and pass with it.
	Test string `json:"test,omitempty"`
}
