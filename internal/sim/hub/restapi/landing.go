package restapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func (c *call) mergePull() (Response, error) {
	var input struct {
		SHA    string
		Method string `json:"merge_method"`
	}
	issue, err := c.issue("pull_number", &input)
	if err != nil {
		return Response{}, err
	}
	if issue.Pull == nil {
		return Response{}, forge.ErrNotFound
	}
	if err := c.Repo.MergeChecked(c.token, issue.Pull, input.SHA, cmp.Or(input.Method, "merge")); err != nil {
		return Response{}, err
	}
	return ok(forge.JSON{"sha": c.Repo.Branch(issue.Pull.BaseRef), "merged": true, "message": "Pull Request successfully merged"})
}

func (c *call) createCommit() (Response, error) {
	var input struct {
		Message, Tree string
		Parents       []string
	}
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	id, signed, err := c.Repo.CreateCommit(c.token, input.Tree, strings.TrimSuffix(input.Message, "\n"), input.Parents)
	if err != nil {
		return Response{}, err
	}
	return created(forge.JSON{"sha": id, "tree": forge.JSON{"sha": input.Tree}, "verification": forge.JSON{"verified": signed}})
}

func (c *call) createIssue() (Response, error) {
	var input struct {
		Title, Body string
		Labels      []string
	}
	if err := cmp.Or(c.decode(&input), c.token.Need(forge.Write, forge.Issues)); err != nil {
		return Response{}, err
	}
	issue := c.Repo.OpenIssue(c.token, input.Title, input.Body)
	for _, name := range input.Labels {
		if err := c.Repo.AddLabel(c.token, issue, name); err != nil {
			return Response{}, err
		}
	}
	return created(c.Repo.IssueJSON(issue))
}

func (c *call) updateIssue() (Response, error) {
	var input struct {
		State  string
		Reason string `json:"state_reason"`
	}
	issue, err := c.issue("issue_number", &input)
	if err = cmp.Or(err, c.token.Need(forge.Write, forge.Issues)); err != nil {
		return Response{}, err
	}
	if input.State != "closed" {
		return Response{}, fmt.Errorf("the simulator does not implement setting the state %q", input.State)
	}
	if issue.State == forge.Open {
		c.Repo.CloseIssue(c.token, issue)
	}
	return ok(c.Repo.IssueJSON(issue))
}

// listIssues gives the open ones, newest first. As on GitHub, pull requests are among them.
func (c *call) listIssues() (Response, error) {
	labels := strings.FieldsFunc(c.query("labels"), func(r rune) bool { return r == ',' })
	issues := forge.Filter(c.Repo.Issues, func(i *forge.Issue) bool {
		return i.State == forge.Open && !slices.ContainsFunc(labels, func(name string) bool { return !i.HasLabel(name) })
	})
	slices.Reverse(issues)
	issues, header := page(c, issues, 30)
	response, err := ok(forge.Each(issues, c.Repo.IssueJSON))
	response.Header = header
	return response, err
}
