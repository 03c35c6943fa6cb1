package scenario

import (
	"strconv"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
	"github.com/org/pr-autopilot/internal/sim/world"
)

const wrongToken = "ghp_ThisTokenWasNeverIssuedByAnybody0000"

var credentials = map[string]func(*world.World){
	"usual": (*world.World).ResetCredentials,
	"app": func(w *world.World) {
		delete(w.Inputs, "push-token")
		w.Inputs["app-id"], w.Inputs["app-private-key"] = strconv.Itoa(restapi.AppID), restapi.AppPrivateKey()
	},
	"oauth": func(w *world.World) {
		delete(w.Inputs, "anthropic-api-key")
		w.Inputs["claude-code-oauth-token"] = world.OAuthToken
	},
	"review-token":         personalToken("review-token", forge.PushGrants()),
	"workflow-push-token":  personalToken("push-token", forge.FullGrants()),
	"read-only-push-token": personalToken("push-token", forge.PushGrants().ReadOnly()),
	"read-only":            func(w *world.World) { w.JobGrants = w.JobGrants.ReadOnly() },
	"webhook":              func(w *world.World) { w.Inputs["notify-url"] = w.WebhookURL() },
	"no-key":               func(w *world.World) { delete(w.Inputs, "anthropic-api-key") },
	"no-push-token":        func(w *world.World) { delete(w.Inputs, "push-token") },
	"wrong-key":            func(w *world.World) { w.Inputs["anthropic-api-key"] = "sk-ant-api03-a-key-that-nobody-issued" },
	"wrong-token":          func(w *world.World) { w.Inputs["github-token"] = wrongToken },
	"wrong-push-token":     func(w *world.World) { w.Inputs["push-token"] = wrongToken },
}

func personalToken(input string, grants forge.Grants) func(*world.World) {
	return func(w *world.World) { w.Inputs[input] = w.Mint(forge.PersonalToken, forge.Maintainer, grants).Secret }
}
