package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// rules has the function that finds what breaks each rule. The short ones follow, and the others have files of their own.
var rules = map[task.Rule]func(Policy, Patch) []offence{
	task.ProtectedPath:   protectedPath,
	task.TestWeakened:    testWeakened,
	task.SupplyChain:     supplyChain,
	task.SpecialFile:     specialFile,
	task.TooLarge:        tooLarge,
	task.ConflictMarkers: conflictMarkers,
	task.Secret:          secret,
	task.WorkflowInvalid: workflowInvalid,
}

// tooLarge refuses more than a person would review.
func tooLarge(p Policy, patch Patch) []offence {
	var files, lines int
	for _, f := range patch {
		if !f.resolved || len(f.Added) > 0 {
			files++
		}
		lines += len(f.Added) + len(f.Removed)
	}
	var found []offence
	if files > p.MaxFiles {
		found = append(found, offencef("", "it changes %d files, and gate.maxFiles is %d", files, p.MaxFiles))
	}
	if lines > p.MaxLines {
		found = append(found, offencef("", "it changes %d lines, and gate.maxLines is %d", lines, p.MaxLines))
	}
	return found
}

// specialFile refuses what brings in content that the diff does not show.
func specialFile(_ Policy, patch Patch) []offence {
	const linkMode, submoduleMode = 0o120000, 0o160000 // git's
	var found []offence
	for _, f := range patch {
		switch {
		case f.Deleted:
		case f.Mode == linkMode:
			found = append(found, offencef(f.Path, "it is a symbolic link"))
		case f.Mode == submoduleMode:
			found = append(found, offencef(f.Path, "it is a submodule"))
		case f.Path == ".gitmodules":
			found = append(found, offencef(f.Path, "it says where submodules come from"))
		case slices.ContainsFunc(strings.Split(f.Path, "/"), isGitDirectory):
			found = append(found, offencef(f.Path, "it is inside a .git directory"))
		}
	}
	return found
}

// isGitDirectory knows the other names under which Windows opens it.
func isGitDirectory(name string) bool {
	name = strings.ToLower(strings.TrimRight(name, ". "))
	return name == ".git" || name == "git~1"
}

// conflictMarkers refuses an unfinished merge. A test's fixture can be waived, and a real conflict cannot.
func conflictMarkers(_ Policy, patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		i := slices.IndexFunc(f.Added, func(line Line) bool {
			// Elsewhere, a row of equals signs is a heading's underline.
			return isMarker(line.Text) || f.resolved && line.Text == "======="
		})
		if i >= 0 {
			detail := fmt.Sprintf("line %d is a conflict marker", f.Added[i].Number)
			found = append(found, offence{path: f.Path, detail: detail, unwaivable: f.resolved})
		}
	}
	return found
}

func isMarker(line string) bool {
	const length = 7
	// Git makes the markers of nested conflicts longer, and always labels those.
	// Unlabelled bars are an empty row of a table.
	mark, _, labelled := strings.Cut(line, " ")
	return (len(mark) == length && mark[0] != '|' || len(mark) >= length && labelled) &&
		strings.ContainsAny(mark[:1], "<|>") && strings.Trim(mark, mark[:1]) == ""
}
