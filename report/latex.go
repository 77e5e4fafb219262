package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"simstudy/internal/durable"
	"simstudy/store"
)

// LaTeXFile is the name of a study's tables for a paper, in its folder.
const LaTeXFile = "summary.tex"

// WriteLaTeX writes the sizes and powers of the study in dir as booktabs tables, which follow its
// figures of power: x runs across, panels are sections, and each series is a line.
func WriteLaTeX(dir string) error {
	s, err := readStudy(dir)
	if err != nil {
		return err
	}
	isPower := func(r request) bool {
		return r.Kind == kindPower || r.Kind == kindTable && cmp.Or(r.Y, "power") == "power"
	}
	others := func(r request) bool { return !isPower(r) }
	requests := slices.DeleteFunc(s.requests(s.design.Figures), others)
	if len(requests) == 0 {
		requests = slices.DeleteFunc(s.requests(nil), others)
	}
	figures, err := s.figures(requests)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	var text strings.Builder
	text.WriteString("% Needs \\usepackage{booktabs}.\n")
	for _, f := range figures {
		f.writeTables(&text)
	}
	outputs, err := store.OpenOutputs(dir)
	if err != nil {
		return err
	}
	return outputs.Write(LaTeXFile, durable.Bytes([]byte(text.String())))
}

// mostTableLines fit on a page.
const mostTableLines = 36

// mostTableColumns returns how many powers fit across LaTeX's usual page, beside the names and the sizes.
func (f figure) mostTableColumns() int {
	const page, column, letter = 337, 58, 4 // points
	longest := 0
	for _, r := range f.rows {
		longest = max(longest, len(tex(f.nameOf(r, f.colour, f.marker))))
	}
	return max(2, (page-letter*longest)/column-1)
}

// writeTables deals a sheet out over as many tables as it takes.
func (f figure) writeTables(w io.Writer) {
	if len(f.rows) == 0 {
		return
	}
	parts := 1 + (f.count(f.x)-1)/f.mostTableColumns()
	for part := range parts {
		first, end := part*f.count(f.x)/parts, (part+1)*f.count(f.x)/parts
		for lines := range slices.Chunk(f.tableLines(first, end), mostTableLines) {
			caption := strings.TrimSuffix(cmp.Or(f.Title, f.column.label)+", "+f.subtitle(), ", ")
			fmt.Fprintf(w, "\n\\begin{table}[tbp]\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\caption{%s. Monte Carlo standard errors are in brackets. %s}\n", tex(caption), tex(replicatesNote(f.rows)))
			fmt.Fprintf(w, "\\begin{tabular}{l%s}\n\\toprule\n", strings.Repeat("c", 1+end-first))
			if f.x != f.test {
				fmt.Fprintf(w, " & & \\multicolumn{%d}{c}{%s} \\\\\n\\cmidrule(l){3-%d}\n", end-first, tex(f.dimensions[f.x].symbol()), 2+end-first)
			}
			headings := []string{"", "Size"}
			for _, label := range f.labels(f.x, false)[first:end] {
				headings = append(headings, tex(label))
			}
			fmt.Fprintf(w, "%s \\\\\n\\midrule\n%s\n\\bottomrule\n\\end{tabular}\n\\end{table}\n", strings.Join(headings, " & "), strings.Join(lines, "\n"))
			fmt.Fprintln(w, `\ifnum\value{table}=\numexpr\value{table}/12*12\relax\clearpage\fi % LaTeX holds back only so many floats`)
		}
	}
}

// tableLines returns a heading for each panel, and a line for each of its series, over some places along x.
func (f figure) tableLines(first, end int) (lines []string) {
	for _, panel := range f.split(f.rows, f.panels...) {
		if len(panel) > 0 && len(f.panels) > 0 {
			lines = append(lines, fmt.Sprintf(`\multicolumn{%d}{l}{\emph{%s}} \\`, 2+end-first, tex(f.nameOf(panel[0], f.panels...))))
		}
		for _, series := range f.split(panel, f.colour, f.marker) {
			if len(series) > 0 {
				lines = append(lines, f.tableLine(series, first, end))
			}
		}
	}
	return lines
}

// nameOf spells out a row's levels in some dimensions.
func (s sheet) nameOf(r row, dims ...int) string {
	var names []string
	for _, dim := range dims {
		if dim != none {
			names = append(names, s.labels(dim, true)[s.level(r, dim)])
		}
	}
	return strings.Join(names, ", ")
}

// tableLine gives the range of the sizes, if they differ along the line.
func (f figure) tableLine(series []row, first, end int) string {
	cells := slices.Repeat([]string{"--"}, end-first)
	var sized []row
	for _, r := range series {
		place := f.level(r, f.x)
		if place < first || place >= end {
			continue
		}
		cells[place-first] = rateWithError(r.Power, r.PowerMCSE)
		if !math.IsNaN(r.Size) {
			sized = append(sized, r)
		}
	}
	slices.SortFunc(sized, func(a, b row) int { return cmp.Compare(a.Size, b.Size) })
	size := "--"
	switch {
	case sized == nil:
	case sized[0].Size == sized[len(sized)-1].Size:
		size = rateWithError(sized[0].Size, sized[0].SizeMCSE)
	default:
		size = fmt.Sprintf("%.3f--%.3f", sized[0].Size, sized[len(sized)-1].Size)
	}
	return fmt.Sprintf(`{%s} & %s & %s \\`, tex(f.nameOf(series[0], f.colour, f.marker)), size, strings.Join(cells, " & "))
}

func rateWithError(rate, standardError float64) string {
	switch {
	case math.IsNaN(rate):
		return "--"
	case standardError == 0:
		return fmt.Sprintf("%.3f", rate)
	default:
		return fmt.Sprintf("%.3f (%.3f)", rate, standardError)
	}
}

var texSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'\u00a0': "~", '−': "$-$", '–': "--", '’': "'", '≤': `$\le$`, '≥': `$\ge$`, '×': `$\times$`, '²': "$^2$", 'ο': "o",
}

var powerOfTen = regexp.MustCompile(`10\\textasciicircum\{\}(?:\$(-)\$)?([\d.]*\d)`)

// tex writes a text so that it stays text. A sign that plain LaTeX lacks becomes its number in Unicode.
func tex(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case texSigns[r] != "":
			out.WriteString(texSigns[r])
		case 'α' <= r && r <= 'ω':
			out.WriteString(`$\` + greekNames[r-'α'] + "$")
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case r < utf8.RuneSelf || strings.ContainsRune("àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßőűšžčćłńřěÀÁÂÄÅÆÇÈÉÊÍÎÑÓÔÖØÚÜŠŽČ", r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "{[%U]}", r)
		}
	}
	return powerOfTen.ReplaceAllString(out.String(), "$$10^{${1}${2}}$$")
}
