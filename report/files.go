package report

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"simstudy/internal/durable"
	"simstudy/report/internal/chart"
	"simstudy/store"
)

const (
	// drawnFile lists the figures that were drawn, which are all that may later be removed.
	drawnFile = ".drawn"
	// maxPainters bounds the memory that images take.
	maxPainters = 8
)

// A drawing is a figure that is yet to be laid out, with the name of its files.
type drawing struct {
	name string
	draw func() *chart.Drawing
}

// writeFigures writes each in every format to a folder of the outputs, and returns them as
// a page shows them. It removes those drawn earlier that are not about to be replaced.
func writeFigures(ctx context.Context, outputs *store.Outputs, folder string, earlier []string, drawings []drawing) ([]picture, error) {
	if err := removeOldFigures(outputs, folder, earlier, drawings); err != nil {
		return nil, err
	}
	pictures := make([]picture, len(drawings))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxPainters))
	for k, d := range drawings {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			drawn, name := d.draw(), path.Join(folder, d.name)
			pictures[k] = newPicture(d.name, drawn)
			pictures[k].HasFiles = true
			return errors.Join(outputs.Write(name+".svg", drawn.SVG), outputs.Write(name+".pdf", drawn.PDF), outputs.Write(name+".png", drawn.PNG))
		})
	}
	return pictures, group.Wait()
}

// removeOldFigures also records the new names.
func removeOldFigures(outputs *store.Outputs, folder string, earlier []string, drawings []drawing) error {
	names := make([]string, len(drawings))
	for k, d := range drawings {
		names[k] = d.name
	}
	for _, name := range earlier {
		if slices.Contains(names, name) {
			continue
		}
		for _, extension := range []string{".svg", ".pdf", ".png"} {
			if err := outputs.Remove(path.Join(folder, name+extension)); err != nil {
				return err
			}
		}
	}
	return outputs.Write(path.Join(folder, drawnFile), durable.Bytes([]byte(strings.Join(names, "\n")+"\n")))
}

// drawnIn returns the names of the figures that were last drawn in a folder, if it can tell.
func drawnIn(folder string) []string {
	list, _ := os.ReadFile(filepath.Join(folder, drawnFile))
	return slices.DeleteFunc(strings.Fields(string(list)), func(name string) bool { return name != filepath.Base(name) })
}
