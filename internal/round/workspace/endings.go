package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

const lf, crlf = "\n", "\r\n"

// mendEndings rewrites the edited files whose line endings are not those to commit, and lists them.
func (w *Workspace) mendEndings(ctx context.Context, p Patch) (mended []string, err error) {
	// A file that has or had CRLF throughout shows it in any hunk.
	if !strings.Contains(p.Diff, crlf) {
		return nil, nil
	}
	var paths, oldPaths []string
	for _, e := range p.edits {
		paths, oldPaths = append(paths, e.path), append(oldPaths, e.oldPath)
	}
	before, beforeErr := w.Read(ctx, string(w.baseline), oldPaths)
	after, afterErr := w.Read(ctx, string(p.files), paths)
	declared, declaredErr := w.textAttributes(ctx, paths)
	if err := errors.Join(beforeErr, afterErr, declaredErr); err != nil {
		return nil, err
	}
	for _, e := range p.edits {
		content := declared[e.path].mend(before[e.oldPath], after[e.path], w.MayConvert(e.path))
		if info, ok := w.lstat(e.path); ok && info.Mode().IsRegular() && content != after[e.path] {
			mended = append(mended, e.path)
			err = errors.Join(err, replaceFile(w.root, e.path, content), w.root.Chmod(e.path, info.Mode().Perm()))
		}
	}
	return mended, err
}

// attributes are a path's text, eol and binary, in the words of git check-attr.
type attributes struct{ text, eol, binary string }

// textAttributes asks in a git directory of its own, where rawAttributes do not hide the repository's.
func (w *Workspace) textAttributes(ctx context.Context, paths []string) (map[string]attributes, error) {
	if len(paths) == 0 {
		return map[string]attributes{}, nil
	}
	output, err := w.run(ctx, invocation{
		args:  []string{"check-attr", "-z", "--cached", "--stdin", "text", "eol", "binary"},
		stdin: terminated(paths),
		env: []string{
			"GIT_DIR=" + filepath.Join(w.GitDir, plainGitDir),
			"GIT_INDEX_FILE=" + filepath.Join(w.GitDir, "index"),
			"GIT_OBJECT_DIRECTORY=" + filepath.Join(w.GitDir, "objects"),
		},
	})
	if err != nil {
		return nil, err
	}
	declared := map[string]attributes{}
	for answer := range slices.Chunk(records(output), 9) { // path, attribute and value, three times
		declared[answer[0]] = attributes{text: answer[2], eol: answer[5], binary: answer[8]}
	}
	return declared, nil
}

// mend gives an edited file the line endings that it had. A new file, or a conversion that was meant, is stored as git would.
func (a attributes) mend(before, after string, mayConvert bool) string {
	plain := strings.ReplaceAll(after, crlf, lf)
	lines, crlfLines := strings.Count(before, lf), strings.Count(before, crlf)
	switch {
	case a.binary == "set" || strings.Contains(before, "\x00") || strings.Contains(after, "\x00"):
		return after
	case mayConvert || lines == 0 || plain == strings.ReplaceAll(before, crlf, lf):
		if a.normalises(before, plain) {
			return plain
		}
	case crlfLines == 0:
		return plain
	case crlfLines == lines:
		return strings.ReplaceAll(plain, lf, crlf)
	}
	return after
}

// normalises reports whether git add would store a file with LF.
func (a attributes) normalises(before, plain string) bool {
	switch a.text {
	case "auto": // it spares what was committed with CRLF, and takes a lone CR for a sign of binary
		return !strings.Contains(before, crlf) && !strings.Contains(plain, "\r")
	case "unspecified":
		return a.eol == "lf" || a.eol == "crlf"
	default:
		return a.text == "set"
	}
}
