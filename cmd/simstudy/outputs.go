package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/internal/durable"
	"simstudy/internal/machine"
	"simstudy/network/netfile"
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

// checkFolder refuses a folder of outputs that cannot be made or written to. The path "" is none.
func checkFolder(dir string) error {
	if dir == "" {
		return nil
	}
	info, err := os.Stat(dir)
	switch {
	case err == nil && !info.IsDir():
		return fmt.Errorf("%s is a file; name a folder", dir)
	case err == nil:
		return durable.CheckWritable(filepath.Join(dir, "probe"))
	case errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir:
		return checkFolder(filepath.Dir(dir))
	default:
		return err
	}
}

// groupPath returns where an output for one of several networks goes: its name gains the group's.
func groupPath(path string, net *netfile.Network) string {
	if net.Group == "" || path == "" {
		return path
	}
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "-" + url.QueryEscape(net.Group) + extension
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
func (f *networkFlags) inputs(networks ...string) []string {
	return slices.Concat(networks, []string{f.files.Nodes, f.files.Pairs, f.nullOptions.Offset, f.nullGraphs}, design.ModelFiles(f.h0))
}
