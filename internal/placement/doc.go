// Package placement runs providerserver.Declare: it puts what a provider declares into the
// trees of its schemas, where the server and the features find it as they find any other line.
//
// A [Line] is one call of Declare. Its patterns pick types and nodes (pattern.go). Under a wildcard,
// a declaration stays only where it fits. This package knows no declaration, so it asks the features:
// it binds the schema on trial, and takes back what they refuse (trial.go).
//
// A validator that is no declaration of this library has no feature to run it. validate.go does that.
package placement
