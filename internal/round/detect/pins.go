package detect

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// bookkeeping is about the whole file or the tool that wrote it, and pins no package.
	bookkeeping = regexp.MustCompile(`(?m)^(#|content-hash |lock-version |lockfileVersion:|\w+Checksum:).*|^BUNDLED WITH\s+\S+|upload[-_]time = "[^"]*"`)
	// A word is Bundler's "name (version)", or whatever stands between punctuation.
	word            = regexp.MustCompile(`[\w.-]+ \([^)\n]*\)|[^\s"',()\[\]{}]+`)
	versionOrDigest = regexp.MustCompile(`\d\.\d|[\w+/]{40}|^sha\d+-`)
)

// LostPins lists the versions and digests that a pull request brought into a lock file, and that its regenerated form lacks.
// It compares words, since a line that holds a list rightly changes when both sides add to it.
func LostPins(lockFile, ancestor, head, regenerated string) []string {
	if path.Base(lockFile) == "go.sum" {
		return nil // go.mod picks the versions
	}
	old, kept := pins(ancestor), pins(regenerated)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(pins(head))), func(pin string) bool { return old[pin] || kept[pin] })
}

func pins(content string) map[string]bool {
	found := map[string]bool{}
	for _, w := range word.FindAllString(bookkeeping.ReplaceAllString(content, ""), -1) {
		if versionOrDigest.MatchString(w) {
			found[strings.TrimSuffix(w, ":")] = true
		}
	}
	return found
}
