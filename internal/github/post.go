package github

import (
	"context"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// Comment adds a comment to a pull request.
func Comment(on pull.NodeID, body text.Safe) Mutation {
	return Mutation{"addComment", githubv4.AddCommentInput{SubjectID: on, Body: githubv4.String(body.String())}}
}

// DeleteComment removes a comment.
func DeleteComment(id pull.NodeID) Mutation {
	return Mutation{"deleteIssueComment", githubv4.DeleteIssueCommentInput{ID: id}}
}

// Reply adds a comment to a thread.
func Reply(thread pull.NodeID, body text.Safe) Mutation {
	return Mutation{"addPullRequestReviewThreadReply", githubv4.AddPullRequestReviewThreadReplyInput{
		PullRequestReviewThreadID: thread, Body: githubv4.String(body.String()),
	}}
}

// Review submits a review that only comments.
func Review(on pull.NodeID, commit pull.Commit, body text.Safe) Mutation {
	return Mutation{"addPullRequestReview", githubv4.AddPullRequestReviewInput{
		PullRequestID: on, CommitOID: new(githubv4.GitObjectID(commit)),
		Body: new(githubv4.String(body.String())), Event: new(githubv4.PullRequestReviewEventComment),
	}}
}

// Resolve closes a thread.
func Resolve(thread pull.NodeID) Mutation {
	return Mutation{"resolveReviewThread", githubv4.ResolveReviewThreadInput{ThreadID: thread}}
}

// React puts a thumb or a confused face on a comment.
func React(comment pull.NodeID, understood bool) Mutation {
	content := githubv4.ReactionContentConfused
	if understood {
		content = githubv4.ReactionContentThumbsUp
	}
	return Mutation{"addReaction", githubv4.AddReactionInput{SubjectID: comment, Content: content}}
}

// SaveComment edits a comment, or adds it if it has no id yet.
func (c *Client) SaveComment(ctx context.Context, on, id pull.NodeID, body text.Safe) (pull.Comment, error) {
	const doing = "save the state comment"
	if id == "" {
		var added struct {
			Payload struct{ CommentEdge struct{ Node commentNode } } `graphql:"addComment(input: $input)"`
		}
		err := whole(c.mutate(ctx, &added, Comment(on, body).input, nil))
		return added.Payload.CommentEdge.Node.value(), during(doing, err)
	}
	var edited struct {
		Payload struct{ IssueComment commentNode } `graphql:"updateIssueComment(input: $input)"`
	}
	err := whole(c.mutate(ctx, &edited, githubv4.UpdateIssueCommentInput{ID: id, Body: githubv4.String(body.String())}, nil))
	return edited.Payload.IssueComment.value(), during(doing, err)
}
