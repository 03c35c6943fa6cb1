package hub

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
)

const flushPacket = "0000"

// An update is one command of a push.
type update struct{ from, to, ref string }

// receive takes a push. It does git-receive-pack's work itself, so that a push meets the same rules and has the same
// effects as any other change to the forge.
func (h *Hub) receive(token *forge.Token, body []byte) restapi.Response {
	updates, pack, err := parsePush(body)
	if err == nil && len(pack) > 0 {
		err = h.Git.Receive(bytes.NewReader(pack))
	}
	if err != nil {
		h.Report(fmt.Errorf("git push: %w", err))
		return restapi.Response{Status: http.StatusBadRequest, Body: err.Error()}
	}

	messages, report := "", packet("unpack ok\n")
	for _, u := range updates {
		err := h.apply(token, u)
		if err == nil {
			report += packet("ok " + u.ref + "\n")
			continue
		}
		report += packet("ng " + u.ref + " " + err.Error() + "\n")
		if rejection, ok := errors.AsType[*forge.Rejection](err); ok && rejection.Detail != "" {
			messages += packet("\x02" + rejection.Detail)
		}
		h.Tell(forge.Entry{Who: "GitHub", What: "refused a push to " + u.ref, Body: err.Error()})
	}
	return restapi.Response{
		Status: http.StatusOK,
		Header: http.Header{"Content-Type": {"application/x-git-receive-pack-result"}},
		Body:   messages + packet("\x01"+report+flushPacket) + flushPacket,
	}
}

func (h *Hub) apply(token *forge.Token, u update) error {
	branch, isBranch := strings.CutPrefix(u.ref, "refs/heads/")
	if strings.HasPrefix(u.ref, "refs/pull/") {
		return errors.New("deny updating a hidden ref")
	}
	if strings.HasPrefix(u.ref, "refs/tags/") {
		err := fmt.Errorf("the simulator does not implement pushing the tag %s", u.ref)
		h.Report(err)
		return err
	}
	if !isBranch {
		// Such a ref is under no rule, and starts no workflow.
		h.Git.SetRef(u.ref, strings.TrimPrefix(u.to, forge.NoCommit))
		return nil
	}
	if tip := cmp.Or(h.Branch(branch), forge.NoCommit); tip != u.from {
		return fmt.Errorf("cannot lock ref '%s': is at %s but expected %s", u.ref, tip, u.from)
	}
	if u.to == forge.NoCommit {
		return h.Push(token, branch, "")
	}
	if _, ok := h.Git.Resolve(u.to); !ok {
		return errors.New("missing necessary objects")
	}
	return h.Push(token, branch, u.to)
}

// parsePush splits a request into its commands, which are packets up to a flush, and the pack after them.
func parsePush(body []byte) ([]update, []byte, error) {
	var updates []update
	for len(body) >= 4 {
		size, err := strconv.ParseUint(string(body[:4]), 16, 16)
		if err == nil && size == 0 {
			return updates, body[4:], nil
		}
		if err != nil || size < 4 || int(size) > len(body) {
			break
		}
		command, _, _ := strings.Cut(string(body[4:size]), "\x00")
		if words := strings.Fields(command); len(words) == 3 {
			updates = append(updates, update{from: words[0], to: words[1], ref: words[2]})
		}
		body = body[size:]
	}
	return nil, nil, errors.New("malformed packet")
}

func packet(data string) string { return fmt.Sprintf("%04x%s", len(data)+4, data) }
