package workspace

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// online runs git against the remote. The token travels in the environment, so it is in no file and no argument.
func (w *Workspace) online(ctx context.Context, token string, args ...string) (string, error) {
	settings := [][2]string{
		{"http.followRedirects", "false"},
		{"http.lowSpeedLimit", "1"},
		{"http.lowSpeedTime", "300"},
	}
	if token != "" {
		header := "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+token))
		settings = append(settings, [2]string{"http.extraHeader", header})
	}
	trust, err := w.trustVars()
	if err != nil {
		return "", fmt.Errorf("give git the runner's certificates: %w", err)
	}
	env := slices.Concat(w.environ.ProxyVars(), trust)
	env = append(env, "GIT_ALLOW_PROTOCOL=https:http", fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(settings)))
	for i, s := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, s[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, s[1]))
	}
	// A fetch can be repeated, and so can a push, which names the commit that it replaces.
	return machine.Retry(ctx, func() (string, error) { return w.run(ctx, invocation{args: args, env: env}) }, mayPass)
}

// trustVars have git trust what the runner does. It takes one file of authorities, in place of the system's.
func (w *Workspace) trustVars() (machine.Environ, error) {
	file := w.environ.Get("GIT_SSL_CAINFO", "SSL_CERT_FILE", "CURL_CA_BUNDLE")
	if bundle := w.environ.ExtendedBundle(file); bundle != nil {
		file = filepath.Join(w.GitDir, "authorities.pem")
		if err := os.WriteFile(file, bundle, 0o600); err != nil {
			return nil, err
		}
	}
	return slices.Concat(w.environ, []string{"GIT_SSL_CAINFO=" + file}).TrustVars(), nil
}

// mayPass tells a fault of the network or the server from a refusal.
func mayPass(err error) bool {
	failure, ok := errors.AsType[*gitError](err)
	return ok && containsAny(failure.stderr, "error: 5", "HTTP 5", "error: 429", "HTTP 429", "early EOF", "Connection reset",
		"Failed to connect", "Could not resolve host", "timed out", "Empty reply", "curl 18", "curl 56", "curl 92")
}

func (e *gitError) badToken() bool {
	return containsAny(e.stderr, "could not read Username", "Authentication failed", "error: 401", "HTTP 401")
}

// weakToken also takes "not found", which is what GitHub says of a repository that the token may not see.
func (e *gitError) weakToken() bool {
	return containsAny(e.stderr, "error: 403", "HTTP 403", "' not found")
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
