package netfile

import (
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// mostColumns is how far along a table its ends are looked for.
const mostColumns = 16

// profile describes the values of one column.
type profile struct {
	cells           []string
	set             map[string]bool
	numbers, amount bool // all are numbers; and some are fractions or negative, as no names are
}

func profileOf(rows []table.Row, c int) profile {
	p := profile{cells: column(rows, c), set: map[string]bool{}, numbers: holdsNumbers(rows, c)}
	for k, cell := range p.cells {
		p.cells[k] = string(canonical([]byte(cell)))
		p.set[p.cells[k]] = true
		p.amount = p.amount || p.numbers && strings.ContainsAny(p.cells[k], ".,-e")
	}
	return p
}

// mayBeEnds is false for a column with gaps, amounts, or only one number.
func (p profile) mayBeEnds() bool { return !p.set[""] && !p.amount && (!p.numbers || len(p.set) > 1) }

// compare returns the share of two columns' values that are in both, and the
// share of rows in which they agree.
func (p profile) compare(q profile) (overlap, loops float64) {
	for value := range p.set {
		if q.set[value] {
			overlap++
		}
	}
	for k, cell := range p.cells {
		if cell == q.cells[k] {
			loops++
		}
	}
	return overlap / (float64(len(p.set)+len(q.set)) - overlap), loops / float64(len(p.cells))
}

// checkEnds refuses a table in which other columns could be the ends. True ends
// draw on the same names, and seldom agree within a row.
func (l *edgeList) checkEnds(sample []table.Row) error {
	if sample == nil {
		return nil
	}
	var columns []profile
	for c := range min(l.width, max(mostColumns, l.to+1)) {
		columns = append(columns, profileOf(sample, c))
	}
	from, to := columns[l.from], columns[l.to]
	overlap, loops := from.compare(to)
	weighs := l.weight == l.from || l.weight == l.to
	numbersRows := len(sample) > 4 && from.numbers && len(from.set) == len(sample)
	var choices []table.Reading
	for b, second := range columns {
		for a, first := range columns[:b] {
			if a == l.from && b == l.to || !l.mayBeEnd(a, first) || !l.mayBeEnd(b, second) {
				continue
			}
			otherOverlap, otherLoops := first.compare(second)
			var rival bool
			switch {
			case otherLoops > max(0.1, loops):
			case l.named:
				rival = b < l.from && otherOverlap > 0
			case overlap == 0 || weighs:
				rival = otherOverlap > 0 || first.numbers == second.numbers
			case numbersRows || loops > 0 && otherLoops == 0:
				rival = 2*otherOverlap >= overlap
			default:
				rival = otherOverlap > 2*overlap
			}
			if rival && otherOverlap > 0 {
				choices = slices.Insert(choices, 0, l.endsChoice(a, b))
			} else if rival {
				choices = append(choices, l.endsChoice(a, b))
			}
		}
	}
	unlike := overlap == 0 && (from.numbers != to.numbers || from.amount || to.amount)
	implausible := !l.named && (unlike || len(sample) > 2 && (loops > 0.5 || l.nodes.Len() < 3) || weighs)
	if choices == nil && !implausible {
		return nil
	}
	choices = append(choices[:min(len(choices), 6)], l.endsChoice(l.from, l.to))
	if implausible {
		choices = append(choices, asMatrix)
	}
	return l.table.Unclear(0, "it is unclear which columns are the ends of the edges", choices...)
}

// mayBeEnd is false also for the weight that the header names, and for the numbers of the rows.
func (l *edgeList) mayBeEnd(c int, p profile) bool {
	weighs := c == l.weight && isName(l.table.Heading(c))
	return p.mayBeEnds() && !weighs && (!p.numbers || c >= rowNameColumns(l.table))
}

func (l *edgeList) endsChoice(from, to int) table.Reading {
	columns := []int{from, to}
	if from == l.from && to == l.to && l.weight > to {
		columns = append(columns, l.weight)
	}
	k := slices.IndexFunc(l.head, func(row table.Row) bool { return row.Cell(from) != row.Cell(to) })
	row := l.head[max(0, k)]
	return l.withColumns("an edge joins "+prose.Quote(row.Cell(from))+" and "+prose.Quote(row.Cell(to)), columns...)
}
