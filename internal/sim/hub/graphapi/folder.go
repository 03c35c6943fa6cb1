package graphapi

import "github.com/org/pr-autopilot/internal/sim/graph"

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
