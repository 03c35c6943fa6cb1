package hub

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
	"github.com/org/pr-autopilot/internal/sim/hub/graphapi"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
)

// An operation is an API request that has been understood and not yet run.
type operation struct {
	name     string
	write    bool
	resource resource
	cost     int
	// creations counts the comments and other content that it makes.
	creations int
	forApp    bool
	// run answers with broken fields failing. An error that is no *forge.Refusal is the request's fault.
	run func(token *forge.Token, quota *quota, broken map[string]*graph.Error) (restapi.Response, error)
}

func (op operation) points() int {
	if op.resource != graphQL {
		return 0
	}
	return op.cost
}

type parser func(r *http.Request, body []byte) (operation, error)

func (h *Hub) rest(route restapi.Route) parser {
	api := restapi.API{Repo: h.Repo, LogURL: h.logs.url}
	return func(r *http.Request, body []byte) (operation, error) {
		return operation{
			name:      r.Method + " " + strings.TrimPrefix(r.URL.Path, "/api/v3"),
			write:     r.Method != http.MethodGet && !route.ForApp(),
			resource:  core,
			cost:      1,
			creations: restCreations(r),
			forApp:    route.ForApp(),
			run: func(token *forge.Token, _ *quota, _ map[string]*graph.Error) (restapi.Response, error) {
				return api.Serve(route, r, body, token)
			},
		}, nil
	}
}

func (h *Hub) graphQL(_ *http.Request, body []byte) (operation, error) {
	request, err := graph.Parse(h.schema, body)
	if err != nil {
		return operation{}, fmt.Errorf("invalid GraphQL: %w\n%s", err, body)
	}
	return operation{
		name:      request.String(),
		write:     request.IsMutation(),
		resource:  graphQL,
		cost:      request.Cost(),
		creations: len(forge.Filter(request.Fields(), creatingMutation.MatchString)),
		run: func(token *forge.Token, q *quota, broken map[string]*graph.Error) (restapi.Response, error) {
			response, err := request.Execute(graphapi.Root(h.Repo, token, request, q.remaining()), broken)
			return restapi.Response{Status: http.StatusOK, Body: response}, err
		},
	}, nil
}

// api serves one request at a time, so that each sees and leaves a whole state.
func (h *Hub) api(parse parser) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // The client has gone.
		}
		h.Lock()
		defer h.Unlock()

		started := time.Now()
		var response restapi.Response
		op, err := parse(r, body)
		if err == nil {
			response, err = h.perform(w.Header(), r, op, string(body))
		} else {
			op.name = r.Method + " " + r.URL.Path
		}
		if refusal, ok := errors.AsType[*forge.Refusal](err); ok {
			response = refuse(refusal)
		} else if err != nil {
			h.Report(fmt.Errorf("%s: %w", op.name, err))
			response = message(http.StatusBadRequest, err.Error())
		}
		h.Requests = append(h.Requests, Request{
			Name: op.name, Write: op.write, Status: response.Status, Points: op.points(), Body: string(body), Took: time.Since(started),
		})
		stamp(w, h.Repo)
		send(w, response)
	}
}

func (h *Hub) perform(header http.Header, r *http.Request, op operation, body string) (restapi.Response, error) {
	token, err := h.caller(r, op)
	if err != nil {
		return message(http.StatusUnauthorized, err.Error()), nil
	}
	quota := h.quota(token.Account, op.resource)
	paid := quota.pay(op.cost)
	quota.describe(header, op.resource)
	if !paid {
		return exhausted(op.resource), nil
	}

	fault := h.takeFault(op.name, body)
	if wait := h.admit(token.Account, op); wait > 0 {
		h.Tell(forge.Entry{Who: "GitHub", What: "refuses the request " + op.name + ", as too much has come too fast"})
		fault = Fault{Kind: SecondaryLimit, RetryAfter: wait + time.Second}
	}
	if fault.Kind == SecondaryLimit && op.resource == graphQL && h.Quirks[forge.SoftLimits] {
		return softLimit(op, token, quota)
	}
	if response, instead := fault.before(); instead {
		return response, nil
	}
	if h.OnRead != nil && op.resource == graphQL && !op.write {
		h.OnRead(token, body, fault.Kind == Partial)
	}
	response, err := op.run(token, quota, fault.brokenFields())
	if _, refused := errors.AsType[*forge.Refusal](err); fault.Kind == BadGatewayAfter && (err == nil || refused) {
		return badGateway(), nil
	}
	return response, err
}

func (h *Hub) caller(r *http.Request, op operation) (*forge.Token, error) {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if op.forApp {
		return &forge.Token{Account: h.Account(forge.AppBot), Kind: forge.AppToken}, restapi.VerifyApp(secret, h.Now())
	}
	token := h.Authenticate(secret)
	if token == nil || !strings.EqualFold(scheme, "bearer") && !strings.EqualFold(scheme, "token") {
		return nil, errors.New("Bad credentials") //nolint:staticcheck // These are GitHub's words.
	}
	return token, nil
}

func message(status int, text string) restapi.Response {
	return restapi.Response{Status: status, Body: forge.JSON{"message": text, "status": strconv.Itoa(status)}}
}

// refuse puts the reason for a 422 where GitHub does: in "errors", under a message that says nothing.
func refuse(r *forge.Refusal) restapi.Response {
	if r.Status != http.StatusUnprocessableEntity {
		return message(r.Status, r.Message)
	}
	reasons := []forge.JSON{{"code": "custom", "message": r.Message}}
	return restapi.Response{Status: r.Status, Body: forge.JSON{"message": "Validation Failed", "errors": reasons}}
}

func send(w http.ResponseWriter, response restapi.Response) {
	maps.Copy(w.Header(), response.Header)
	switch body := response.Body.(type) {
	case nil:
		w.WriteHeader(response.Status)
	case string:
		w.WriteHeader(response.Status)
		_, _ = io.WriteString(w, body)
	default:
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		w.WriteHeader(response.Status)
		_ = json.NewEncoder(w).Encode(body)
	}
}
