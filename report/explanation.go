package report

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strconv"

	"simstudy/explain"
	"simstudy/internal/durable"
	"simstudy/store"
	"simstudy/verdict"
)

// The files of an explanation, beside its page and figures.
const paragraphFile, modelFile, modelDataFile = "paragraph.txt", "model.yaml", "model-data.csv"

// Explanation writes a page, the figures of the final rung, the paragraph and the final model to a folder.
// Files that the user made or edited are kept, as by [store.Outputs].
func Explanation(ctx context.Context, dir string, e *explain.Explanation) error {
	outputs, err := store.OpenOutputs(dir)
	if err != nil {
		return err
	}
	pictures, err := writeFigures(ctx, outputs, figuresFolder, drawnIn(filepath.Join(dir, figuresFolder)), verdictDrawings(e.Final.Result))
	if err != nil {
		return err
	}
	page := newVerdictPage(e.Final.Result, pictures)
	page.Paragraph, page.Ladder, page.Ranking = e.Paragraph, plainTable("nulls", e.Ladder()), plainTable("attributes", e.Ranking())
	files := map[string]func(io.Writer) error{paragraphFile: durable.Bytes([]byte(e.Paragraph + "\n"))}
	f, data := e.Fitted, ""
	if f != nil && f.Table != nil {
		data, files[modelDataFile] = modelDataFile, f.WriteTable
	}
	if f != nil && f.WriteKeys != nil {
		files[modelFile] = func(w io.Writer) error { return f.WriteYAML(w, data) }
	}
	for _, name := range []string{paragraphFile, modelFile, modelDataFile} {
		if files[name] == nil {
			err = cmp.Or(err, outputs.Remove(name))
			continue
		}
		page.Files, err = append(page.Files, name), cmp.Or(err, outputs.Write(name, files[name]))
	}
	return cmp.Or(err, outputs.Write(PageFile, func(w io.Writer) error { return render(w, "verdict.html", page) }))
}

// Several writes the verdict on several networks as one self-contained HTML page.
func Several(w io.Writer, c *verdict.Combined) error {
	networks := table{Name: "networks", Headings: []heading{
		{Name: "network", Text: true}, {Name: "p_value", Help: "Monte Carlo, over all the tests of this network", Key: true},
		{Name: "n"}, {Name: "edges"}, {Name: "verdict", Text: true},
	}}
	for _, r := range c.Results {
		networks.Rows = append(networks.Rows, []string{r.Group, significant(r.P, 3), strconv.Itoa(r.N), strconv.Itoa(r.Edges), r.Sentence})
	}
	badge, mood := badgeOf(c.Outcome)
	return render(w, "several.html", map[string]any{"Sentence": c.Sentence, "Badge": badge, "Mood": mood, "Networks": networks})
}
