package netfile

import (
	"regexp"
	"strings"

	"simstudy/internal/prose"
)

// declaredSize is what the comments above an edge list say of it.
type declaredSize struct {
	nodes, edges string // as written, or empty
	numbered     bool   // the ends come first, and are numbered from 1
	exact        bool   // no edge is listed twice
	twoMode      bool
	columns      string // the nodes of the second mode, which are numbered on their own
	rows         string // of the nodes, those of the first mode
	direction    string // "directed", "undirected" or ""
}

var (
	ownSize    = regexp.MustCompile(`^"?# nodes 1 to (\d+)[,;\t] ?edges (\d+)\b(?:[,;\t] ?(?:rows 1 to (\d+)|(directed)))?`) // see sizeComment
	konectSize = regexp.MustCompile(`^% ?(sym|asym|bip)\b.*(?:\n%[ \t]*(\d+)[ \t]+(\d+)[ \t]+(\d+))?`)
	snapSize   = regexp.MustCompile(`(?i)\b(?:nodes|vertices) ?[:=]\s*(\d+)[\s,;#%]+edges ?[:=]\s*(\d+)(?:[^\d,.]|$)`)
)

// sizeIn reads the comments of [Write], KONECT and SNAP. A spreadsheet may have
// put quotes around the first, so that it is sought at the start of the file.
func sizeIn(start string, comments []string) declaredSize {
	text := strings.Join(comments, "\n")
	own, konect, snap := ownSize.FindStringSubmatch(start), konectSize.FindStringSubmatch(text), snapSize.FindStringSubmatch(text)
	switch {
	case own != nil:
		return declaredSize{nodes: own[1], edges: own[2], rows: own[3], direction: own[4], numbered: true, exact: true}
	case konect != nil:
		direction := map[string]string{"sym": "undirected", "asym": "directed"}[konect[1]]
		return declaredSize{nodes: konect[3], edges: konect[2], numbered: true, twoMode: konect[1] == "bip", columns: konect[4], direction: direction}
	case snap != nil:
		return declaredSize{nodes: snap[1], edges: snap[2]}
	}
	return declaredSize{}
}

func (s declaredSize) declareNodes(d *draft) error {
	d.directed, d.symmetric = s.direction == "directed", s.direction == "undirected"
	if !s.numbered || s.nodes == "" || s.twoMode {
		return nil
	}
	d.undeclared = false
	if err := d.declareNumbered(s.nodes, 1); err != nil || s.rows == "" {
		return err
	}
	return d.declareRows(wholeNumber(s.rows), 1)
}

// check compares the size with what was read. SNAP may list an edge in both directions.
func (s declaredSize) check(l *edgeList) error {
	nodes, edges := wholeNumber(s.nodes), wholeNumber(s.edges)
	switch {
	case l.rows < edges || s.exact && l.rows != edges:
		return l.Errorf(1, "the file declares %s but has %d: it is truncated, or was edited (then correct this line)", prose.Count(edges, "edge"), l.rows)
	case s.nodes == "" || s.twoMode:
		return nil
	case nodes < l.nodes.Len() || nodes > maxNodes:
		return l.Errorf(1, "the file declares %s nodes but names %d, and the limit is %d: correct this line", s.nodes, l.nodes.Len(), maxNodes)
	}
	l.declared = nodes
	return nil
}
