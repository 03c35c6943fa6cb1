package github

import (
	"context"
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
)

type siblingNode struct {
	Number         int
	State          pull.Lifecycle
	HeadRefOid     pull.Commit
	IsInMergeQueue bool
	Repository     struct{ ID pull.NodeID } // the lists span the network of forks
}

func siblings(s pull.Snapshot, related []siblingNode) []int {
	var numbers []int
	for _, other := range related {
		if other.Repository.ID == s.Repository.ID && other.Number != s.Number && other.State == pull.StillOpen && other.HeadRefOid == s.Head.Commit {
			numbers = append(numbers, other.Number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// openHeads finds the siblings of pull requests from forks, for whose commits GitHub lists none.
// It reads the head of every open pull request, once, and only where there is a verdict that could be another's.
type openHeads struct {
	client *Client
	nodes  []siblingNode
}

func (h *openHeads) complete(ctx context.Context, s *pull.Snapshot) error {
	if !s.Fork || s.Lifecycle != pull.StillOpen || s.Status.State == "" || s.Status.Description == pull.NotTracked {
		return nil
	}
	if h.nodes == nil {
		var q inRepository[struct {
			Pulls page[siblingNode] `graphql:"pullRequests(first: 100, states: [OPEN])"`
		}]
		err := h.client.query(ctx, &q, h.client.repositoryVariables(variables{}))
		if err == nil {
			err = h.client.finish(ctx, parent{"Repository", s.Repository.ID, &q.Repository})
		}
		if err != nil {
			return err
		}
		h.nodes = q.Repository.Pulls.Nodes
	}
	s.Siblings = siblings(*s, h.nodes)
	return nil
}
