package gate

import "slices"

// NeedsWhole lists the changed files that a few lines of context do not explain: workflows, manifests, scripts and settings.
func (p Patch) NeedsWhole() []string {
	var paths []string
	for _, f := range p {
		saysHowToCheck := scripts.In(f.Path) || len(settingsOf(f.Path)) > 0 || isLinterConfig(f.Path)
		if !f.whole && !f.Deleted && (isWorkflow(f.Path) || isLockFile(f.Path) || manifestOf(f.Path) != nil || saysHowToCheck) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// WithWhole returns the patch with all of each given file for context. The files are as the patch leaves them.
func (p Patch) WithWhole(files map[string]string) Patch {
	p = slices.Clone(p)
	for i, f := range p {
		if content, ok := files[f.Path]; ok && !f.whole {
			p[i].widen(splitLines(content))
		}
	}
	return p
}

// widen makes one passage of the file. What it was follows from what it is and from the change.
func (f *File) widen(lines []Line) {
	var part passage
	added, removed := f.Added, f.Removed
	takeRemoved := func() {
		for len(removed) > 0 && removed[0].Number == len(part.before)+1 {
			part.before, removed = append(part.before, row{removed[0], true}), removed[1:]
		}
	}
	for _, line := range lines {
		takeRemoved()
		isAdded := len(added) > 0 && added[0] == line
		if part.after = append(part.after, row{line, isAdded}); isAdded {
			added = added[1:]
		} else {
			part.before = append(part.before, row{Line{len(part.before) + 1, line.Text}, false})
		}
	}
	// If the change is not to these lines, its own context is all that can be trusted.
	if takeRemoved(); len(added)+len(removed) == 0 {
		f.passages, f.whole = []passage{part}, true
	}
}

// Resolved returns the patch with a conflicted file judged by what it now holds: only lines
// that are in none of its parents are the agent's, whether or not the diff shows them.
func (p Patch) Resolved(path, content string, parents ...string) Patch {
	p = slices.Clone(p)
	i := slices.IndexFunc(p, func(f File) bool { return f.Path == path })
	if i < 0 {
		i, p = len(p), append(p, File{Path: path, OldPath: path})
	}
	inherited := map[string]bool{}
	for _, parent := range parents {
		for _, line := range splitLines(parent) {
			inherited[line.Text] = true
		}
	}
	f := &p[i]
	f.resolved, f.parents, f.Removed = true, parents, nil
	f.Added = slices.DeleteFunc(splitLines(content), func(line Line) bool { return inherited[line.Text] })
	f.widen(splitLines(content))
	return p
}

// earlier lists the texts that the patch starts from, as far as it shows them.
func (f File) earlier() [][]row {
	var texts [][]row
	for _, part := range f.passages {
		texts = append(texts, part.before)
	}
	for _, parent := range f.parents {
		var rows []row
		for _, line := range splitLines(parent) {
			rows = append(rows, row{Line: line})
		}
		texts = append(texts, rows)
	}
	return texts
}
