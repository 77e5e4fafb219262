package netfile

import (
	"strings"

	"simstudy/internal/table"
)

// checkNames looks for signs that the sorted names of an edge list, which no
// nodes file vouches for, do not mean what they say.
func (d *draft) checkNames() error {
	n := d.nodes
	numbers := n.Len()
	for numbers > 0 && wholeNumber(n.names[numbers-1]) < 0 {
		numbers--
	}
	for _, gap := range []string{"NA", "NaN", "nan", "<NA>", "#N/A", "NULL", "null", "None"} {
		if i := n.find([]byte(gap)); i >= 0 && numbers == n.Len()-1 {
			return d.Errorf(n.line(int(i)), "an end is missing (%s): complete or remove the row", gap)
		} else if i >= 0 {
			d.Noticef(n.line(int(i)), "took %s as the name of a node, not as a missing value", gap)
		}
	}
	if others := n.Len() - numbers; others > 0 && numbers > others {
		d.Noticef(n.line(numbers), "the names are whole numbers but for %d, such as %s", others, table.Quote(n.names[numbers]))
	} else if others == 0 && numbers > 0 {
		first, last := wholeNumber(n.names[0]), wholeNumber(n.names[numbers-1])
		if unseen := last - min(first, 1) + 1 - numbers; unseen > 0 && unseen <= numbers {
			d.Noticef(0, "of the numbers up to %d, %d name no node; if they are nodes without edges, list all nodes in a nodes file", last, unseen)
		}
	}
	d.noticeLookalikes(numbers)
	return nil
}

// noticeLookalikes reports a pair of names, such as 7 and 007 or Ann and ann,
// that were kept apart. It looks from the given node on.
func (d *draft) noticeLookalikes(start int) {
	for i := start; i < d.nodes.Len(); i++ {
		name := d.nodes.names[i]
		lower := strings.ToLower(name)
		for _, other := range []string{strings.TrimLeft(name, "0+"), lower, strings.ToUpper(lower[:1]) + lower[1:], strings.Trim(name, `'",;`)} {
			if other != name && d.nodes.find([]byte(other)) >= 0 {
				d.Noticef(d.nodes.line(i), "took %s and %s as different nodes", table.Quote(name), table.Quote(other))
				return
			}
		}
	}
}
