// Package restapi holds the operations of GitHub's REST API, and checks each request against GitHub's OpenAPI
// description. It may import the forge and the schemas.
package restapi

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/routers"

	"github.com/org/pr-autopilot/internal/sim/schema"
)

// operations is keyed by operationId. The method and the path come from the description.
var operations = map[string]func(*call) (Response, error){
	"actions/create-repo-variable":               (*call).createVariable,
	"actions/create-workflow-dispatch":           (*call).dispatch,
	"actions/download-job-logs-for-workflow-run": (*call).jobLog,
	"actions/get-repo-variable":                  (*call).getVariable,
	"actions/get-workflow":                       (*call).getWorkflow,
	"actions/get-workflow-run":                   (*call).getRun,
	"actions/list-repo-organization-secrets":     (*call).listOrganizationSecrets,
	"actions/list-repo-secrets":                  (*call).listSecrets,
	"actions/list-workflow-runs-for-repo":        (*call).listRuns,
	"actions/re-run-workflow-failed-jobs":        (*call).rerun,
	"actions/update-repo-variable":               (*call).updateVariable,
	"apps/create-installation-access-token":      (*call).mintToken,
	"apps/get-repo-installation":                 (*call).getInstallation,
	"git/create-commit":                          (*call).createCommit,
	"issues/add-labels":                          (*call).addLabels,
	"issues/create":                              (*call).createIssue,
	"issues/create-comment":                      (*call).createComment,
	"issues/list-for-repo":                       (*call).listIssues,
	"issues/remove-label":                        (*call).removeLabel,
	"issues/update":                              (*call).updateIssue,
	"pulls/create":                               (*call).createPull,
	"pulls/merge":                                (*call).mergePull,
	"pulls/merge-async":                          (*call).mergeInBackground,
	"pulls/request-reviewers":                    (*call).requestReviewers,
	"repos/compare-commits-with-basehead":        (*call).compare,
	"repos/create-commit-status":                 (*call).createStatus,
	"repos/get-branch":                           (*call).getBranch,
	"repos/get-content":                          (*call).contents,
	"repos/list-activities":                      (*call).listActivity,
	"repos/get-collaborator-permission-level":    (*call).permission,

	"actions/get-github-actions-default-workflow-permissions-repository": (*call).workflowPermissions,
}

// A Route is one operation.
type Route struct {
	// ID is the operationId.
	ID string
	// Pattern is for a ServeMux that serves the API under /api/v3, as an Enterprise host does.
	Pattern string

	described *routers.Route
}

// ForApp reports whether the route takes an App's JWT in place of a token.
func (r Route) ForApp() bool { return strings.HasPrefix(r.ID, "apps/") }

// Routes lists the operations. The description is loaded once per process.
var Routes = sync.OnceValues(func() ([]Route, error) {
	spec, err := schema.REST(slices.Collect(maps.Keys(operations)))
	if err != nil {
		return nil, err
	}
	var routes []Route
	for path, item := range spec.Paths.Map() {
		for method, op := range item.Operations() {
			routes = append(routes, Route{
				ID:        op.OperationID,
				Pattern:   method + " /api/v3" + wildcards(path, op.Parameters),
				described: &routers.Route{Spec: spec, Path: path, PathItem: item, Method: method, Operation: op},
			})
		}
	}
	return routes, nil
})

// wildcards lets a path's last parameter hold slashes, where the description says that it may.
func wildcards(path string, parameters openapi3.Parameters) string {
	for _, p := range parameters {
		if rest, last := strings.CutSuffix(path, "{"+p.Value.Name+"}"); last && p.Value.Extensions["x-multi-segment"] == true {
			return rest + "{" + p.Value.Name + "...}"
		}
	}
	return path
}
