package netfile

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"simstudy/internal/testkit"
)

type sheet struct {
	name, corner string
	rows         [][]any
}

// workbook returns a file of these sheets, after an empty one.
func workbook(t testing.TB, sheets ...sheet) string {
	t.Helper()
	book := excelize.NewFile()
	for _, s := range sheets {
		testkit.Must(book.NewSheet(s.name))
		column, row, err := excelize.CellNameToCoordinates(s.corner)
		testkit.NoError(t, err)
		for k, cells := range s.rows {
			testkit.NoError(t, book.SetSheetRow(s.name, testkit.Must(excelize.CoordinatesToCellName(column, row+k)), &cells))
		}
	}
	return testkit.Must(book.WriteToBuffer()).String()
}

func TestWorkbook(t *testing.T) {
	path := writeFile(t, "book", workbook(t,
		sheet{"Edges", "B3", [][]any{{"Ties, 2020"}, {}, {"from", "to"}, {"Lee, A", "b"}, {"b", 7}}},
		sheet{"Nodes", "A1", [][]any{{"id", "group"}, {"Lee, A", "x"}, {"b", "y"}, {7, "x"}}},
		sheet{"km", "A1", [][]any{{"from", "to", "km"}, {"Lee, A", "b", 1784.3}, {"Lee, A", 7, 2}, {"b", 7, 3}}},
		sheet{"Matrix", "A1", [][]any{{nil, "a", "b", "c"}, {"a", nil, 1}, {"b", 1, nil, 1}, {"c", nil, 1}}},
		sheet{"Faulty", "A4", [][]any{{"from", "to"}, {"a", "b"}, {"c"}}},
	))
	net, err := ReadFile(path, Options{Nodes: path, Pairs: path, PairsSheet: "KM"})
	expect(t, net, err, "Lee, A b 7: Lee, A-b b-7", "book[Edges]:3: skipped 1 line")
	expectLevels(t, net, "group", "x y x")
	got := net.Pairs.Columns[0][0]
	if got != 1784.3 {
		t.Errorf("the first distance is %v", got)
	}
	net, err = ReadFile(path, Options{Sheet: "matrix"})
	expect(t, net, err, abc, "2 empty cells")

	_, err = ReadFile(path, Options{Sheet: "Faulty"})
	testkit.ErrorWith(t, err, "book[Faulty]:6", "two nodes")
	_, err = ReadFile(path, Options{Pairs: path})
	testkit.ErrorWith(t, err, `"Edges", "Nodes", "km"`, "PairsSheet")
	_, err = Read(strings.NewReader("a b"), "f", Options{Sheet: "edges"})
	testkit.ErrorWith(t, err, "not a workbook", "Sheet")
}

func TestOnlySheetWithContentNeedsNoName(t *testing.T) {
	book := workbook(t, sheet{"Data", "C2", [][]any{{1, 2}, {2, 3}}})
	net, err := Read(strings.NewReader(book), "f", Options{})
	expect(t, net, err, path123)
	_, err = Read(strings.NewReader(book[:len(book)/2]), "f", Options{})
	testkit.ErrorWith(t, err, "no whole .xlsx workbook")
}

// withSheet returns a workbook whose first sheet is this XML, and claims to be this long.
func withSheet(t testing.TB, book, xml string, size uint64) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, part := range testkit.Must(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		if part.Name != "xl/worksheets/sheet1.xml" {
			testkit.NoError(t, w.Copy(part))
			continue
		}
		header := &zip.FileHeader{Name: part.Name, CompressedSize64: uint64(len(xml)), UncompressedSize64: size}
		testkit.Must(io.WriteString(testkit.Must(w.CreateRaw(header)), xml))
	}
	testkit.NoError(t, w.Close())
	return file.String()
}

const sheetXML = `<worksheet><sheetData><row r="1"><c r="A1"><v>1</v></c><c r="B1" t="str"><v>b</v></c></row>` +
	`<row r="3"><c r="A3" t="b"><v>1</v></c><c r="B3" t="inlineStr"><is><t>c</t></is></c></row></sheetData></worksheet>`

func TestHugeWorkbooksAreRefused(t *testing.T) {
	_, err := Read(strings.NewReader(withSheet(t, workbook(t), sheetXML, 1<<30)), "f", Options{})
	testkit.ErrorWith(t, err, "512 MiB")
	sparse := strings.NewReplacer(`r="3"`, `r="900000"`, "B1", "XFD1").Replace(sheetXML)
	_, err = Read(strings.NewReader(withSheet(t, workbook(t), sparse, uint64(len(sparse)))), "f", Options{})
	testkit.ErrorWith(t, err, "more than 20000000 cells")
}

func FuzzWorkbook(f *testing.F) {
	book := workbook(f)
	f.Add(sheetXML)
	f.Fuzz(func(t *testing.T, xml string) { checkReaders(t, withSheet(t, book, xml, uint64(len(xml)))) })
}
