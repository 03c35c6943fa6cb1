package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
)

// ErrHeadMoved means that the branch is no longer where the commit was built on.
var ErrHeadMoved = errors.New("the branch has moved")

// PushRefusedError is the server's refusal, which trying again will not change.
type PushRefusedError struct {
	Reason string // in the server's words
	// Credential is true if the token was refused, and false if the commit was.
	Credential bool
}

func (e *PushRefusedError) Error() string { return "the push was refused: " + e.Reason }

// Push moves a ref from one commit to another. With no from it creates the ref, and with no to it deletes it.
// Since our commits descend from the head, the lease forces nothing: it only refuses a ref that was moved, even backwards.
func (w *Workspace) Push(ctx context.Context, token, ref string, from, to pull.Commit) error {
	report, err := w.online(ctx, token, "push", "--porcelain", "--no-verify",
		"--force-with-lease="+ref+":"+string(from), "--", w.remote, string(to)+":"+ref)
	if failure, ok := errors.AsType[*gitError](err); ok {
		return explainPush(report, failure)
	}
	return err
}

func explainPush(report string, failure *gitError) error {
	var rejection string
	var words []string
	for line := range strings.Lines(report) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 && fields[0] == "!" {
			rejection = fields[2]
		}
	}
	for line := range strings.Lines(failure.stderr) {
		if said, ok := strings.CutPrefix(line, "remote:"); ok {
			words = append(words, strings.Fields(said)...)
		}
	}
	said := strings.Join(words, " ")

	if reason, ok := strings.CutPrefix(rejection, "[remote rejected] "); ok {
		if containsAny(said+reason, "but expected", "incorrect old value", "reference already exists") {
			return ErrHeadMoved
		}
		return &PushRefusedError{Reason: strings.TrimSpace(said + " " + reason)}
	}
	switch {
	case strings.HasPrefix(rejection, "[rejected]"):
		return ErrHeadMoved
	case failure.badToken():
		return &PushRefusedError{Reason: "the token is wrong or has expired", Credential: true}
	case failure.weakToken():
		return &PushRefusedError{Reason: cmp.Or(said, "HTTP 403") + " (the token needs `contents: write`)", Credential: true}
	default:
		return fmt.Errorf("push: %w", failure)
	}
}
