package forge

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// Logins with a meaning of their own.
const (
	ActionsBot = "github-actions[bot]"
	AppBot     = "acme-autopilot[bot]"
	Copilot    = "copilot-pull-request-reviewer[bot]"
	Maintainer = "maintainer"
	Author     = "author"
	Stranger   = "stranger"
	Ghost      = "ghost"
)

// A Role is an account's access to the repository.
type Role string

// The roles, from least to most.
const (
	NoRole   Role = ""
	Read     Role = "read"
	Triage   Role = "triage"
	Write    Role = "write"
	Maintain Role = "maintain"
	Admin    Role = "admin"
)

// CanPush reports whether the role is a writer's.
func (r Role) CanPush() bool { return r == Write || r == Maintain || r == Admin }

// An Account is a person or a bot.
type Account struct {
	Identity
	// Login is spelled as in the REST API, where a bot's ends in "[bot]".
	Login string
	Role  Role
}

// IsBot reports whether the account is an app's.
func (a *Account) IsBot() bool { return strings.HasSuffix(a.Login, "[bot]") }

// IsDeleted reports whether the account is gone, leaving its words with no author.
func (a *Account) IsDeleted() bool { return a.Login == Ghost }

// Slug is the login as the GraphQL API spells it.
func (a *Account) Slug() string { return strings.TrimSuffix(a.Login, "[bot]") }

// Email is the address in the account's commits.
func (a *Account) Email() string {
	return fmt.Sprintf("%d+%s@users.noreply.github.com", a.ID, a.Login)
}

func (r *Repo) addCast() {
	r.AddAccount(Maintainer, Admin)
	r.AddAccount(Author, Write)
	for _, login := range []string{Stranger, Ghost, ActionsBot, AppBot} {
		r.AddAccount(login, NoRole)
	}
	r.Account(ActionsBot).ID = 41898282 // as on github.com, since it is part of the address in commits
}

// AddAccount makes an account, or changes the role of one that exists.
func (r *Repo) AddAccount(login string, role Role) *Account {
	account := r.Account(login)
	if account == nil {
		account = &Account{Login: login}
		prefix := "U"
		if account.IsBot() {
			prefix = "BOT"
		}
		account.Identity = r.identify(prefix, account)
		r.accounts[strings.ToLower(login)] = account
	}
	account.Role = role
	return account
}

// Account returns the account with the given login, or nil.
func (r *Repo) Account(login string) *Account { return r.accounts[strings.ToLower(login)] }

// AuthorLine returns an account's signature for a commit made now.
func (r *Repo) AuthorLine(a *Account) gitrepo.Signature {
	return gitrepo.Signature{Name: a.Login, Email: a.Email(), When: r.now}
}
