package workflow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rhysd/actionlint"
)

// Literal escapes a name for workflow_run or a branch filter, whose entries are patterns.
func Literal(name string) string {
	name = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "+", `\+`, "[", `\[`, "]", `\]`).Replace(name)
	if strings.HasPrefix(name, "!") {
		return `\` + name
	}
	return name
}

// Matches reports whether a filter lets a name through. Of the entries that fit, the last decides, and one with ! refuses.
func Matches(filter []string, name string) bool {
	for _, entry := range slices.Backward(filter) {
		entry, refuses := strings.CutPrefix(entry, "!")
		if fits, _ := regexp.MatchString(asRegexp(entry), name); fits { // one that is malformed fits nothing
			return !refuses
		}
	}
	return false
}

// asRegexp has little to do: in a filter, ? + and [] mean what they do in a regular expression, and not in a glob.
func asRegexp(entry string) string {
	pairs := []string{"**", ".*", "*", "[^/]*"}
	for c := range strings.SplitSeq(`\*?+[]!`, "") {
		pairs = append(pairs, `\`+c, regexp.QuoteMeta(c))
	}
	for c := range strings.SplitSeq(`\.(){}|^$`, "") {
		pairs = append(pairs, c, regexp.QuoteMeta(c))
	}
	return "(?s)^" + strings.NewReplacer(pairs...).Replace(entry) + "$"
}

// Values are the texts of a list.
func Values(list []*actionlint.String) []string {
	values := make([]string, len(list))
	for i, s := range list {
		values[i] = s.Value
	}
	return values
}

// HearsPush reports whether a push trigger fires for a branch.
func HearsPush(push *actionlint.WebhookEvent, branch string) bool {
	switch {
	case !push.Branches.IsEmpty():
		return Matches(Values(push.Branches.Values), branch)
	case !push.BranchesIgnore.IsEmpty():
		return !Matches(Values(push.BranchesIgnore.Values), branch)
	default:
		return push.Tags.IsEmpty() && push.TagsIgnore.IsEmpty()
	}
}
