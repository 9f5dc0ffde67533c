//go:build unix

package providertest

import "syscall"

// apart keeps Ctrl-C from Terraform, which would cancel a Create and might lose its object.
func apart() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
