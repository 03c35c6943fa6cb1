// Package schema loads GitHub's published GraphQL schema and OpenAPI description, which it takes from npm into the
// cache on first use. It may import the cache and the two parsers.
package schema

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/org/pr-autopilot/internal/sim/cache"
)

const (
	graphQLPackage = "@octokit/graphql-schema@16.0.0"
	openAPIPackage = "@octokit/openapi@24.0.0"
)

// GraphQL returns GitHub's GraphQL schema. It is parsed once per process.
var GraphQL = sync.OnceValues(func() (*ast.Schema, error) {
	text, err := published(graphQLPackage, "schema.graphql")
	if err != nil {
		return nil, err
	}
	parsed, err := gqlparser.LoadSchema(&ast.Source{Name: graphQLPackage, Input: string(text)})
	if err != nil {
		return nil, fmt.Errorf("parse %s: %w", graphQLPackage, err)
	}
	return parsed, nil
})

// published returns one file of an npm package.
func published(pkg, file string) ([]byte, error) {
	return cache.File(cacheName(pkg, path.Base(file)), func() ([]byte, error) {
		tarball, err := cache.Tarball(pkg)
		if err != nil {
			return nil, err
		}
		return extract(tarball, "package/"+file)
	})
}

func cacheName(pkg, file string) string {
	return filepath.Join("schemas", path.Base(pkg), file)
}

func extract(tarball, name string) ([]byte, error) {
	file, err := os.Open(tarball)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if err != nil {
			return nil, fmt.Errorf("find %s in %s: %w", name, filepath.Base(tarball), err)
		}
		if header.Name == name {
			return io.ReadAll(archive)
		}
	}
}
