package netfile

import (
	"slices"
	"strings"

	"simstudy/internal/prose"
)

// roster keeps the nodes that a file declares, in a format where edges may come first.
type roster struct {
	*draft
	order      []int32
	listed     []bool
	ended      bool // the graph is over
	attributes map[string]*Attribute
}

// mostCells bounds the table of nodes by attributes, which a sparse file could make huge.
const mostCells = 200_000_000

const secondGraph = "a second graph starts here: save each in its own file"

type keyValue struct{ key, value string }

type keyValues []keyValue

func (values keyValues) get(key string) string {
	k := slices.IndexFunc(values, func(v keyValue) bool { return v.key == key })
	if k < 0 {
		return ""
	}
	return strings.TrimSpace(values[k].value)
}

// addNode declares a node. Of two values of an attribute, it keeps the later.
func (r *roster) addNode(id string, values []keyValue, line int) error {
	if id == "" {
		return r.Errorf(line, "a node has no id")
	}
	i, err := r.nodes.intern([]byte(id), line)
	if err != nil {
		return err
	}
	r.listed = append(r.listed, make([]bool, r.nodes.Len()-len(r.listed))...)
	if r.listed[i] {
		return r.Errorf(line, "node %s is declared twice", prose.Quote(id))
	}
	r.listed[i], r.order = true, append(r.order, i)
	for _, v := range values {
		if err := r.set(i, v.key, v.value, line); err != nil {
			return err
		}
	}
	return nil
}

func (r *roster) set(i int32, name, value string, line int) error {
	if r.attributes[name] == nil {
		if r.attributes == nil {
			r.attributes = map[string]*Attribute{}
		}
		r.attributes[name] = r.nodes.addAttribute(name)
	}
	if len(r.attributes)*r.nodes.Len() > mostCells {
		return r.Errorf(line, "%d attributes of %d nodes are too many: export fewer", len(r.attributes), r.nodes.Len())
	}
	r.attributes[name].set(int(i), strings.TrimSpace(value), line)
	return nil
}

// link adds an edge between the ids that ends calls source and target.
func (r *roster) link(ends, values keyValues, line int) error {
	source, target := ends.get("source"), ends.get("target")
	if source == "" || target == "" {
		return r.Errorf(line, "an edge lacks its source or its target")
	}
	e, err := r.nodes.ends([]byte(source), []byte(target), line)
	if err != nil {
		return err
	}
	return r.addEntry(e, weightAmong(values), line)
}

// close checks that every end was declared, and puts the nodes in declared order.
// It names them by the first of the attributes that can.
func (r *roster) close(attributes ...string) error {
	for i := range r.nodes.Len() {
		if i >= len(r.listed) || !r.listed[i] {
			return r.Errorf(r.nodes.line(i), "an edge ends at %s, which is not declared as a node", prose.Quote(r.nodes.Name(i)))
		}
	}
	renumber(r.edges, r.nodes.reorder(r.order))
	r.rename(attributes...)
	return nil
}
