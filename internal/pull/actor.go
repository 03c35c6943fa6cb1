package pull

import "strings"

// Actor is a GitHub account. A deleted account has no login.
type Actor struct {
	Login string // for a bot, without "[bot]"
	Bot   bool
}

// ParseActor reads a login as REST and event payloads spell it.
func ParseActor(login string) Actor {
	name, bot := strings.CutSuffix(login, "[bot]")
	return Actor{Login: name, Bot: bot}
}

// Is compares the account type too, since a person may own a bot's bare name.
func (a Actor) Is(b Actor) bool {
	return a.Login != "" && a.Bot == b.Bot && strings.EqualFold(a.Login, b.Login)
}

func (a Actor) String() string {
	switch {
	case a.Login == "":
		return "a deleted account"
	case a.Bot:
		return a.Login + "[bot]"
	default:
		return a.Login
	}
}

// ActionsBot is the account behind every workflow's own token.
func ActionsBot() Actor { return Actor{Login: "github-actions", Bot: true} }
