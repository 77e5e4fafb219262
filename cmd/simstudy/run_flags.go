package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/internal/machine"
	"simstudy/power"
	"simstudy/store"
)

// studyFlags choose a study and its outputs, for run, plan and submit.
type studyFlags struct {
	root string
	designFlags
	outputFlags
}

func (f *studyFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.root, "output", "o", "results", "keep each study in a folder of its name under this `folder`")
	f.designFlags.addTo(cmd)
	f.outputFlags.addTo(cmd)
}

// A checkedStudy is a design whose every cell has been checked.
type checkedStudy struct {
	dir string
	store.Manifest
}

// load checks all the designs, so that none fails after hours spent on another.
func (f *studyFlags) load(cmd *cobra.Command, sources []string) ([]checkedStudy, error) {
	output, err := f.over(cmd, store.Output{})
	if err != nil {
		return nil, err
	}
	var studies []checkedStudy
	named := map[string]*design.Design{}
	for _, source := range sources {
		designs, err := design.Load(source)
		if err != nil {
			return nil, err
		}
		for _, d := range designs {
			folder := strings.ToLower(d.Name) // as some file systems see it
			if other := named[folder]; other != nil && other.Source == d.Source {
				continue
			} else if other != nil {
				return nil, fmt.Errorf("%s and %s are both named %q, and would share a folder: rename one", other.Source, d.Source, d.Name)
			}
			named[folder] = d
			s, err := f.check(cmd, d)
			if err != nil {
				return nil, err
			}
			s.Output = output
			studies = append(studies, s)
		}
	}
	return studies, nil
}

func (f *studyFlags) check(cmd *cobra.Command, d *design.Design) (s checkedStudy, err error) {
	study, err := f.study(cmd, d)
	if err != nil {
		return s, err
	}
	if s.Plan, err = study.Plan(); err != nil {
		return s, fmt.Errorf("%s: %w", d.Source, err)
	}
	text, files, err := d.AsRun()
	s.dir, s.Design, s.Files = filepath.Join(f.root, d.Name), string(text), files
	return s, err
}

// designFlags override a design's settings.
type designFlags struct {
	replicates int
	seed       uint64
}

func (f *designFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.replicates, "replicates", 0, "use this `number` of replicates in place of the design's")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "use this `seed` in place of the design's")
}

// study applies the flags to a design, and returns its study.
func (f *designFlags) study(cmd *cobra.Command, d *design.Design) (*power.Study, error) {
	if cmd.Flags().Changed("seed") {
		d.Seed = f.seed
	}
	if cmd.Flags().Changed("replicates") {
		if err := d.SetReplicates(f.replicates); err != nil {
			return nil, usageError{fmt.Errorf("--%w", err), cmd}
		}
	}
	study, err := d.Study()
	for _, notice := range d.Notices() {
		fmt.Fprintln(cmd.ErrOrStderr(), notice)
	}
	return study, err
}

// outputFlags choose the tables' files.
type outputFlags struct {
	formats      []string
	noReplicates bool
}

func (f *outputFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.formats, "tables", nil, "write the tables in these `formats`: parquet (always), arrow, csv")
	cmd.Flags().BoolVar(&f.noReplicates, "no-replicates-table", false, "leave out replicates.parquet, the table of single replicates")
}

// over returns an output with the changes that the flags ask for.
func (f *outputFlags) over(cmd *cobra.Command, output store.Output) (store.Output, error) {
	if cmd.Flags().Changed("tables") {
		output.Copies = f.formats
	}
	if cmd.Flags().Changed("no-replicates-table") {
		output.NoReplicates = f.noReplicates
	}
	if err := output.Check(); err != nil {
		return output, usageError{fmt.Errorf("--tables: %w", err), cmd}
	}
	return output, nil
}

// machineFlags say how much of the machine to use.
type machineFlags struct {
	workers int
	memory  string
}

func (f *machineFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.workers, "workers", 0, "use this `number` of CPUs (default: all that are granted)")
	cmd.Flags().StringVar(&f.memory, "memory", "", "use at most this `size` of memory, such as 8GiB (default: all that is granted)")
}

const (
	maxWorkers = 4096
	// cellShare of the memory is for the cells. The rest is for the program and its garbage.
	cellShare = 0.8
)

// options checks the flags, and holds the whole process to them.
func (f *machineFlags) options(cmd *cobra.Command) (o power.Options, err error) {
	if o.Workers = f.workers; !cmd.Flags().Changed("workers") {
		o.Workers = defaultWorkers()
	} else if f.workers < 1 || f.workers > maxWorkers {
		return o, usageError{fmt.Errorf("--workers must be from 1 to %d", maxWorkers), cmd}
	}
	memory := machine.Memory()
	if cmd.Flags().Changed("memory") {
		if memory, err = humanize.ParseBytes(f.memory); err != nil || memory < 1<<20 || memory > 1<<60 {
			return o, usageError{errors.New("--memory must be a size of 1MiB or more with its unit, such as 8GiB"), cmd}
		}
	}
	if o.Workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(o.Workers)
	}
	if memory > 0 {
		debug.SetMemoryLimit(min(int64(memory/10*9), debug.SetMemoryLimit(-1)))
	}
	o.Memory = cellShare * float64(memory)
	return o, nil
}

// limitGarbage keeps the garbage of writing tables from doubling a heap that
// holds a large cell's columns. It returns the function that lifts the limit.
func limitGarbage(p *power.Plan) func() {
	const slack = 200 << 20
	var used runtime.MemStats
	runtime.ReadMemStats(&used)
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, int64(used.HeapAlloc)+int64(p.SummaryBytes())+slack))
	return func() { debug.SetMemoryLimit(limit) }
}

// shardFlag is the value of --shard.
type shardFlag struct{ power.Shard }

func (f *shardFlag) Type() string { return "I/N" }

func (f *shardFlag) String() string {
	if f.Count == 0 {
		return ""
	}
	return f.Shard.String()
}

func (f *shardFlag) Set(text string) (err error) {
	f.Shard, err = power.ParseShard(text)
	return err
}
