// Package peers holds package equiv beside other libraries: benchmarks against
// jsontypes and awspolicyequivalence, and an example for SDKv2. They live in this
// module so that providers do not inherit those requirements.
package peers
