package formula

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Value returns the value of the expression, which must be finite.
func (e *Expr) Value(vars map[string]float64) (float64, error) {
	root, err := e.root.bind(vars, nil)
	if err != nil {
		return 0, err
	}
	if math.IsNaN(root.value) || math.IsInf(root.value, 0) {
		return 0, fmt.Errorf("the value is %v, not a finite number", root.value)
	}
	return root.value + 0, nil // adding 0 turns −0 into 0
}

// Bind fixes the given variables, and returns the expression as a function of
// the free ones: "u", or "u" and "v". Those hide variables of the same name.
func (e *Expr) Bind(vars map[string]float64, free ...string) (*Func, error) {
	for _, name := range free {
		if name != "u" && name != "v" {
			return nil, fmt.Errorf("%q cannot be free: only u and v can", name)
		}
	}
	root, err := e.root.bind(vars, free)
	if err != nil {
		return nil, err
	}
	return &Func{root: root, depth: root.depth()}, nil
}

// Renamed returns the expression with some variables under other names.
func (e *Expr) Renamed(names map[string]string) *Expr { return &Expr{e.root.renamed(names)} }

func (n *node) renamed(names map[string]string) *node {
	copied := *n
	copied.name, copied.args = cmp.Or(names[n.name], n.name), nil
	for _, arg := range n.args {
		copied.args = append(copied.args, arg.renamed(names))
	}
	return &copied
}

// ParseFunc returns the function of u and v that src spells out.
func ParseFunc(src string) (*Func, error) {
	e, err := Parse(src)
	if err != nil {
		return nil, err
	}
	return e.Bind(nil, "u", "v")
}

// bind substitutes the variables, and works out all that is then constant.
func (n *node) bind(vars map[string]float64, free []string) (*node, error) {
	if n.op == nil {
		if n.name == "" || slices.Contains(free, n.name) {
			return n, nil
		}
		if value, ok := vars[n.name]; ok {
			return constant(value), nil
		}
		known := slices.Concat(free, slices.Sorted(maps.Keys(vars)), []string{"pi"})
		return nil, fmt.Errorf("%q is not known; the names here are %s", n.name, strings.Join(known, ", "))
	}
	args := make([]*node, len(n.args))
	for i, arg := range n.args {
		var err error
		if args[i], err = arg.bind(vars, free); err != nil {
			return nil, err
		}
	}
	return simplified(n.op.name, args...), nil
}

// simplified returns a node for the operation that is quick to evaluate over slices.
func simplified(name string, args ...*node) *node {
	var values [3]float64
	allConstant := true
	for i, arg := range args {
		values[i], allConstant = arg.value, allConstant && arg.isConstant()
	}
	switch {
	case allConstant:
		return constant(operators[name].scalar(values[0], values[1], values[2]))
	case name == "ifelse" && args[0].isConstant():
		if values[0] != 0 {
			return args[1]
		}
		return args[2]
	case name == "^" && args[1].isConstant() && values[1] == 0:
		return constant(1)
	case name == "^" && args[1].isConstant() && values[1] == 1:
		return args[0]
	case name == "^" && (!args[1].isConstant() || values[1] != math.Trunc(values[1])):
		return call("exp", simplified("*", args[1], simplified("log", args[0])))
	case (name == "+" || name == "*") && args[1].isConstant():
		return call(name, args[1], args[0])
	default:
		return call(name, args...)
	}
}

// depth returns how many slices, besides the result, evaluation takes.
func (n *node) depth() int {
	depth := 0
	for i, arg := range n.args {
		depth = max(depth, i+arg.depth())
	}
	return depth
}

// format writes the node out, with constants to the given digits, or in full for −1.
func (n *node) format(digits int) string {
	switch {
	case n.isConstant():
		return strconv.FormatFloat(n.value+0, 'g', digits, 64)
	case n.op == nil:
		return n.name
	}
	args := make([]string, len(n.args))
	for i, arg := range n.args {
		args[i] = arg.format(digits)
	}
	return n.op.name + "(" + strings.Join(args, ",") + ")"
}
