package graphapi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

func (v view) mutation() *object {
	return graph.New("Mutation", fields{
		"addComment":                      on(v, "subjectId", v.addComment),
		"updateIssueComment":              on(v, "id", v.updateComment),
		"addPullRequestReviewThreadReply": on(v, "pullRequestReviewThreadId", v.reply),
		"resolveReviewThread":             on(v, "threadId", v.resolve),
		"addReaction":                     on(v, "subjectId", v.react),
		"deleteIssueComment":              on(v, "id", v.deleteComment),
		"addPullRequestReview":            on(v, "pullRequestId", onPull(v.addReview)),
		"enqueuePullRequest":              on(v, "pullRequestId", onPull(v.enqueue)),
		"dequeuePullRequest":              on(v, "id", onPull(v.dequeue)),
		"updateRefs":                      v.updateRefs,
	})
}

// on is the field for a mutation of the node that the input's idField names. The mutation returns its payload.
func on[T any](v view, idField string, mutate func(target T, input *args) (fields, error)) func(*args) any {
	return func(a *args) any {
		input := a.Input("input")
		target, ok := v.repo.Node(input.String(idField)).(T)
		if !ok {
			return unknownNode(input.String(idField))
		}
		payload, err := mutate(target, input)
		if err != nil {
			return typed(err)
		}
		return graph.New("", payload, fields{"clientMutationId": graph.OrNull(input.String("clientMutationId"))})
	}
}

// onPull adapts a mutation that only a pull request can take.
func onPull(mutate func(*forge.Pull, *args) error) func(*forge.Issue, *args) (fields, error) {
	return func(issue *forge.Issue, input *args) (fields, error) {
		if issue.Pull == nil {
			return nil, unknownNode(issue.NodeID)
		}
		return nil, mutate(issue.Pull, input)
	}
}

func (v view) addComment(issue *forge.Issue, input *args) (fields, error) {
	c, err := v.repo.AddComment(v.viewer, issue, input.String("body"))
	return fields{"commentEdge": graph.New("", fields{"node": graph.Lazy(v.comment, c)})}, err
}

func (v view) deleteComment(c *forge.Comment, _ *args) (fields, error) {
	return nil, v.repo.DeleteComment(v.viewer, c)
}

func (v view) updateComment(c *forge.Comment, input *args) (fields, error) {
	return fields{"issueComment": graph.Lazy(v.comment, c)}, v.repo.EditComment(v.viewer, c, input.String("body"))
}

func (v view) reply(t *forge.Thread, input *args) (fields, error) {
	c, err := v.repo.Reply(v.viewer, t, input.String("body"))
	return fields{"comment": graph.Lazy(v.threadComment, c)}, err
}

func (v view) resolve(t *forge.Thread, _ *args) (fields, error) {
	return fields{"thread": graph.Lazy(v.thread, t)}, v.repo.SetResolved(v.viewer, t, true)
}

func (v view) react(subject interface{ AsPost() *forge.Post }, input *args) (fields, error) {
	_, err := v.repo.React(v.viewer, subject.AsPost(), input.String("content"))
	return nil, err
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

func (v view) dequeue(p *forge.Pull, _ *args) error { return v.repo.Dequeue(v.viewer, p) }

func (v view) updateRefs(a *args) any {
	input := a.Input("input")
	updates := input.Inputs("refUpdates")
	if id := input.String("repositoryId"); id != repoID {
		return unknownNode(id)
	}
	if len(updates) != 1 || !updates[0].Has("beforeOid") {
		return errors.New("the simulator implements updateRefs only for one ref, with its beforeOid")
	}
	commit := func(name string) string { return strings.TrimPrefix(updates[0].String(name), forge.NoCommit) }
	branch := strings.TrimPrefix(updates[0].String("name"), "refs/heads/")
	if err := v.repo.UpdateRef(v.viewer, branch, commit("beforeOid"), commit("afterOid")); err != nil {
		return typed(err)
	}
	return graph.New("", fields{"clientMutationId": nil})
}
