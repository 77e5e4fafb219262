package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"simstudy/power"
)

// Folder is a study's folder. It is a [power.Archive].
type Folder struct {
	Dir string
	Manifest
	// Earlier and EarlierDesign are what [Create] found in the folder, if that
	// gave other tables. Its outputs were moved to EarlierDir, and its work stays.
	Earlier       *power.Plan
	EarlierDesign string
	EarlierDir    string

	*checkpoints
	outputs     *Outputs     // nil until something is to be written
	lock        *flock.Flock // nil for a shard, or where the file system has no locks
	mark        string       // the path of this process's mark
	stopTicking func()
}

var _ power.Archive = (*Folder)(nil)

// Create readies a folder for a study, or for one shard of it. The folder must
// be new, empty, or one that simstudy wrote, in which case all its work is kept,
// and its formats of tables too unless the manifest lists some.
//
// A whole run locks the folder until [Folder.Close]. Shards take no lock, and
// may work side by side.
func Create(dir string, m Manifest, shard power.Shard) (_ *Folder, err error) {
	if err := errors.Join(m.Output.Check(), CheckFolder(dir)); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the study's folder: %w", err)
	}
	f := &Folder{Dir: dir, Manifest: m}
	earlier, err := readManifest(dir)
	if err == nil && m.Output.Copies == nil {
		f.Output.Copies = earlier.Output.Copies // which a notebook may be reading
	}
	defer f.closeAfter(&err)
	self := Runner{Shard: shard}
	if self.locks() {
		if err := f.takeLock(); err != nil {
			return nil, err
		}
	}
	if err := f.refuseIfExcluded(self); err != nil {
		return nil, err
	}
	if err := f.adopt(); err != nil {
		return nil, err
	}
	if err := f.register(self); err != nil {
		return nil, err
	}
	return f, nil
}

// Open locks a study's folder, to merge or prune it.
func Open(dir string) (_ *Folder, err error) {
	if !exists(filepath.Join(dir, manifestFile)) {
		return Inspect(dir) // which says what is wrong, and leaves no lock behind
	}
	f := &Folder{Dir: dir}
	defer f.closeAfter(&err)
	if err := f.takeLock(); err != nil {
		return nil, err
	}
	if f.Manifest, err = readManifest(dir); err != nil {
		return nil, err
	}
	if err := f.register(Runner{Tidying: true}); err != nil {
		return nil, err
	}
	return f, nil
}

// Inspect opens a study's folder for reading, even while others work in it.
func Inspect(dir string) (*Folder, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{Dir: dir, Manifest: m}
	if f.checkpoints, err = openCheckpoints(f.path(workFolder)); err != nil {
		return nil, err
	}
	return f, nil
}

// Close puts the saved work on disk and frees the folder. It reports any
// failure to save, whenever that happened.
func (f *Folder) Close() (err error) {
	if f.stopTicking != nil {
		f.stopTicking()
	}
	if f.checkpoints != nil {
		err = f.close()
	}
	f.removeMark()
	f.releaseLock()
	return err
}

// CloseInto closes the folder, and adds any failure to save that *err does not already tell of.
func (f *Folder) CloseInto(err *error) {
	closeErr := f.Close()
	if closeErr != nil && !errors.Is(*err, closeErr) {
		*err = errors.Join(*err, closeErr)
	}
}

func (f *Folder) closeAfter(failure *error) {
	if *failure != nil {
		*failure = errors.Join(*failure, f.Close())
	}
}

// DesignPath returns where a study's folder keeps its design, which runs from there.
func DesignPath(dir string) string { return filepath.Join(dir, designFile) }

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// CheckFolder refuses a folder that holds files and is not a study's.
func CheckFolder(dir string) error {
	visible, err := filesWhere(dir, func(name string) bool { return !strings.HasPrefix(name, ".") })
	if err != nil || len(visible) == 0 || exists(filepath.Join(dir, manifestFile)) {
		return err
	}
	if _, err := readTable[power.Summary](dir, summaryTable, nil); err == nil {
		return nil
	}
	logs, _ := filesEnding(filepath.Join(dir, workFolder), logSuffix)
	if len(logs) > 0 {
		return nil
	}
	return fmt.Errorf("%s holds files that simstudy did not write, such as %s: move it, or choose another folder or name",
		dir, filepath.Base(visible[0]))
}
