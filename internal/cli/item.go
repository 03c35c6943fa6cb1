package cli

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
)

// reference is a pull request or an issue as people type it: 412, acme/widgets#412 or its address.
type reference struct {
	repo   string // empty for the current one
	number int
}

func parseReference(s string) (ref reference, err error) {
	form := regexp.MustCompile(`^(?:(.+/.+?)/(?:pull|issues)/([^/#?]*).*|(.+/.+)#(.*))$`)
	if parts := form.FindStringSubmatch(strings.TrimSpace(s)); parts != nil {
		ref.repo, s = parts[1]+parts[3], parts[2]+parts[4]
	}
	ref.number, err = pilot.ParseNumber(strings.TrimSpace(s))
	return ref, err
}

// item is a pull request or an issue that the user named.
type item struct {
	*remote
	github.Item
	number int
}

func (t *terminal) find(ctx context.Context, typed string) (item, error) {
	ref, err := parseReference(typed)
	if err != nil {
		return item{}, err
	}
	r, err := t.connect(ctx, ref.repo)
	if err != nil {
		return item{}, err
	}
	found, err := r.client.Lookup(ctx, ref.number)
	return item{r, found, ref.number}, err
}

func (i item) String() string { return fmt.Sprintf("%s#%d", i.repo.Name, i.number) }

// target names it in the user's name, which starts tracking.
func (i item) target() pilot.Target {
	return pilot.Target{Subjects: []pilot.Subject{{Number: i.number, Issue: i.Issue}}, Dispatcher: i.repo.Viewer}
}
