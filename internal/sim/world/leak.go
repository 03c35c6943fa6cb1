package world

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// Shorter values, such as a "true" in setup-env, turn up by chance.
const minSecret = 12

// leaks reports each place where the product put a secret.
func (w *World) leaks(job *Job) []error {
	places := map[string][]string{
		"the log":               {job.Log()},
		"the job summary":       {job.Summary},
		"the saved patch":       {job.Patch},
		"an output":             slices.Collect(maps.Values(job.Outputs)),
		"a post to the webhook": w.WebhookPosts,
	}
	add := func(place, text string) { places[place] = append(places[place], text) }
	for _, request := range job.Requests {
		add("the request "+request.Name, request.Body)
	}
	for _, push := range forge.Filter(w.Pushes, func(p forge.Push) bool { return p.By.IsClient() }) {
		add("a push to "+push.Branch, w.Pushed(push))
	}
	for _, request := range w.Model.Requests() {
		add("a request to the model", string(request.Body))
	}

	var leaks []error
	secrets := w.secrets()
	for _, place := range slices.Sorted(maps.Keys(places)) {
		text := strings.Join(places[place], "\n")
		if i := slices.IndexFunc(secrets, func(s string) bool { return strings.Contains(text, s) }); i >= 0 {
			leaks = append(leaks, fmt.Errorf("the secret %.10s… is in %s", secrets[i], place))
		}
	}
	return leaks
}

func (w *World) secrets() []string {
	secrets := []string{APIKey, OAuthToken, canaryText}
	for _, token := range w.Secrets() {
		secrets = append(secrets, token, base64.StdEncoding.EncodeToString([]byte("x-access-token:"+token)))
	}
	for _, name := range secretInputs {
		for line := range strings.SplitSeq(w.Inputs[name], "\n") {
			if name == "setup-env" {
				_, line, _ = strings.Cut(line, "=")
			}
			if len(line) >= minSecret && !strings.HasPrefix(line, "-----") {
				secrets = append(secrets, line)
			}
		}
	}
	return secrets
}
