// Package neon writes Go assembly for the vector unit of arm64, which avo lacks.
// Like avo, it builds one file through package-level calls, and allocates the
// vector registers. Operands are in Arm's order, with the destination first.
package neon

import (
	"fmt"
	"go/token"
	"go/types"
	"log"
	"slices"
	"strings"

	"simstudy/internal/kernel/_generate/emit"
)

var file struct {
	code      strings.Builder
	functions []string
	constants []uint64 // two words for each vector
}

// function is the one being built.
var function functionState

type functionState struct {
	name      string
	signature *types.Signature
	lines     []line
	loops     []span
	integers  int // registers taken
	vectors   V   // the same, before allocation
}

// A line is text that waits for the numbers of its vector registers.
type line struct {
	vectors []V
	text    func(numbers []any) string
}

// Begin starts the arm64 form of a function that has been emitted for x86. Each
// of its parameters and results must take 8 bytes.
func Begin(name string) {
	signature, err := types.Eval(token.NewFileSet(), nil, token.NoPos, emit.Signatures[name])
	if err != nil {
		log.Fatalf("%s: %v", name, err)
	}
	function = functionState{name: name, signature: signature.Type.(*types.Signature)}
	file.functions = append(file.functions, name)
	size := 8 * (function.signature.Params().Len() + function.signature.Results().Len())
	fmt.Fprintf(&file.code, "\n// %s\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", declaration(name), name, size)
	Emit("MOVD $constants<>(SB), %s", constantBase)
}

// End returns from the function.
func End() {
	Emit("RET")
	registers := allocate(function.lines, function.loops)
	for _, l := range function.lines {
		var numbers []any
		for _, v := range l.vectors {
			numbers = append(numbers, registers[v])
		}
		text := l.text(numbers)
		if !strings.HasSuffix(text, ":") {
			text = "\t" + text
		}
		fmt.Fprintln(&file.code, text)
	}
}

// Emit adds a line of Go assembly. An operand that is a [V] stands for its number.
func Emit(format string, operands ...any) {
	var vectors []V
	for _, operand := range operands {
		v, isVector := operand.(V)
		if isVector {
			vectors = append(vectors, v)
		}
	}
	function.lines = append(function.lines, line{vectors, func(numbers []any) string {
		resolved := slices.Clone(operands)
		for i, operand := range operands {
			_, isVector := operand.(V)
			if isVector {
				resolved[i], numbers = numbers[0], numbers[1:]
			}
		}
		return fmt.Sprintf(format, resolved...)
	}})
}

// Address returns where a parameter lies.
func Address(name string) string {
	parameters := slices.Collect(function.signature.Params().Variables())
	index := slices.IndexFunc(parameters, func(p *types.Var) bool { return p.Name() == name })
	if index < 0 {
		log.Fatalf("%s has no parameter %s", function.name, name)
	}
	return fmt.Sprintf("%s+%d(FP)", name, 8*index)
}

// Result returns where the result goes.
func Result() string { return fmt.Sprintf("ret+%d(FP)", 8*function.signature.Params().Len()) }

// Argument loads a parameter into a new register.
func Argument(name string) R {
	r := NewR()
	Emit("MOVD %s, %s", Address(name), r)
	return r
}

// Zero returns a new register that holds 0.
func Zero() R {
	r := NewR()
	Emit("MOVD ZR, %s", r)
	return r
}

// RepeatArgument returns a vector with a parameter in both words.
func RepeatArgument(name string) V {
	v := NewV()
	Emit("FMOVD %s, F%d", Address(name), v)
	Emit("VDUP V%d.D[0], V%d.D2", v, v)
	return v
}

// Constant loads two words into a new vector.
func Constant(low, high uint64) V {
	index := 0
	for index < len(file.constants) && (file.constants[index] != low || file.constants[index+1] != high) {
		index += 2
	}
	if index == len(file.constants) {
		file.constants = append(file.constants, low, high)
	}
	return Load(constantBase, 8*index)
}

// Repeat loads one word into both halves of a new vector.
func Repeat(word uint64) V { return Constant(word, word) }

// While emits a loop that runs while a register is at least step, and takes step from it after each pass.
func While(label string, left R, step int, body func()) {
	Emit("CMP $%d, %s", step, left)
	Emit("BLT %sDone", label)
	first := len(function.lines)
	Emit("%sLoop:", label)
	body()
	Emit("SUB $%d, %s", step, left)
	Emit("CMP $%d, %s", step, left)
	Emit("BGE %sLoop", label)
	function.loops = append(function.loops, span{first, len(function.lines)})
	Emit("%sDone:", label)
}
