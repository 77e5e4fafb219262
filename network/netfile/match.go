package netfile

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// placesIn returns the place of each node among others, which must include them
// all. A name that is not there may match the only one that differs from it in
// letter case or spacing.
func (n *Nodes) placesIn(others *Nodes) ([]int32, error) {
	places := make([]int32, n.Len())
	var unmatched []int
	for i := range places {
		places[i] = others.find([]byte(n.Name(i)))
		if places[i] < 0 {
			unmatched = append(unmatched, i)
		}
	}
	if unmatched == nil {
		return places, nil
	}
	slices.SortStableFunc(unmatched, func(a, b int) int { return n.line(a) - n.line(b) })

	loosely := map[string]int32{} // one more than the node, or −1 if there are several
	for i, name := range others.names {
		key := table.Caseless(name)
		if loosely[key] == 0 {
			loosely[key] = int32(i + 1)
		} else {
			loosely[key] = -1
		}
	}
	var missing []int
	for _, i := range unmatched {
		places[i] = loosely[table.Caseless(n.Name(i))] - 1
		if places[i] < 0 {
			missing = append(missing, i)
		}
	}
	if missing != nil {
		return nil, n.absentFrom(others, missing, places[missing[0]] < -1)
	}
	first := unmatched[0]
	n.source.Noticef(n.line(first), "matched %s to %s by ignoring letter case and spacing, such as %s to %s",
		prose.Count(len(unmatched), "name"), others.source.Name, prose.Quote(n.Name(first)), prose.Quote(others.Name(int(places[first]))))
	return places, nil
}

// absentFrom explains why some nodes, the first of which may fit several, have no place among others.
func (n *Nodes) absentFrom(others *Nodes, missing []int, ambiguous bool) error {
	first, more := missing[0], ""
	if len(missing) > 1 {
		more = fmt.Sprintf(" (%d are missing; the next is %s)", len(missing), prose.Quote(n.Name(missing[1])))
	}
	remedy := "add it there, or correct the name"
	for _, nodes := range []*Nodes{n, others} {
		if slices.ContainsFunc(nodes.names, func(name string) bool { return !utf8.ValidString(name) }) {
			remedy = nodes.source.Name + " is not in UTF-8, so save it again as that"
		}
	}
	if ambiguous {
		remedy = "it has several that differ from this only in letter case, so write the one you mean"
	}
	return n.source.Errorf(n.line(first), "node %s is not in %s%s: %s", prose.Quote(n.Name(first)), others.source.Name, more, remedy)
}

// placesAmong is like placesIn, but both must hold the same nodes. If others is
// nil, it sorts the nodes instead.
func (n *Nodes) placesAmong(others *Nodes) ([]int32, error) {
	if others == nil {
		return n.sort(), nil
	}
	places, err := n.placesIn(others)
	if err != nil {
		return nil, err
	}
	found := make([]bool, others.Len())
	for _, place := range places {
		found[place] = true
	}
	missing := slices.DeleteFunc(indices[int](len(found)), func(i int) bool { return found[i] })
	if len(missing) > 0 {
		return nil, others.absentFrom(n, missing, false)
	}
	return places, nil
}
