package github

import (
	"cmp"
	"context"
	"fmt"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
)

type commitID struct {
	Oid pull.Commit
}

type refNode struct {
	Name   string
	Target commitID
}

func (n refNode) value() pull.Ref { return pull.Ref{Branch: n.Name, Commit: n.Target.Oid} }

type fileNode struct {
	Blob struct {
		Text        string
		IsBinary    bool
		IsTruncated bool
	} `graphql:"... on Blob"`
}

// reading selects from the repository, together with what every snapshot says of it. It takes readingVariables.
type reading[S any] struct {
	Viewer     struct{ Login string }
	Repository struct {
		ID               pull.NodeID
		NameWithOwner    string
		URL              string
		DefaultBranchRef refNode
		Config           fileNode `graphql:"config: object(expression: $config)"`
		Selected         S        `graphql:"... on Repository"`
	} `graphql:"repository(owner: $owner, name: $name)"`
}

func (c *Client) readingVariables(vars variables) variables {
	vars["config"] = githubv4.String("HEAD:" + cmp.Or(c.opts.Config, config.Path))
	return c.repositoryVariables(vars)
}

func (r *reading[S]) repository() pull.Repository {
	n, file := &r.Repository, r.Repository.Config.Blob
	return pull.Repository{
		ID: n.ID, Name: n.NameWithOwner, URL: n.URL, Viewer: pull.ParseActor(r.Viewer.Login), Default: n.DefaultBranchRef.value(),
		Config: file.Text, ConfigUnread: file.IsBinary || file.IsTruncated,
	}
}

// Repository reads the repository alone.
func (c *Client) Repository(ctx context.Context) (pull.Repository, error) {
	var q reading[struct{ ID pull.NodeID }] // GraphQL takes no empty selection
	err := c.query(ctx, &q, c.readingVariables(variables{}))
	return q.repository(), during("read "+c.opts.Repository, err)
}

// CanWrite reports whether a person has write access. A comment's author association does not tell.
func (c *Client) CanWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := c.reads.Repositories.GetPermissionLevel(ctx, c.owner, c.name, login)
	if Is(err, NotFound) {
		return false, nil
	}
	return level.GetPermission() == "admin" || level.GetPermission() == "write", during("ask whether "+login+" may write", err)
}

// Item is what a number stands for.
type Item struct {
	ID     pull.NodeID
	Issue  bool
	Closed bool
	Labels []string
}

// Lookup tells a pull request from an issue.
func (c *Client) Lookup(ctx context.Context, number int) (Item, error) {
	type itemNode struct {
		ID     pull.NodeID
		Closed bool
		Labels struct{ Nodes []labelNode } `graphql:"labels(first: 100)"`
	}
	var q inRepository[struct {
		Item struct {
			Typename string   `graphql:"__typename"`
			Issue    itemNode `graphql:"... on Issue"`
			Pull     itemNode `graphql:"... on PullRequest"`
		} `graphql:"issueOrPullRequest(number: $number)"`
	}]
	err := c.query(ctx, &q, c.repositoryVariables(variables{"number": githubv4.Int(number)}))
	found := q.Repository.Item // a field of the same name fills both fragments
	return Item{ID: found.Pull.ID, Issue: found.Typename == "Issue", Closed: found.Pull.Closed, Labels: values(found.Pull.Labels.Nodes)},
		during(fmt.Sprintf("find %s#%d", c.opts.Repository, number), err)
}

// HasLabel reports whether the repository has a label.
func (c *Client) HasLabel(ctx context.Context, name string) (bool, error) {
	var q inRepository[struct {
		Label labelNode `graphql:"label(name: $label)"`
	}]
	err := c.query(ctx, &q, c.repositoryVariables(variables{"label": githubv4.String(name)}))
	return q.Repository.Label.Name != "", during("look for the label "+name, err)
}

// HasFile reports whether the default branch has a file.
func (c *Client) HasFile(ctx context.Context, file string) (bool, error) {
	var q inRepository[struct {
		Object struct{ Oid string } `graphql:"object(expression: $file)"`
	}]
	err := c.query(ctx, &q, c.repositoryVariables(variables{"file": githubv4.String("HEAD:" + file)}))
	return q.Repository.Object.Oid != "", during("look for "+file, err)
}

// Folder reads the files in a folder of the default branch, by their paths.
func (c *Client) Folder(ctx context.Context, dir string) (map[string]string, error) {
	var q inRepository[struct {
		Object struct {
			Tree struct {
				Entries []struct {
					Name   string
					Object fileNode
				}
			} `graphql:"... on Tree"`
		} `graphql:"object(expression: $folder)"`
	}]
	err := c.query(ctx, &q, c.repositoryVariables(variables{"folder": githubv4.String("HEAD:" + dir)}))
	files := map[string]string{}
	for _, entry := range q.Repository.Object.Tree.Entries {
		files[dir+"/"+entry.Name] = entry.Object.Blob.Text
	}
	return files, during("read "+dir+" of "+c.opts.Repository, err)
}
