package restapi

import (
	"cmp"
	"errors"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

const (
	maxComparedFiles = 300
	maxComparedPage  = 250
)

// contents is how the tests under act read the workflow that init has installed.
func (c *call) contents() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Contents); err != nil {
		return Response{}, err
	}
	if !strings.Contains(c.request.Header.Get("Accept"), ".raw") {
		return Response{}, errors.New("the simulator implements only the raw contents of a file")
	}
	text, found := c.Repo.Git.File(cmp.Or(c.query("ref"), forge.DefaultBranch), c.path("path"))
	if !found {
		return Response{}, forge.ErrNotFound
	}
	return ok(text)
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

func (c *call) compare() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Contents); err != nil {
		return Response{}, err
	}
	git := c.Repo.Git
	baseName, headName, _ := strings.Cut(c.path("basehead"), "...")
	base, hasBase := git.Resolve(baseName)
	head, hasHead := git.Resolve(headName)
	if !hasBase || !hasHead || git.MergeBase(base, head) == "" {
		return Response{}, forge.ErrNotFound
	}
	mergeBase, ahead := git.MergeBase(base, head), git.Range(base, head)
	commits, header := page(c, ahead, maxComparedPage)
	files := git.Files(mergeBase, head)
	commitJSON := func(id string) forge.JSON { return forge.JSON{"sha": id} }
	return paged(forge.JSON{
		"ahead_by": len(ahead), "behind_by": len(git.Range(head, base)), "commits": forge.Each(commits, commitJSON),
		"merge_base_commit": commitJSON(mergeBase), "files": forge.Each(files[:min(len(files), maxComparedFiles)], fileJSON),
	}, header)
}

func fileJSON(file *gitdiff.File) forge.JSON {
	object := forge.JSON{"filename": cmp.Or(file.NewName, file.OldName)}
	if file.IsRename {
		object["previous_filename"] = file.OldName
	}
	return object
}
