package reviewer

import "github.com/org/pr-autopilot/internal/text/lazy"

// Gemini and Claude give their verdict in free prose. It counts as clean only
// if it says so and nothing in it says otherwise.
var (
	saysNothingFound = lazy.Compile(`(?i)\bLGTM\b|\bnothing blocking\b|` +
		`\b(?:have|found|are|were|see) no (?:\w+ ){0,2}(?:feedback|comments|suggestions|issues|bugs|concerns|problems)\b|` +
		`\bno (?:\w+ ){0,2}(?:feedback|comments|issues|bugs|problems) (?:to provide|(?:were |was |is )?(?:found|identified|provided))|` +
		`(?:n.{1,3}t| not) (?:find|found|have|identify|see) any (?:\w+ )?(?:feedback|comments|suggestions|issues|bugs|concerns|problems)\b`)

	saysSomethingFound = lazy.Compile(`(?i)\b(?:however|except|other than|apart from|aside from|besides|beyond the|no other)\b|` +
		`\b(?:see|the|my) inline\b|\b(?:my|the) (?:review )?(?:feedback|comments?) (?:include|focus|suggest|point|identif|highlight|below)|` +
		`\b(?:one|two|three|a|a few|a couple of|some|several|[1-9]\d*) (?:(?:minor|small|optional|potential|critical|new|inline|` +
		`blocking) )*(?:nits?|suggestions?|findings?)\b|` +
		`(?:\bI(?:.{1,3}ve| have)?(?: also)? (?:have|found|left|added|noted|identified|flagged|posted)|\bfound|\bbut(?: there (?:is|` +
		`are))?) (?:one|two|three|an?|some|several|[1-9]\d*)\b`)
)

func soundsClean(m markup) bool { return m.has(saysNothingFound) && !m.has(saysSomethingFound) }

// longestNotice is the length, in bytes, past which a message is no mere notice or word of thanks.
const longestNotice = 400
