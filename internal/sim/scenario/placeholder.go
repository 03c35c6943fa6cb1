package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var placeholder = regexp.MustCompile(`\{((?:head|base)(?:[~^]\d*)*|url|hub|thread|canary|service|port)(?::(\d+))?\}`)

// expand replaces {head}, {head~1:7}, {base}, {url}, {hub}, {thread}, {canary}, {service} and {port}.
func (s *story) expand(text string) (string, error) {
	var errs []error
	expanded := placeholder.ReplaceAllStringFunc(text, func(found string) string {
		parts := placeholder.FindStringSubmatch(found)
		switch {
		case parts[1] == "url":
			return s.URL()
		case parts[1] == "hub":
			return s.ServerURL
		case parts[1] == "service":
			return s.Service()
		case parts[1] == "port":
			return s.Service()[strings.LastIndex(s.Service(), ":")+1:]
		case parts[1] == "canary":
			path, err := s.Canary()
			errs = append(errs, err)
			return path
		case parts[1] == "thread" && s.thread != nil:
			return s.thread.Place()
		}
		commit, err := s.revision(parts[1])
		errs = append(errs, err)
		if length, err := strconv.Atoi(parts[2]); err == nil {
			return commit[:min(length, len(commit))]
		}
		return commit
	})
	return expanded, errors.Join(errs...)
}

// revision returns the commit that a git revision names, in which "head" and "base" are the current pull request's.
func (s *story) revision(rev string) (string, error) {
	name, ancestry := rev, ""
	if i := strings.IndexAny(rev, "~^"); i >= 0 {
		name, ancestry = rev[:i], rev[i:]
	}
	if s.current != nil && s.current.Pull != nil {
		switch name {
		case "head", "HEAD":
			name = s.pull().Head
		case "base":
			name = s.BaseTip(s.pull())
		}
	}
	commit, ok := s.Git.Resolve(name + ancestry)
	if !ok {
		return "", fmt.Errorf("no commit is called %q", rev)
	}
	return commit, nil
}
