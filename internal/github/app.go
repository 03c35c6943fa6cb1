package github

import (
	"context"
	"crypto/rsa"
	"errors"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	rest "github.com/google/go-github/v66/github"
)

// App is a GitHub App whose pushes start CI, as the workflow's own token's do not.
type App struct {
	id  string
	key *rsa.PrivateKey
}

// ParseApp checks an App's credentials as far as can be done offline.
func ParseApp(id, privateKey string) (*App, error) {
	if id == "" || privateKey == "" {
		return nil, errors.New("`app-id` and `app-private-key` go together; set both or neither")
	}
	// People paste a key on one line, with its line breaks written out.
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(strings.ReplaceAll(privateKey, `\n`, "\n")))
	if err != nil {
		return nil, errors.New("`app-private-key` is not an RSA key; set it to the whole .pem file from the App's settings")
	}
	return &App{id: id, key: key}, nil
}

// Mint gets a token of the App for this repository alone. It lasts an hour, so mint it when it is needed.
func (c *Client) Mint(ctx context.Context, app *App) (Token, error) {
	const name = "app-id"
	now := c.Now()
	signed, err := jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.RegisteredClaims{
		Issuer: app.id, IssuedAt: jwt.NewNumericDate(now.Add(-time.Minute)), ExpiresAt: jwt.NewNumericDate(now.Add(5 * time.Minute)),
	}).SignedString(app.key)
	if err != nil {
		return Token{}, during("sign with `app-private-key`", err)
	}
	apps := c.As(Token{Name: name, Value: signed}).reads.Apps // to mint twice does no harm
	installation, _, err := apps.FindRepositoryInstallation(ctx, c.owner, c.name)
	if Is(err, NotFound) {
		return Token{}, &Error{Kind: NotFound, Message: "the App of `app-id` is not installed on " + c.opts.Repository + "; install it there"}
	}
	if err != nil {
		return Token{}, during("find the App's installation", err)
	}
	token, _, err := apps.CreateInstallationToken(ctx, installation.GetID(), &rest.InstallationTokenOptions{Repositories: []string{c.name}})
	return Token{Name: name, Value: token.GetToken()}, during("get a token of the App", err)
}
