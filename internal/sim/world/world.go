// Package world joins the simulated GitHub, the scripted model, CI and a webhook, and runs the product among them as
// the Actions runner would. It may import cache, gitrepo, forge, hub and model, and knows no script.
package world

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
	"github.com/org/pr-autopilot/internal/sim/hub"
	"github.com/org/pr-autopilot/internal/sim/model"
)

// The dummy secrets that the scripted model accepts.
const (
	APIKey     = "sk-ant-api03-simulated-key-that-opens-nothing"
	OAuthToken = "sk-ant-oat01-simulated-token-that-opens-nothing"
)

const (
	readme      = "# Widgets\n\nA small project.\n"
	webhookPath = "/hooks/simulated-webhook-secret"
)

// A World is one repository and everything around it. Hold its lock to call any method but Close. Those that run the
// product give the lock up while it runs.
type World struct {
	*hub.Hub
	Model *model.Server

	// Inputs are the action's, by their names in action.yml. Without "github-token", each job gets a token of its own.
	Inputs map[string]string
	// JobGrants are the rights of that token.
	JobGrants forge.Grants
	// Env holds more variables for the product, as NAME=value.
	Env []string

	// Engine, if set, runs each job in place of the bare binary.
	Engine *Engine

	// Jobs holds each run of the product so far. OnJob hears each when it ends.
	Jobs  []*Job
	OnJob func(*Job)
	// WebhookPosts holds the bodies that were sent to WebhookURL.
	WebhookPosts []string
	// Visits holds the paths that were asked of Service.
	Visits []string
	// Running is the product's process, while there is one.
	Running *os.Process
	// ended is closed when that process's job is over.
	ended chan struct{}

	gauge     Gauge
	product   Product
	dir       string
	webhook   *httptest.Server
	service   *httptest.Server
	registry  *httptest.Server
	listeners []func(*forge.Event)
	pending   []func() error
	delivered map[*forge.Event]bool
}

// Start makes a world whose default branch holds a README and the given files, by path.
func Start(product Product, files map[string]string) (*World, error) {
	dir, err := os.MkdirTemp("", "sim-")
	if err != nil {
		return nil, err
	}
	github, err := hub.Start(filepath.Join(dir, "github"))
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	w := &World{
		Hub:       github,
		Model:     model.Start(model.Credentials{APIKey: APIKey, OAuthToken: OAuthToken}),
		OnJob:     func(*Job) {},
		product:   product,
		dir:       dir,
		delivered: map[*forge.Event]bool{},
	}
	w.webhook = httptest.NewServer(http.HandlerFunc(w.receivePost))
	w.OnEvent = func(e *forge.Event) {
		for _, listen := range w.listeners {
			listen(e)
		}
	}
	w.Inputs = map[string]string{"wait": "0s"}
	w.ResetCredentials()

	project := map[string]string{"README.md": readme}
	maps.Copy(project, files)
	if err := w.Plant("", project); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close stops the servers and removes the world's files.
func (w *World) Close() error {
	w.Model.Close()
	for _, server := range []*httptest.Server{w.webhook, w.service, w.registry} {
		if server != nil {
			server.Close()
		}
	}
	w.Hub.Close()
	return os.RemoveAll(w.dir)
}

// ResetCredentials gives later jobs the usual ones: their own token, the maintainer's for pushes, and the model's key.
func (w *World) ResetCredentials() {
	maps.DeleteFunc(w.Inputs, func(name, _ string) bool { return name == "app-id" || slices.Contains(secretInputs, name) })
	delete(w.Inputs, "github-token")
	w.JobGrants = forge.JobGrants()
	w.Inputs["push-token"] = w.Mint(forge.PersonalToken, forge.Maintainer, forge.PushGrants()).Secret
	w.Inputs["anthropic-api-key"] = APIKey
}

// Plant makes the default branch a commit that adds files to parent, which may be "", with no event and no push.
func (w *World) Plant(parent string, files map[string]string) error {
	draft := gitrepo.Draft{Author: w.AuthorLine(w.Account(forge.Maintainer)), Message: "Set up the project"}
	if parent != "" {
		draft.Parents = []string{parent}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		draft.Edits = append(draft.Edits, gitrepo.Write(path, files[path]))
	}
	commit := parent
	if len(files) > 0 {
		var err error
		if commit, err = w.Git.Create(draft); err != nil {
			return err
		}
	}
	w.Seed(forge.DefaultBranch, commit)
	return nil
}

// WebhookURL is an address for the notify-url input.
func (w *World) WebhookURL() string { return w.webhook.URL + webhookPath }

func (w *World) receivePost(response http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost || r.URL.Path != webhookPath {
		http.NotFound(response, r)
		return
	}
	w.Lock()
	defer w.Unlock()
	w.WebhookPosts = append(w.WebhookPosts, string(body))
	w.Tell(forge.Entry{Who: "The webhook", What: "received a post", Body: string(body)})
}

// Listen has a function hear every event. What it does about one, it should hand to Soon.
func (w *World) Listen(listen func(*forge.Event)) { w.listeners = append(w.listeners, listen) }

// Soon queues work for Settle. CI and bots take longer than the autopilot's job, which never sees their results.
func (w *World) Soon(work func() error) { w.pending = append(w.pending, work) }

// Settle lets CI and bots finish what they have started.
func (w *World) Settle() error {
	const limit = 1000
	for done := 0; len(w.pending) > 0; done++ {
		if done == limit {
			return fmt.Errorf("CI and bots are still reacting to each other after %d steps", limit)
		}
		work := w.pending[0]
		w.pending = w.pending[1:]
		if err := work(); err != nil {
			return err
		}
	}
	return errors.Join(w.TakeProblems()...)
}
