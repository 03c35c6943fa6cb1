package report

import (
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

const maxTitle = 200

// PullRequest is the title and description of an issue's pull request. Its closing keyword is the only one.
func PullRequest(issue int, open policy.OpenPull) (title, description text.Safe) {
	verified := verification(open.QA)
	if open.Draft.Test != "" {
		verified = text.F("%s %s", regression(open.Draft.Test), verified)
	}
	body := paragraphs(text.Markdown(open.Draft.Description), text.F("**Checked by pr-autopilot:** %s", verified), text.F("Closes #%d", issue))
	return text.Plain(text.Cut(open.Title, maxTitle)), text.F("%s\n%s", state.OriginMarker(open.Labeller), body)
}

// TaskIssue is the issue that stands for a request in one sentence.
func TaskIssue(request string) (title, body text.Safe) {
	first, _, _ := strings.Cut(request, "\n")
	return text.Plain(text.Cut(strings.TrimSpace(first), maxTitle/2)), text.Markdown(request)
}
