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
	"os"
	"path"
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
// Files that the user made or edited are kept, as by [store.Outputs].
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
	outputs, err := store.OpenOutputs(dir)
	if err != nil {
		return err
	}
	return outputs.Write(PageFile, func(w io.Writer) error { return render(w, "study.html", s.page(pictures)) })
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
	dir := filepath.Dir(folder)
	outputs, err := store.OpenOutputs(dir)
	if err != nil {
		return nil, err
	}
	if err := removeOldFigures(outputs, drawnIn(dir), figures); err != nil {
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
			name := path.Join(figuresFolder, f.name)
			return errors.Join(
				outputs.Write(name+".svg", drawing.SVG),
				outputs.Write(name+".pdf", drawing.PDF),
				outputs.Write(name+".png", drawing.PNG),
			)
		})
	}
	return pictures, group.Wait()
}

// removeOldFigures removes those drawn earlier that are not about to be replaced, and records the new names.
func removeOldFigures(outputs *store.Outputs, earlier []string, figures []figure) error {
	names := make([]string, len(figures))
	for k, f := range figures {
		names[k] = f.name
	}
	for _, name := range earlier {
		if slices.Contains(names, name) {
			continue
		}
		for _, extension := range []string{".svg", ".pdf", ".png"} {
			if err := outputs.Remove(path.Join(figuresFolder, name+extension)); err != nil {
				return err
			}
		}
	}
	return outputs.Write(path.Join(figuresFolder, drawnFile), durable.Bytes([]byte(strings.Join(names, "\n")+"\n")))
}

// drawnIn returns the names of the figures that Write last drew for a study, if it can tell.
func drawnIn(dir string) []string {
	list, _ := os.ReadFile(filepath.Join(dir, figuresFolder, drawnFile))
	return slices.DeleteFunc(strings.Fields(string(list)), func(name string) bool { return name != filepath.Base(name) })
}
