package history

import "fmt"

// happening is one thing that a person, a bot, CI or the clock does. It is passed over if it makes no sense by then.
func (w *writer) happening() string {
	if w.plot.twist != nil && w.chance(25) {
		return "perhaps " + w.plot.twist(w)
	}
	kinds := []func() string{w.push, w.push, w.review, w.review, w.review, w.talk, w.talk, w.check, w.check, w.command, w.manage, w.wait}
	return "perhaps " + kinds[w.IntN(len(kinds))]()
}

func (w *writer) next() int {
	w.serial++
	return w.serial
}

func (w *writer) push() string {
	note := fmt.Sprintf("note-%d.txt=first.txt", w.next())
	return "push " + w.oneOf(
		"author head "+note, "author head "+note, "author head app.txt=second.txt", "formatter[bot] head "+note,
		"author head "+note+" --force", "author head "+note+" --onto main", "author head --at head~1",
		"maintainer main "+note, "maintainer main app.txt=rival.txt",
	)
}

// place picks a line, and with it the stand-in's verdict.
func (w *writer) place() string {
	return "app.txt:" + w.oneOf("1", "1", "2", "2", "3", "5", "5", "6", "7")
}

func (w *writer) remark() string { return fmt.Sprintf("'Please handle case %d.'", w.next()) }

func (w *writer) review() string {
	return "review " + w.oneOf(
		"maintainer "+w.place()+" "+w.remark(),
		"maintainer "+w.place()+" "+w.remark()+" "+w.place()+" "+w.remark(),
		"coderabbitai[bot] "+w.place()+" @minor.md",
		"coderabbitai[bot] "+w.place()+" @critical.md",
		"copilot-pull-request-reviewer[bot] "+w.place()+" "+w.remark(),
		"stranger "+w.place()+" "+w.remark(),
		"maintainer --approve",
		"maintainer --request-changes "+w.remark(),
	)
}

func (w *writer) talk() string {
	return w.oneOf(
		"reply maintainer all "+w.remark(), "reply author all "+w.remark(), "reply stranger all "+w.remark(),
		"resolve maintainer all", "resolve author "+w.place(), "unresolve maintainer all",
		"comment stranger '/autopilot accept'", "comment coderabbitai[bot] @clean.md",
		"edit coderabbitai[bot] coderabbitai[bot] @clean.md", "edit maintainer state 'Tidied up.'", "delete maintainer state",
		"pr edit "+w.remark(), "dismiss maintainer maintainer",
	)
}

func (w *writer) check() string {
	return w.oneOf(
		"check test success", "check test success", "check test failure --log failed.log", "check test pending",
		"check test cancelled", "check lint queued --workflow Lint", "check lint success --workflow Lint",
		"check test failure --on main", "check scan success --app scanner", "status deploy "+w.oneOf("pending", "success", "failure"),
	)
}

func (w *writer) command() string {
	return "comment maintainer '/autopilot " + w.oneOf("hold", "unhold", "stop", "track", "resume", "resume", "accept", "status", "fix the notes", "dance") + "'"
}

func (w *writer) manage() string {
	return w.oneOf("issue unlabel AI-Fixable", "issue label AI-Fixable", "issue label bug", "pr draft", "pr ready", "pr ready",
		"issue close", "issue reopen", "issue reopen")
}

func (w *writer) wait() string { return "later " + w.oneOf("3m", "3m", "25m", "3h", "2d") }
