package restapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// issue returns the issue or pull request that a path parameter names, and decodes the body into input.
func (c *call) issue(parameter string, input any) (*forge.Issue, error) {
	issue := c.Repo.IssueByNumber(int(c.id(parameter)))
	if issue == nil {
		return nil, forge.ErrNotFound
	}
	return issue, c.decode(input)
}

// listIssues gives the open ones, newest first. As on GitHub, pull requests are among them.
func (c *call) listIssues() (Response, error) {
	labels := strings.FieldsFunc(c.query("labels"), func(r rune) bool { return r == ',' })
	issues := forge.Filter(c.Repo.Issues, func(i *forge.Issue) bool {
		return i.State == forge.Open && !slices.ContainsFunc(labels, func(name string) bool { return !i.HasLabel(name) })
	})
	slices.Reverse(issues)
	issues, header := page(c, issues, 30)
	return paged(forge.Each(issues, c.Repo.IssueJSON), header)
}

func (c *call) createIssue() (Response, error) {
	var input struct {
		Title, Body string
		Labels      []string
	}
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	issue, err := c.Repo.FileIssue(c.token, input.Title, input.Body)
	if err != nil {
		return Response{}, err
	}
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

func (c *call) createComment() (Response, error) {
	var input struct{ Body string }
	issue, err := c.issue("issue_number", &input)
	if err != nil {
		return Response{}, err
	}
	comment, err := c.Repo.AddComment(c.token, issue, input.Body)
	if err != nil {
		return Response{}, err
	}
	return created(comment.JSON())
}

func (c *call) addLabels() (Response, error) {
	var input struct{ Labels []string }
	issue, err := c.issue("issue_number", &input)
	if err != nil {
		return Response{}, err
	}
	for _, name := range input.Labels {
		if err := c.Repo.AddLabel(c.token, issue, name); err != nil {
			return Response{}, err
		}
	}
	return ok(forge.Each(issue.Labels, (*forge.Label).JSON))
}

func (c *call) removeLabel() (Response, error) {
	issue, err := c.issue("issue_number", &struct{}{})
	if err != nil {
		return Response{}, err
	}
	if err := c.Repo.RemoveLabel(c.token, issue, c.path("name")); err != nil {
		return Response{}, err
	}
	return ok(forge.Each(issue.Labels, (*forge.Label).JSON))
}
