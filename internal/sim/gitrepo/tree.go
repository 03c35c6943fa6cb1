package gitrepo

import "strings"

// Names lists what is directly in a tree.
func (r *Repo) Names(tree string) []string {
	return strings.FieldsFunc(r.run(nil, "ls-tree", "-z", "--name-only", tree), func(c rune) bool { return c == 0 })
}
