package pilot

import "github.com/org/pr-autopilot/internal/pull"

// payload is all that we take from any event.
type payload struct {
	Repository repositoryRef `json:"repository"`
	Sender     struct {
		Login string `json:"login"`
	} `json:"sender"`
	PullRequest pullRef `json:"pull_request"`
	Issue       struct {
		Number      int       `json:"number"`
		PullRequest *struct{} `json:"pull_request"`
	} `json:"issue"`
	CheckSuite  suite `json:"check_suite"`
	WorkflowRun suite `json:"workflow_run"`
	MergeGroup  suite `json:"merge_group"`

	Ref string `json:"ref"`

	SHA      pull.Commit `json:"sha"`
	State    string      `json:"state"`
	Context  string      `json:"context"`
	Branches []struct {
		Name   string `json:"name"`
		Commit struct {
			SHA pull.Commit `json:"sha"`
		} `json:"commit"`
	} `json:"branches"`

	Inputs        Naming `json:"inputs"`
	ClientPayload Naming `json:"client_payload"`
}

type repositoryRef struct {
	ID int64 `json:"id"`
}

type pullRef struct {
	Number int `json:"number"`
	Head   struct {
		Repo repositoryRef `json:"repo"`
	} `json:"head"`
	Base struct {
		Repo repositoryRef `json:"repo"`
	} `json:"base"`
}

// suite is a check suite or a workflow run.
type suite struct {
	Path         string      `json:"path"`
	Event        string      `json:"event"`
	HeadBranch   string      `json:"head_branch"`
	HeadSHA      pull.Commit `json:"head_sha"`
	PullRequests []pullRef   `json:"pull_requests"`
}
