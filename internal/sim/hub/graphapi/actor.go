package graphapi

import (
	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// actor spells a bot's login without "[bot]", and is null for a deleted account.
func actor(a *forge.Account) *object {
	switch {
	case a == nil || a.IsDeleted():
		return nil
	case a.IsBot():
		return graph.New("Bot", identity(a.Identity), fields{"login": a.Slug()})
	}
	return user(a)
}

// user is for the fields whose type is User. A bot that stands in one keeps its "[bot]".
func user(a *forge.Account) *object {
	if a.IsDeleted() {
		return nil
	}
	return graph.New("User", identity(a.Identity), fields{"login": a.Login, "name": nil})
}

func identity(id forge.Identity) fields {
	return fields{"id": id.NodeID, "databaseId": id.ID}
}
