package graphapi

import (
	"maps"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// post holds the fields of anything that someone wrote.
func (v view) post(p *forge.Post) fields {
	return fields{
		"id":                p.NodeID,
		"databaseId":        p.ID,
		"fullDatabaseId":    p.ID,
		"url":               p.URL,
		"body":              p.Body,
		"author":            graph.Lazy(v.actor, p.Author),
		"authorAssociation": p.Author.Association(),
		"editor":            graph.Lazy(v.actor, p.Editor),
		"createdAt":         p.CreatedAt,
		"publishedAt":       p.CreatedAt,
		"updatedAt":         p.UpdatedAt,
		"lastEditedAt":      p.EditedAt,
		"isMinimized":       p.Minimized,
		"viewerDidAuthor":   p.Author == v.viewer.Account,
		"repository":        graph.Lazy(v.repository, forge.Owner),
		"reactions":         func(a *args) any { return v.reactions(a, p) },
		"reactionGroups":    func() any { return v.reactionGroups(p) },
	}
}

func (v view) comment(c *forge.Comment) *object { return graph.New("IssueComment", v.post(&c.Post)) }

func (v view) reactions(a *args, p *forge.Post) any {
	reactions := withContent(p, a.Strings("content"))
	return graph.Page(a, reactions, v.reaction, fields{"viewerHasReacted": v.reacted(reactions)})
}

func (v view) reaction(r *forge.Reaction) *object {
	return graph.New("Reaction", identity(r.Identity), fields{"content": r.Content, "createdAt": r.At, "user": v.user(r.By)})
}

// reactionGroups has a group for every emoji, used or not.
func (v view) reactionGroups(p *forge.Post) []*object {
	return graph.List(slices.Sorted(maps.Values(forge.ReactionContents)), func(content string) *object {
		reactions := withContent(p, []string{content})
		var first any
		if len(reactions) > 0 {
			first = reactions[0].At
		}
		return graph.New("", fields{
			"content":          content,
			"createdAt":        first,
			"viewerHasReacted": v.reacted(reactions),
			"reactors":         graph.Connection(reactions, func(r *forge.Reaction) *object { return v.actor(r.By) }),
		})
	})
}

func withContent(p *forge.Post, contents []string) []*forge.Reaction {
	return forge.Filter(p.Reactions, func(r *forge.Reaction) bool { return allows(contents, r.Content) })
}

func (v view) reacted(reactions []*forge.Reaction) bool {
	return slices.ContainsFunc(reactions, func(r *forge.Reaction) bool { return r.By == v.viewer.Account })
}
