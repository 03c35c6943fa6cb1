package state

import "time"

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
