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
	"path/filepath"

	"simstudy/design"
	"simstudy/internal/durable"
	"simstudy/report/internal/chart"
	"simstudy/store"
)

// PageFile is the name of a study's page, in its folder.
const PageFile = "report.html"

const (
	figuresFolder = "figures"
	methodsFile   = "methods.txt"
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
	var drawings []drawing
	for _, f := range figures {
		drawings = append(drawings, drawing{f.name, func() *chart.Drawing { return f.draw(details) }})
	}
	outputs, err := store.OpenOutputs(dir)
	if err != nil {
		return err
	}
	pictures, err := writeFigures(ctx, outputs, figuresFolder, drawnIn(filepath.Join(dir, figuresFolder)), drawings)
	if err != nil {
		return err
	}
	page := s.page(pictures)
	page.Files = tableFiles(dir)
	return errors.Join(
		outputs.Write(methodsFile, durable.Bytes([]byte(page.Methods+"\n"))),
		outputs.Write(PageFile, func(w io.Writer) error { return render(w, "study.html", page) }),
	)
}

// tableFiles names the tables in a study's folder.
func tableFiles(dir string) (names []string) {
	for _, table := range []string{"summary", "replicates", "quantiles", "correlations", "undefined"} {
		for _, extension := range []string{".parquet", ".csv", ".arrow", ".tex"} {
			if _, err := os.Stat(filepath.Join(dir, table+extension)); err == nil {
				names = append(names, table+extension)
			}
		}
	}
	return names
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
