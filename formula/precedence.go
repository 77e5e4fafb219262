package formula

import (
	"errors"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// A clause is the text between two of: a bracket, a comma, "and", "or", "?" and ":".
type clause struct {
	negations   int
	comparisons int
	equality    bool
}

// bracketNegations makes "not" take the whole rest of its clause, as in R and
// Python; the parser would read "not a < b" as "(not a) < b". It also refuses
// "a < b == c", which R, Python and the parser each treat differently.
func bracketNegations(src string) (string, error) {
	tokens, err := lexer.Lex(file.NewSource(src))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	open := []clause{{}} // one for each open bracket
	for _, token := range tokens {
		c := &open[len(open)-1]
		switch {
		case token.Is(lexer.Operator, "not", "!"):
			c.negations++
			text.WriteString("not (")
			continue
		case token.Is(lexer.Operator, "<", "<=", ">", ">=", "==", "!="):
			c.comparisons++
			c.equality = c.equality || token.Is(lexer.Operator, "==", "!=")
			if c.equality && c.comparisons > 1 {
				return "", errors.New("== and != cannot be chained with another comparison; add brackets, as in (a < b) == (c < d)")
			}
		case token.Is(lexer.Bracket, "("):
			open = append(open, clause{})
		case token.Is(lexer.Operator, "and", "&&", "or", "||", "?", ":", ","), token.Is(lexer.Bracket, ")"), token.Kind == lexer.EOF:
			text.WriteString(strings.Repeat(")", c.negations))
			*c = clause{}
		}
		if token.Is(lexer.Bracket, ")") && len(open) > 1 {
			open = open[:len(open)-1]
		}
		text.WriteString(token.Value + " ")
	}
	return text.String(), nil
}
