package restapi

import (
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

// comment returns the comment that the path names, and decodes the body into input.
func (c *call) comment(input any) (*forge.Comment, error) {
	comment := c.Repo.CommentByID(c.id("comment_id"))
	if comment == nil {
		return nil, forge.ErrNotFound
	}
	return comment, c.decode(input)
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

func (c *call) updateComment() (Response, error) {
	var input struct{ Body string }
	comment, err := c.comment(&input)
	if err != nil {
		return Response{}, err
	}
	if err := c.Repo.EditComment(c.token, comment, input.Body); err != nil {
		return Response{}, err
	}
	return ok(comment.JSON())
}

func (c *call) react() (Response, error) {
	var input struct{ Content string }
	comment, err := c.comment(&input)
	if err != nil {
		return Response{}, err
	}
	before := len(comment.Reactions)
	reaction, err := c.Repo.React(c.token, &comment.Post, forge.ReactionContents[input.Content])
	if err != nil {
		return Response{}, err
	}
	body := forge.JSON{"id": reaction.ID, "node_id": reaction.NodeID, "content": input.Content, "user": reaction.By.JSON()}
	if len(comment.Reactions) == before {
		return ok(body)
	}
	return created(body)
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

func (c *call) requestReviewers() (Response, error) {
	var input struct{ Reviewers []string }
	issue, err := c.issue("pull_number", &input)
	if err != nil {
		return Response{}, err
	}
	if issue.Pull == nil {
		return Response{}, forge.ErrNotFound
	}
	if err := c.Repo.RequestReviews(c.token, issue.Pull, input.Reviewers, false); err != nil {
		return Response{}, err
	}
	return created(c.Repo.PullJSON(issue.Pull))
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
