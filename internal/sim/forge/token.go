package forge

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Scope is something that a token may be allowed to read or write.
type Scope string

// The scopes, named as in the API.
const (
	Actions      Scope = "actions"
	Checks       Scope = "checks"
	Contents     Scope = "contents"
	Issues       Scope = "issues"
	Metadata     Scope = "metadata"
	PullRequests Scope = "pull_requests"
	Statuses     Scope = "statuses"
	Workflows    Scope = "workflows"
)

// Grants gives a token Read or Write access to each scope.
type Grants map[Scope]Role

// FullGrants allows everything, as a classic personal token with the repo and workflow scopes does.
func FullGrants() Grants {
	return Grants{
		Actions: Write, Checks: Read, Contents: Write, Issues: Write, Metadata: Read, PullRequests: Write,
		Statuses: Write, Workflows: Write,
	}
}

// JobGrants is the most that a workflow can give its token.
func JobGrants() Grants {
	grants := FullGrants()
	delete(grants, Workflows)
	return grants
}

// PushGrants is enough to push and to open pull requests. It cannot read checks, as no fine-grained token can.
func PushGrants() Grants {
	return Grants{Contents: Write, Issues: Write, Metadata: Read, PullRequests: Write}
}

// ReadOnly returns the same scopes with no write access.
func (g Grants) ReadOnly() Grants {
	lowered := Grants{}
	for scope := range g {
		lowered[scope] = Read
	}
	return lowered
}

// A TokenKind says where a token came from.
type TokenKind int

// The kinds of token.
const (
	// Cast is a person or a bot of the story, acting with no API client and above the branch rules.
	Cast TokenKind = iota
	// JobToken is an Actions job's own. What it does starts no workflow.
	JobToken
	PersonalToken
	AppToken
)

// A Token is an account acting with certain rights.
type Token struct {
	*Account
	Kind    TokenKind
	Secret  string
	Grants  Grants
	Expires time.Time
}

// Mint makes a token that the API accepts.
func (r *Repo) Mint(kind TokenKind, login string, grants Grants) *Token {
	t := &Token{Account: r.Account(login), Kind: kind, Grants: grants}
	if kind == PersonalToken {
		t.Secret = "ghp_" + (rand.Text() + rand.Text())[:36]
	} else {
		// Installation tokens are JWTs, too long for a pattern that expects 36 characters.
		t.Secret = fmt.Sprintf("ghs_15368_eyJ%s.eyJ%s.%s", rand.Text(), strings.Repeat(rand.Text(), 8), rand.Text())
	}
	if kind == AppToken {
		t.Expires = r.now.Add(time.Hour)
	}
	r.tokens[t.Secret] = t
	return t
}

// Revoke ends a token's life.
func (r *Repo) Revoke(t *Token) { t.Expires = r.now }

// Authenticate returns the live token with the given secret, or nil.
func (r *Repo) Authenticate(secret string) *Token {
	t := r.tokens[secret]
	if t == nil || !t.Expires.IsZero() && !r.now.Before(t.Expires) {
		return nil
	}
	return t
}

// Secrets lists every token that was ever issued.
func (r *Repo) Secrets() []string { return slices.Collect(maps.Keys(r.tokens)) }

// As returns the means for a member of the cast to act. A bot joins the cast by being named.
func (r *Repo) As(login string) (*Token, error) {
	account := r.Account(login)
	if account == nil && strings.HasSuffix(login, "[bot]") {
		account = r.AddAccount(login, NoRole)
	}
	if account == nil {
		people := Filter(slices.Sorted(maps.Keys(r.accounts)), func(l string) bool { return !r.accounts[l].IsBot() })
		return nil, fmt.Errorf("nobody is called %q; use one of: %s, or any name[bot]", login, strings.Join(people, ", "))
	}
	return &Token{Account: account, Kind: Cast, Grants: FullGrants()}, nil
}

// IsClient reports whether the token belongs to a client of the API, which in a scenario is the product.
func (t *Token) IsClient() bool { return t.Kind != Cast }

// Need refuses unless the token has the given access to one of the scopes.
func (t *Token) Need(access Role, scopes ...Scope) error {
	for _, scope := range scopes {
		if t.Grants[scope] == Write || t.Grants[scope] == access {
			return nil
		}
	}
	if t.Kind == PersonalToken {
		return Forbidden("Resource not accessible by personal access token")
	}
	return Forbidden("Resource not accessible by integration")
}

// isWriter reports whether the account may change the repository. An app's rights are all in its grants.
func (t *Token) isWriter() bool { return t.IsBot() || t.Role.CanPush() }

// needWriter refuses unless both the token and its account may write to one of the scopes.
func (t *Token) needWriter(scopes ...Scope) error {
	if t.IsClient() && !t.isWriter() {
		return Forbidden("Must have push access to repository")
	}
	return t.Need(Write, scopes...)
}
