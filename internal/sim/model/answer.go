package model

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const answerTool = "StructuredOutput"

// Answer ends a run with structured output. An item that no verdict selects is left unanswered.
type Answer struct {
	Summary  string
	Verdicts []Verdict

	// Description is that of an issue's pull request.
	Description string

	// These are for a review. Claude Code rejects them in any other answer.
	Score    int
	Problems []Problem
	Question string
}

// Problem is a review's own finding.
type Problem struct {
	Place
	Severity string `json:"severity"` // high, if empty
	Text     string `json:"text"`
}

// Verdict answers the items of the prompt that it selects.
type Verdict struct {
	// About selects items by their "about". Verdicts with the same About take
	// one item each, and the last takes the rest. Empty selects all that remain.
	About       string `json:"-"`
	Outcome     string `json:"outcome"`
	Explanation string `json:"explanation"`
	// Evidence, if nil, is the item's own place, else line 1 of the first file
	// that the conversation wrote. For an issue it is the first line that changed there.
	Evidence []Place `json:"evidence"`
	// Commit, for already_fixed in a review, is the newest of the new commits unless it is set.
	Commit string `json:"commit,omitempty"`
	Test   string `json:"test,omitempty"`
}

// Place is a line of a file.
type Place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// Item is one thing that the prompt wants answered.
type Item struct{ ID, Kind, About string }

func (t Answer) String() string { return "answer " + t.Summary }

func (t Answer) play(c *conversation, r Request) reply {
	type identified struct {
		ID string `json:"id"`
		Verdict
	}
	items := r.Items()
	chosen, err := t.assign(items)
	if err != nil {
		return failure(err.Error())
	}
	verdicts := []identified{}
	for _, item := range items {
		if v, ok := chosen[item]; ok {
			if v.Evidence == nil {
				v.Evidence = item.evidence(c.firstChange)
			}
			if v.Outcome == "already_fixed" && v.Commit == "" {
				v.Commit = r.newestCommit()
			}
			verdicts = append(verdicts, identified{item.ID, v})
		}
	}
	c.unfinished = func(r Request) reply {
		if r.latest.IsError {
			return failure("the scripted answer was rejected: " + r.latest.Text)
		}
		return nil
	}
	output := t.extras(items)
	output["summary"], output["verdicts"] = cmp.Or(t.Summary, "Address the review"), verdicts
	return use(answerTool, output)
}

// extras are the fields that only some kinds of round take.
func (t Answer) extras(items []Item) object {
	output := object{}
	if t.Description != "" || slices.ContainsFunc(items, func(item Item) bool { return item.Kind == "issue" }) {
		output["description"] = t.Description
	}
	if t.Score != 0 {
		output["score"] = t.Score
	}
	if t.Question != "" {
		output["question"] = t.Question
	}
	if problems := slices.Clone(t.Problems); len(problems) > 0 {
		for i, p := range problems {
			problems[i].Severity = cmp.Or(p.Severity, "high")
		}
		output["problems"] = problems
	}
	return output
}

func (t Answer) assign(items []Item) (map[Item]Verdict, error) {
	// Verdicts that name their item choose first, wherever they stand.
	verdicts := slices.Clone(t.Verdicts)
	slices.SortStableFunc(verdicts, func(a, b Verdict) int { return strings.Compare(b.About, a.About) })

	chosen := map[Item]Verdict{}
	for i, v := range verdicts {
		takesOne := i+1 < len(verdicts) && verdicts[i+1].About == v.About
		before := len(chosen)
		for _, item := range items {
			if _, taken := chosen[item]; taken || (v.About != "" && v.About != item.About) {
				continue
			}
			chosen[item] = v
			if takesOne {
				break
			}
		}
		if len(chosen) == before {
			return nil, fmt.Errorf("the scripted verdict %s about %q matches no item; the prompt has %v", v.Outcome, v.About, items)
		}
	}
	return chosen, nil
}

func (item Item) evidence(firstChange Place) []Place {
	if colon := strings.LastIndex(item.About, ":"); colon > 0 && item.Kind == "finding" {
		if line, err := strconv.Atoi(item.About[colon+1:]); err == nil {
			return []Place{{item.About[:colon], line}}
		}
	}
	// A login has no dot or slash, so a finding with one is about a whole file.
	if item.Kind == "conflict" || (item.Kind == "finding" && strings.ContainsAny(item.About, "./")) {
		return []Place{{item.About, 1}}
	}
	switch {
	case firstChange.Path == "":
		return []Place{}
	case item.Kind == "issue":
		return []Place{firstChange}
	default:
		return []Place{{firstChange.Path, 1}}
	}
}

// newestCommit is the latest of those that a review was asked to judge, if it was.
func (r Request) newestCommit() string {
	_, commits, _ := strings.Cut(r.UserText(), "<data is=\"new commits, newest first\">\n")
	id, _, _ := strings.Cut(commits, " ")
	return id
}

// Items lists what the conversation's prompts have asked about, each once.
func (r Request) Items() []Item {
	opening := regexp.MustCompile(`(?m)^<item id="([^"]*)" kind="([^"]*)" about="([^"]*)"`)
	var items []Item
	for _, m := range opening.FindAllStringSubmatch(r.UserText(), -1) {
		item := Item{ID: html.UnescapeString(m[1]), Kind: m[2], About: html.UnescapeString(m[3])}
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}
