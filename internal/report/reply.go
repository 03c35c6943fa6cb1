package report

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

const maxQuote = 100

// Reply answers a finding in its thread.
func Reply(repo pull.Repository, a state.Answer) text.Safe {
	var ask text.Safe
	switch {
	case a.Verdict.Outcome == task.Ask:
		ask = text.F("Reply here, and the next round will act on it.")
	case a.Escalate:
		ask = text.F("This one is serious if it is right, so a person should decide: resolve the thread to agree, or reply.")
	}
	return text.F("%s\n%s", state.ReplyMarker(a), paragraphs(answer(repo, a), ask))
}

// ReplyAll answers findings that have no thread.
func ReplyAll(repo pull.Repository, step policy.ReplyAll) text.Safe {
	parts := make([]text.Safe, len(step.Answers))
	for i, f := range step.Findings {
		gist, _, _ := strings.Cut(strings.TrimSpace(f.Text()), "\n")
		parts[i] = text.F("> %s: %s\n\n%s", source(f), text.Cut(strings.Trim(gist, "*# "), maxQuote), answer(repo, step.Answers[i]))
	}
	return text.F("%s\n%s", state.ReplyMarker(step.Answers...), paragraphs(parts...))
}

func source(f finding.Item) text.Safe {
	who := text.Link(text.Line(f.Author.String()), f.URL)
	if f.At.Path == "" {
		return who
	}
	return text.F("%s on %s", who, text.Code(f.At.String()))
}

func answer(repo pull.Repository, a state.Answer) text.Safe {
	v := a.Verdict
	var lead text.Safe
	switch v.Outcome {
	case task.Fixed:
		lead = text.F("**Fixed in %s.**", a.Commit.Short())
	case task.AlreadyFixed:
		lead = text.F("**Already fixed in %s.**", v.Commit.Short())
	case task.Declined:
		lead = text.F("**Declined.**")
	default:
		lead = text.F("**Needs a decision.**")
	}
	said := text.F("%s %s", lead, v.Explanation)
	if strings.Contains(strings.TrimSpace(v.Explanation), "\n") {
		// Blocks were defused as blocks, so they must start on a line of their own.
		said = paragraphs(lead, text.Markdown(v.Explanation))
	}
	return paragraphs(said, proof(repo, a))
}

// proof is what a reader can check, and exactly what we checked ourselves.
func proof(repo pull.Repository, a state.Answer) text.Safe {
	var parts []text.Safe
	var places []text.Safe
	for _, at := range a.Verdict.Evidence {
		places = append(places, text.Link(text.Code(at.String()), permalink(repo, a.Commit, at)))
	}
	if a.Earlier != "" {
		places = append(places, text.Link(text.F("the earlier answer"), a.Earlier))
	}
	if len(places) > 0 {
		parts = append(parts, text.F("See %s.", text.Join(places, ", ")))
	}
	if a.Verdict.Outcome == task.Fixed {
		if a.Verdict.Test != "" {
			parts = append(parts, regression(a.Verdict.Test))
		}
		parts = append(parts, verification(a.QA))
	}
	return text.Join(parts, " ")
}

func regression(test string) text.Safe {
	return text.F("%s fails without the fix and passes with it.", command(test))
}

func verification(qa task.QA) text.Safe {
	switch {
	case qa.Passed:
		return text.F("%s passed.", command(qa.Command))
	case qa.Command == "":
		return text.F("Not verified locally: no `qa` command is set or was detected.")
	default:
		return text.F("Not verified locally: %s fails without this change too.", command(qa.Command))
	}
}

func command(script string) text.Safe {
	return text.Code(text.Cut(strings.ReplaceAll(strings.TrimSpace(script), "\n", "; "), maxQuote))
}

func permalink(repo pull.Repository, commit pull.Commit, at pull.Location) string {
	link := fmt.Sprintf("%s/blob/%s/%s", repo.URL, commit, (&url.URL{Path: at.Path}).EscapedPath())
	if at.Line > 0 {
		link += fmt.Sprintf("#L%d", at.Line)
	}
	return link
}
