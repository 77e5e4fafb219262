package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/internal/durable"
	"simstudy/internal/slurm"
	"simstudy/power"
	"simstudy/store"
	"simstudy/sweep"
)

type submitFlags struct {
	studyFlags
	shards  int
	dryRun  bool
	options []string // for sbatch
}

func newSubmitCommand() *cobra.Command {
	var flags submitFlags
	cmd := &cobra.Command{
		Use:   "submit DESIGN --shards N [-- SBATCH OPTIONS]",
		Short: "Run a study on a Slurm cluster",
		Long: `Send a study to Slurm as an array of N shards, and a job that merges them when
they have ended. Options after -- go to sbatch, for both jobs.

The nodes must see this program and the output folder at the same paths. If a
shard fails or is cancelled, submit again: only what is missing is run.`,
		Example: `  simstudy submit mine.yaml --shards 100 -- --time=2:00:00 --cpus-per-task=8
  simstudy submit paper --shards 4 --dry-run`,
		Args: func(cmd *cobra.Command, args []string) error {
			dash := cmd.ArgsLenAtDash()
			if dash >= 0 {
				args, flags.options = args[:dash], args[dash:]
			}
			if flags.shards < 1 || flags.shards > power.MaxShards {
				return fmt.Errorf("--shards must be from 1 to %d", power.MaxShards)
			}
			return errors.Join(cobra.ExactArgs(1)(cmd, args), slurm.CheckOptions(flags.options))
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			studies, err := flags.load(cmd, args[:1])
			if err == nil && !flags.dryRun {
				err = sweep.CheckDisk(power.Shard{}, studies...)
			}
			if err != nil {
				return err
			}
			for _, s := range studies {
				if err := flags.submit(cmd, s); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags.addTo(cmd)
	cmd.Flags().IntVar(&flags.shards, "shards", 0, "split the work into this `number` of array tasks")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "print the script and the sbatch commands, and change nothing")
	return cmd
}

func (f *submitFlags) submit(cmd *cobra.Command, s sweep.Study) error {
	ctx, stdout := cmd.Context(), cmd.OutOrStdout()
	s.Shards = f.shards
	program, err := os.Executable()
	if err != nil {
		return err
	}
	job, err := f.submission(s, program)
	if err != nil {
		return err
	}
	if job.Tasks, err = store.MissingShards(s.Dir, s.Plan, f.shards); err != nil {
		return err
	}
	if f.dryRun {
		job.Print(stdout)
		return nil
	}
	if err := job.CheckQueue(ctx); err != nil {
		return err
	}
	finished, err := prepareFolder(newRunner(cmd, power.Options{}, false), s, job, program)
	if err != nil {
		return err
	}
	if finished {
		fmt.Fprintf(stdout, "%s: already complete in %s; nothing to submit\n", s.Plan.Name, s.Dir)
		return nil
	}
	startStep(cmd.ErrOrStderr(), "Submitting "+s.Plan.Name)
	array, merge, err := job.Submit(ctx)
	if err != nil {
		return err
	}
	if len(job.Tasks) > 0 {
		fmt.Fprintf(stdout, "%s: %v runs shards %s of %d\n", s.Plan.Name, array, slurm.List(job.Tasks), f.shards)
	}
	fmt.Fprintf(stdout, "%s: %v merges the shards\nLogs: %s\nProgress: simstudy status %s\n", s.Plan.Name, merge, job.Dir, slurm.Quote(s.Dir))
	return nil
}

// submission describes jobs that run the folder's own copy of the design and
// its data, so that later changes to the originals cannot reach them.
func (f *submitFlags) submission(s sweep.Study, program string) (slurm.Submission, error) {
	dir, err := filepath.Abs(s.Dir)
	if isBuiltByGoRun(program) {
		program = filepath.Join(dir, jobsFolder, programCopy)
	}
	run := []string{program, "run", store.DesignPath(dir), "--output", filepath.Dir(dir)}
	if s.Output.Copies != nil {
		run = append(run, "--tables", strings.Join(s.Output.Copies, ","))
	}
	if s.Output.NoReplicates {
		run = append(run, "--no-replicates-table")
	}
	return slurm.Submission{
		Name: s.Plan.Name, Dir: filepath.Join(dir, jobsFolder), Shards: f.shards,
		Run: run, Merge: []string{program, "merge", dir}, Options: f.options,
	}, err
}

// jobsFolder, in a study's, holds the script, the logs and any copy of the program.
const jobsFolder, programCopy = "slurm", "simstudy"

// goBuildPath matches where go run puts a program: a temporary folder, or the build cache.
var goBuildPath = regexp.MustCompile(`/go-build\d*/|/[0-9a-f]{64}-d/`)

// isBuiltByGoRun reports whether Go may delete the program before a job starts.
func isBuiltByGoRun(program string) bool { return goBuildPath.MatchString(filepath.ToSlash(program)) }

// prepareFolder puts in place all that the jobs need, and reports whether there is nothing to do.
func prepareFolder(r *runner, s sweep.Study, job slurm.Submission, program string) (finished bool, err error) {
	folder, err := r.Create(s)
	if err != nil {
		return false, err
	}
	defer folder.CloseInto(&err)
	if len(job.Tasks) == 0 && folder.CheckTables() == nil {
		return true, nil
	}
	defer r.WatchEdited(s.Dir)()
	outputs, err := store.OpenOutputs(s.Dir)
	if err != nil {
		return false, err
	}
	if isBuiltByGoRun(program) {
		if err := outputs.Write(path.Join(jobsFolder, programCopy), durable.CopyOf(program)); err != nil {
			return false, err
		}
		if err := os.Chmod(filepath.Join(job.Dir, programCopy), 0o755); err != nil {
			return false, err
		}
	}
	return false, outputs.Write(path.Join(jobsFolder, slurm.ScriptFile), durable.Bytes([]byte(job.Script())))
}
