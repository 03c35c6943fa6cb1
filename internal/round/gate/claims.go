package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// Claim is a verdict as the agent gave it.
type Claim struct {
	ID string `json:"id"`
	task.Verdict
}

// Facts are what claims are checked against.
type Facts struct {
	Patch Patch
	// Files holds the cited files that exist, as they would be committed.
	Files     map[string]string
	Revisions []task.Revision
	Merging   bool
}

// Judge returns the verdicts that hold, by item, and tells the agent what is wrong with the rest.
// A verdict's Test is still only a claim: it takes a run to check it.
func (f Facts) Judge(items []task.Item, claims []Claim) (verdicts map[string]task.Verdict, problems []string) {
	byID := map[string][]task.Verdict{}
	for _, c := range claims {
		byID[c.ID] = append(byID[c.ID], c.Verdict)
		if !slices.ContainsFunc(items, func(item task.Item) bool { return item.ID == c.ID }) {
			problems = append(problems, fmt.Sprintf("There is no item %.40q.", c.ID))
		}
	}
	verdicts = map[string]task.Verdict{}
	for _, item := range items {
		given := byID[item.ID]
		if len(given) != 1 {
			problems = append(problems, fmt.Sprintf("%s needs exactly one verdict, and has %d.", item.ID, len(given)))
		} else if verdict, err := f.check(item, given[0]); err != nil {
			problems = append(problems, fmt.Sprintf("%s is %.20q, but %v.", item.ID, given[0].Outcome, err))
		} else {
			verdicts[item.ID] = verdict
		}
	}
	return verdicts, problems
}

// check keeps only what it could confirm of a claim.
func (f Facts) check(item task.Item, claim task.Verdict) (v task.Verdict, err error) {
	v = task.Verdict{Outcome: claim.Outcome, Explanation: strings.TrimSpace(claim.Explanation)}
	switch {
	case v.Explanation == "":
		err = errors.New("it has no explanation")
	case claim.Outcome == task.Ask:
		v.Evidence = f.existing(claim.Evidence)
	case item.Conflict != nil && claim.Outcome != task.Fixed:
		err = errors.New("a conflict is either fixed or ask")
	case item.Conflict != nil: // to keep one side can take no edit at all
		v.Evidence = f.existing(claim.Evidence)
	case claim.Outcome == task.Fixed:
		v.Test = strings.TrimSpace(claim.Test)
		v.Evidence, err = f.checkFixed(item, claim.Evidence)
	case claim.Outcome == task.Declined:
		v.Evidence, err = f.checkDeclined(item, claim.Evidence)
	case claim.Outcome == task.AlreadyFixed && item.Finding != nil:
		v.Evidence = f.existing(claim.Evidence)
		v.Commit, err = f.checkAlreadyFixed(*item.Finding, claim.Commit)
	case claim.Outcome == task.AlreadyFixed && !f.Merging:
		err = errors.New("the check failed on the newest commit")
	case claim.Outcome != task.AlreadyFixed:
		err = errors.New("the outcomes are fixed, declined, already_fixed and ask")
	}
	return v, err
}

func (f Facts) checkFixed(item task.Item, cited []pull.Location) ([]pull.Location, error) {
	if len(f.Patch) == 0 {
		return nil, errors.New("no file has changed (ignored files do not count)")
	}
	if len(cited) == 0 && item.Finding != nil {
		cited = []pull.Location{item.Finding.At}
	}
	var evidence []pull.Location
	for _, at := range cited {
		if at, ok := f.Patch.locate(at); ok {
			evidence = append(evidence, at)
		}
	}
	if len(evidence) == 0 {
		return nil, fmt.Errorf("its evidence cites no line that you changed; the changes are at %s", f.Patch.places())
	}
	return evidence, nil
}

// locate finds the hunk that a place is in. A whole file stands for its first change.
func (p Patch) locate(at pull.Location) (pull.Location, bool) {
	for _, f := range p {
		if !slices.Contains(f.Paths(), at.Path) {
			continue
		}
		if f.Deleted || len(f.Hunks) == 0 {
			return pull.Location{Path: f.Path}, true
		}
		if at.Line == 0 {
			at.Line = f.Hunks[0].Changed
		}
		inHunk := slices.ContainsFunc(f.Hunks, func(h Hunk) bool { return h.First <= at.Line && at.Line <= h.Last })
		return pull.Location{Path: f.Path, Line: at.Line}, inHunk
	}
	return at, false
}

func (p Patch) places() string {
	const most = 20
	var places []string
	for _, f := range p {
		if len(f.Hunks) == 0 {
			places = append(places, f.Path)
		}
		for _, h := range f.Hunks {
			places = append(places, pull.Location{Path: f.Path, Line: h.Changed}.String())
		}
	}
	if len(places) > most {
		places = append(places[:most], "and more")
	}
	return strings.Join(places, ", ")
}

func (f Facts) checkDeclined(item task.Item, cited []pull.Location) ([]pull.Location, error) {
	// A check can fail for a reason that is in no file.
	if len(cited) == 0 && item.Finding != nil {
		return nil, errors.New("it cites no lines that show why")
	}
	for _, at := range cited {
		if !f.exists(at) {
			return nil, fmt.Errorf("it cites %.200s, which does not exist", at)
		}
	}
	return cited, nil
}

func (f Facts) exists(at pull.Location) bool {
	content, ok := f.Files[at.Path]
	return ok && at.Line >= 0 && at.Line <= len(splitLines(content))
}

func (f Facts) existing(cited []pull.Location) []pull.Location {
	var kept []pull.Location
	for _, at := range cited {
		if f.exists(at) {
			kept = append(kept, at)
		}
	}
	return kept
}
