package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/auth"
	"github.com/cli/go-gh/v2/pkg/repository"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/round/machine"
)

// locate finds a repository and a token as gh does. An empty name means --repo, or else the current folder's.
func (t *terminal) locate(name string) (github.Options, error) {
	if name == "" && len(t.repos) > 1 {
		return github.Options{}, errors.New("only `status` takes more than one --repo")
	}
	if name == "" && len(t.repos) == 1 {
		name = t.repos[0]
	}
	home, _ := auth.DefaultHost()
	if server, err := url.Parse(t.Getenv("GITHUB_SERVER_URL")); err == nil && server.Hostname() != "" {
		home = server.Hostname()
	}
	repo, err := t.findRepository(name, home)
	if err != nil {
		return github.Options{}, err
	}

	opts := github.Options{Host: hostNamed(repo.Host), Repository: repo.Owner + "/" + repo.Name, Config: t.configPath}
	opts.Network = machine.Environ(t.Environ).Transport()
	// The variables that Actions sets describe one host. Its token must not follow an address to another.
	if api := t.Getenv("GITHUB_API_URL"); api != "" && strings.EqualFold(repo.Host, home) {
		opts.Host = github.Host{
			API:     api,
			GraphQL: cmp.Or(t.Getenv("GITHUB_GRAPHQL_URL"), strings.TrimSuffix(strings.TrimSuffix(api, "/"), "/v3")+"/graphql"),
			Server:  cmp.Or(t.Getenv("GITHUB_SERVER_URL"), opts.Host.Server),
		}
		for _, variable := range []string{"GITHUB_TOKEN", "GH_TOKEN"} {
			if value := t.Getenv(variable); value != "" {
				opts.Token = github.Token{Name: variable, Value: value}
			}
		}
	}
	if opts.Token.Value == "" {
		if opts.Token, err = loginFor(repo.Host, home); err != nil {
			return opts, err
		}
	}
	opts.Token.Value = strings.TrimSpace(opts.Token.Value)
	t.secrets.Add(opts.Token.Value)
	return opts, nil
}

func (t *terminal) findRepository(name, home string) (repository.Repository, error) {
	if name = cmp.Or(name, t.Getenv("GH_REPO")); name != "" {
		return repository.ParseWithHost(name, home)
	}
	repo, err := repository.Current()
	switch {
	case err == nil:
		return repo, nil
	case t.Getenv("GITHUB_REPOSITORY") != "":
		return repository.ParseWithHost(t.Getenv("GITHUB_REPOSITORY"), home)
	case len(auth.KnownHosts()) == 0:
		return repo, notLoggedIn(home)
	default:
		return repo, errors.New("this folder is no checkout of a repository on a GitHub host that you are logged in to; name one with --repo OWNER/NAME")
	}
}

func loginFor(host, home string) (github.Token, error) {
	// gh gives GH_ENTERPRISE_TOKEN to any host but its own, and an address is easily pasted.
	if auth.IsEnterprise(host) && !strings.EqualFold(host, home) && !slices.Contains(auth.KnownHosts(), strings.ToLower(host)) {
		return github.Token{}, notLoggedIn(host)
	}
	value, source := auth.TokenForHost(host)
	if value == "" {
		return github.Token{}, notLoggedIn(host)
	}
	if !strings.HasSuffix(source, "_TOKEN") {
		source = "gh auth token"
	}
	return github.Token{Name: source, Value: value}, nil
}

func notLoggedIn(host string) error {
	if auth.IsEnterprise(host) {
		return fmt.Errorf("you are not logged in to %s; run `gh auth login --hostname %[1]s`, or set GH_HOST and GH_ENTERPRISE_TOKEN", host)
	}
	return fmt.Errorf("you are not logged in to %s; run `gh auth login`, or set GH_TOKEN", host)
}

func hostNamed(name string) github.Host {
	if auth.IsEnterprise(name) {
		return github.Host{API: "https://" + name + "/api/v3", GraphQL: "https://" + name + "/api/graphql", Server: "https://" + name}
	}
	name = auth.NormalizeHostname(name)
	return github.Host{API: "https://api." + name, GraphQL: "https://api." + name + "/graphql", Server: "https://" + name}
}
