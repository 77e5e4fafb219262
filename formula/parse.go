// Package formula evaluates the arithmetic expressions of a design: once, over
// slices of latent positions, or over intervals to bound them. Values are the
// same, to the last bit, on every processor.
//
// An expression has numbers, names, pi, the operators + - * / ^, comparisons,
// "and", "or", "not", "condition ? a : b", and functions such as log and min.
// A true condition is 1 and a false one 0.
package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"simstudy/internal/prose"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

// maxLength is the length in bytes of the longest expression.
const maxLength = 4000

// Expr is a parsed expression.
type Expr struct{ root *node }

// A node is an operation, a name, or else a constant.
type node struct {
	op    *operator
	args  []*node
	name  string
	value float64
}

func constant(value float64) *node { return &node{value: value} }

func call(name string, args ...*node) *node { return &node{op: operators[name], args: args} }

func (n *node) isConstant() bool { return n.op == nil && n.name == "" }

// Parse reads an expression.
func Parse(src string) (*Expr, error) {
	if len(src) > maxLength {
		return nil, fmt.Errorf("the expression is longer than %d characters", maxLength)
	}
	if strings.Contains(src, "//") || strings.Contains(src, "/*") { // the parser would drop the rest as a comment
		return nil, errors.New(`"//" and "/*" are not operators; write floor(a/b) for a whole quotient`)
	}
	if _, err := parseTree(src, src); err != nil { // so that a fault is placed in the text as written
		return nil, err
	}
	bracketed, err := bracketNegations(src)
	if err != nil {
		return nil, fmt.Errorf("in %q: %w", src, err)
	}
	return parseTree(bracketed, src)
}

// parseTree reads text, and quotes src in its errors.
func parseTree(text, src string) (*Expr, error) {
	tree, err := parser.Parse(text)
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		return nil, fmt.Errorf("%s at character %d of %q", strings.Replace(syntax.Message, "token EOF", "end", 1), syntax.Column+1, src)
	} else if err != nil {
		return nil, err
	}
	root, err := convert(tree.Node)
	if err != nil {
		return nil, fmt.Errorf("in %q: %w", src, err)
	}
	return &Expr{root}, nil
}

var synonyms = map[string]string{"**": "^", "&&": "and", "||": "or", "!": "not"}

func convert(n ast.Node) (*node, error) {
	switch n := n.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value)), nil
	case *ast.FloatNode:
		return constant(n.Value), nil
	case *ast.IdentifierNode:
		if n.Value == "pi" {
			return constant(math.Pi), nil
		}
		return &node{name: n.Value}, nil
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			return convertCall(n.Operator, &ast.IntegerNode{}, n.Node)
		}
		return convertCall(n.Operator, n.Node)
	case *ast.BinaryNode:
		return convertCall(n.Operator, n.Left, n.Right)
	case *ast.ConditionalNode:
		return convertCall("ifelse", n.Cond, n.Exp1, n.Exp2)
	case *ast.BuiltinNode:
		return convertCall(n.Name, n.Arguments...)
	case *ast.CallNode:
		return convertCall(n.Callee.String(), n.Arguments...)
	default:
		return nil, fmt.Errorf("%s is not arithmetic", n)
	}
}

func convertCall(name string, arguments ...ast.Node) (*node, error) {
	if synonym, ok := synonyms[name]; ok {
		name = synonym
	}
	op := operators[name]
	if op == nil {
		return nil, fmt.Errorf("%q is not known; the functions are %s", name, strings.Join(functionNames(), ", "))
	}
	args := make([]*node, len(arguments))
	for i, argument := range arguments {
		var err error
		if args[i], err = convert(argument); err != nil {
			return nil, err
		}
	}
	for len(args) > 2 && (name == "min" || name == "max") {
		args = append(args[2:], call(name, args[0], args[1]))
	}
	if len(args) != op.arity {
		return nil, fmt.Errorf("%s takes %s, not %d", name, prose.Count(op.arity, "argument"), len(args))
	}
	return call(name, args...), nil
}

// Names returns the names that the expression uses, sorted.
func (e *Expr) Names() []string {
	var names []string
	var visit func(n *node)
	visit = func(n *node) {
		if n.name != "" {
			names = append(names, n.name)
		}
		for _, arg := range n.args {
			visit(arg)
		}
	}
	visit(e.root)
	slices.Sort(names)
	return slices.Compact(names)
}

// functionNames returns the names of the functions, sorted.
func functionNames() []string {
	var names []string
	for name := range operators {
		if name[0] >= 'a' && name != "and" && name != "or" && name != "not" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Reserved reports whether a name cannot stand for a variable.
func Reserved(name string) bool {
	e, err := Parse(name)
	return err != nil || e.root.name != name || operators[name] != nil
}
