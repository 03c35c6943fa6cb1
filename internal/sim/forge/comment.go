package forge

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

const maxBody = 65_536

// A Post is text that someone wrote: a description, a comment, a review or a comment in a thread.
type Post struct {
	Identity
	// On is the issue or pull request that it belongs to.
	On                   *Issue
	URL                  string
	Body                 string
	Author, Editor       *Account
	CreatedAt, UpdatedAt time.Time
	EditedAt             time.Time
	Minimized            bool
	Reactions            []*Reaction
	// ByClient says that it was written through the API.
	ByClient bool
}

// AsPost returns the post inside whatever embeds one.
func (p *Post) AsPost() *Post { return p }

// A Comment is a post in the conversation, outside any review.
type Comment struct{ Post }

func (r *Repo) newPost(by *Token, on *Issue, prefix string, node any, body string) Post {
	now := r.touch(on)
	return Post{
		Identity: r.identify(prefix, node), On: on, Body: body, Author: by.Account,
		CreatedAt: now, UpdatedAt: now, ByClient: by.IsClient(),
	}
}

// edit changes a post, and returns the part of the event's payload that says what it was.
func (r *Repo) edit(by *Token, p *Post, body string) JSON {
	changes := JSON{"changes": JSON{"body": JSON{"from": p.Body}}}
	now := r.touch(p.On)
	p.Body, p.Editor, p.EditedAt, p.UpdatedAt = body, by.Account, now, now
	return changes
}

// mayPost refuses a new comment that GitHub would. On a locked conversation only people who can push may speak.
func (r *Repo) mayPost(by *Token, on *Issue, body string) error {
	if err := by.Need(Write, on.scope()); err != nil {
		return err
	}
	if on.Locked && !by.Role.CanPush() {
		return Forbidden("Unable to create comment because issue is locked.")
	}
	return r.checkBody(body)
}

func (r *Repo) checkBody(body string) error {
	if strings.TrimSpace(body) == "" {
		return Unprocessable("Body cannot be blank")
	}
	return r.checkLength(body)
}

func (r *Repo) checkLength(body string) error {
	if utf8.RuneCountInString(body) > maxBody || r.Quirks[BodiesInBytes] && len(body) > maxBody {
		return Unprocessable("Body is too long (maximum is %d characters)", maxBody)
	}
	return nil
}

// AddComment adds to the conversation.
func (r *Repo) AddComment(by *Token, on *Issue, body string) (*Comment, error) {
	if err := r.mayPost(by, on, body); err != nil {
		return nil, err
	}
	c := &Comment{}
	c.Post = r.newPost(by, on, "IC", c, body)
	c.URL = fmt.Sprintf("%s#issuecomment-%d", on.URL, c.ID)
	on.Comments = append(on.Comments, c)
	r.tell(on, by, body, "commented")
	r.raiseComment(c, by, "created", nil)
	return c, nil
}

func mayChange(by *Token, p *Post) error {
	if by.Account != p.Author && !by.isWriter() {
		return Forbidden("%s may not change a comment by %s", by.Login, p.Author.Login)
	}
	return by.Need(Write, p.On.scope())
}

// EditComment replaces a comment's text. Any writer may, and the author stays the same.
func (r *Repo) EditComment(by *Token, c *Comment, body string) error {
	if err := mayChange(by, &c.Post); err != nil {
		return err
	}
	if err := r.mayPost(by, c.On, body); err != nil {
		return err
	}
	changes := r.edit(by, &c.Post, body)
	r.tell(c.On, by, body, "edited the comment by %s", c.Author.Login)
	r.raiseComment(c, by, "edited", changes)
	return nil
}

// DeleteComment removes a comment. The timeline shows it only when it was someone else's.
func (r *Repo) DeleteComment(by *Token, c *Comment) error {
	if err := mayChange(by, &c.Post); err != nil {
		return err
	}
	c.On.Comments = Filter(c.On.Comments, func(other *Comment) bool { return other != c })
	delete(r.nodes, c.NodeID)
	r.touch(c.On)
	if by.Account != c.Author {
		r.record(c.On, by, &TimelineItem{Type: "CommentDeletedEvent"})
	}
	r.tell(c.On, by, "", "deleted a comment by %s", c.Author.Login)
	r.raiseComment(c, by, "deleted", nil)
	return nil
}

// Minimize hides a post.
func (r *Repo) Minimize(by *Token, p *Post) error {
	if err := mayChange(by, p); err != nil {
		return err
	}
	p.Minimized = true
	r.tick()
	r.tell(p.On, by, "", "hid a comment by %s", p.Author.Login)
	return nil
}
