package netfile

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// pajek reads a .net file, or a .paj project of one network.
type pajek struct {
	roster
	lines     *wordLines
	section   string          // such as "*edges"
	vector    string          // the name of the partition or vector being read
	rows      int             // of a network of two modes
	entries   int             // read so far in this section
	relations map[string]bool // the numbers that sections of edges have, or ""
}

// vectorFile matches what Pajek adds to a name such as "party" in "party.clu of N1 (34)".
var vectorFile = regexp.MustCompile(`\.(clu|vec)\b.*`)

func (d *draft) parsePajek() error {
	d.format = "Pajek"
	p := &pajek{roster: roster{draft: d}, relations: map[string]bool{}, lines: &wordLines{Lines: table.NewLines(d.Source)}}
	for p.lines.next() {
		read := p.readEntry
		if bytes.HasPrefix(p.lines.words[0], []byte("*")) {
			read = p.beginSection
		}
		if err := read(); err != nil {
			return err
		}
	}
	if err := cmp.Or(p.lines.Err(), p.endSection()); err != nil {
		return err
	}
	if len(p.relations) == 0 {
		return d.Errorf(p.lines.Number, "the file ends without *Edges or *Arcs: it looks truncated")
	}
	if len(p.relations) > 1 {
		d.Noticef(0, "merged %s into one network", prose.Count(len(p.relations), "relation"))
	}
	labels := p.attributes["label"]
	if labels != nil && 2*len(labels.cells) >= d.nodes.Len() {
		for i := range d.nodes.Len() {
			label, _ := labels.at(i)
			if label == "" {
				labels.set(i, strconv.Itoa(i+1), 0)
			}
		}
		d.rename("label")
	}
	return nil
}

func (p *pajek) beginSection() error {
	if err := p.endSection(); err != nil {
		return err
	}
	line, words := p.lines.Number, p.lines.words
	section, relation, _ := strings.Cut(strings.ToLower(string(words[0])), ":")
	p.entries = 0
	n, rows := wholeNumber(p.lines.word(1)), wholeNumber(p.lines.word(2))
	if p.section == "*vector" && section == "*vertices" {
		return nil
	}
	p.section = section
	switch section {
	case "*network", "*vertices":
		switch {
		case p.nodes.Len() > 0:
			return p.Errorf(line, secondGraph)
		case section == "*network":
		case 0 < rows && rows < n:
			p.rows = rows
			return cmp.Or(p.declareNumbered(string(p.lines.word(1)), line), p.declareRows(rows, line))
		default:
			return p.declareNumbered(string(p.lines.word(1)), line)
		}
	case "*partition", "*vector":
		p.section, p.vector = "*vector", vectorFile.ReplaceAllString(string(bytes.Join(words[1:], []byte(" "))), "")
		for p.attributes[p.vector] != nil {
			p.vector += "+"
		}
	case "*edges", "*edgeslist", "*arcs", "*arcslist", "*matrix":
		if bytes.HasPrefix(p.lines.word(1), []byte(":")) {
			relation = string(words[1][1:])
		}
		p.relations[relation] = true
		if p.nodes.Len() == 0 {
			return p.Errorf(line, "expected *Vertices before the edges")
		}
	default:
		return p.Errorf(line, "unknown section %s", prose.Quote(p.lines.words[0]))
	}
	return nil
}

func (p *pajek) endSection() error {
	n := p.nodes.Len()
	cells := cmp.Or(p.rows*(n-p.rows), n*n)
	if p.section == "*matrix" && p.entries != cells {
		return p.Errorf(p.lines.Number, "the matrix needs %d values but has %d", cells, p.entries)
	}
	return nil
}

func (p *pajek) readEntry() (err error) {
	words, line, n := p.lines.words, p.lines.Number, p.nodes.Len()
	p.directed = p.directed || strings.HasPrefix(p.section, "*arcs")
	p.symmetric = strings.HasPrefix(p.section, "*edges")
	switch p.section {
	case "*vertices":
		return p.readVertex()
	case "*edges", "*arcs":
		weight := p.lines.word(2)
		if len(weight) > 0 && weight[0] > '9' {
			weight = nil // a drawing option
		}
		return p.addNumbered(words[0], p.lines.word(1), weight, line)
	case "*edgeslist", "*arcslist":
		for _, to := range words[1:] {
			err = cmp.Or(err, p.addNumbered(words[0], to, nil, line))
		}
	case "*matrix":
		p.matrix = true
		for _, word := range words {
			e := network.Edge{From: int32(p.entries / (n - p.rows)), To: int32(p.rows + p.entries%(n-p.rows))}
			err = cmp.Or(err, p.addEntry(e, word, line))
			p.entries++
		}
	case "*vector":
		p.entries++
		if p.entries > n {
			return p.Errorf(line, "%s has more values than there are nodes", prose.Quote(p.vector))
		}
		return p.set(int32(p.entries-1), p.vector, string(words[0]), line)
	default:
		p.Noticef(line, "skipped %s above *Vertices", prose.Quote(bytes.Join(words, []byte(" "))))
	}
	return err
}

// readVertex reads a number, a label, and the attributes that follow the shape.
func (p *pajek) readVertex() error {
	words, line := p.lines.words, p.lines.Number
	self, err := p.numberedEdge(words[0], words[0], line)
	if err != nil || len(words) == 1 {
		return err
	}
	err = p.set(self.From, "label", string(words[1]), line)
	rest := words[2:]
	shape := slices.IndexFunc(rest, func(word []byte) bool { return string(word) == "ellipse" || string(word) == "box" })
	for k := shape + 1; err == nil && shape >= 0 && k+1 < len(rest); k += 2 {
		err = p.set(self.From, string(rest[k]), string(rest[k+1]), line)
	}
	return err
}
