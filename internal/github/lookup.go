package github

import (
	"context"
	"fmt"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// Item is what a number stands for.
type Item struct {
	ID     pull.NodeID
	Issue  bool
	Closed bool
}

// Lookup tells a pull request from an issue.
func (c *Client) Lookup(ctx context.Context, number int) (Item, error) {
	type node struct {
		ID     pull.NodeID
		Closed bool
	}
	var q struct {
		Repository struct {
			Item struct {
				Type  string `graphql:"__typename"`
				Issue node   `graphql:"... on Issue"`
				Pull  node   `graphql:"... on PullRequest"`
			} `graphql:"issueOrPullRequest(number: $number)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.repositoryVariables(variables{"number": githubv4.Int(number)}))
	found := q.Repository.Item // a field of the same name fills both fragments
	return Item{ID: found.Pull.ID, Issue: found.Type == "Issue", Closed: found.Pull.Closed},
		during(fmt.Sprintf("find %s#%d", c.opts.Repository, number), err)
}

// Folder reads the files in a folder of the default branch, by their paths.
func (c *Client) Folder(ctx context.Context, dir string) (map[string]string, error) {
	var q struct {
		Repository struct {
			Object struct {
				Tree struct {
					Entries []struct {
						Name   string
						Object struct {
							Blob struct{ Text string } `graphql:"... on Blob"`
						}
					}
				} `graphql:"... on Tree"`
			} `graphql:"object(expression: $folder)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.repositoryVariables(variables{"folder": githubv4.String("HEAD:" + dir)}))
	files := map[string]string{}
	for _, entry := range q.Repository.Object.Tree.Entries {
		files[dir+"/"+entry.Name] = entry.Object.Blob.Text
	}
	return files, during("read "+dir+" of "+c.opts.Repository, err)
}
