package graphapi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// onPull adapts a mutation that only a pull request can take.
func onPull(mutate func(*forge.Pull, *args) error) func(*forge.Issue, *args) (fields, error) {
	return func(issue *forge.Issue, input *args) (fields, error) {
		if issue.Pull == nil {
			return nil, unknownNode(issue.NodeID)
		}
		return fields{}, mutate(issue.Pull, input)
	}
}

func (v view) addReview(p *forge.Pull, input *args) error {
	review := forge.Submission{Verdict: forge.Commented, Commit: cmp.Or(input.String("commitOID"), p.Head), Body: input.String("body")}
	if event := input.String("event"); event != "COMMENT" {
		return fmt.Errorf("the simulator does not implement a review with the event %q", event)
	}
	if err := v.viewer.Need(forge.Write, forge.PullRequests); err != nil {
		return err
	}
	return v.repo.Submit(v.viewer, p, review)
}

func (v view) enqueue(p *forge.Pull, input *args) error {
	return v.repo.Enqueue(v.viewer, p, input.String("expectedHeadOid"))
}

func (v view) dequeue(p *forge.Pull, _ *args) error {
	if !p.Queued {
		return forge.Unprocessable("Pull request is not in the queue")
	}
	v.repo.SetQueued(v.viewer, p, false)
	return nil
}

func (v view) deleteComment(c *forge.Comment, _ *args) (fields, error) {
	return fields{}, v.repo.DeleteComment(v.viewer, c)
}

func (v view) updateRefs(a *args) any {
	input := a.Input("input")
	updates := input.Inputs("refUpdates")
	if id := input.String("repositoryId"); id != repoID+forge.Owner {
		return unknownNode(id)
	}
	if len(updates) != 1 {
		return errors.New("the simulator implements updateRefs for one ref only")
	}
	branch := strings.TrimPrefix(updates[0].String("name"), "refs/heads/")
	before, after := updates[0].String("beforeOid"), strings.TrimPrefix(updates[0].String("afterOid"), forge.NoCommit)
	err := v.viewer.Need(forge.Write, forge.Contents)
	if tip := cmp.Or(v.repo.Branch(branch), forge.NoCommit); err == nil && before != "" && before != tip {
		err = forge.Unprocessable("The ref refs/heads/%s is at %s, but %s was expected", branch, tip, before)
	}
	if err == nil {
		err = v.repo.Push(v.viewer, branch, after)
	}
	if rejection, ok := errors.AsType[*forge.Rejection](err); ok {
		err = forge.Unprocessable("%s", cmp.Or(rejection.Detail, rejection.Reason))
	}
	if err != nil {
		return typed(err)
	}
	return graph.New("", fields{"clientMutationId": nil})
}

func stackEntry(p *forge.Pull) *object {
	if p.StackPosition == 0 {
		return nil
	}
	return graph.New("", fields{"position": p.StackPosition})
}
