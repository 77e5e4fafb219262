package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"simstudy/internal/durable"
)

// adopt makes the folder that of f.Manifest. The outputs of any other plan go
// first, so that they are never seen beside the new design.
func (f *Folder) adopt() error {
	manifest, err := f.marshal()
	if err != nil {
		return err
	}
	changed := !holds(f.path(manifestFile), manifest)
	var earlier *earlierVersion
	if changed {
		earlier, err = f.findEarlier()
		if err != nil {
			return err
		}
	}
	f.outputs, err = OpenOutputs(f.Dir)
	if err != nil {
		return err
	}
	if earlier != nil {
		if err := f.moveToEarlier(earlier); err != nil {
			return err
		}
	}
	if changed {
		if err := durable.WriteBytes(f.path(manifestFile), manifest); err != nil {
			return err
		}
	}
	if err := f.copyData(); err != nil {
		return err
	}
	return f.writeDesign()
}

// findEarlier returns the version of the study that the folder holds, or nil if that gives the tables of f.Plan.
func (f *Folder) findEarlier() (*earlierVersion, error) {
	dir := f.earlierDir() // before the manifest is read, as another shard may replace it
	manifest, err := readManifest(f.Dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, errDamagedManifest):
		return &earlierVersion{dir: dir}, nil
	case err != nil:
		return nil, err
	case manifest.Plan.SameTables(f.Plan):
		return nil, nil
	}
	if err := f.refuseBeside(anyRunner); err != nil {
		now, _ := readManifest(f.Dir)
		if now.Plan != nil && now.Plan.SameTables(f.Plan) {
			return nil, nil // that is another shard of this design, which came first
		}
		return nil, fmt.Errorf("the design has changed, and %w", err)
	}
	return &earlierVersion{dir, manifest}, nil
}

func (f *Folder) writeDesign() error {
	text := []byte(f.Design)
	if !holds(f.path(designFile), text) {
		return f.outputs.Write(designFile, durable.Bytes(text))
	}
	return f.outputs.record(designFile, fingerprint{int64(len(text)), checksum(text)})
}

func holds(path string, text []byte) bool {
	found, err := os.ReadFile(path)
	return err == nil && bytes.Equal(found, text)
}
