package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// Git's modes for what is not a file.
const (
	linkMode      = 0o120000
	submoduleMode = 0o160000
)

// specialFile refuses what brings in content that the diff does not show.
func specialFile(_ Policy, patch Patch) []Violation {
	var found []Violation
	for _, f := range patch {
		var detail string
		switch {
		case f.Deleted:
			continue
		case f.Mode == linkMode:
			detail = "it is a symbolic link"
		case f.Mode == submoduleMode:
			detail = "it is a submodule"
		case f.Path == ".gitmodules":
			detail = "it says where submodules come from"
		case slices.ContainsFunc(strings.Split(f.Path, "/"), isGitDirectory):
			detail = "it is inside a .git directory"
		default:
			continue
		}
		found = append(found, Violation{Rule: task.SpecialFile, Path: f.Path, Detail: detail})
	}
	return found
}

// isGitDirectory knows the other names under which Windows opens it.
func isGitDirectory(name string) bool {
	name = strings.ToLower(strings.TrimRight(name, ". "))
	return name == ".git" || name == "git~1"
}
