//go:build !linux

package script

import (
	"os"
	"syscall"
)

// ownGroup asks for nothing. If this program is killed, the interpreter ends with its batch, as its pipes close.
func ownGroup() *syscall.SysProcAttr { return nil }

func killGroup(p *os.Process) { _ = p.Kill() }
