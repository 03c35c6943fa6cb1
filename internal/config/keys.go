package config

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// Default is the config of a repository that has no file.
func Default() Config {
	var c Config
	c.bind(nil)
	return c
}

// bind is the one description of the file: each key's name, field, kind,
// default and meaning. It sets c to the defaults and returns the keys that
// write to it. The parser, the schema and the reference page all follow it.
func (c *Config) bind(parsers []string) section {
	return section{check: c.checkFixer, keys: []key{
		one("label", &c.Label, name, "AI-Fixable", "The label that starts tracking, in any case."),
		nested("track", c.Track.bind(), "Pull requests to track without the label. Every filter that is set must match."),
		one("fixer", &c.Fixer, oneOf(FixerAuto, FixerClaude, FixerCopilot), FixerAuto,
			"Who changes the code. `auto` is `claude`, but `copilot` where `copilot-agent`, with no `minScore`, is the only reviewer with `mode: each`."),
		one("deliver", &c.Deliver, oneOf(DeliverPush, DeliverSuggest), DeliverPush, "`suggest` posts the diff and pushes nothing."),
		reviewers("reviewers", &c.Reviewers, parsers, "Review bots whose verdict gates readiness. A bare name is short for `{name: …}`."),
		nested("checks", c.Checks.bind(), "Which checks count. A name may hold `*` wildcards."),
		nested("readiness", c.Readiness.bind(), "What ready means, on top of the branch's own rules."),
		one("resolve", &c.Resolve, oneOf(ResolveBots, ResolveAll, ResolveNone), ResolveBots, "Whose threads are resolved once they are answered."),
		script("setup", &c.Setup, "Prepares the work tree, in the sandbox, before the agent starts. Unless set, it is detected."),
		script("qa", &c.QA, "Must pass, in the sandbox, before a fix is pushed. Unless set, it is detected."),
		nested("commit", c.Commit.bind(), "The form of our commits."),
		nested("limits", c.Limits.bind(), "Bounds on every loop, cost and wait."),
		nested("gate", c.Gate.bind(), "The rules that a patch must pass."),
		nested("sandbox", c.Sandbox.bind(), "What setup, the agent and QA may reach."),
		nested("agent", c.Agent.bind(), "Claude Code. Its files are read from the default branch."),
		nested("nudge", c.Nudge.bind(), "Reminders for the people whom a pull request waits on."),
		nested("notify", c.Notify.bind(), "What is posted to the webhook in the `notify-url` input."),
		nested("merge", c.Merge.bind(), "Merging, which is off until `auto`, one of `labels` or `/autopilot merge` opts in."),
		nested("issues", c.Issues.bind(), "The way from a labelled issue to a pull request."),
	}}
}

func (t *Track) bind() section {
	return section{keys: []key{
		list("authors", &t.Authors, author, nil, "Logins, one of which opened the pull request."),
		list("branchPrefixes", &t.BranchPrefixes, name, nil, "Prefixes, one of which starts the head branch's name."),
		list("labels", &t.Labels, name, nil, "Labels, one of which the pull request carries."),
	}}
}

func (r *Reviewer) bind(parsers []string) section {
	return section{check: func() error { return r.complete(parsers) }, keys: []key{
		one("name", &r.Name, name, "", "A known bot, or any name if `parser` is set."),
		one("parser", &r.Parser, parser(parsers), "", "How its messages are read: a known bot, or `regex`. Unless set, its name."),
		list("logins", &r.Logins, login, nil, "The accounts that it posts as, if not the known bot's own."),
		one("mode", &r.Mode, oneOf(EachHead, FinalOnly), EachHead, "Whether it reviews each head, or is asked only when all else is green."),
		one("minScore", &r.MinScore, atLeast(0), 0, "The lowest score that passes. For `self` it is 4 unless set."),
		one("required", &r.Required, boolean, true, "Whether a pull request waits for its verdict."),
		one("requireOnHead", &r.RequireOnHead, boolean, true, "Whether that verdict must be on the head commit."),
		one("summon", &r.Summon, anyText, "", "The comment that asks it for a review, if not the known bot's own."),
		one("rubric", &r.Rubric, optional(repositoryPath), "", "For `self`, a file that says how to score, in place of the built-in rubric."),
		nested("options", r.Options.bind(), "Regular expressions, in Go's syntax, for the `regex` parser. Set for a known bot, they read the messages that it does not recognise."),
	}}
}

func (o *ReviewerOptions) bind() section {
	return section{keys: []key{
		one("marker", &o.Marker, pattern, "", "Matches a message that holds a verdict."),
		one("score", &o.Score, capturingPattern, "", "Captures the score in its first group."),
		one("reviewedCommit", &o.ReviewedCommit, capturingPattern, "", "Captures the reviewed commit in its first group."),
	}}
}

func (c *Checks) bind() section {
	return section{keys: []key{
		one("useGitHubRequired", &c.UseGitHubRequired, boolean, true, "Whether the checks that the branch's rules require are required here too."),
		list("required", &c.Required, name, nil, "Further checks that must report and pass."),
		list("humanGates", &c.HumanGates, name, nil, "Checks that wait on a person, and are never repaired."),
		list("ignore", &c.Ignore, name, nil, "Checks that never count."),
	}}
}

func (r *Readiness) bind() section {
	return section{keys: []key{
		one("minApprovals", &r.MinApprovals, atLeast(0), 0, "Approvals needed."),
		one("approvalOnHead", &r.ApprovalOnHead, boolean, false, "Whether only approvals of the head commit count."),
		one("noUnresolvedThreads", &r.NoUnresolvedThreads, boolean, true, "Whether an unresolved thread blocks."),
		one("countOutdatedThreads", &r.CountOutdatedThreads, boolean, true, "Whether a thread on code that has since changed counts."),
		one("allowDraft", &r.AllowDraft, boolean, false, "Whether a draft is treated like any other pull request."),
		nested("baseFreshness", r.BaseFreshness.bind(), "When a head is too far behind its base."),
	}}
}

func (f *Freshness) bind() section {
	return section{check: f.check, keys: []key{
		one("policy", &f.Policy, oneOf(FreshnessOff, ContainsTip, MaxBehind, ChangedPaths), FreshnessOff,
			"Never, whenever the base has moved, past `maxBehind`, or when the base has changed one of `paths`."),
		one("maxBehind", &f.MaxBehind, atLeast(0), 0, "The commits that the head may be behind, for `max-behind`."),
		list("paths", &f.Paths, glob, nil, "The files whose change on the base makes a head stale, for `paths`."),
	}}
}

func (c *Commit) bind() section {
	return section{keys: []key{
		one("subject", &c.Subject, subject, "{summary}", "The subject line. `{summary}` and `{number}` are filled in."),
		one("signoff", &c.Signoff, boolean, false, "Whether to add a `Signed-off-by` line."),
	}}
}

func (l *Limits) bind() section {
	return section{keys: []key{
		one("rounds", &l.Rounds, atLeast(0), 5, "Rounds on one pull request. A person's push renews them."),
		one("repairs", &l.Repairs, atLeast(0), 2, "Attempts to repair the same check."),
		one("findings", &l.Findings, atLeast(1), 50, "Findings in one round, the gravest first."),
		one("declineLowFrom", &l.DeclineLowFrom, atLeast(1), 3, "The round from which bots' low-severity findings are declined with no model call."),
		one("roundBudget", &l.RoundBudgetUSD, dollars, 5, "The model's cost in one round."),
		one("pullRequestBudget", &l.PullBudgetUSD, dollars, 20, "The model's cost on one pull request."),
		one("dailyBudget", &l.DailyBudgetUSD, dollars, 50, "The model's cost in one day, over the whole repository. Approximate."),
		one("settle", &l.Settle, delay, Duration{2 * time.Minute}, "How long checks have to appear after a push."),
		one("reviewerTimeout", &l.ReviewerTimeout, period, Duration{20 * time.Minute}, "How long a review bot is waited for."),
		one("checkTimeout", &l.CheckTimeout, period, Duration{2 * time.Hour}, "How long a pending check is waited for."),
		one("agentTimeout", &l.AgentTimeout, period, Duration{20 * time.Minute}, "How long the agent may run."),
		one("setupTimeout", &l.SetupTimeout, period, Duration{20 * time.Minute}, "How long `setup` may run."),
		one("qaTimeout", &l.QATimeout, period, Duration{20 * time.Minute}, "How long `qa` may run."),
		one("copilotTimeout", &l.CopilotTimeout, period, Duration{time.Hour}, "How long the Copilot agent is waited for, as the fixer."),
		one("hold", &l.Hold, period, Duration{time.Hour}, "The length of a hold that names none."),
		one("maxHold", &l.MaxHold, period, Duration{7 * day}, "The longest hold."),
	}}
}

func (g *Gate) bind() section {
	return section{keys: []key{
		list("protectedPaths", &g.ProtectedPaths, glob, nil, "Files that a patch may not touch, beside the built-in ones."),
		list("allowPaths", &g.AllowPaths, glob, nil, "Files that are not protected after all."),
		one("maxFiles", &g.MaxFiles, atLeast(1), 50, "The files that one patch may change."),
		one("maxLines", &g.MaxLines, atLeast(1), 2000, "The lines that one patch may change."),
	}}
}

func (s *Sandbox) bind() section {
	return section{keys: []key{
		one("mode", &s.Mode, oneOf(SandboxOn, SandboxOff), SandboxOn, "`off` runs the pull request's code and the agent unconfined. Use it only on a throwaway runner."),
		variables("env", &s.Env, "Variables to set in the sandbox. The agent can read them, so put no secret here."),
		list("allowHosts", &s.AllowHosts, host, nil, "Hosts that the agent and QA may reach, beside the package registries."),
		list("ports", &s.Ports, port, nil, "Ports on the runner's loopback that are reachable inside, such as a database's."),
	}}
}

func (a *Agent) bind() section {
	return section{keys: []key{
		one("model", &a.Model, name, "sonnet", "The model, by its alias or its full name."),
		one("maxTurns", &a.MaxTurns, atLeast(1), 100, "The turns that the agent may take in one run."),
		list("standards", &a.Standards, repositoryPath, nil, "Files of the repository's rules, beside `CLAUDE.md` and `AGENTS.md`."),
		one("rubric", &a.Rubric, optional(repositoryPath), "", "A file that says what to fix, decline and ask about, in place of the built-in rubric."),
		one("graphify", &a.Graphify, oneOf(GraphifyAuto, GraphifyAlways, GraphifyOff), GraphifyAuto,
			"Whether the agent is told to query `graphify-out/graph.json`. `auto` tells it if the file exists; `always` stops the round if it does not."),
	}}
}

func (n *Nudge) bind() section {
	return section{keys: []key{
		one("after", &n.After, delay, Duration{day}, "How long the same blockers wait on a person before the first reminder."),
		one("every", &n.Every, period, Duration{day}, "The time between reminders."),
		one("max", &n.Max, atLeast(0), 2, "The most reminders for the same blockers."),
		one("instruction", &n.Instruction, template("url", "number", "repo", "title", "head"), "",
			"Text to add to a reminder. `{url}`, `{number}`, `{repo}`, `{title}` and `{head}` are filled in."),
		one("escalateAfter", &n.EscalateAfter, delay, Duration{3 * day}, "How long they wait before `escalateTo` is mentioned."),
		list("escalateTo", &n.EscalateTo, loginOrTeam, nil, "The people or `org/team`s to mention then."),
	}}
}

func (n *Notify) bind() section {
	return section{keys: []key{
		one("ready", &n.Ready, boolean, true, "Whether to post that a pull request is ready."),
		one("needsHuman", &n.NeedsHuman, boolean, true, "Whether to post that it needs a person."),
		one("merged", &n.Merged, boolean, true, "Whether to post that it was merged."),
	}}
}

func (m *Merge) bind() section {
	return section{keys: []key{
		one("auto", &m.Auto, boolean, false, "Whether every tracked pull request is merged once it is ready."),
		list("labels", &m.Labels, name, nil, "Labels with which a writer consents to merging the head and base as they are then."),
		list("branches", &m.Branches, glob, []string{"dev"}, "The base branches that may be merged into."),
		list("never", &m.Never, glob, []string{"main", "master", "production"}, "Branches that are never merged into or pushed to."),
		one("method", &m.Method, oneOf(pull.MergeMethods()...), pull.Squash, "How to merge. If the repository forbids it, one that it allows is used."),
	}}
}

func (i *Issues) bind() section {
	return section{keys: []key{
		one("base", &i.Base, optional(name), "", "The branch that work starts from and goes into. Unless set, `dev` if it exists, else the default branch."),
		one("maxOpen", &i.MaxOpen, atLeast(0), 3, "The pull requests from issues that may be open at once."),
		one("maxRetries", &i.MaxRetries, atLeast(1), 3, "The attempts at one issue."),
		one("failureLabel", &i.FailureLabel, name, "needs-human", "The label that an issue gets after its last attempt."),
		one("prompt", &i.Prompt, optional(repositoryPath), "", "A template for the agent's instructions, in place of the built-in ones."),
		one("agentName", &i.AgentName, name, "pr-autopilot", "The value of `{{agentName}}` in that template."),
		one("pullRequestTemplate", &i.PullTemplate, optional(repositoryPath), "", "The form of the description, if not the repository's usual template."),
		one("cooldown", &i.Cooldown, period, Duration{time.Minute}, "How long `pr-autopilot run` rests between sweeps."),
	}}
}
