package github

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// Mutation is a write that can share a request with others.
type Mutation struct {
	field string
	input githubv4.Input
}

// Comment adds a comment to a pull request.
func Comment(on pull.NodeID, body text.Safe) Mutation {
	return Mutation{"addComment", githubv4.AddCommentInput{SubjectID: on, Body: githubv4.String(body.String())}}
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

// GitHub makes a request's writes one after another, and gives up halfway after ten seconds.
// So the first batch is small, and the next are sized by how long it took.
const (
	firstBatch = 6
	maxBatch   = 50 // it takes only 80 new comments in a minute
	batchTime  = 4 * time.Second
)

// Apply makes the writes in order, in few requests, and returns an error or nil for each.
// It sends no more once GitHub is in trouble.
func (c *Client) Apply(ctx context.Context, mutations ...Mutation) []error {
	var errs []error
	for size := firstBatch; len(mutations) > 0; {
		if i := slices.IndexFunc(errs, func(err error) bool { return err != nil && !IsRefusal(err) }); i >= 0 {
			return append(errs, slices.Repeat(errs[i:i+1], len(mutations))...)
		}
		batch, start := mutations[:min(size, len(mutations))], time.Now()
		errs = append(errs, c.applyBatch(ctx, batch)...)
		each := max(time.Since(start)/time.Duration(len(batch)), time.Millisecond)
		mutations, size = mutations[len(batch):], min(max(1, int(batchTime/each)), maxBatch)
	}
	return errs
}

func (c *Client) applyBatch(ctx context.Context, mutations []Mutation) []error {
	errs := make([]error, len(mutations))
	fields, vars := make([]reflect.StructField, len(mutations)), variables{}
	index := map[string]int{}
	for i, m := range mutations {
		alias, variable := fmt.Sprintf("m%d", i), "input" // githubv4 insists on this name for the first
		if i > 0 {
			variable = fmt.Sprintf("input%d", i)
			vars[variable] = m.input
		}
		index[alias] = i
		fields[i] = reflect.StructField{
			Name: fmt.Sprintf("M%d", i), Type: reflect.TypeFor[struct{ ClientMutationID *string }](),
			Tag: graphqlTag(fmt.Sprintf("%s: %s(input: $%s)", alias, m.field, variable)),
		}
	}
	faults, err := collecting(ctx, func(ctx context.Context) error {
		return c.mutations.Mutate(ctx, reflect.New(reflect.StructOf(fields)).Interface(), mutations[0].input, vars)
	})
	for i, m := range mutations {
		errs[i] = during(m.field, err)
	}
	for _, f := range faults {
		i := index[f.fields()[0]]
		errs[i] = during(mutations[i].field, f.err())
	}
	return errs
}

// SaveComment edits a comment, or adds it if it has no id yet.
func (c *Client) SaveComment(ctx context.Context, on, id pull.NodeID, body text.Safe) (pull.Comment, error) {
	var added struct {
		Payload struct{ CommentEdge struct{ Node commentNode } } `graphql:"addComment(input: $input)"`
	}
	var edited struct {
		Payload struct{ IssueComment commentNode } `graphql:"updateIssueComment(input: $input)"`
	}
	saved := &added.Payload.CommentEdge.Node
	faults, err := collecting(ctx, func(ctx context.Context) error {
		if id == "" {
			return c.mutations.Mutate(ctx, &added, Comment(on, body).input, nil)
		}
		saved = &edited.Payload.IssueComment
		return c.mutations.Mutate(ctx, &edited, githubv4.UpdateIssueCommentInput{ID: id, Body: githubv4.String(body.String())}, nil)
	})
	if len(faults) > 0 {
		err = faults[0].err()
	}
	return saved.value(), during("save the state comment", err)
}

// DeleteComment removes a comment.
func DeleteComment(id pull.NodeID) Mutation {
	return Mutation{"deleteIssueComment", githubv4.DeleteIssueCommentInput{ID: id}}
}
