//go:build unix

package fastsets

import (
	"syscall"
	"time"
)

// cpuTimes returns the seconds that this process has spent, and those of all that it has waited for.
func cpuTimes() (own, children float64) {
	seconds := func(who int) float64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // It fails only for another value of who.
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
	}
	return seconds(syscall.RUSAGE_SELF), seconds(syscall.RUSAGE_CHILDREN)
}
