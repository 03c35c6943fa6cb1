package restapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// An API serves the operations on one repository.
type API struct {
	Repo *forge.Repo
	// LogURL returns where a job's log can be downloaded.
	LogURL func(*forge.Check) string
}

// A Response is an answer. A Body that is a string is sent as it is, and any other as JSON.
type Response struct {
	Status int
	Header http.Header
	Body   any
}

func ok(body any) (Response, error) { return Response{Status: http.StatusOK, Body: body}, nil }

func created(body any) (Response, error) {
	return Response{Status: http.StatusCreated, Body: body}, nil
}

// paged is a page of a list, with the header that links to the next.
func paged(body any, header http.Header) (Response, error) {
	return Response{Status: http.StatusOK, Header: header, Body: body}, nil
}

// A call is one request being served.
type call struct {
	API
	request *http.Request
	body    []byte
	token   *forge.Token
	// unread holds the query parameters that the operation has not looked at.
	unread url.Values
}

// Serve answers a request that matched the route's pattern. A *forge.Refusal is an answer too. Any other error means
// that the request is invalid, or asks for something that the simulator does not implement.
func (api API) Serve(route Route, r *http.Request, body []byte, token *forge.Token) (Response, error) {
	// The description says in words that labels may come as a bare array, and leaves that out of its schema.
	if route.ID == "issues/add-labels" && bytes.HasPrefix(body, []byte("[")) {
		body = fmt.Appendf(nil, `{"labels":%s}`, body)
	}
	// go-github sends null for options that were left out.
	if string(bytes.TrimSpace(body)) == "null" {
		body = nil
	}
	if err := validate(route, r, body); err != nil {
		return Response{}, err
	}
	if owner := r.PathValue("owner"); owner != "" && !strings.EqualFold(owner+"/"+r.PathValue("repo"), forge.FullName) {
		return Response{}, forge.ErrNotFound
	}
	c := &call{API: api, request: r, body: body, token: token, unread: r.URL.Query()}
	response, err := operations[route.ID](c)
	if err == nil && len(c.unread) > 0 {
		err = fmt.Errorf("the simulator does not implement the parameters %v", slices.Sorted(maps.Keys(c.unread)))
	}
	return response, err
}

func validate(route Route, r *http.Request, body []byte) error {
	pathParams := map[string]string{}
	for _, p := range route.described.Operation.Parameters {
		if p.Value.In == openapi3.ParameterInPath {
			pathParams[p.Value.Name] = r.PathValue(p.Value.Name)
		}
	}
	r = r.Clone(r.Context())
	r.Body = io.NopCloser(bytes.NewReader(body))
	options := &openapi3filter.Options{SkipSettingDefaults: true}
	options.WithCustomSchemaErrorFunc(func(err *openapi3.SchemaError) string {
		return strings.Join(err.JSONPointer(), ".") + ": " + err.Reason
	})
	return openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{
		Request: r, PathParams: pathParams, Route: route.described, Options: options,
	})
}

func (c *call) path(name string) string { return c.request.PathValue(name) }

// id returns a path parameter that the description has shown to be a number.
func (c *call) id(name string) int64 {
	id, _ := strconv.ParseInt(c.path(name), 10, 64)
	return id
}

func (c *call) query(name string) string {
	c.unread.Del(name)
	return c.request.URL.Query().Get(name)
}

// decode reads the body into a struct, which has to have a place for every field that was sent.
func (c *call) decode(into any) error {
	if len(c.body) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(c.body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("the simulator does not implement this body: %w", err)
	}
	return nil
}

// page returns the items that page and per_page select, and the header that links to the next page.
func page[T any](c *call, items []T, defaultSize int) ([]T, http.Header) {
	size, number := defaultSize, 1
	if n, _ := strconv.Atoi(c.query("per_page")); n > 0 {
		size = min(n, 100)
	}
	if n, _ := strconv.Atoi(c.query("page")); n > 0 {
		number = n
	}
	header := http.Header{}
	if number*size < len(items) {
		query := c.request.URL.Query()
		query.Set("page", strconv.Itoa(number+1))
		header.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, c.Repo.ServerURL, c.request.URL.EscapedPath(), query.Encode()))
	}
	return items[min(len(items), (number-1)*size):min(len(items), number*size)], header
}
