package github

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// logTime bounds a download from its first request to its last byte. A log can be of any size.
const logTime = 5 * time.Minute

// Log opens the log of an Actions job.
func (c *Client) Log(ctx context.Context, job pull.JobID) (io.ReadCloser, error) {
	location, _, err := c.reads.Actions.GetWorkflowJobLogs(ctx, c.owner, c.name, int64(job), 1)
	if err != nil {
		return nil, during("find the log", err)
	}
	// The address is signed and on another host, which must not see our token.
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), http.NoBody)
	if err != nil {
		return nil, during("fetch the log", err)
	}
	host := http.Client{Transport: retrying(c.network, retryablehttp.DefaultRetryPolicy), Timeout: logTime}
	resp, err := host.Do(req)
	if err != nil { // which would quote the signed address
		return nil, &Error{Kind: Transient, Message: "the host of the log cannot be reached"}
	}
	if resp.StatusCode != http.StatusOK {
		_ = resp.Body.Close()
		return nil, &Error{Kind: NotFound, Message: "the host of the log answered " + resp.Status}
	}
	return resp.Body, nil
}

// Detail is what a failed check run holds beside its log.
type Detail struct {
	Annotations []task.Annotation
	Step        string // the name of the first step that failed
	// Workflow is the text of the job's workflow file.
	Workflow string
}

type checkDetailNode struct {
	// The prompt has no room for more annotations than these.
	Annotations struct {
		Nodes []struct {
			Path, Message   string
			AnnotationLevel githubv4.CheckAnnotationLevel
			Location        struct{ Start struct{ Line int } }
		}
	} `graphql:"annotations(first: 50)"`
	Steps struct {
		Nodes []struct {
			Name       string
			Conclusion githubv4.CheckConclusionState
		}
	} `graphql:"steps(first: 100)"`
}

func (n checkDetailNode) annotations() []task.Annotation {
	var annotations []task.Annotation
	for _, a := range n.Annotations.Nodes {
		if a.AnnotationLevel != githubv4.CheckAnnotationLevelNotice {
			annotations = append(annotations, task.Annotation{At: pull.Location{Path: a.Path, Line: a.Location.Start.Line}, Message: a.Message})
		}
	}
	return annotations
}

func (n checkDetailNode) failedStep() string {
	for _, step := range n.Steps.Nodes {
		if step.Conclusion == githubv4.CheckConclusionStateFailure || step.Conclusion == githubv4.CheckConclusionStateTimedOut {
			return step.Name
		}
	}
	return ""
}

// Detail reads more about a check run, and its workflow file as of a commit.
func (c *Client) Detail(ctx context.Context, check pull.Check, commit pull.Commit) (Detail, error) {
	var q struct {
		Node struct {
			Run checkDetailNode `graphql:"... on CheckRun"`
		} `graphql:"node(id: $id)"`
		inRepository[struct {
			Workflow fileNode `graphql:"object(expression: $file)"`
		}]
	}
	vars := variables{"id": githubv4.ID(string(check.Node)), "file": githubv4.String(fmt.Sprintf("%s:%s", commit, check.Workflow.Path))}
	if err := c.query(ctx, &q, c.repositoryVariables(vars)); err != nil {
		return Detail{}, during("read the check "+check.Name, err)
	}
	return Detail{Annotations: q.Node.Run.annotations(), Step: q.Node.Run.failedStep(), Workflow: q.Repository.Workflow.Blob.Text}, nil
}
