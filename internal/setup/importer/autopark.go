package importer

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/setup/settings"
)

func autopark() format {
	return format{
		tool: "Autopark", files: []string{".autopark.yaml", ".autopark.yml"}, read: readAutopark,
		keys: []string{"repos", "daemon", "delivery", "hooks", "track", "checks", "reviewers", "readiness", "nudge", "reviewRequest", "autoMerge", "standards"},
	}
}

func readAutopark(top *section) {
	readTrack(top.in("track"))
	top.in("checks").carryAlike("useGitHubRequired", "required", "humanGates", "ignore")
	for _, reviewer := range top.list("reviewers", "name") {
		readAutoparkReviewer(reviewer)
	}
	readiness := top.in("readiness")
	readiness.carryAlike("minApprovals", "approvalOnHead", "noUnresolvedThreads", "countOutdatedThreads", "allowDraft")
	readiness.in("baseFreshness").carryAlike("policy", "maxBehind", "paths")

	nudge := top.in("nudge")
	nudge.carryAlike("after", "every")
	nudge.carryNoting("escalateAfter", "nudge.escalateAfter", "name in nudge.escalateTo who is to be mentioned then")
	top.in("reviewRequest").carry("instruction", "nudge.instruction")

	merge := top.in("autoMerge")
	merge.carry("default", "merge.auto")
	merge.carry("labels", "merge.labels")
	merge.carry("method", "merge.method")
	if _, cfg, _ := top.Settings.File(); cfg.Merge.Auto || len(cfg.Merge.Labels) > 0 {
		top.advise("merge.branches", "allows only dev; to merge into main, list it there and take it out of merge.never")
	}

	standards := top.in("standards")
	standards.carryFiles("files", "agent.standards")
	standards.carryFiles("prBodyTemplate", "issues.pullRequestTemplate")

	top.drop("repos", "it has no meaning here, as the workflow is installed in each repository")
	for _, key := range []string{"daemon", "delivery", "hooks"} {
		top.drop(key, "it has no meaning here, as there is no daemon or plugin")
	}
}

func readTrack(track *section) {
	remark := ""
	authors := asList(track.fields["authors"])
	switch me := slices.Index(authors, any("@me")); {
	case me < 0:
	case track.project.User == "":
		remark = "@me is you under `pr-autopilot run`, but in Actions it is the workflow's own account; write your login there"
	default:
		authors[me], track.fields["authors"] = track.project.User, authors
		remark = "@me is written as " + track.project.User + ", since in Actions it would be the workflow's own account"
	}
	track.carryNoting("authors", "track.authors", remark)
	track.carryAlike("branchPrefixes", "labels")
	if _, cfg, _ := track.Settings.File(); len(cfg.Track.Authors)+len(cfg.Track.BranchPrefixes)+len(cfg.Track.Labels) == 0 {
		track.advise("track", "has no filter, so a pull request is tracked only by the label or a command")
	}
}

func readAutoparkReviewer(old *section) {
	var reviewer settings.Settings
	move := func(from *section, to, key, remark string) {
		if value, ok := from.take(key, "reviewers[]."+to+key, remark); ok {
			reviewer = reviewer.With(to+key, value)
		}
	}
	remark := ""
	if old.fields["parser"] == "regex" && slices.ContainsFunc(asList(old.fields["logins"]), isBareLogin) {
		remark = "add [bot] to the login of an App, or it is taken for a person's"
	}
	move(old, "", "name", "")
	move(old, "", "parser", "")
	move(old, "", "logins", remark)
	for _, key := range []string{"minScore", "required", "requireOnHead"} {
		move(old, "", key, "")
	}
	options := old.in("options")
	for _, key := range []string{"marker", "score", "reviewedCommit"} {
		move(options, "options.", key, "")
	}
	old.addReviewer(reviewer)
}

func isBareLogin(login any) bool {
	name, _ := login.(string)
	return !strings.HasSuffix(name, "[bot]")
}
