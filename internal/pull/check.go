package pull

import (
	"slices"
	"time"
)

// CheckID is the id of a check run. A commit status has none.
type CheckID int64

// JobID is the id of an Actions job.
type JobID int64

// RunID is the id of an Actions workflow run.
type RunID int64

// Check is a check run or a commit status.
type Check struct {
	Node    NodeID
	ID      CheckID
	Name    string
	App     string // the app's slug, or the login that set a status
	State   CheckState
	Started time.Time
	Ended   time.Time // zero for a commit status
	URL     string
	// LeftOut is when a later run of the workflow first skipped this job, if one did.
	LeftOut time.Time

	// Workflow and Job are zero for a check from outside Actions.
	Workflow Workflow
	Job      JobID

	Conclusion           string // GitHub's own word, in lower case
	Title, Summary, Text string
}

// CheckNames lists each name once, in the order of the checks.
func CheckNames(checks []Check) []string {
	var names []string
	for _, c := range checks {
		if !slices.Contains(names, c.Name) {
			names = append(names, c.Name)
		}
	}
	return names
}

// Workflow is the run that an Actions job belongs to.
type Workflow struct {
	Run   RunID
	Path  string
	Event string
}

// CheckState is what a check's status and conclusion come to.
type CheckState string

// The states of a check or a workflow run.
const (
	Pending   CheckState = "pending"
	Passed    CheckState = "passed"
	Failed    CheckState = "failed"
	Skipped   CheckState = "skipped"
	Cancelled CheckState = "cancelled"
	Parked    CheckState = "parked" // it waits for a person's click
)

// WorkflowRun is a run on the head. One that is queued, parked or invalid has
// no jobs, so it shows among no checks.
type WorkflowRun struct {
	Workflow
	Name  string
	State CheckState
	URL   string
}

// StatusContext is the name of the commit status that teams require.
const StatusContext = "pr-autopilot"

// NotTracked is its description on a commit that no tracked pull request has.
const NotTracked = "Not tracked"

// Status is our commit status.
type Status struct {
	State       StatusState `json:"state"`
	Description string      `json:"description"`
}

// StatusState is the colour of a commit status.
type StatusState string

// The states that we write.
const (
	StatusSuccess StatusState = "success"
	StatusPending StatusState = "pending"
	StatusFailure StatusState = "failure"
)
