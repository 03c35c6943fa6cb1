package graphapi

import (
	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// actor spells a bot's login without "[bot]", and is null for a deleted account.
func (v view) actor(a *forge.Account) *object {
	switch {
	case a == nil || a.IsDeleted():
		return nil
	case a.IsBot():
		return graph.New("Bot", identity(a.Identity), fields{"login": a.Slug(), "url": v.repo.ServerURL + "/apps/" + a.Slug()})
	}
	return v.user(a)
}

// user is for the fields whose type is User. A bot that stands in one keeps its "[bot]".
func (v view) user(a *forge.Account) *object {
	if a == nil || a.IsDeleted() {
		return nil
	}
	return graph.New("User", identity(a.Identity), fields{
		"login": a.Login,
		"name":  nil,
		"url":   v.repo.ServerURL + "/" + a.Login,
	})
}

func (v view) viewerAsUser() any { return v.user(v.viewer.Account) }

func identity(id forge.Identity) fields {
	return fields{"id": id.NodeID, "databaseId": id.ID, "fullDatabaseId": id.ID}
}
