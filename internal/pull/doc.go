// Package pull is the plain data about a pull request: what was read from
// GitHub, what reviewers found, and what blocks it. It imports nothing of ours.
package pull
