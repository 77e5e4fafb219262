package script

import (
	"os"
	"syscall"
)

// ownGroup keeps Ctrl-C from reaching the interpreter directly, and has it killed if this program is.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// killGroup ends a process with all that it started.
func killGroup(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
