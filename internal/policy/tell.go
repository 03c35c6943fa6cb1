package policy

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// keptKeys bounds the keys of notes and webhook posts in the state.
const keptKeys = 10

// tell plans what people should hear: each phase once, and again only with news, or for another guard.
func (d *decider) tell(phase pull.Phase) {
	d.followWait()
	news := d.news()
	switch phase {
	case pull.Ready:
		d.announce(OnReady, news, d.cfg.Notify.Ready)
	case pull.NeedsHuman:
		if top := d.plan.Blockers[0]; isUrgent(top) {
			news += "-" + string(top.Code)
		}
		d.announce(OnNeedsHuman, news, d.cfg.Notify.NeedsHuman)
		d.nudge()
		d.escalate()
	default:
	}
}

// news is the part of a key that changes when another round has run, or a writer has resumed.
func (d *decider) news() string {
	return fmt.Sprintf("%d-%d", d.next.Ledger.Total, d.next.Ledger.Resumed)
}

func (d *decider) announce(occasion Occasion, news string, webhook bool) {
	key := string(occasion) + "-" + news
	if starter := d.next.Tracking.By; starter != "" && !d.announced {
		d.tellOnce(Tell{Key: key, Occasion: occasion, People: []string{starter}})
	}
	if webhook {
		d.notify(key)
	}
}

// notify is recorded before it is done: a webhook cannot be asked whether it was called.
func (d *decider) notify(key string) {
	if d.Run.Webhook && !slices.Contains(d.next.Notified, key) {
		d.next.Notified = appendKey(d.next.Notified, key)
		d.do(Notify{})
	}
}

// tellOnce plans a note unless it was posted before, and reports whether it did.
func (d *decider) tellOnce(t Tell) bool {
	if _, posted := d.note(t.Key); posted || slices.Contains(d.next.Told, t.Key) {
		return false
	}
	d.do(t)
	return true
}

// note finds the comment that was posted under a key.
func (d *decider) note(key string) (pull.Comment, bool) { return findNote(d.Inquiry, key) }

func findNote(q *pull.Inquiry, key string) (pull.Comment, bool) {
	for _, c := range q.Comments {
		if state.NoteKey(c.Body) == key && q.Insider(c.Author) {
			return c, true
		}
	}
	return pull.Comment{}, false
}

func appendKey(keys []string, key string) []string {
	return append(keys[max(0, len(keys)-keptKeys+1):], key)
}
