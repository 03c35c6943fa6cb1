package state

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// Head is what holds for one head only. A push replaces it.
type Head struct {
	Commit pull.Commit `json:"commit"`
	// Seen is when we first saw it. Deadlines run from here.
	Seen time.Time `json:"seen"`
	// Pushed is the earliest time at which we know it was there.
	Pushed time.Time `json:"pushed"`
	// OthersPushed is when the last commit that is not ours reached the branch, rounded up. Consent or `accept` from before then is void.
	OthersPushed time.Time `json:"othersPushed,omitzero"`
	// ByPerson is set when we saw a person replace the head before it.
	ByPerson bool `json:"byPerson,omitempty"`
	// Checks have reported on this head, and Expected did on the one before.
	Checks   []string `json:"checks,omitempty"`
	Expected []string `json:"expected,omitempty"`
	// RedOnBase names the failed checks that we saw fail on the base too.
	RedOnBase []string `json:"redOnBase,omitempty"`
	// RedBase is where the base stood when one last did.
	RedBase Sighting `json:"redBase,omitzero"`

	Summons map[string]Request     `json:"summons,omitempty"`
	Reruns  map[pull.RunID]Request `json:"reruns,omitempty"`
	// Merge is our request to merge it, or to put it in the merge queue.
	Merge    Request `json:"merge,omitzero"`
	Enqueued bool    `json:"enqueued,omitempty"`

	DueSince     time.Time `json:"dueSince,omitzero"`
	UnknownSince time.Time `json:"unknownSince,omitzero"` // of mergeability
	BehindSince  time.Time `json:"behindSince,omitzero"`  // its branch, which has moved on
	// Accepted is when a writer waived the findings, reviewers and guards.
	Accepted time.Time `json:"accepted,omitzero"`
}

// Sighting is a commit, and when we first saw it.
type Sighting struct {
	Commit pull.Commit `json:"commit"`
	Seen   time.Time   `json:"seen"`
}

// Request is something that we asked a machine to do, once.
type Request struct {
	At      time.Time `json:"at"`
	Refusal string    `json:"refusal,omitempty"`
	// Newest is, for a rerun, the newest job that the run had. The new ones have greater ids.
	Newest pull.CheckID `json:"newest,omitempty"`
}
