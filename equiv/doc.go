// Package equiv says when two strings mean the same.
package equiv
