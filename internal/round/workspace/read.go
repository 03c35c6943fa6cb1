package workspace

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Read returns those of the paths that are files in a tree or commit. Links within it are followed.
func (w *Workspace) Read(ctx context.Context, from string, paths []string) (map[string]string, error) {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		return !isPlain(path)
	})
	files := map[string]string{}
	if len(paths) == 0 {
		return files, nil
	}
	var names strings.Builder
	for _, path := range paths {
		names.WriteString(from + ":" + path + "\n")
	}
	output, err := w.run(ctx, invocation{
		args:  []string{"cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"},
		stdin: names.String(),
	})
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		var header string
		header, output, _ = strings.Cut(output, "\n")
		kind, length, _ := strings.Cut(header, " ")
		size, err := strconv.Atoi(length)
		if err != nil || size >= len(output) {
			continue // it is missing, and only the header says so
		}
		if kind == "blob" {
			files[path] = output[:size]
		}
		output = output[size+1:]
	}
	return files, nil
}

// isPlain reports whether git can be asked about a path, one to a line, without failing altogether.
func isPlain(path string) bool {
	return !strings.ContainsAny(path, "\n\r\x00") && !slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool {
		return name == "" || name == "." || name == ".."
	})
}

// ReadTrusted is Read from the default branch.
func (w *Workspace) ReadTrusted(ctx context.Context, paths []string) (map[string]string, error) {
	if !w.trusted {
		return map[string]string{}, nil
	}
	return w.Read(ctx, trustedBranch, paths)
}

// ListTrusted lists the files of the default branch.
func (w *Workspace) ListTrusted(ctx context.Context) ([]string, error) {
	if !w.trusted {
		return nil, nil
	}
	return w.list(ctx, trustedBranch)
}

func (w *Workspace) list(ctx context.Context, tree string) ([]string, error) {
	names, err := w.git(ctx, "ls-tree", "-r", "-z", "--name-only", tree)
	return records(names), err
}

// Unlike keeps those of the files that have no file of their type beside them in the head.
func (w *Workspace) Unlike(ctx context.Context, files []string) ([]string, error) {
	if len(files) == 0 {
		return nil, nil
	}
	kind := func(file string) string { return path.Dir(file) + "/*" + path.Ext(file) }
	names, err := w.list(ctx, string(w.HeadTree))
	known := map[string]bool{}
	for _, name := range names {
		known[kind(name)] = path.Ext(name) != ""
	}
	return slices.DeleteFunc(files, func(file string) bool { return known[kind(file)] }), err
}

// ChangedFiles lists the paths that the pull request changes.
func (w *Workspace) ChangedFiles(ctx context.Context) ([]string, error) {
	if !w.related {
		return nil, nil
	}
	names, err := w.git(ctx, "diff", "-z", "--name-only", "--no-renames", baseBranch+"..."+headBranch, "--")
	return records(names), err
}
