package gitrepo

import (
	"strings"
	"time"
)

// Resolve returns the id of the commit that rev names.
func (r *Repo) Resolve(rev string) (string, bool) {
	object, ok := r.Object(rev + "^{commit}")
	return object.ID, ok
}

// A Signature says who wrote or committed something, and when.
type Signature struct {
	Name, Email string
	When        time.Time
}

// A Commit is a parsed commit.
type Commit struct {
	ID, Tree          string
	Parents           []string
	Author, Committer Signature
	Message           string
}

// Subject returns the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return subject
}

// Commit returns the commit with the given id.
func (r *Repo) Commit(id string) Commit {
	out := r.ask("show", "--no-patch", "--format=%T%n%P%n%an%n%ae%n%aI%n%cn%n%ce%n%cI%n%B", id)
	lines := strings.SplitN(out, "\n", 9)
	if len(lines) < 9 {
		return Commit{ID: id}
	}
	signature := func(lines []string) Signature {
		when, _ := time.Parse(time.RFC3339, lines[2])
		return Signature{Name: lines[0], Email: lines[1], When: when}
	}
	return Commit{
		ID:        id,
		Tree:      lines[0],
		Parents:   strings.Fields(lines[1]),
		Author:    signature(lines[2:]),
		Committer: signature(lines[5:]),
		Message:   strings.TrimRight(lines[8], "\n"),
	}
}

// Range lists the commits that head has and base lacks, oldest first.
func (r *Repo) Range(base, head string) []string {
	return strings.Fields(r.ask("rev-list", "--reverse", "--topo-order", head, "^"+base))
}

// MergeBase returns the best common ancestor of two commits, or "".
func (r *Repo) MergeBase(a, b string) string {
	return strings.TrimSpace(r.ask("merge-base", a, b))
}

// Contains reports whether commit is tip or one of its ancestors.
func (r *Repo) Contains(tip, commit string) bool { return r.MergeBase(tip, commit) == commit }

// Merge returns the tree that merging two commits gives, unless they conflict.
func (r *Repo) Merge(a, b string) (tree string, clean bool) {
	tree = strings.TrimSpace(r.ask("merge-tree", "--write-tree", "--no-messages", a, b))
	return tree, tree != ""
}

// File returns the contents of the file at path in a commit.
func (r *Repo) File(commit, path string) (string, bool) {
	object, _ := r.Object(commit + ":" + path)
	if object.Type != "blob" {
		return "", false
	}
	return object.Data, true
}

// Names lists what is directly in a tree.
func (r *Repo) Names(tree string) []string {
	return strings.FieldsFunc(r.run(nil, "ls-tree", "-z", "--name-only", tree), func(c rune) bool { return c == 0 })
}
