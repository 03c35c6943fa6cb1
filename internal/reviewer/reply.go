package reviewer

import (
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	withdrawal = lazy.Compile(`(?im)^(?:<!-- *)?<review_comment_(?:withdrawn|addressed)>|^✅ (?:Addressed|Resolved|` +
		`Fixed) in (?:commits? )?\W?[0-9a-f\x00]{7}|^✅ Confirmed as addressed`)

	// courtesy is a whole reply made of phrases that ask for nothing.
	courtesy = lazy.Compile(`(?i)^(?:(?:` +
		`@[\w-]+|:(?:\+1|thumbsup|tada|pray|heart|white_check_mark|rocket):|\+1|[👍🙏🎉✅❤🚀👌💯\x{FE0F}\x{1F3FB}-\x{1F3FF}]+|` +
		`(?:(?:many )?thanks|thank you|thx|ty|cheers)(?: a lot| so much| very much)?` +
		`(?: for (?:the |your )?(?:quick )?(?:fix|fixing|update|updating|explanation|explaining|clarification|clarifying|context|change|` +
		`confirming|checking)(?: it| this| that)?)?|` +
		`(?:(?:that|this|it)(?:.{1,3}s| is)? )?(?:looks (?:good|great|fine|right)(?: to me)?(?: now)?|makes sense|works(?: for me| now)?|` +
		`sounds good|fine|fair(?: enough| point)?)|` +
		`you(?:.{1,3}re| are) right|(?:i )?agreed?|good (?:point|catch|call)|got it|i see|understood|noted|ack(?:nowledged)?|confirmed|verified|` +
		`lgtm|sgtm|ok(?:ay)?|great|perfect|nice|awesome|cool|all good|done|fixed|resolved|addressed|never ?mind|nvm|my (?:bad|mistake)|withdrawn|ah|oh` +
		`)(?:[\s.,!;—–-]+|$))+$`)

	objection = lazy.Compile(`(?i)\bdisagree|\bhowever\b|\bunfortunately\b|\bplease (?:also )?(?:fix|add|update|change|remove|use|address|push|apply)\b|` +
		`(?:\bnot|n.{1,3}t) (?:yet |fully |quite |actually |been )*(?:fix|address|resolv|see\b|correct\b|enough|sufficient)|` +
		`\b(?:remains?|is|are) (?:open|unresolved|unaddressed|incomplete)\b|\b(?:concern|issue|finding|bug|problem) (?:remains|persists|stands)\b|` +
		`\bstill (?:\w+ )?(?:fail|miss|present|broken|wrong|incorrect|need|leak|stand|appl|vulnerab|exist|occur|happen|ha(?:s|ve) |use|crash|` +
		`panic|open|unsafe|misspel|valid|not\b|does)`)

	answersSomeone = lazy.Compile("(?i)^`?@[\\w-]+`?[,:]? +(?:thanks|thank you|you.{1,4}re right|understood|agreed|acknowledged|confirmed|got it)\\b")
)

// Withdrawn reports whether the bot itself marked its finding addressed or withdrawn.
func Withdrawn(body string) bool { return parse(body).has(withdrawal) }

// Acknowledges reports whether a reply only thanks, agrees, confirms or
// withdraws. In doubt, a person's reply does not, so that no request is lost,
// and a bot's does, so that two bots cannot keep each other talking.
func Acknowledges(author pull.Actor, reply string) bool {
	m := parse(reply).without(quotedLines)
	if !author.Bot {
		return courtesy.In(strings.TrimSpace(m.raw))
	}
	prose := m.unfolded()
	raisesAnother := severity(m, "") != ""
	return m.has(withdrawal) || !prose.has(objection) && !raisesAnother
}

// isBotReply tells a bot's answer in a thread from a finding.
func isBotReply(m markup) bool {
	text := strings.TrimSpace(m.raw)
	return m.has(rabbitReply) || m.contains("<review_comment_withdrawn>") ||
		answersSomeone.In(text) || len(text) < longestNotice && courtesy.In(text)
}
