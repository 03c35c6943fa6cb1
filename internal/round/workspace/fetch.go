package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// depths are tried in turn. The first is enough for most pull requests.
var depths = []string{"--depth=32", "--depth=256", "--depth=2048", "--unshallow"}

// Fetch brings the three branches, with enough history to reach the true merge base of head and base.
func (w *Workspace) Fetch(ctx context.Context, token string, head, base, trusted pull.Ref) error {
	specs := []string{refspec(head, headBranch), refspec(base, baseBranch)}
	if w.trusted = trusted != (pull.Ref{}); w.trusted {
		specs = append(specs, refspec(trusted, trustedBranch))
	}
	for _, depth := range depths {
		args := []string{
			"fetch", "--quiet", depth, "--update-head-ok", "--no-tags", "--no-write-fetch-head",
			"--no-auto-gc", "--no-recurse-submodules", "--", w.remote,
		}
		if _, err := w.online(ctx, token, append(args, specs...)...); err != nil {
			if failure, ok := errors.AsType[*gitError](err); ok && (failure.badToken() || failure.weakToken()) {
				err = fmt.Errorf("the input `github-token` needs `contents: read`: %w", err)
			}
			return fmt.Errorf("fetch %s: %w", head.Branch, err)
		}
		complete, err := w.readHistory(ctx)
		if err != nil {
			return err
		}
		if complete {
			break
		}
		specs = specs[:2] // the default branch needs no history
	}
	ids, err := w.git(ctx, "rev-parse", headBranch, baseBranch, headBranch+"^{tree}")
	if err != nil {
		return err
	}
	_, err = fmt.Sscan(ids, &w.Head, &w.Base, &w.HeadTree)
	w.related = w.related || len(w.Revisions) == 0
	return err
}

// refspec asks by commit where it can: that saves a round trip, and the branch may have moved.
func refspec(ref pull.Ref, local string) string {
	return "+" + cmp.Or(string(ref.Commit), "refs/heads/"+ref.Branch) + ":refs/heads/" + local
}

// readHistory reads the commits that only one side has. It reports whether enough was fetched to merge the two.
func (w *Workspace) readHistory(ctx context.Context) (complete bool, err error) {
	log, err := w.git(ctx, "log", "-z", "--boundary", "--left-right", "--format=%m%n%H%n%P%n%ct%n%s", headBranch+"..."+baseBranch, "--")
	if err != nil {
		return false, err
	}
	shallow, err := w.readGitFile("shallow")
	if err != nil {
		return false, err
	}
	cut := strings.Fields(shallow)
	w.Revisions, w.related, w.behind, complete = nil, false, false, true
	forks := 0
	for _, record := range records(log) {
		side, revision := parseRevision(record)
		switch side {
		case "-":
			w.related = true
			forks++
			continue
		case "<":
			w.Revisions = append(w.Revisions, revision)
		case ">":
			w.behind = true
		}
		complete = complete && !slices.Contains(cut, string(revision.Commit))
	}
	// Each merge base is among the forks, so one fork leaves nothing to ask.
	return complete && (forks < 2 || len(cut) == 0 || w.basesMeet(ctx, cut)), nil
}

// basesMeet reports whether the fetched history leads down to a single merge base.
// Where two branches have merged each other there are several, and git merges those first.
func (w *Workspace) basesMeet(ctx context.Context, cut []string) bool {
	for pair := []string{headBranch, baseBranch}; ; {
		bases, err := w.git(ctx, "merge-base", "--all", pair[0], pair[1])
		if pair = strings.Fields(bases); err != nil || len(pair) != 2 {
			return len(pair) == 1
		}
		apart, err := w.git(ctx, "rev-list", pair[0]+"..."+pair[1], "--")
		if err != nil || slices.ContainsFunc(cut, func(id string) bool { return strings.Contains(apart, id) }) {
			return false
		}
	}
}

func parseRevision(record string) (side string, r task.Revision) {
	var fields [5]string
	copy(fields[:], strings.SplitN(record, "\n", len(fields)))
	seconds, _ := strconv.ParseInt(fields[3], 10, 64) // a commit with no date is as old as can be
	r = task.Revision{Commit: pull.Commit(fields[1]), Time: time.Unix(seconds, 0), Subject: fields[4]}
	for parent := range strings.FieldsSeq(fields[2]) {
		r.Parents = append(r.Parents, pull.Commit(parent))
	}
	return fields[0], r
}

// readGitFile takes a missing file for an empty one.
func (w *Workspace) readGitFile(name string) (string, error) {
	content, err := os.ReadFile(filepath.Join(w.GitDir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(content), err
}
