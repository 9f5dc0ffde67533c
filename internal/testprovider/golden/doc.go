// Package golden opens state files that real Terraform wrote with this library.
// Users hold such files, so none is ever edited or removed: a new stored format
// adds one.
package golden
