package providertest

import "syscall"

// apart keeps Ctrl-C from Terraform, which would cancel a Create and might lose its object.
func apart() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
