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
	if labels := p.attributes["label"]; labels != nil && 2*len(labels.values) >= d.nodes.Len() {
		for i := range d.nodes.Len() {
			if label, _ := labels.at(i); label == "" {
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
	switch section {
	case "*network", "*vertices":
		if p.section == "*vector" && section == "*vertices" {
			return nil
		}
		if p.nodes.Len() > 0 {
			return p.Errorf(line, secondGraph)
		}
		n, rows := wholeNumber(p.lines.word(1)), wholeNumber(p.lines.word(2))
		if section == "*vertices" && 0 < rows && rows < n {
			return p.twoModes(line, rows, n-rows, "*Vertices gives the size of the first mode")
		}
		if section == "*vertices" {
			p.section = section
			return p.declareNumbered(string(p.lines.word(1)), line)
		}
	case "*partition", "*vector":
		section, p.vector = "*vector", vectorFile.ReplaceAllString(string(bytes.Join(words[1:], []byte(" "))), "")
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
	p.section = section
	return nil
}

func (p *pajek) endSection() error {
	if n := p.nodes.Len(); p.section == "*matrix" && p.entries != n*n {
		return p.Errorf(p.lines.Number, "the matrix needs %d values but has %d", n*n, p.entries)
	}
	return nil
}

func (p *pajek) readEntry() error {
	words, line := p.lines.words, p.lines.Number
	p.directed = p.directed || strings.HasPrefix(p.section, "*arcs")
	switch p.section {
	case "*vertices":
		return p.readVertex()
	case "*edges", "*arcs":
		e, err := p.numberedEdge(words[0], p.lines.word(1), line)
		if err != nil {
			return err
		}
		weight := p.lines.word(2)
		if len(weight) > 0 && weight[0] > '9' {
			weight = nil // a drawing option
		}
		return p.addEntry(e, weight, line)
	case "*edgeslist", "*arcslist":
		for _, to := range words[1:] {
			e, err := p.numberedEdge(words[0], to, line)
			if err != nil {
				return err
			}
			p.add(e)
		}
		return nil
	case "*matrix":
		return p.readMatrixRow()
	case "*vector":
		if p.entries++; p.entries > p.nodes.Len() {
			return p.Errorf(line, "%s has more values than there are nodes", prose.Quote(p.vector))
		}
		return p.set(int32(p.entries-1), p.vector, string(words[0]), line)
	}
	p.Noticef(line, "skipped %s above *Vertices", prose.Quote(bytes.Join(words, []byte(" "))))
	return nil
}

// readVertex reads a number, a label, and the attributes that follow the shape.
func (p *pajek) readVertex() error {
	words, line := p.lines.words, p.lines.Number
	self, err := p.numberedEdge(words[0], words[0], line)
	if err != nil || len(words) == 1 {
		return err
	}
	if err := p.set(self.From, "label", string(words[1]), line); err != nil {
		return err
	}
	rest := words[2:]
	shape := slices.IndexFunc(rest, func(word []byte) bool { return string(word) == "ellipse" || string(word) == "box" })
	for k := shape + 1; shape >= 0 && k+1 < len(rest); k += 2 {
		if err := p.set(self.From, string(rest[k]), string(rest[k+1]), line); err != nil {
			return err
		}
	}
	return nil
}

func (p *pajek) readMatrixRow() error {
	p.matrix = true
	n := p.nodes.Len()
	for _, word := range p.lines.words {
		if p.entries < n*n {
			e := network.Edge{From: int32(p.entries / n), To: int32(p.entries % n)}
			if err := p.addEntry(e, word, p.lines.Number); err != nil {
				return err
			}
		}
		p.entries++
	}
	return nil
}
