package gate

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const (
	maxBinarySize = 100 << 20
	// maxPath is Linux's limit. Rules match a path again for each of its hunks.
	maxPath = 4096
)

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
	if max(len(parsed.OldName), len(parsed.NewName)) > maxPath {
		return File{}, fmt.Errorf("read the patch: a path is longer than %d bytes", maxPath)
	}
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
