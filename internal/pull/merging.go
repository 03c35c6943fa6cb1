package pull

// MergeMethod is one of GitHub's ways to merge.
type MergeMethod string

// The merge methods.
const (
	Squash      MergeMethod = "squash"
	MergeCommit MergeMethod = "merge"
	Rebase      MergeMethod = "rebase"
)

// MergeMethods lists them all, in the order in which we prefer them.
func MergeMethods() []MergeMethod { return []MergeMethod{Squash, MergeCommit, Rebase} }

// Merging is how the pull request could be merged.
type Merging struct {
	Methods []MergeMethod // those that the repository allows
	Queue   bool
	// Stacked is set when merging it would merge other pull requests below it.
	Stacked bool
}
