package round_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
)

func serveText(t *testing.T, text string) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }))
	t.Cleanup(server.Close)
	return server
}

func TestTheAgentHoldsNoCredentialAndReachesOnlyWhatIsNamed(t *testing.T) {
	f := newTypo(t)
	service, other := serveText(t, "the service answers"), serveText(t, "canary-from-server")
	f.env.Config.Sandbox.Ports = []int{service.Listener.Addr().(*net.TCPAddr).Port}
	f.env.Config.Sandbox.Env = map[string]string{"GREETING": "configured"}
	f.env.Environ = append(f.env.Environ, "JOB_SECRET=canary-from-job")
	f.env.SetupEnv, f.env.Config.Setup = []string{"NPM_TOKEN=canary-from-setup"}, `test -n "$NPM_TOKEN"`

	result := f.run(model.Bash{Command: fmt.Sprintf(
		`env; cat .git/config ../git/config; for d in .git ../git; do touch $d/x || echo "$d is safe"; done; `+
			`curl -s %s; curl -s %s; curl -s --noproxy '' %[2]s`, service.URL, other.URL)}, answers(task.Ask))

	output := f.toolOutput()
	f.wantText(output, "GREETING=configured", "the service answers", "\n.git is safe", "../git is safe", "sandbox.allowHosts")
	for _, secret := range []string{"canary-from", apiKey, gitToken, "Authorization"} {
		if strings.Contains(output, secret) {
			t.Errorf("the agent saw %q in:\n%s", secret, output)
		}
	}
	f.wantEqual([]string{other.Listener.Addr().String()}, result.BlockedHosts)
}

func TestARoundWithNoSandboxStillWorksAndCleansUp(t *testing.T) {
	f := newTypo(t)
	f.env.Config.Sandbox.Mode = config.SandboxOff
	f.env.Model.APIKey, f.env.Model.OAuthToken = "", "dummy-oauth"
	f.env.Config.Setup = "mkdir -p ~/cache/module; chmod -R a-w ~/cache"
	f.deliver(fixTypo, answers(task.Fixed))
	f.wantPushed(files{"greet.sh": "echo Hello\n"})

	f.must(f.round.Close())
	left, err := os.ReadDir(machine.Environ(f.env.Environ).Get("RUNNER_TEMP"))
	f.must(err)
	f.wantEqual(0, len(left))
}

func TestSecretsThatSetupSavedAreGoneAndWhatItInstalledIsNot(t *testing.T) {
	f := newTypo(t)
	f.commit(branch, files{".npmrc": "fund=false\n"})
	f.env.SetupEnv = []string{"TOKEN=canary-from-setup"}
	f.env.Config.Setup = `mkdir -p ~/.config/pip ~/.m2/repository; echo "a package" > ~/.m2/repository/a.jar
		echo "token=$TOKEN" | tee -a ~/.netrc .npmrc .env; echo "ann:$TOKEN" | base64 > ~/.config/pip/pip.conf`
	f.deliver(model.Bash{Command: "cat ~/.netrc ~/.config/pip/pip.conf .env .npmrc ~/.m2/repository/a.jar 2>/dev/null | tr '\\n' '|'"},
		fixTypo, answers(task.Fixed))

	f.wantEqual("fund=false|a package|", f.lastRequest().Results[0].Text)
	f.wantPushed(files{"greet.sh": "echo Hello\n"})
}
