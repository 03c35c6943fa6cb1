package restapi

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// pull returns the pull request that the path names, and decodes the body into input.
func (c *call) pull(input any) (*forge.Pull, error) {
	issue, err := c.issue("pull_number", input)
	if err != nil {
		return nil, err
	}
	if issue.Pull == nil {
		return nil, forge.ErrNotFound
	}
	return issue.Pull, nil
}

func (c *call) createPull() (Response, error) {
	var input struct {
		Title, Body, Head, Base string
		Draft                   bool
	}
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	pull, err := c.Repo.OpenPull(c.token, forge.Proposal{
		Title: input.Title, Body: input.Body, Draft: input.Draft,
		HeadRef: strings.TrimPrefix(input.Head, forge.Owner+":"), BaseRef: input.Base,
	})
	if err != nil {
		return Response{}, err
	}
	return created(c.Repo.PullJSON(pull))
}

func (c *call) requestReviewers() (Response, error) {
	var input struct{ Reviewers []string }
	pull, err := c.pull(&input)
	if err == nil {
		err = c.Repo.RequestReviews(c.token, pull, input.Reviewers)
	}
	if err != nil {
		return Response{}, err
	}
	return created(c.Repo.PullJSON(pull))
}

type mergeInput struct {
	SHA    string
	Method string `json:"merge_method"`
}

func (c *call) mergePull() (Response, error) {
	var input mergeInput
	pull, err := c.pull(&input)
	if err == nil {
		err = c.Repo.MergeAtOnce(c.token, pull, input.SHA, cmp.Or(input.Method, "merge"))
	}
	if err != nil {
		return Response{}, err
	}
	return ok(forge.JSON{"sha": c.Repo.Branch(pull.BaseRef), "merged": true, "message": "Pull Request successfully merged"})
}

func (c *call) mergeInBackground() (Response, error) {
	var input struct {
		mergeInput
		Action string `json:"merge_action"`
	}
	pull, err := c.pull(&input)
	if err != nil {
		return Response{}, err
	}
	if input.Action != "direct_merge" {
		return Response{}, fmt.Errorf("the simulator does not implement the merge_action %q", input.Action)
	}
	body := forge.JSON{"status": "pending", "details": forge.JSON{"message": "Merge request enqueued."}}
	return Response{Status: http.StatusAccepted, Body: body}, c.Repo.MergeInBackground(c.token, pull, input.SHA, cmp.Or(input.Method, "merge"))
}
