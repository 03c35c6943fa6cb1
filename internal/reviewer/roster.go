package reviewer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
)

// known has every bot that needs no config. Each is described in a file of its own.
var known = []Bot{codeRabbit, greptile, cursor, copilot, copilotAgent, codex, gemini, claude, sourcery, qodo, self}

// Names returns the parser names that a config may use.
func Names() []string {
	var names []string
	for _, b := range known {
		names = append(names, b.Name)
		if b.alias != "" {
			names = append(names, b.alias)
		}
	}
	return append(names, config.RegexParser)
}

// ByLogin finds a known bot by any spelling of its login. It does not check
// the account's type, so it must not decide whom to trust.
func ByLogin(login string) (Bot, bool) {
	actor := pull.Actor{Login: pull.ParseActor(login).Login, Bot: true}
	return find(known, func(b Bot) bool { return b.Is(actor) })
}

// Listed returns the bots that a config lists, in its order.
func Listed(reviewers []config.Reviewer) []Bot {
	var bots []Bot
	for _, reviewer := range reviewers {
		bots = append(bots, configured(reviewer))
	}
	return bots
}

// Roster returns the listed reviewers, and then every other known bot.
func Roster(listed []config.Reviewer) []Bot {
	roster := Listed(listed)
	for _, b := range known {
		if !slices.ContainsFunc(roster, func(other Bot) bool { return strings.EqualFold(other.Name, b.Name) || other.Is(b.Account()) }) {
			roster = append(roster, b)
		}
	}
	return roster
}

// Describer finds the bot whose verdict a description may hold: its last editor, if that is one to give it there.
func Describer(roster []Bot, description pull.Comment) (Bot, bool) {
	if description.Edited.IsZero() {
		return Bot{}, false // it is all the author's
	}
	if b, ok := find(roster, func(b Bot) bool { return b.Is(description.Editor) && (b.inDescription || b.options != nil) }); ok {
		return b, true
	}
	return find(roster, func(b Bot) bool { return b.inDescription })
}

func configured(r config.Reviewer) Bot {
	parser := cmp.Or(r.Parser, r.Name)
	b, _ := find(known, func(b Bot) bool { return b.Name == parser || b.alias == parser })
	if !strings.EqualFold(r.Name, parser) || b.Title == "" {
		b.Title = r.Name
	}
	b.Name, b.Rule = r.Name, r
	b.options = newPatterns(r)
	if r.Summon != "" {
		b.Summon = Summon{Comment: r.Summon, NeedsPerson: b.Summon.NeedsPerson}
	}
	if len(r.Logins) > 0 {
		own := b
		b.accounts = nil
		for _, login := range r.Logins {
			account := pull.ParseActor(login)
			// A known bot's bare name means the bot, not a person who took that name.
			if _, isKnown := ByLogin(login); isKnown {
				account.Bot = true
			}
			b.accounts = append(b.accounts, account)
			b.custom = b.custom || !own.Is(account)
		}
	}
	return b
}

func find(bots []Bot, match func(Bot) bool) (Bot, bool) {
	if i := slices.IndexFunc(bots, match); i >= 0 {
		return bots[i], true
	}
	return Bot{}, false
}
