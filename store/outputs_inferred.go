package store

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"simstudy/power"
)

// infer finds what simstudy wrote in a folder that has no list, such as one of
// version 0.2. It goes by the files' metadata, and by the order in which they
// are written. A file that leaves any doubt is the user's.
func (o *Outputs) infer() {
	o.inferred = true
	for _, name := range slices.Concat(o.inferDesign(), o.inferTables(), o.inferReport(), []string{drawnFile, indexFile}) {
		p, err := fingerprintOf(o.path(name))
		if err == nil {
			o.written[name] = []fingerprint{p}
		}
	}
}

func (o *Outputs) inferDesign() []string {
	manifest, _ := readManifest(o.dir)
	summary, _ := readTable[power.Summary](o.dir, summaryTable, nil)
	for _, text := range []string{manifest.Design, summary.Design} {
		if text != "" && holds(o.path(designFile), []byte(text)) {
			return []string{designFile}
		}
	}
	return nil
}

// inferTables relies on summary.parquet being written after every copy.
func (o *Outputs) inferTables() (names []string) {
	last := o.modified(summaryFile)
	for _, table := range tableNames {
		if _, err := readTable[power.Summary](o.dir, table, nil); err == nil {
			names = append(names, table+".parquet")
		}
		for _, name := range []string{table + ".arrow", table + ".csv"} {
			if !o.modified(name).After(last) {
				names = append(names, name)
			}
		}
	}
	return names
}

// inferReport relies on the page being written just after the last figure.
func (o *Outputs) inferReport() (names []string) {
	page := o.modified(pageFile)
	drawn, _ := os.ReadFile(o.path(drawnFile))
	pageFollowed := false
	for figure := range strings.FieldsSeq(string(drawn)) {
		for _, extension := range []string{".svg", ".pdf", ".png"} {
			name := path.Join(figuresFolder, path.Base(figure)+extension)
			gap := page.Sub(o.modified(name))
			if gap >= 0 {
				names = append(names, name)
				pageFollowed = pageFollowed || gap <= time.Second
			}
		}
	}
	if !pageFollowed {
		return nil
	}
	return append(names, pageFile)
}

// modified returns when a file was last written, or the zero time if it is missing.
func (o *Outputs) modified(name string) time.Time {
	info, err := os.Stat(o.path(name))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
