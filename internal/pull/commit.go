package pull

import "strings"

// Commit is a git commit id. One quoted from a review may be abbreviated.
type Commit string

const shortLength = 7

// Short is the id as people read it.
func (c Commit) Short() string {
	return string(c[:min(len(c), shortLength)])
}

// Names reports whether c is full, or an abbreviation of it.
func (c Commit) Names(full Commit) bool {
	return len(c) >= shortLength && strings.HasPrefix(string(full), string(c))
}

// Ref is a branch and the commit at its tip.
type Ref struct {
	Branch string
	Commit Commit
}
