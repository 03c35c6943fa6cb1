package reviewer

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// Bot is a review bot: who it is, how it is asked, and how it is read.
type Bot struct {
	Name      string // as in the config
	Title     string // for people
	Summon    Summon
	Automatic bool // it reviews each push unasked
	// Rule is its entry in the config; zero if it is not listed.
	Rule config.Reviewer

	alias    string       // another name for it in the config
	accounts []pull.Actor // the first one's login is also its App's slug
	check    string       // the name of its check run or commit status, if it has one
	custom   bool         // its accounts come from the config, and may do other work too
	options  *patterns    // from the config

	// inDescription is set if it gives its verdict in the pull request's description. Most only sum up there.
	inDescription bool
	// read judges a review or a comment, and the description if inDescription is set. No State means Unknown.
	read func(Message, markup) Reading
	// readCheck judges a finished check that reports no failure, if one can hold a verdict.
	readCheck func(CheckRun, markup) State
	// carriesOver matches a review that counts the open findings of earlier ones.
	carriesOver lazy.Regexp
	// place finds where a thread's finding is, if its text says.
	place func(markup) (path, line string)
	// commit finds the reviewed commit, wherever read does not.
	commit func(markup) string
}

// Summon is how to ask a bot for a review. It is zero if there is no way.
type Summon struct {
	Comment      string // a comment to post
	RequestLogin string // or an account to request a review from
	NeedsPerson  bool   // it ignores a request from a bot or an App
}

func apps(logins ...string) []pull.Actor {
	accounts := make([]pull.Actor, len(logins))
	for i, login := range logins {
		accounts[i] = pull.Actor{Login: login, Bot: true}
	}
	return accounts
}

// Account is the one that it usually writes with.
func (b Bot) Account() pull.Actor { return b.accounts[0] }

// Is reports whether actor is this bot, by account type and exact login.
func (b Bot) Is(actor pull.Actor) bool { return slices.ContainsFunc(b.accounts, actor.Is) }

// Instructed reports whether a comment speaks to this bot, and says more than the usual request for a review.
func (b Bot) Instructed(comment string) bool {
	said := strings.ToLower(strings.TrimSpace(comment))
	summons := strings.ToLower(b.Summon.Comment)
	name, _, _ := strings.Cut(summons, " ")
	if strings.HasPrefix(name, "/") { // a command such as /review is also a piece of many a link
		name = " " + name
	}
	named := name != "" && strings.Contains(" "+strings.Join(strings.Fields(said), " "), name) ||
		slices.ContainsFunc(b.accounts, func(a pull.Actor) bool { return strings.Contains(said, "@"+strings.ToLower(a.Login)) })
	return named && said != summons
}

// OwnsCheck reports whether a check is this bot's own, and so no part of CI.
// app is the check's App slug, or the status's creator.
func (b Bot) OwnsCheck(app, name string) bool {
	login := pull.ParseActor(app).Login
	fromBot := slices.ContainsFunc(b.accounts, func(a pull.Actor) bool { return strings.EqualFold(a.Login, login) })
	named := name != "" && strings.EqualFold(name, b.check)
	switch {
	case b.custom:
		return fromBot && (named || strings.EqualFold(name, b.Name))
	case login == "" || login == "github-actions":
		// GitHub may name no creator for an App's status, and runs Copilot's review in Actions.
		return named && (login == "" || b.check == copilot.check)
	default:
		return fromBot
	}
}
