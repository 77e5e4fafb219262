//go:build linux || darwin

package machine

import "syscall"

func freeIn(dir string) (bytes uint64, known bool) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(dir, &disk)
	return disk.Bavail * uint64(disk.Bsize), err == nil && disk.Blocks > 0 // some remote disks claim to have no size
}
