//go:build !unix

package fastsets

// cpuTimes needs getrusage. Without it only memory is measured.
func cpuTimes() (own, children float64) { return 0, 0 }
