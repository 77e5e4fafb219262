package script

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

// Printed receives all that scripts print. It must be safe for concurrent use.
var Printed io.Writer = os.Stderr

// An interpreter is a process that has loaded one script.
type interpreter struct {
	*Script
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
	mark    []byte // starts each answer
	tail    []byte // the last that it printed
}

// oneThread holds the usual numerical libraries to one thread, as each worker has a core.
var oneThread = []string{
	"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1", "VECLIB_MAXIMUM_THREADS=1", "BLIS_NUM_THREADS=1", "NUMBA_NUM_THREADS=1",
}

func (s *Script) start(ctx context.Context) (_ *interpreter, err error) {
	program, err := s.language.program()
	if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", s.path, err)
	}
	p := &interpreter{Script: s, command: exec.Command(program, s.language.arguments...), mark: []byte(rand.Text())}
	p.command.Env = slices.Concat(os.Environ(), oneThread, []string{"PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1", "PYTHONSAFEPATH=1"})
	p.command.SysProcAttr = ownGroup()
	if p.input, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.command.Stderr, p.output = p.command.Stdout, bufio.NewReaderSize(output, 64<<10)
	if err := p.command.Start(); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", s.path, err)
	}
	var greeting message
	for _, text := range []string{s.language.worker, string(p.mark), s.path, string(s.source)} {
		greeting.text(text)
	}
	return p, p.exchange(ctx, greeting, 1, func(int, []string) error { return nil })
}

// exchange sends a request, and visits the fields of so many answers. After an error the interpreter is gone.
func (p *interpreter) exchange(ctx context.Context, request message, answers int, visit func(k int, fields []string) error) (err error) {
	stop := context.AfterFunc(ctx, func() { killGroup(p.command.Process) })
	var writing sync.WaitGroup
	writing.Go(func() { _, _ = p.input.Write(request) }) // reading tells of any failure
	for k := 0; k < answers && err == nil; k++ {
		var fields []string
		fields, err = p.nextAnswer()
		switch {
		case err != nil:
		case fields[0] == "fatal":
			err = fmt.Errorf("%s: %s", p.path, unfold(fields[1:]))
		default:
			err = visit(k, fields)
		}
	}
	if stop() && err == nil {
		writing.Wait()
		return nil
	}
	killGroup(p.command.Process)
	ended := p.command.Wait()
	writing.Wait()
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s ended its %s interpreter (%v), whose last words were:\n%s", p.path, p.language.name, cmp.Or(ended, errQuit), bytes.TrimSpace(p.tail)) //nolint:errorlint // only described
	}
	return cmp.Or(ctx.Err(), err)
}

var errQuit = errors.New("exit status 0")

// unfold returns a text that a worker sent with each line as a field.
func unfold(lines []string) string { return strings.Join(lines, "\n") }

// nextAnswer passes on whatever is printed before it.
func (p *interpreter) nextAnswer() ([]string, error) {
	const tailBytes = 4000
	for {
		line, err := p.output.ReadBytes('\n')
		printed, answer, found := bytes.Cut(line, p.mark)
		if len(printed) > 0 {
			_, _ = Printed.Write(printed)
			p.tail = append(p.tail[max(0, len(p.tail)-tailBytes):], printed...)
		}
		if err != nil {
			return nil, err
		}
		if found {
			return strings.Split(strings.TrimRight(string(answer), "\r\n"), "\t"), nil
		}
	}
}
