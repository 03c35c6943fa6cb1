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

const maxBlobText = 512 << 10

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
		"isBinary":    binary,
		"isTruncated": len(b.Data) > maxBlobText,
	})
}

// folder is a tree with its entries.
func (v view) folder(id string) *object {
	entry := func(name string) *object {
		return graph.New("", fields{"name": name, "object": func() any {
			switch found, _ := v.repo.Git.Object(id + ":" + name); found.Type {
			case "blob":
				return blob(found)
			case "tree":
				return v.folder(found.ID)
			default:
				return nil // a submodule's commit is in another repository
			}
		}})
	}
	return graph.New("Tree", fields{"oid": id, "entries": func() any {
		entries := []*object{}
		for _, name := range v.repo.Git.Names(id) {
			entries = append(entries, entry(name))
		}
		return entries
	}})
}

// commit asks git only for the fields that need it, as most queries want no more than the id.
func (v view) commit(id string) *object {
	read := func() gitrepo.Commit { return v.repo.Git.Commit(id) }
	return graph.New("Commit", fields{
		"id":                     commitID + id,
		"oid":                    id,
		"message":                func() any { return read().Message },
		"committedDate":          func() any { return read().Committer.When },
		"author":                 func() any { return gitActor(read().Author) },
		"committer":              func() any { return gitActor(read().Committer) },
		"statusCheckRollup":      v.guarded(forge.Checks, graph.Lazy(v.rollup, id)),
		"checkSuites":            func(a *args) any { return v.suites(a, id) },
		"associatedPullRequests": func(a *args) any { return graph.Page(a, v.pullsWith(id), v.pull) },
	})
}

func gitActor(s gitrepo.Signature) *object {
	return graph.New("", fields{"name": s.Name, "email": s.Email})
}

// pullsWith misses pull requests from forks, as GitHub can. A commit on the default branch lists no open one.
func (v view) pullsWith(commit string) []*forge.Pull {
	landed := v.repo.Git.Contains(v.repo.Branch(forge.DefaultBranch), commit)
	return forge.Filter(v.repo.Pulls(), func(p *forge.Pull) bool {
		listed := p.State == forge.Merged || p.State == forge.Open && !landed
		return listed && p.Fork == nil && slices.Contains(v.repo.Commits(p), commit)
	})
}
