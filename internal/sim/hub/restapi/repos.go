package restapi

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

const (
	maxInlineContent = 1 << 20
	maxComparedFiles = 300
	maxComparedPage  = 250
)

func (c *call) getRepo() (Response, error) { return ok(c.Repo.JSON()) }

// getBranch shows the checks that classic protection requires to anyone who can read, and nothing of rulesets.
func (c *call) getBranch() (Response, error) {
	name := c.path("branch")
	tip := c.Repo.Branch(name)
	if tip == "" {
		return Response{}, forge.ErrNotFound
	}
	rules, protected := c.Repo.Rules[name]
	checks := forge.JSON{"enforcement_level": "off", "contexts": []string{}}
	if rules.Classic && len(rules.Checks) > 0 {
		checks = forge.JSON{"enforcement_level": "non_admins", "contexts": rules.Checks}
	}
	return ok(forge.JSON{
		"name": name, "commit": forge.JSON{"sha": tip}, "protected": protected,
		"protection": forge.JSON{"enabled": rules.Classic, "required_status_checks": checks},
	})
}

func (c *call) getUser() (Response, error) {
	if c.token.Kind != forge.PersonalToken {
		return Response{}, forge.Forbidden("Resource not accessible by integration")
	}
	return ok(c.token.JSON())
}

func (c *call) permission() (Response, error) {
	account := c.Repo.Account(c.path("username"))
	if account == nil || account.IsDeleted() {
		return Response{}, &forge.Refusal{Status: http.StatusNotFound, Message: c.path("username") + " is not a user"}
	}
	role := account.Role
	if role == forge.NoRole && !c.Repo.Private && !account.IsBot() {
		role = forge.Read
	}
	legacy := map[forge.Role]forge.Role{forge.NoRole: "none", forge.Triage: forge.Read, forge.Maintain: forge.Write}
	return ok(forge.JSON{"permission": cmp.Or(legacy[role], role), "role_name": role, "user": account.JSON()})
}

func (c *call) createStatus() (Response, error) {
	var input struct {
		State, Context, Description string
		TargetURL                   string `json:"target_url"`
	}
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	status := &forge.Status{
		Commit: c.path("sha"), Context: cmp.Or(input.Context, "default"),
		State: input.State, Description: input.Description, TargetURL: input.TargetURL,
	}
	if err := c.Repo.SetStatus(c.token, status); err != nil {
		return Response{}, err
	}
	return created(status.JSON())
}

func (c *call) contents() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Contents); err != nil {
		return Response{}, err
	}
	name := c.path("path")
	file, found := c.Repo.Git.Object(cmp.Or(c.query("ref"), forge.DefaultBranch) + ":" + name)
	switch {
	case !found:
		return Response{}, forge.ErrNotFound
	case file.Type != "blob":
		return Response{}, fmt.Errorf("the simulator does not implement the contents of a folder, such as %q", name)
	case strings.Contains(c.request.Header.Get("Accept"), ".raw"):
		return ok(file.Data)
	}
	encoding, content := "none", ""
	if len(file.Data) <= maxInlineContent {
		encoding, content = "base64", base64.StdEncoding.EncodeToString([]byte(file.Data))
	}
	return ok(forge.JSON{
		"type": "file", "name": path.Base(name), "path": name, "sha": file.ID, "size": len(file.Data),
		"encoding": encoding, "content": content,
	})
}

func (c *call) compare() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Contents); err != nil {
		return Response{}, err
	}
	baseName, headName, _ := strings.Cut(c.path("basehead"), "...")
	base, hasBase := c.Repo.Revision(baseName)
	head, hasHead := c.Repo.Revision(headName)
	if !hasBase || !hasHead || c.Repo.Git.MergeBase(base, head) == "" {
		return Response{}, forge.ErrNotFound
	}
	comparison, mergeBase := c.Repo.Compare(base, head), c.Repo.Git.MergeBase(base, head)
	commits, header := page(c, comparison.Ahead, maxComparedPage)
	if strings.HasSuffix(c.request.Header.Get("Accept"), ".diff") {
		return ok(c.Repo.Git.Diff(mergeBase, head))
	}
	files := c.Repo.Git.Files(mergeBase, head)
	return Response{Status: http.StatusOK, Header: header, Body: forge.JSON{
		"status": comparison.Status(), "ahead_by": len(comparison.Ahead), "behind_by": len(comparison.Behind),
		"total_commits": len(comparison.Ahead), "commits": forge.Each(commits, c.commitJSON),
		"base_commit": c.commitJSON(base), "merge_base_commit": c.commitJSON(mergeBase),
		"files": forge.Each(files[:min(len(files), maxComparedFiles)], fileJSON),
	}}, nil
}

func (c *call) commitJSON(id string) forge.JSON {
	commit := c.Repo.Git.Commit(id)
	link := func(id string) forge.JSON { return forge.JSON{"sha": id} }
	return forge.JSON{"sha": id, "parents": forge.Each(commit.Parents, link), "commit": forge.JSON{
		"message": commit.Message, "tree": link(commit.Tree),
		"author": forge.SignatureJSON(commit.Author), "committer": forge.SignatureJSON(commit.Committer),
	}}
}

func fileJSON(file *gitdiff.File) forge.JSON {
	var patch strings.Builder
	var added, deleted int64
	for _, fragment := range file.TextFragments {
		patch.WriteString(fragment.String())
		added, deleted = added+fragment.LinesAdded, deleted+fragment.LinesDeleted
	}
	object := forge.JSON{
		"filename": cmp.Or(file.NewName, file.OldName), "status": "modified", "patch": patch.String(),
		"additions": added, "deletions": deleted, "changes": added + deleted,
	}
	switch {
	case file.IsNew:
		object["status"] = "added"
	case file.IsDelete:
		object["status"] = "removed"
	case file.IsRename:
		object["status"], object["previous_filename"] = "renamed", file.OldName
	}
	return object
}
