package graphapi

import (
	"fmt"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

func (v view) mutation() *object {
	return graph.New("Mutation", fields{
		"addComment":                      on(v, "subjectId", v.addComment),
		"updateIssueComment":              on(v, "id", v.updateComment),
		"addPullRequestReviewThreadReply": on(v, "pullRequestReviewThreadId", v.reply),
		"resolveReviewThread":             on(v, "threadId", v.resolve),
		"unresolveReviewThread":           on(v, "threadId", v.unresolve),
		"addReaction":                     on(v, "subjectId", v.react),
		"addLabelsToLabelable":            on(v, "labelableId", v.addLabels),
		"removeLabelsFromLabelable":       on(v, "labelableId", v.removeLabels),
		"deleteIssueComment":              on(v, "id", v.deleteComment),
		"addPullRequestReview":            on(v, "pullRequestId", onPull(v.addReview)),
		"enqueuePullRequest":              on(v, "pullRequestId", onPull(v.enqueue)),
		"dequeuePullRequest":              on(v, "id", onPull(v.dequeue)),
		"updateRefs":                      v.updateRefs,
		"requestReviewsByLogin":           on(v, "pullRequestId", v.requestReviews),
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

func (v view) addComment(issue *forge.Issue, input *args) (fields, error) {
	c, err := v.repo.AddComment(v.viewer, issue, input.String("body"))
	edge := graph.New("", fields{"node": graph.Lazy(v.comment, c)})
	return fields{"commentEdge": edge, "subject": graph.Lazy(v.issueOrPull, issue)}, err
}

func (v view) updateComment(c *forge.Comment, input *args) (fields, error) {
	return fields{"issueComment": graph.Lazy(v.comment, c)}, v.repo.EditComment(v.viewer, c, input.String("body"))
}

func (v view) reply(t *forge.Thread, input *args) (fields, error) {
	c, err := v.repo.Reply(v.viewer, t, input.String("body"))
	return fields{"comment": graph.Lazy(v.threadComment, c)}, err
}

func (v view) resolve(t *forge.Thread, input *args) (fields, error) {
	if err := v.repo.SetResolved(v.viewer, t, true); err != nil {
		return nil, err
	}
	t.Reason = input.String("resolutionReason")
	return fields{"thread": v.thread(t)}, nil
}

func (v view) unresolve(t *forge.Thread, _ *args) (fields, error) {
	return fields{"thread": graph.Lazy(v.thread, t)}, v.repo.SetResolved(v.viewer, t, false)
}

func (v view) react(subject interface{ AsPost() *forge.Post }, input *args) (fields, error) {
	post := subject.AsPost()
	reaction, err := v.repo.React(v.viewer, post, input.String("content"))
	return fields{"reaction": graph.Lazy(v.reaction, reaction), "subject": func() any { return v.node(post.NodeID) }}, err
}

func (v view) addLabels(issue *forge.Issue, input *args) (fields, error) {
	return v.eachLabel(issue, input, func(name string) error { return v.repo.AddLabel(v.viewer, issue, name) })
}

func (v view) removeLabels(issue *forge.Issue, input *args) (fields, error) {
	return v.eachLabel(issue, input, func(name string) error {
		if !issue.HasLabel(name) {
			return nil
		}
		return v.repo.RemoveLabel(v.viewer, issue, name)
	})
}

func (v view) eachLabel(issue *forge.Issue, input *args, change func(name string) error) (fields, error) {
	for _, id := range input.Strings("labelIds") {
		label, ok := v.repo.Node(id).(*forge.Label)
		if !ok {
			return nil, unknownNode(id)
		}
		if err := change(label.Name); err != nil {
			return nil, err
		}
	}
	return fields{"labelable": v.issueOrPull(issue)}, nil
}

func (v view) requestReviews(issue *forge.Issue, input *args) (fields, error) {
	if issue.Pull == nil {
		return nil, unknownNode(issue.NodeID)
	}
	logins := input.Strings("userLogins")
	for _, login := range input.Strings("botLogins") {
		if bot := (forge.Account{Login: login}); !bot.IsBot() {
			return nil, fmt.Errorf("the schema asks for botLogins with their [bot] suffix, and %q has none", login)
		}
		logins = append(logins, login)
	}
	err := v.repo.RequestReviews(v.viewer, issue.Pull, logins, !input.Bool("union"))
	return fields{"pullRequest": graph.Lazy(v.pull, issue.Pull)}, err
}
