package gate

import (
	"path"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// A round's own diffs need none of this. It is for those that people hand to `inspect patch`.

var crlfHeader = lazy.Compile(`(?m)^(?:diff --git .*|@@ -[\d,]+ \+[\d,]+ @@.*)\r$`)

// withUnixEndings undoes a conversion of the whole diff, which shows in its headers.
func withUnixEndings(diff string) string {
	if strings.Contains(diff, "\r") && crlfHeader.In(diff) {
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
		if head, ok := strings.CutSuffix(b, a); ok && (head == "" || strings.HasSuffix(head, "/")) {
			return a
		}
	}
	return ""
}
