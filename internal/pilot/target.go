package pilot

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
)

// Target is where an event tells us to look. It never says what to do there.
type Target struct {
	Subjects []Subject
	// Task is a request in words, to be made into an issue.
	Task    string
	Surveys []github.Filter
	// Unlimited lifts the limit on how many a sweep works on.
	Unlimited bool
	// Commit narrows the surveys to pull requests with this head.
	Commit     pull.Commit
	MergeGroup pull.Commit

	// Dispatcher named the pull request in a run that they started.
	Dispatcher pull.Actor
	// MayBeHanded is set for a dispatch like the watch job's, which starts nothing if our own account sent it.
	MayBeHanded bool
	// Unprivileged events run with a read-only token and no secrets.
	Unprivileged bool
}

// Subject is a pull request or an issue.
type Subject struct {
	Number int
	Issue  bool
}

// Naming is what the inputs of the step, or of a dispatch, name outright.
type Naming struct {
	PR    word `json:"pr"`
	Issue word `json:"issue"`
	Task  word `json:"task"`
}

// word is a string, which a payload may give as a number.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	var s string
	if json.Unmarshal(data, &s) != nil {
		s = string(data)
	}
	*w = word(strings.TrimSpace(s))
	return nil
}

// Name makes a Naming of three inputs.
func Name(pr, issue, task string) Naming { return Naming{word(pr), word(issue), word(task)} }

func (n Naming) locate(t *Target) (err error) {
	subject := Subject{Issue: n.Issue != ""}
	switch {
	case n.PR+n.Issue == "" && t.Dispatcher.Login != "":
		t.Task = string(n.Task)
		return nil
	case n.PR+n.Issue == "":
		return errors.New("`task` is taken only on workflow_dispatch and repository_dispatch, where a writer has asked for it")
	case n.Task != "" || n.PR != "" && n.Issue != "":
		return errors.New("give only one of `pr`, `issue` and `task`")
	}
	subject.Number, err = ParseNumber(string(n.PR + n.Issue))
	t.Subjects = []Subject{subject}
	return err
}

// ParseNumber reads a number as people type it: 412, #412 or an address.
func ParseNumber(s string) (int, error) {
	digits := strings.TrimPrefix(s, "#")
	for _, kind := range []string{"/pull/", "/issues/"} {
		if _, rest, isURL := strings.Cut(s, kind); isURL {
			digits = rest[:strings.IndexAny(rest+"/", "/#?")]
		}
	}
	number, err := strconv.Atoi(digits)
	if err != nil || number < 1 || number > math.MaxInt32 {
		return 0, fmt.Errorf("%.80q is not the number of a pull request or an issue; write it like 412", s)
	}
	return number, nil
}
