package restapi

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// AppID is the id of the one App, which is installed on the repository with the rights of forge.PushGrants.
const AppID = 424242

const (
	installationID = 90909
	maxJWTLife     = 10 * time.Minute
)

var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err) // It fails only for a key that is too short.
	}
	return key
})

// AppPrivateKey returns the App's key, as GitHub hands it out. Each process makes its own.
func AppPrivateKey() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())}))
}

// VerifyApp checks an App's JWT. On GitHub the server's clock and the machine's agree, so here either will do.
func VerifyApp(text string, now time.Time) error {
	claims := jwt.MapClaims{}
	key := func(*jwt.Token) (any, error) { return appKey().Public(), nil }
	_, err := jwt.ParseWithClaims(text, claims, key, jwt.WithValidMethods([]string{"RS256"}), jwt.WithoutClaimsValidation(), jwt.WithJSONNumber())
	if err != nil || fmt.Sprint(claims["iss"]) != strconv.Itoa(AppID) {
		return errors.New("A JSON web token could not be decoded") //nolint:staticcheck // These are GitHub's words.
	}
	issued, _ := claims.GetIssuedAt()
	expires, _ := claims.GetExpirationTime()
	validAt := func(t time.Time) bool {
		return issued != nil && expires != nil && !issued.After(t) && expires.After(t) && expires.Sub(t) <= maxJWTLife
	}
	if !validAt(now) && !validAt(time.Now()) {
		return errors.New("'Issued at' claim ('iat') must be in the past, and 'Expiration time' claim ('exp') within ten minutes")
	}
	return nil
}

func (c *call) getInstallation() (Response, error) {
	return ok(forge.JSON{
		"id": installationID, "app_id": AppID, "app_slug": c.Repo.Account(forge.AppBot).Slug(),
		"account": forge.JSON{"login": forge.Owner, "type": "Organization"}, "permissions": forge.PushGrants(),
	})
}

func (c *call) mintToken() (Response, error) {
	if c.id("installation_id") != installationID {
		return Response{}, forge.ErrNotFound
	}
	var input struct {
		Repositories []string
		Permissions  forge.Grants
	}
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	if slices.ContainsFunc(input.Repositories, func(name string) bool { return name != forge.Name }) {
		return Response{}, forge.Unprocessable("There is at least one repository that does not exist or is not accessible to the parent installation.")
	}
	installation := &forge.Token{Grants: forge.PushGrants()}
	for scope, access := range input.Permissions {
		if installation.Need(access, scope) != nil {
			return Response{}, forge.Unprocessable("The permissions requested are not granted to this installation.")
		}
	}
	if len(input.Permissions) == 0 {
		input.Permissions = installation.Grants
	}
	token := c.Repo.Mint(forge.AppToken, forge.AppBot, input.Permissions)
	return created(forge.JSON{"token": token.Secret, "expires_at": token.Expires, "permissions": token.Grants})
}
