// Package report draws a study's figures and writes the HTML pages.
//
// All follows from a study's Parquet tables, whose metadata holds its design:
// neither its data files nor its saved work are needed. The same tables give the
// same files, byte for byte.
package report

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"simstudy/design"
	"simstudy/internal/durable"
	"simstudy/store"
)

// PageFile is the name of a study's page, in its folder.
const PageFile = "report.html"

const (
	figuresFolder = "figures"
	// drawnFile lists the figures that Write drew, which are all that it may later remove.
	drawnFile = ".drawn"
	// maxPainters bounds the memory that images take.
	maxPainters = 8
)

// Write draws the figures of the study in dir, as SVG, PDF and PNG, and writes its
// page. It removes the figures that it drew earlier and that no longer apply.
func Write(ctx context.Context, dir string) error {
	s, err := readStudy(dir)
	if err != nil {
		return err
	}
	figures, err := s.figures(s.requests(s.design.Figures))
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	details, err := readDetails(dir, figures)
	if err != nil {
		return err
	}
	pictures, err := writeFigures(ctx, filepath.Join(dir, figuresFolder), figures, details)
	if err != nil {
		return err
	}
	return durable.WriteFile(filepath.Join(dir, PageFile), func(w io.Writer) error {
		return render(w, "study.html", s.page(pictures))
	})
}

// study is what a study's folder says.
type study struct {
	*dataset
	store.Metadata
	design *design.Design
}

func readStudy(dir string) (*study, error) {
	results, err := store.ReadSummary(dir)
	if err != nil {
		return nil, err
	}
	s := &study{dataset: newDataset(&results.Tables), Metadata: results.Metadata}
	// Tables made through the Go API have no design, and those of another version
	// may have one that this cannot parse. Both still get the default figures.
	if s.design, err = design.Parse([]byte(s.Design), "design.yaml"); err != nil {
		s.design = &design.Design{}
	}
	return s, nil
}

// writeFigures writes each figure in every format, and returns them as a page shows them.
func writeFigures(ctx context.Context, folder string, figures []figure, details *details) ([]picture, error) {
	names := make([]string, len(figures))
	for k, f := range figures {
		names[k] = f.name
	}
	if err := clearFolder(folder, names); err != nil {
		return nil, err
	}
	pictures := make([]picture, len(figures))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxPainters))
	for k, f := range figures {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			drawing := f.draw(details)
			pictures[k] = newPicture(f.name, drawing)
			path := filepath.Join(folder, f.name)
			return errors.Join(
				durable.WriteFile(path+".svg", drawing.SVG),
				durable.WriteFile(path+".pdf", drawing.PDF),
				durable.WriteFile(path+".png", drawing.PNG),
			)
		})
	}
	return pictures, group.Wait()
}

// clearFolder removes the figures drawn earlier, unless all are about to be replaced, and records the new names.
func clearFolder(folder string, names []string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	earlier := drawnIn(folder)
	if slices.Equal(earlier, names) {
		return nil
	}
	for _, name := range earlier {
		for _, extension := range []string{".svg", ".pdf", ".png"} {
			if err := os.Remove(filepath.Join(folder, name+extension)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return durable.WriteBytes(filepath.Join(folder, drawnFile), []byte(strings.Join(names, "\n")+"\n"))
}

// drawnIn returns the names of the figures that Write last drew in a folder, if it can tell.
func drawnIn(folder string) []string {
	list, _ := os.ReadFile(filepath.Join(folder, drawnFile))
	return slices.DeleteFunc(strings.Fields(string(list)), func(name string) bool { return name != filepath.Base(name) })
}
