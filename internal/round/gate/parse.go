package gate

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const maxBinarySize = 100 << 20

// Parse reads a unified diff: git's, a plain one, or mails that hold them. An empty text is an empty patch.
func Parse(diff string) (Patch, error) {
	diff = withGitPrefixes(withUnixEndings(strings.TrimPrefix(diff, "\ufeff")))
	files, _, err := gitdiff.Parse(strings.NewReader(diff))
	if err != nil {
		return nil, fmt.Errorf("read the patch: %w", err)
	}
	if len(files) == 0 && strings.TrimSpace(diff) != "" {
		return nil, errors.New("this is no unified diff; make one with `git diff --no-color` or `diff -u`")
	}
	var patch Patch
	names := plainNames(diff)
	for _, parsed := range files {
		if parsed.OldOIDPrefix == "" && !parsed.IsRename && !parsed.IsCopy {
			parsed.OldName, parsed.NewName = names.inRepository(parsed.OldName), names.inRepository(parsed.NewName)
		}
		f, err := newFile(parsed)
		if err != nil {
			return nil, err
		}
		patch = append(patch, f)
	}
	return patch, nil
}

func newFile(parsed *gitdiff.File) (f File, err error) {
	f = File{Path: parsed.NewName, OldPath: parsed.OldName, Deleted: parsed.IsDelete, Mode: parsed.NewMode}
	if f.Deleted {
		f.Path = f.OldPath
	} else if f.Mode == 0 {
		f.Mode = parsed.OldMode
	}
	if parsed.BinaryFragment != nil {
		if f.Binary, err = io.ReadAll(io.LimitReader(parsed.BinaryFragment.Data(), maxBinarySize)); err != nil {
			return File{}, fmt.Errorf("read the patch to %s: %w", f.Path, err)
		}
	}
	for _, fragment := range parsed.TextFragments {
		f.addFragment(fragment)
	}
	f.whole = len(f.passages) == 1 && (parsed.IsNew || parsed.IsDelete)
	return f, nil
}

func (f *File) addFragment(fragment *gitdiff.TextFragment) {
	before, after := int(fragment.OldPosition), int(fragment.NewPosition)
	last := after + max(0, int(fragment.NewLines)-1)
	f.Hunks = append(f.Hunks, Hunk{First: after, Last: last, Changed: min(last, after+int(fragment.LeadingContext))})
	part := passage{heading: fragment.Comment}
	for _, line := range fragment.Lines {
		text := strings.TrimRight(line.Line, "\r\n")
		if line.Old() {
			part.before = append(part.before, row{Line{before, text}, !line.New()})
			if !line.New() {
				f.Removed = append(f.Removed, Line{before, text})
			}
			before++
		}
		if line.New() {
			part.after = append(part.after, row{Line{after, text}, !line.Old()})
			if !line.Old() {
				f.Added = append(f.Added, Line{after, text})
			}
			after++
		}
	}
	f.passages = append(f.passages, part)
}

var crlfHeader = lazily(`(?m)^(?:diff --git .*|@@ -[\d,]+ \+[\d,]+ @@.*)\r$`)

// withUnixEndings undoes a conversion of the whole diff, which shows in its headers.
func withUnixEndings(diff string) string {
	if strings.Contains(diff, "\r") && crlfHeader.in(diff) {
		return strings.ReplaceAll(diff, "\r\n", "\n")
	}
	return diff
}

// withGitPrefixes restores what `git diff --no-prefix` leaves out, without which a path would lose its first folder.
func withGitPrefixes(diff string) string {
	var b strings.Builder
	bare := false // in the header of a file that has no prefixes
	for line := range strings.Lines(diff) {
		names, isHeader := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "diff --git ")
		switch half := len(names) / 2; {
		case isHeader:
			if bare = len(names)%2 == 1 && names[:half] == names[half+1:]; bare {
				line = "diff --git a/" + names[:half] + " b/" + names[:half] + "\n"
			}
		case !bare, strings.HasSuffix(line, " /dev/null\n"):
		case strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "+++ "):
			line = line[:4] + "a/" + line[4:]
		case strings.HasPrefix(line, "@@"):
			bare = false
		}
		b.WriteString(line)
	}
	return b.String()
}

// headerNames maps the names in a plain diff's headers to paths in the repository.
type headerNames map[string]string

func (n headerNames) inRepository(name string) string {
	if inside, ok := n[name]; ok {
		return inside
	}
	return name
}

// plainNames drops the two folders that a plain diff compares, which are what its pairs of names differ in.
func plainNames(diff string) headerNames {
	var headers []string
	roots, last := []string{"a/", "b/"}, ""
	for line := range strings.Lines(diff) {
		if strings.HasPrefix(last, "--- ") && strings.HasPrefix(line, "+++ ") {
			from, _, _ := strings.Cut(strings.TrimSpace(last[4:]), "\t")
			to, _, _ := strings.Cut(strings.TrimSpace(line[4:]), "\t")
			headers = append(headers, from, to)
			if shared := sharedTail(from, to); shared != "" && from != to && len(roots) == 2 {
				roots = []string{strings.TrimSuffix(from, shared), strings.TrimSuffix(to, shared), "a/", "b/"}
			}
		}
		last = line
	}
	names := headerNames{}
	for _, name := range headers {
		names[name] = path.Clean(name)
		for _, root := range roots {
			if inside, ok := strings.CutPrefix(name, root); ok && root != "" {
				names[name] = path.Clean(inside)
				break
			}
		}
	}
	return names
}

// sharedTail is the longest run of whole names with which both paths end.
func sharedTail(a, b string) string {
	for more := true; more; _, a, more = strings.Cut(a, "/") {
		if strings.HasSuffix("/"+b, "/"+a) {
			return a
		}
	}
	return ""
}
