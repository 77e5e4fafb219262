package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/internal/durable"
	"simstudy/internal/machine"
)

// checkOutputs is called before the work, by every command that is given files
// to write. It refuses one that cannot be written, that is an input, or that is
// named twice. The input "-" is standard input, and the path "" is none.
func checkOutputs(cmd *cobra.Command, inputs []string, outputs ...string) error {
	var targets []string
	for _, output := range outputs {
		if output == "" {
			continue
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return isSameFile(statInput(cmd, input), output) }) {
			return fmt.Errorf("%s is one of the inputs; write to another file", output)
		}
		if err := durable.CheckWritable(output); err != nil {
			return err
		}
		target := fileBehind(output)
		if target != "" && slices.Contains(targets, target) {
			return fmt.Errorf("two outputs name the same file, %s; give each its own", output)
		}
		targets = append(targets, target)
	}
	return nil
}

// statInput describes an input, or is nil if there is no such file.
func statInput(cmd *cobra.Command, path string) os.FileInfo {
	if path == "-" {
		return statOf(cmd.InOrStdin())
	}
	info, _ := os.Stat(path)
	return info
}

// isSameFile is false of devices, as a terminal may well be both read and written.
func isSameFile(input os.FileInfo, output string) bool {
	info, err := os.Stat(output)
	return err == nil && input != nil && info.Mode().IsRegular() && os.SameFile(input, info)
}

// fileBehind returns the full path that an output leads to, or "" if it is none or a stream.
func fileBehind(output string) string {
	target, stream, err := durable.Resolve(output)
	if err != nil || stream {
		return ""
	}
	target, _ = filepath.Abs(target)
	return target
}

// checkOutputFits refuses an output file of some bytes that its disk cannot hold.
func checkOutputFits(output string, bytes float64) error {
	target := fileBehind(output)
	if target == "" {
		return nil
	}
	if err := machine.CheckDisk(target, bytes); err != nil {
		return fmt.Errorf("%w: free some, or write to another disk", err)
	}
	return nil
}

// inputs lists the files that a command reads with a network, those that a model in --h0 names included.
func (f *networkFlags) inputs(network string) []string {
	return append([]string{network, f.files.Nodes, f.files.Pairs}, design.ModelFiles(f.h0)...)
}
