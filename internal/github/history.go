package github

import (
	"context"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// History is how a repository has been used of late.
type History struct {
	Private bool
	Pulls   []PastPull // the oldest first
}

// PastPull is a pull request, open or not.
type PastPull struct {
	Opened  time.Time
	Base    string
	Commits int
	// Remarks counts its reviews and comments, and Speakers has the authors of the first of them.
	Remarks  int
	Speakers []pull.Actor
}

// History reads the latest 50 pull requests.
func (c *Client) History(ctx context.Context) (History, error) {
	type remarks struct {
		TotalCount int
		Nodes      []struct{ Author actorNode }
	}
	var q inRepository[struct {
		IsPrivate    bool
		PullRequests struct {
			Nodes []struct {
				CreatedAt   time.Time
				BaseRefName string
				Commits     struct{ TotalCount int } `graphql:"commits(first: 1)"`
				Reviews     remarks                  `graphql:"reviews(first: 20)"`
				Comments    remarks                  `graphql:"comments(first: 20)"`
			}
		} `graphql:"pullRequests(last: 50)"`
	}]
	err := c.query(ctx, &q, c.repositoryVariables(variables{}))
	history := History{Private: q.Repository.IsPrivate}
	for _, n := range q.Repository.PullRequests.Nodes {
		past := PastPull{Opened: n.CreatedAt, Base: n.BaseRefName, Commits: n.Commits.TotalCount, Remarks: n.Reviews.TotalCount + n.Comments.TotalCount}
		for _, remark := range append(n.Reviews.Nodes, n.Comments.Nodes...) {
			past.Speakers = append(past.Speakers, remark.Author.value())
		}
		history.Pulls = append(history.Pulls, past)
	}
	return history, during("read the latest pull requests", err)
}
