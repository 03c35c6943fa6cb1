package importer

import (
	"fmt"
	"strconv"
	"strings"
)

func killshot() format {
	return format{
		tool: "killshot", files: []string{".killshot.json"}, read: readKillshot,
		keys: []string{
			"baseBranch", "issueLabel", "failureLabel", "qaCommand", "worktreeSetup", "worktreeDir", "maxRetries", "cooldown", "agentName", "prompt",
		},
	}
}

func readKillshot(top *section) {
	top.carry("issueLabel", "label")
	// killshot ran it as a file, where a shell would look for a bare name on PATH.
	if script, _ := top.fields["worktreeSetup"].(string); strings.HasSuffix(script, ".sh") && !strings.ContainsAny(script, "/ ") {
		top.fields["worktreeSetup"] = "./" + script
	}
	top.carryNoting("worktreeSetup", "setup", "it runs in the sandbox, which has nothing of your checkout, such as a .env file")
	top.carry("qaCommand", "qa")
	top.carry("baseBranch", "issues.base")
	top.carry("failureLabel", "issues.failureLabel")
	top.carry("maxRetries", "issues.maxRetries")
	if seconds, err := strconv.ParseFloat(fmt.Sprint(top.fields["cooldown"]), 64); err == nil {
		if seconds == 0 {
			seconds = 1 // there must be some rest
		}
		top.fields["cooldown"] = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	top.carry("cooldown", "issues.cooldown")
	top.carryNoting("agentName", "issues.agentName", "it fills {{agentName}} in the prompt; comments carry the account's own name")
	top.carryFiles("prompt", "issues.prompt")
	top.drop("worktreeDir", "it has no meaning here, as each round has a temporary folder")

	if top.Settings.Get("issues.prompt") != nil && top.Settings.Get("issues.agentName") == nil {
		top.Settings = top.Settings.With("issues.agentName", "killshot")
		top.advise("issues.agentName", "is set to killshot's default, so that the prompt reads as before")
	}
}
