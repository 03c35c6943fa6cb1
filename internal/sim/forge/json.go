package forge

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
)

// JSON is an object in the shape that the REST API and event payloads share.
type JSON = map[string]any

const repoID = 700_100_200

// Each renders every item. The result is never null.
func Each[T any](items []T, render func(T) JSON) []JSON {
	list := make([]JSON, len(items))
	for i, item := range items {
		list[i] = render(item)
	}
	return list
}

func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func (id Identity) with(parts ...JSON) JSON {
	object := JSON{"id": id.ID, "node_id": id.NodeID}
	for _, part := range parts {
		maps.Copy(object, part)
	}
	return object
}

// APIURL is the root of the REST API.
func (r *Repo) APIURL() string { return r.ServerURL + "/api/v3" }

// JSON renders the repository.
func (r *Repo) JSON() JSON { return r.repoJSON(Owner) }

func (r *Repo) repoJSON(owner string) JSON {
	full, id, kind := owner+"/"+Name, repoID, "Organization"
	if owner != Owner {
		id, kind = repoID+1, "User"
	}
	return JSON{
		"id": id, "name": Name, "full_name": full, "owner": JSON{"login": owner, "type": kind},
		"private": r.Private, "fork": owner != Owner, "default_branch": DefaultBranch, "url": r.APIURL() + "/repos/" + full,
		"html_url": r.ServerURL + "/" + full, "clone_url": r.ServerURL + "/" + full + ".git",
	}
}

// JSON renders the account.
func (a *Account) JSON() JSON {
	return a.with(JSON{"login": a.Login, "type": either(a.IsBot(), "Bot", "User")})
}

// JSON renders the label.
func (l *Label) JSON() JSON { return l.with(JSON{"name": l.Name, "color": "ededed"}) }

// JSON renders what all posts have.
func (p *Post) JSON() JSON {
	association := either(p.Author.Role == NoRole, "NONE", "CONTRIBUTOR") // It says nothing of write access.
	return p.with(JSON{
		"body": orNull(p.Body), "user": p.Author.JSON(), "author_association": association,
		"html_url": p.URL, "created_at": p.CreatedAt, "updated_at": p.UpdatedAt,
	})
}

// JSON renders the review.
func (r *Review) JSON() JSON {
	return r.with(r.Post.JSON(), JSON{"state": strings.ToLower(string(r.Verdict)), "commit_id": r.Commit, "submitted_at": r.CreatedAt})
}

// JSON renders the comment.
func (c *ThreadComment) JSON() JSON {
	return c.with(c.Post.JSON(), JSON{
		"path": c.Thread.Path, "original_line": c.Thread.OriginalLine, "diff_hunk": c.Thread.Hunk,
		"original_commit_id": c.Thread.Commit, "pull_request_review_id": c.Review.ID,
	})
}

func (i *Issue) commonJSON() JSON {
	return i.with(i.JSON(), JSON{
		"number": i.Number, "title": i.Title, "locked": i.Locked, "closed_at": orNull(i.ClosedAt),
		"state":  either(i.State == Open, "open", "closed"),
		"labels": Each(i.Labels, (*Label).JSON), "assignees": Each(i.Assignees, (*Account).JSON),
	})
}

// IssueJSON renders an issue, or a pull request as an issue.
func (r *Repo) IssueJSON(i *Issue) JSON {
	object := i.commonJSON()
	if i.Pull != nil {
		object["pull_request"] = JSON{"url": r.pullAPIURL(i.Pull), "html_url": i.URL, "merged_at": orNull(i.Pull.MergedAt)}
	}
	return object
}

func (r *Repo) pullAPIURL(p *Pull) string {
	return fmt.Sprintf("%s/repos/%s/pulls/%d", r.APIURL(), FullName, p.Number)
}

// HeadOwner is the login of whoever owns the repository that holds the head.
func (p *Pull) HeadOwner() string {
	if p.Fork != nil {
		return p.Fork.Login
	}
	return Owner
}

func (r *Repo) pullLinkJSON(p *Pull) JSON {
	side := func(owner, ref, sha string) JSON {
		return JSON{"label": owner + ":" + ref, "ref": ref, "sha": sha, "repo": r.repoJSON(owner)}
	}
	return JSON{
		"id": p.ID, "number": p.Number, "url": r.pullAPIURL(p),
		"head": side(p.HeadOwner(), p.HeadRef, p.Head), "base": side(Owner, p.BaseRef, p.Base),
	}
}

// PullJSON renders a pull request.
func (r *Repo) PullJSON(p *Pull) JSON {
	return p.with(p.commonJSON(), r.pullLinkJSON(p), JSON{
		"draft": p.Draft, "merged": p.State == Merged, "merged_at": orNull(p.MergedAt), "mergeable": nil,
		"requested_reviewers": Each(p.Requested, (*Account).JSON),
	})
}

// JSON renders the status.
func (s *Status) JSON() JSON {
	return s.with(JSON{
		"context": s.Context, "state": s.State, "description": orNull(s.Description), "target_url": orNull(s.TargetURL),
		"creator": s.Creator.JSON(), "created_at": s.At, "updated_at": s.At,
	})
}

// statusPayload lists ten of the branches that end at the commit. GitHub would list those that have gone beyond it too.
func (r *Repo) statusPayload(s *Status) JSON {
	commit := JSON{"sha": s.Commit}
	names := Filter(r.Branches(), func(name string) bool { return r.Branch(name) == s.Commit })
	branches := Each(names[:min(len(names), 10)], func(name string) JSON { return JSON{"name": name, "commit": commit} })
	return s.with(s.JSON(), JSON{"sha": s.Commit, "name": FullName, "commit": commit, "branches": branches})
}

// suiteJSON lists the pull requests that share the suite's branch or commit, but none from a fork.
func (r *Repo) suiteJSON(s *Suite) JSON {
	pulls := Filter(r.OpenPulls(), func(p *Pull) bool {
		return p.Fork == nil && (s.Run == nil || !s.Run.Fork) && (p.Head == s.Commit || p.HeadRef == s.Branch)
	})
	return s.with(JSON{
		"head_sha": s.Commit, "head_branch": s.Branch, "app": JSON{"id": s.App.ID, "slug": s.App.Slug()},
		"status": s.Outcome().Status(), "conclusion": orNull(s.Outcome().Conclusion()),
		"pull_requests": Each(pulls, r.pullLinkJSON), "created_at": s.CreatedAt, "updated_at": s.UpdatedAt,
	})
}

// RunJSON renders a workflow run.
func (r *Repo) RunJSON(run *Run) JSON {
	object := r.suiteJSON(run.Suite)
	delete(object, "app")
	maps.Copy(object, run.with(JSON{
		"name": run.Workflow.Name, "path": run.Workflow.Path, "workflow_id": run.Workflow.ID, "event": run.Event,
		"run_attempt": run.Attempt, "run_started_at": run.Suite.CreatedAt, "html_url": run.URL,
		"check_suite_id": run.Suite.ID, "actor": run.Actor.JSON(), "repository": r.JSON(),
	}))
	return object
}

// JSON renders the workflow.
func (w *Workflow) JSON() JSON {
	return w.with(JSON{"name": w.Name, "path": w.Path, "state": "active"})
}

func (r *Repo) pushJSON(push Push) JSON {
	object := JSON{
		"ref": "refs/heads/" + push.Branch, "before": cmp.Or(push.Before, NoCommit), "after": cmp.Or(push.After, NoCommit),
		"created": push.Before == "", "deleted": push.After == "", "forced": r.isForced(push),
		"pusher": JSON{"name": push.By.Login}, "head_commit": nil,
	}
	if push.After != "" {
		c := r.Git.Commit(push.After)
		author := JSON{"name": c.Author.Name, "email": c.Author.Email}
		object["head_commit"] = JSON{"id": c.ID, "tree_id": c.Tree, "message": c.Message, "author": author}
	}
	return object
}
