package graphapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

const (
	maxBlobText = 512 << 10
	maxHeadline = 70
)

func (v view) gitObject(a *args) any {
	found, ok := v.repo.Git.Object(cmp.Or(a.String("oid"), a.String("expression")))
	switch {
	case !ok:
		return nil
	case found.Type == "commit":
		return v.commit(found.ID)
	case found.Type == "blob":
		return blob(found)
	case found.Type == "tree":
		return v.folder(found.ID)
	}
	return fmt.Errorf("the simulator does not implement git objects of the type %s", found.Type)
}

func blob(b gitrepo.Object) *object {
	binary := strings.Contains(b.Data[:min(len(b.Data), 8000)], "\x00")
	var text any
	if !binary {
		text = b.Data[:min(len(b.Data), maxBlobText)]
	}
	return graph.New("Blob", fields{
		"oid":         b.ID,
		"text":        text,
		"byteSize":    len(b.Data),
		"isBinary":    binary,
		"isTruncated": len(b.Data) > maxBlobText,
	})
}

func tree(id string) *object { return graph.New("Tree", fields{"oid": id}) }

// commit asks git only for the fields that need it, as most queries want no more than the id.
func (v view) commit(id string) *object {
	read := func() gitrepo.Commit { return v.repo.Git.Commit(id) }
	return graph.New("Commit", fields{
		"id":                     commitID + id,
		"oid":                    id,
		"abbreviatedOid":         id[:7],
		"url":                    v.repo.URL() + "/commit/" + id,
		"message":                func() any { return read().Message },
		"messageHeadline":        func() any { return headline(read().Subject()) },
		"authoredDate":           func() any { return read().Author.When },
		"committedDate":          func() any { return read().Committer.When },
		"author":                 func() any { return v.gitActor(read().Author) },
		"committer":              func() any { return v.gitActor(read().Committer) },
		"tree":                   func() any { return tree(read().Tree) },
		"parents":                func(a *args) any { return graph.Page(a, read().Parents, v.commit) },
		"statusCheckRollup":      v.guarded(forge.Checks, graph.Lazy(v.rollup, id)),
		"checkSuites":            func(a *args) any { return v.suites(a, id) },
		"associatedPullRequests": func(a *args) any { return ordered(a, v.pullsWith(id), v.pull) },
	})
}

func headline(subject string) string {
	if letters := []rune(subject); len(letters) > maxHeadline {
		return string(letters[:maxHeadline-1]) + "…"
	}
	return subject
}

func (v view) gitActor(s gitrepo.Signature) *object {
	return graph.New("", fields{
		"name":  s.Name,
		"email": s.Email,
		"date":  s.When,
		"user":  v.user(v.repo.AccountByEmail(s.Email)),
	})
}

// pullsWith misses pull requests from forks, as GitHub can.
func (v view) pullsWith(commit string) []*forge.Pull {
	return forge.Filter(v.repo.Pulls(), func(p *forge.Pull) bool {
		return p.Fork == nil && p.State != forge.Closed && slices.Contains(v.repo.Commits(p), commit)
	})
}
