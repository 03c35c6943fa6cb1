package forge

import (
	"strings"
)

// A Reaction is an emoji on a post.
type Reaction struct {
	// Content is spelled as in the GraphQL API, such as "THUMBS_UP".
	Content  string
	By       *Account
	ByClient bool
}

// ReactionContents maps the REST API's name for each reaction to the GraphQL API's.
var ReactionContents = map[string]string{
	"+1": "THUMBS_UP", "-1": "THUMBS_DOWN", "laugh": "LAUGH", "hooray": "HOORAY",
	"confused": "CONFUSED", "heart": "HEART", "rocket": "ROCKET", "eyes": "EYES",
}

// React adds a reaction, unless the account has given it already. It raises no event.
func (r *Repo) React(by *Token, p *Post, content string) (*Reaction, error) {
	if err := r.mayPost(by, p.On, content); err != nil {
		return nil, err
	}
	if given := Last(p.Reactions, func(x *Reaction) bool { return x.By == by.Account && x.Content == content }); given != nil {
		return given, nil
	}
	reaction := &Reaction{Content: content, By: by.Account, ByClient: by.IsClient()}
	r.tick()
	p.Reactions = append(p.Reactions, reaction)
	r.tell(p.On, by, "", "reacted with %s to %s", strings.ToLower(content), p.Author.Login)
	return reaction, nil
}
