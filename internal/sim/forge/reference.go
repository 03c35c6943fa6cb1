package forge

import (
	"regexp"
	"slices"
	"strconv"
)

var mention = regexp.MustCompile(`(?i)(?:\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +|\B)#(\d+)\b`)

// crossReference notes a pull request on the timeline of each issue that its description mentions.
func (r *Repo) crossReference(by *Token, p *Pull) {
	for _, match := range mention.FindAllStringSubmatch(p.Body, -1) {
		number, _ := strconv.Atoi(match[2])
		issue := r.IssueByNumber(number)
		if issue != nil && !slices.ContainsFunc(issue.Timeline, func(item *TimelineItem) bool { return item.Source == p }) {
			r.record(issue, by, &TimelineItem{Type: "CrossReferencedEvent", Source: p})
		}
	}
}

// Closes reports whether merging the pull request closes an issue. A closing keyword counts only towards the default branch.
func (p *Pull) Closes(issue *Issue) bool {
	return p.BaseRef == DefaultBranch && slices.ContainsFunc(mention.FindAllStringSubmatch(p.Body, -1), func(match []string) bool {
		return match[1] != "" && match[2] == strconv.Itoa(issue.Number)
	})
}
