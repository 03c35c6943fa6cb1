package github

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/shurcooL/githubv4"
)

// Mutation is a write that can share a request with others.
type Mutation struct {
	field string
	input githubv4.Input
}

// GitHub makes a request's writes one after another, and gives up halfway after ten seconds.
// So the first batch is small, and the next are sized by how long it took.
const (
	firstBatch = 6
	// maxPosts keeps one request within GitHub's 80 new comments a minute. A later one may meet that limit.
	maxPosts  = 50
	batchTime = 4 * time.Second
)

// Apply makes the writes in order, in few requests, and returns an error or nil for each.
// It sends no more once GitHub is in trouble.
func (c *Client) Apply(ctx context.Context, mutations ...Mutation) []error {
	var errs []error
	for size := firstBatch; len(mutations) > 0; {
		if i := slices.IndexFunc(errs, func(err error) bool { return err != nil && !IsRefusal(err) }); i >= 0 {
			return append(errs, slices.Repeat(errs[i:i+1], len(mutations))...)
		}
		batch, start := nextBatch(mutations, size), time.Now()
		errs = append(errs, c.applyBatch(ctx, batch)...)
		each := max(time.Since(start)/time.Duration(len(batch)), time.Millisecond)
		mutations, size = mutations[len(batch):], max(1, int(batchTime/each))
	}
	return errs
}

// ApplyOne makes one write.
func (c *Client) ApplyOne(ctx context.Context, m Mutation) error { return c.Apply(ctx, m)[0] }

// posts reports whether it creates content, as GitHub's mutations named add… do: a comment, a review or a reaction.
func (m Mutation) posts() bool { return strings.HasPrefix(m.field, "add") }

// nextBatch is as many of the first writes as the size and maxPosts allow.
func nextBatch(mutations []Mutation, size int) []Mutation {
	posts := 0
	for i, m := range mutations {
		if m.posts() {
			posts++
		}
		if i == size || posts > maxPosts {
			return mutations[:i]
		}
	}
	return mutations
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
		text := fmt.Sprintf("%s: %s(input: $%s)", alias, m.field, variable)
		fields[i] = selecting(fmt.Sprintf("M%d", i), text, reflect.TypeFor[struct{ ClientMutationID string }]())
	}
	faults, err := c.mutate(ctx, reflect.New(reflect.StructOf(fields)).Interface(), mutations[0].input, vars)
	for i, m := range mutations {
		errs[i] = during(m.field, err)
	}
	for _, f := range faults {
		i := index[f.fields()[0]]
		errs[i] = during(mutations[i].field, f.err())
	}
	return errs
}
